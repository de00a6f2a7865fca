//! A board under an `N M` header, or under a lone size.

use super::layer::{Layer, rows_after};
use super::likeness::{has_sure, is_like_a_board};
use super::passage::{Passage, Piece, Run};
use crate::collection::cells::value::Rows;
use crate::collection::cells::{Content, Row, Span, walled_sides};
use crate::collection::level::Closure;
use crate::puzzle::Size;

pub fn close(passage: &Passage, at: usize) -> Option<Piece> {
    let run = &passage.runs[at];
    let Some(size) = run.size else { return under_lone_size(passage, at) };
    let piece = sized(passage, run.row.span.clone(), size);
    let rows = &piece.rows.first;
    let is_meant = if rows.is_empty() {
        is_plain(passage, at) && !is_above_prose(passage, run.line)
    } else {
        let has_row = rows.iter().any(|it| it.width() == size.cols || it.has(Content::is_terrain));
        is_plain(passage, at) && has_row
            || is_like_a_board(rows, passage.text)
            || fits(rows, size, passage.text)
    };
    is_meant.then_some(piece)
}

/// Whether the run is two numbers alone on a line. Any other size is a header only above a grid.
pub fn is_plain(passage: &Passage, at: usize) -> bool {
    let Run { row, line, size, .. } = &passage.runs[at];
    let has_only_spaces = !passage.spelling(row).contains(['x', 'X', '×', ',', ';', '|']);
    size.is_some() && has_only_spaces && passage.lines[*line].span == row.span
}

fn is_above_prose(passage: &Passage, line: usize) -> bool {
    let next = (line + 1..passage.lines.len()).find(|&it| !passage.lines[it].span.is_empty());
    next.is_some_and(|next| {
        // With a row right below it, it is a damaged row.
        let is_above_row = next == line + 1 && passage.lone_run(next + 1).is_some();
        !passage.lines[next].is_name && !passage.has_header_on(next) && !is_above_row
    })
}

/// A square under its side, in which `*` is a wall. Such a number may also be a count of boards or
/// an answer, so a grid that is no such square is left to others, unless its cells stand apart.
fn under_lone_size(passage: &Passage, at: usize) -> Option<Piece> {
    let Passage { text, symbols, lines, .. } = passage;
    let first = Some(&passage.runs[at]).filter(|run| lines[run.line].runs.start == at)?;
    let above = lines[..first.line].iter().rfind(|line| !line.span.is_empty())?;
    let side = text[above.span.clone()].trim_end_matches([',', ';', '\t']).parse().ok()?;
    if above.is_name || side < 2 || side != first.row.width() {
        return None;
    }
    let size = Size { rows: side, cols: side };
    let mut piece = sized(passage, above.span.clone(), size);
    let is_walled = walled_sides(&piece.rows.first) == 4;
    for glyph in piece.rows.first.iter_mut().flat_map(|row| &mut row.glyphs) {
        if symbols.is_empty() && &text[glyph.span.clone()] == "*" {
            glyph.content = Some(Content::Wall);
        }
    }
    let rows = &piece.rows.first;
    let is_spaced = passage.spelling(&first.row).contains([' ', '\t']);
    let is_damaged = is_spaced && !is_walled && is_like_a_board(rows, text);
    (fits(rows, size, text) || is_damaged).then_some(piece)
}

fn fits(rows: &[Row], size: Size, text: &str) -> bool {
    rows.len() == size.rows
        && rows.iter().all(|row| row.width() == size.cols && row.strays() == 0)
        && rows.iter().any(|row| has_sure(row, text, |_| true))
}

fn sized(passage: &Passage, header: Span, size: Size) -> Piece {
    let first = rows_after(passage, header.end, size, Layer::First);
    let span = header.start..first.last().map_or(header.end, |row| row.span.end);
    let closure = if first.len() < size.rows { Closure::Unfinished } else { Closure::Header };
    Piece { rows: Rows { header: Some(size), first, ..Rows::default() }, closure, span }
}
