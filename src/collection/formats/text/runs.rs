//! Cells that stand apart, put together again: `R . O`, `R,,O` or `'R', '.', 'O'`.

use super::likeness::is_like_a_row;
use super::tokens::{Kind, Passage, Run, Spacing, Token};
use crate::collection::cells::{Glyph, Row};

/// What stands between two cells. In a row it is the same throughout.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    Spaces(usize),
    /// With the first byte of the separator.
    Separators(u8),
    Quotes,
}

/// The step from one cell to the next.
struct Step {
    gap: Gap,
    /// How many tokens further the next cell is.
    length: usize,
    empty_fields: usize,
}

/// The step from the first of these tokens, if that and the next word are both one cell.
fn step(tokens: &[Token], text: &str) -> Option<Step> {
    let (first, rest) = tokens.split_first().filter(|(first, _)| first.is_single())?;
    let marks = rest.iter().take_while(|it| matches!(it.kind, Kind::Separator | Kind::Quote)).count();
    let next = rest.get(marks).filter(|next| next.is_single())?;
    let mut separators = rest[..marks].iter().filter(|it| matches!(it.kind, Kind::Separator));
    let fields = separators.clone().count();
    let is_quoted = marks > fields && [&rest[0], &rest[marks - 1]].iter().all(|it| matches!(it.kind, Kind::Quote));
    let gap = match separators.next() {
        // Some programs print a list with a cell on each line.
        _ if is_quoted && marks == 2 * fields.max(1) + fields && next.line <= first.line + fields.min(1) => Gap::Quotes,
        _ if marks > fields || next.line > first.line => return None,
        Some(separator) => Gap::Separators(text.as_bytes()[separator.span.start]),
        None => Gap::Spaces(text[first.span.end..next.span.start].matches(' ').count()),
    };
    Some(Step { gap, length: marks + 1, empty_fields: fields.saturating_sub(1) })
}

/// Whether the `#` that starts `# . R` is a cell like those after it. In `# .,R` it is a comment mark.
pub fn is_first_of_spaced_cells(tokens: &[Token], text: &str) -> bool {
    let Some(first) = step(tokens, text) else { return false };
    let rest = &tokens[first.length..];
    match step(rest, text) {
        _ if matches!(first.gap, Gap::Separators(_)) && tokens[0].span.end == tokens[1].span.start => true,
        Some(second) => second.gap == first.gap,
        None => rest[0].row().is_some_and(|it| is_like_a_row(it, text)) && rest[1..].iter().all(Token::is_mark),
    }
}

/// Joins the single cells in `passage` into runs, and tells each line its tokens.
pub fn join_spaced_cells(passage: &mut Passage) {
    let mut rest = std::mem::take(&mut passage.tokens).into_iter();
    loop {
        let token = match spaced_run(rest.as_slice(), passage.text) {
            Some((token, length)) => {
                rest.nth(length - 1);
                token
            }
            None => match rest.next() {
                Some(token) => as_word_if_stray(token, passage, rest.as_slice().first()),
                None => break,
            },
        };
        let on_line = &mut passage.lines[token.line].tokens;
        let place = passage.tokens.len();
        *on_line = if on_line.start == on_line.end { place..place + 1 } else { on_line.start..place + 1 };
        passage.tokens.push(token);
    }
}

/// The run of cells that stand apart at the start of `tokens`, and how many tokens it takes.
fn spaced_run(tokens: &[Token], text: &str) -> Option<(Token, usize)> {
    let gap = step(tokens, text)?.gap;
    let mut glyphs = tokens[0].row()?.glyphs.clone();
    let mut last = 0;
    while let Some(step) = step(&tokens[last..], text).filter(|step| step.gap == gap) {
        let end = tokens[last].span.end;
        glyphs.extend(std::iter::repeat_n(Glyph { span: end..end, content: None }, step.empty_fields));
        last += step.length;
        glyphs.extend_from_slice(&tokens[last].row()?.glyphs);
    }
    let row = Row::of(glyphs);
    let span = row.span.clone();
    let spacing = if gap == Gap::Quotes { Spacing::Quoted } else { Spacing::Apart };
    let is_prose = matches!(gap, Gap::Spaces(_)) && !is_like_a_row(&row, text);
    let kind = if is_prose { Kind::Word } else { Kind::Run(Box::new(Run { row, spacing })) };
    Some((Token { kind, span, line: tokens[0].line }, last + 1))
}

/// A lone character that is no cell, such as the `a` of a sentence, is a word unless it is in a string.
fn as_word_if_stray(token: Token, passage: &Passage, next: Option<&Token>) -> Token {
    let is_in_string = [passage.tokens.last(), next]
        .into_iter()
        .flatten()
        .any(|beside| beside.line == token.line && matches!(beside.kind, Kind::Quote | Kind::Break));
    let is_stray = token.is_single() && token.row().is_some_and(|row| !is_like_a_row(row, passage.text));
    if is_stray && !is_in_string { Token { kind: Kind::Word, ..token } } else { token }
}
