//! What stands at the edges of a line and is no row: comment marks, remarks and the `;` of a name.

use super::likeness::{is_like_a_row, is_prose};
use super::runs::{header_at, run_at, runs_in, word_length};
use crate::collection::cells::signs::{Sign, Signs, size};
use crate::collection::cells::{Content, Row};

/// What follows the `;` that starts `line`, unless that is a separator, as in `;R;.`.
pub fn after_semicolon<'a>(line: &'a Signs, text: &str) -> Option<&'a Signs> {
    let start = line.iter().position(|(_, span)| !text[span.clone()].trim().is_empty())?;
    let ((sign, mark), rest) = line[start..].split_first()?;
    if *sign != Sign::Separator || &text[mark.clone()] != ";" {
        return None;
    }
    let is_cell = |sign: Sign| matches!(sign, Sign::Separator | Sign::Symbol(Some(_)));
    let is_row = !rest.is_empty() && rest.iter().all(|(sign, _)| is_cell(*sign));
    (text[mark.end..].starts_with(' ') || !is_row).then_some(rest)
}

/// Whether `line` is a `;` and then a header or rows. Two such lines are a comment, and no names.
pub fn is_board_behind_semicolon(line: &Signs, text: &str) -> bool {
    let Some(rest @ [(_, first), .., (_, last)]) = after_semicolon(line, text) else {
        return false;
    };
    let is_row = |row: Row| is_like_a_row(&row, text) && !is_prose(&row, text);
    size(text[first.start..last.end].trim()).is_some()
        || runs_in(rest, text).next().is_some() && runs_in(rest, text).all(is_row)
}

/// `line` without the marks of comments and quotations at its start, and whether one turns it off.
/// Those of a block do not, since just some of its lines may have one.
pub fn without_marks<'a>(
    mut line: &'a Signs,
    text: &str,
    is_below_comment: bool,
) -> (&'a Signs, bool) {
    let mut is_comment = false;
    let whole = line.len();
    loop {
        line = without_spaces(line);
        let length = word_length(line).max(1);
        let Some((_, last)) = line.get(length - 1) else { return (line, is_comment) };
        let turns_off = match &text[line[0].1.start..last.end] {
            "//" | "#" | "--" | "%" => true,
            "/*" | "*" | ">" | "-" => false,
            // As in `///` and `//!`.
            "/" | "!" if is_comment => true,
            _ => return (line, is_comment),
        };
        let is_cell = match &line[length..] {
            _ if !line[0].0.is_symbol() || !is_like_a_row(&run_at(line, text).0, text) => false,
            [] => length == whole && !is_below_comment,
            [(Sign::Space, _), ..] => is_first_of_spaced_cells(line, text),
            _ => true,
        };
        if is_cell {
            return (line, is_comment);
        }
        is_comment |= turns_off;
        line = &line[length..];
    }
}

fn without_spaces(signs: &Signs) -> &Signs {
    &signs[signs.iter().take_while(|(sign, _)| *sign == Sign::Space).count()..]
}

/// Whether the `#` that starts `# . R` is a cell like those after it. In `# R is red` it is not.
fn is_first_of_spaced_cells(line: &Signs, text: &str) -> bool {
    let (row, length) = run_at(line, text);
    let is_sentence = !is_like_a_row(&Row::of(row.glyphs[1..].into()), text)
        || word_length(without_spaces(&line[length..])) > 1;
    row.width() > 2 || row.width() == 2 && !is_sentence
}

/// Where the remark starts in `"R.O", // top` or `R.O  # top`, or else the end of the `line`.
pub fn remark_start(line: &Signs, text: &str) -> usize {
    let is_space = |at: usize| matches!(line.get(at), Some((Sign::Space, _)));
    let is_hash = |at: usize| {
        let is_apart = is_space(at.wrapping_sub(1)) && is_space(at + 1);
        is_apart && &text[line[at].1.clone()] == "#"
    };
    let is_mark = |at: usize| line[at].0 == Sign::Comment || is_hash(at);
    let Some(last_mark) = (0..line.len()).rfind(|&at| is_mark(at)) else { return line.len() };
    // A `#` among cells is a wall, so this goes from run to run.
    let mut at = 0;
    while at <= last_mark {
        let run = line[at].0.is_symbol().then(|| run_at(&line[at..], text));
        let is_row = run.as_ref().is_some_and(|(row, _)| row.width() > 1 && row.strays() == 0);
        if is_mark(at) && !is_row {
            return if is_remark(&line[at + 1..], text) { at } else { line.len() };
        }
        at += run.map_or(1, |(_, length)| length);
    }
    line.len()
}

/// Whether `signs` have words, and nothing that a board could hide in or be closed by.
pub fn is_remark(signs: &Signs, text: &str) -> bool {
    let mut has_words = false;
    let mut is_after_cell = false;
    for row in runs_in(signs, text) {
        if row.is_layer_mark(text) {
            return false;
        }
        let is_word = !is_like_a_row(&row, text)
            || is_prose(&row, text) && !row.has(Content::is_terrain)
            || row.width() == 1 && row.strays() == 1;
        let is_quoted = text[..row.span.start].ends_with(['"', '\'']);
        if !is_word && (row.width() > 1 || is_after_cell || is_quoted) {
            return false;
        }
        has_words |= is_word;
        is_after_cell = !is_word;
    }
    let last_mark = signs.iter().rposition(|(sign, _)| !sign.is_symbol() && !sign.is_padding());
    let end = without_spaces(&signs[last_mark.map_or(0, |mark| mark + 1)..]);
    let ends_in_header = !end.is_empty() && header_at(end, 0, text).is_some();
    let is_in_list = matches!(signs, [(Sign::Close, _), ..] | [.., (Sign::Open, _)]);
    has_words && !ends_in_header && !is_in_list
}
