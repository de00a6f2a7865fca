//! Rows whose number is known: under an `N M` header or a lone size, and a second layer after `+`.

use super::likeness::{damaged_row, has_sure, is_like_a_board, is_like_a_row, line_as_row};
use super::passage::{Passage, Piece, Run};
use crate::collection::cells::signs::is_number;
use crate::collection::cells::value::Rows;
use crate::collection::cells::{Content, Row, Span, walled_sides};
use crate::collection::level::Closure;
use crate::puzzle::Size;

pub fn close(passage: &Passage, at: usize) -> Option<Piece> {
    let run = &passage.runs[at];
    let Some(size) = run.size else { return under_lone_size(passage, run) };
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
        let is_header = passage.runs_on(next).iter().any(|run| run.size.is_some());
        // With a row right below it, it is a damaged row.
        let is_above_row = next == line + 1 && passage.lone_run(next + 1).is_some();
        !passage.lines[next].is_name && !is_header && !is_above_row
    })
}

/// A square under its side, in which `*` is a wall. Such a number may also be a count of boards or
/// an answer, so a grid that is no such square is left to others, unless its cells stand apart.
fn under_lone_size(passage: &Passage, first: &Run) -> Option<Piece> {
    let Passage { text, symbols, lines, .. } = passage;
    let side = first.row.width();
    let is_first = std::ptr::eq(passage.runs_on(first.line).first()?, first);
    let above = lines[..first.line].iter().rfind(|line| !is_first || !line.span.is_empty())?;
    let number = text[above.span.clone()].trim_end_matches([',', ';', '\t']);
    if !is_first || above.is_name || side < 2 || number != side.to_string() {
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
    Piece { rows: Rows { header: Some(size), first, second: None }, closure, span }
}

/// The piece with its tiles, if the next thing is a `+`. Empty lines may stand around that.
pub fn with_second_layer(passage: &Passage, mut piece: Piece) -> Piece {
    let at = passage.run_from(piece.span.end);
    let mark = passage.runs.get(at).filter(|run| run.row.is_layer_mark(passage.text));
    let Some(mark) = mark.filter(|_| piece.rows.second.is_none() && piece.width() > 0) else {
        return piece;
    };
    // With words after it, it is the bullet of a list.
    let ends_line = passage.lines[mark.line].runs.end == at + 1;
    if passage.gaps[at].has_words || ends_line && passage.lines[mark.line].has_words {
        return piece;
    }
    let size = Size { rows: piece.rows.first.len(), cols: piece.width() };
    let second = rows_after(passage, mark.row.span.end, size, Layer::Second);
    if second.len() < size.rows {
        piece.closure = Closure::Unfinished;
    }
    piece.span.end = second.last().unwrap_or(&mark.row).span.end;
    piece.rows.second = Some(second);
    piece
}

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    First,
    Second,
}

/// The rows from `start` on, where a layer of `size` is due. It takes all that may belong there, so
/// that a row too many is a fault.
fn rows_after(passage: &Passage, start: usize, size: Size, layer: Layer) -> Vec<Row> {
    let is_in_comment = passage.lines[passage.line_at(start)].is_comment;
    let mut rows = Vec::<Row>::new();
    let mut end = start;
    let mut is_sound = true;
    while let Some(mut row) = next_row(passage, end, size.cols, rows.is_empty()) {
        if is_in_comment && row.width() - 1 == size.cols && passage.spelling(&row).starts_with("# ")
        {
            row = Row::of(row.glyphs.split_off(1));
        }
        if layer == Layer::Second {
            passage.symbols.read_as_tiles(std::slice::from_mut(&mut row), passage.text);
        }
        let touches = passage.line_at(row.span.start) <= passage.line_at(end) + 1;
        let is_as_wide = row.width() == size.cols;
        let is_due = rows.len() < size.rows;
        let belongs = if is_due {
            rows.is_empty() || touches || is_as_wide
        } else {
            let typos = usize::from(row.has(Content::is_terrain));
            let is_like_the_others = is_as_wide && row.strays() <= typos;
            touches
                && (is_like_the_others
                    || !is_sound && !is_number(passage.spelling(&row).trim_start_matches("# ")))
                && !starts_a_literal(passage, &row)
        };
        if !belongs {
            break;
        }
        is_sound &= is_as_wide && is_due;
        end = row.span.end;
        rows.push(row);
    }
    rows
}

/// Whether `row` starts a board of its own, as the next line does in a list of `R.O/..B`.
fn starts_a_literal(passage: &Passage, row: &Row) -> bool {
    let at = passage.run_from(row.span.start);
    let is_followed =
        passage.runs.get(at + 1).is_some_and(|next| next.line == passage.runs[at].line);
    is_followed && passage.gaps[at + 1].is_break && !passage.gaps[at].is_break
}

/// What could be the row after the place `end`. A remark after a row is passed over, and so is a
/// name above the row that `is_first`.
fn next_row(passage: &Passage, end: usize, width: usize, is_first: bool) -> Option<Row> {
    let is_clean = |run: &Run| run.row.width() == width && run.row.strays() == 0;
    let is_row = |run: &&Run| {
        let is_like_one = run.row.width() == width || is_like_a_row(&run.row, passage.text);
        // Where digits are symbols, a row of two cells is also a size.
        is_clean(run) || is_like_one && run.size.is_none() && !run.row.is_layer_mark(passage.text)
    };
    let line = passage.line_at(end);
    let at = passage.run_from(end);
    if let Some(run) = passage.runs.get(at).filter(|run| run.line == line)
        && !passage.gaps[at].has_words
    {
        return Some(run).filter(is_row).map(|run| run.row.clone());
    }
    let below = (line + 1..passage.lines.len()).find(|&below| {
        let line = &passage.lines[below];
        (line.has_words || !line.runs.is_empty()) && !(line.is_name && is_first)
    })?;
    let first = passage.runs_on(below).first().filter(|run| !run.is_labelled).filter(is_row);
    let row = first.map(|run| run.row.clone());
    if row.as_ref().is_some_and(|row| row.width() == width) {
        return row;
    }
    damaged_row(passage, below, width).or(row).or_else(|| word_as_row(passage, below, width))
}

/// Under a header, even a word of letters is a row if it is just as wide.
fn word_as_row(passage: &Passage, line: usize, width: usize) -> Option<Row> {
    let is_word = !passage.lines[line].is_name && passage.runs_on(line).is_empty();
    let spelling = &passage.text[passage.lines[line].span.clone()];
    let is_as_wide = spelling.split(' ').map(|word| word.chars().count()).sum::<usize>() == width;
    (is_word && is_as_wide && width > 2).then(|| line_as_row(passage, line))
}
