//! Rows whose number is known: under an `N M` header or a lone size, and a second layer after `+`.

use super::likeness::{has_sure_piece, is_like_a_board, is_like_a_row, line_as_row, may_be_row};
use super::pieces::{Claim, Piece, Pieces};
use super::tokens::{Kind, Margin, Passage, Spacing, Token};
use crate::collection::cells::value::Rows;
use crate::collection::cells::{Content, Row, walled_sides};
use crate::collection::level::Closure;
use crate::puzzle::{MAX_SIDE, Size};

pub fn close(pieces: &Pieces, at: usize) -> Option<Claim> {
    let piece = match pieces.passage.tokens[at].kind {
        Kind::Size(size) => under_header(pieces, at, size)?,
        _ => under_lone_size(pieces, at)?,
    };
    Some(with_second_layer(pieces, piece))
}

fn under_header(pieces: &Pieces, at: usize, size: Size) -> Option<Piece> {
    let passage = pieces.passage;
    let piece = sized(pieces, at, size);
    let line = passage.tokens[at].line;
    // Two numbers alone on a line are a header, unless prose follows. Others need a grid.
    let is_plain = passage.tokens_on(line).len() == 1 && !passage.spelling(at).contains(['x', ',']);
    let is_meant = match &piece.rows.first[..] {
        [] => is_plain && passage.tokens.get(at + 1).is_none_or(|it| matches!(it.kind, Kind::Size(_) | Kind::Name)),
        rows => {
            is_plain && rows.iter().any(|row| row.width() == size.cols || row.has(Content::is_terrain))
                || is_like_a_board(rows, passage.text)
                || fits(rows, size, passage.text)
        }
    };
    is_meant.then_some(piece)
}

/// A square under its side, in which `*` is a wall. Such a number may also be a count of boards or an
/// answer, so a grid that is no such square is left to the other closers, unless its cells stand apart.
fn under_lone_size(pieces: &Pieces, at: usize) -> Option<Piece> {
    let passage = pieces.passage;
    let token = &passage.tokens[at];
    let is_alone = || passage.tokens_on(token.line).iter().filter(|it| !matches!(it.kind, Kind::Separator)).count() == 1;
    let spelling = passage.spelling(at);
    let side = spelling.parse().ok().filter(|side| (2..=MAX_SIDE).contains(side) && spelling.len() < *side)?;
    let is_first = at == passage.lines[token.line].tokens.start && !matches!(token.kind, Kind::Name);
    let (_, first) = next_row(pieces, at, side, false).filter(|(row, _)| is_first && is_alone() && row.width() == side)?;
    let size = Size { rows: side, cols: side };
    let mut piece = sized(pieces, at, size);
    let mut has_stars = false;
    for glyph in piece.rows.first.iter_mut().flat_map(|row| &mut row.glyphs) {
        if passage.symbols.is_empty() && &passage.text[glyph.span.clone()] == "*" {
            glyph.content = Some(Content::Wall);
            has_stars = true;
        }
    }
    let rows = &piece.rows.first;
    let is_spaced = passage.tokens[first].run().is_some_and(|run| run.spacing == Spacing::Apart);
    let is_damaged = is_spaced && (has_stars || walled_sides(rows) < 4) && is_like_a_board(rows, passage.text);
    (fits(rows, size, passage.text) || is_damaged).then_some(piece)
}

fn fits(rows: &[Row], size: Size, text: &str) -> bool {
    rows.len() == size.rows
        && rows.iter().all(|row| row.width() == size.cols && row.strays() == 0)
        && rows.iter().any(|row| has_sure_piece(row, text, |_| true))
}

fn sized(pieces: &Pieces, header: usize, size: Size) -> Piece {
    let (first, last) = rows_after(pieces, header, size, false);
    let closure = if first.len() < size.rows { Closure::Unfinished } else { Closure::Header };
    let rows = Rows { header: Some(size), first, second: None };
    Piece { rows, closure, tokens: header..last + 1 }
}

/// The piece with its tiles, if the next thing is a `+`. Empty lines may stand around that.
pub fn with_second_layer(pieces: &Pieces, mut piece: Piece) -> Claim {
    let passage = pieces.passage;
    let mark = (piece.tokens.end..).find(|&at| !pieces.free(at).is_some_and(Token::is_mark));
    let mark = mark.filter(|&at| {
        let is_mark = pieces.free(at).and_then(Token::row).is_some_and(|it| it.is_layer_mark(passage.text));
        // With words after it, it is the bullet of a list.
        is_mark && !passage.tokens.get(at + 1).is_some_and(|it| it.is_word() && it.line == passage.tokens[at].line)
    });
    if let Some(mark) = mark.filter(|_| piece.rows.second.is_none() && piece.width() > 0) {
        let size = Size { rows: piece.rows.first.len(), cols: piece.width() };
        let (second, last) = rows_after(pieces, mark, size, true);
        if second.len() < size.rows {
            piece.closure = Closure::Unfinished;
        }
        piece.rows.second = Some(second);
        piece.tokens.end = last + 1;
    }
    Claim::Piece(piece)
}

/// The rows that follow the token `start`, where a layer of `size` is due, and the last of their
/// tokens. It takes all that may belong there, so that a row too many is a fault.
fn rows_after(pieces: &Pieces, start: usize, size: Size, is_tiles: bool) -> (Vec<Row>, usize) {
    let Passage { text, symbols, tokens, lines } = pieces.passage;
    let mut rows = Vec::<Row>::new();
    let mut last = start;
    let mut is_sound = true;
    let mut shares_lines = false;
    while let Some((mut row, end)) = next_row(pieces, last, size.cols, rows.is_empty()) {
        let lines_down = tokens[end].line.saturating_sub(pieces.passage.line_at(tokens[last].span.end));
        // A board on one line ends with that line.
        if shares_lines && lines_down > 0 && !tokens[last + 1].is_mark() {
            break;
        }
        let starts_with_mark = text[row.span.clone()].starts_with("# ") || text[row.span.clone()].starts_with("* ");
        if starts_with_mark && row.width() - 1 == size.cols && lines[tokens[start].line].margin != Margin::None {
            row = Row::of(row.glyphs.split_off(1));
        }
        if is_tiles {
            symbols.read_as_tiles(std::slice::from_mut(&mut row), text);
        }
        let is_as_wide = row.width() == size.cols;
        let belongs = if rows.len() < size.rows {
            rows.is_empty() || lines_down <= 1 || is_as_wide
        } else {
            let typos = usize::from(row.has(Content::is_terrain));
            lines_down <= 1 && (!is_sound || is_as_wide && row.strays() <= typos)
        };
        if !belongs {
            break;
        }
        is_sound &= is_as_wide && rows.len() < size.rows;
        shares_lines = lines_down == 0 && !rows.is_empty();
        rows.push(row);
        last = end;
    }
    (rows, last)
}

/// What could be the row after the token `last`, and its own last token. A remark after a row is
/// passed over, and so is a name if it `may_have_name`.
fn next_row(pieces: &Pieces, last: usize, width: usize, may_have_name: bool) -> Option<(Row, usize)> {
    let passage = pieces.passage;
    let last_line = passage.tokens[last].line;
    let mut at = last + 1;
    loop {
        let token = pieces.free(at)?;
        let line = &passage.lines[token.line];
        let row = token.row().filter(|row| is_like_a_row(row, passage.text));
        at = match (&token.kind, row) {
            (Kind::Name, _) if may_have_name => at + 1,
            (Kind::Name | Kind::Size(_), _) => return None,
            (_, Some(row)) if row.is_layer_mark(passage.text) => return None,
            _ if token.is_mark() || matches!(token.kind, Kind::Call) => at + 1,
            (_, Some(row)) if row.width() == width => return Some((row.clone(), at)),
            _ if token.line > last_line && is_damaged_row(pieces, token.line, width) => {
                let row = line_as_row(passage.text, line.span.clone(), passage.symbols);
                return Some((token.row().filter(|_| line.tokens.len() == 1).map_or(row, Row::clone), line.tokens.end - 1));
            }
            (_, Some(row)) => return Some((row.clone(), at)),
            (Kind::Run(run), _) if run.row.width() == width => return Some((run.row.clone(), at)),
            (Kind::Remark, _) => at + 1,
            _ if token.line == last_line => line.tokens.end,
            _ => return None,
        };
    }
}

/// Under a header, even a word of letters is a row if it is just as wide.
fn is_damaged_row(pieces: &Pieces, line: usize, width: usize) -> bool {
    let passage = pieces.passage;
    let is_as_wide = |word: &Token| {
        let spelling = &passage.text[word.span.clone()];
        width > 2 && spelling.chars().filter(|&c| c != ' ').count() == width
    };
    let is_word = matches!(passage.tokens_on(line), [word] if is_as_wide(word) && !matches!(word.kind, Kind::Remark));
    (is_word || may_be_row(passage, line, width)) && pieces.is_free_line(line)
}
