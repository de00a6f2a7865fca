//! A layer whose size is known: the first under a header, and each further one after a `+`.

use super::lexer::lex;
use super::likeness::{damaged_row, is_count, is_like_a_row, line_as_row};
use super::passage::{Passage, Piece, Run};
use crate::collection::cells::{self, Content, Row, lines_in};
use crate::collection::level::Closure;
use crate::puzzle::Size;

#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    First,
    Second,
    Third,
}

/// The piece with its tiles if the next thing is a `+`, and then likewise with its thin walls. Empty
/// lines may stand around each `+`.
pub fn with_further_layers(passage: &Passage, mut piece: Piece) -> Piece {
    let size = Size { rows: piece.rows.first.len(), cols: piece.width() };
    while piece.rows.third.is_none()
        && size.cols > 0
        && let Some(mark) = layer_mark(passage, passage.run_from(piece.span.end))
    {
        let rows = match piece.rows.second {
            None => {
                piece.rows.second.insert(rows_after(passage, mark.span.end, size, Layer::Second))
            }
            Some(_) => piece.rows.third.insert(thin_walls_after(passage, mark, size)),
        };
        piece.span.end = rows.last().unwrap_or(mark).span.end;
        if rows.len() < size.rows {
            piece.closure = Closure::Unfinished;
        }
    }
    piece
}

/// A third layer has other signs, since `|` is a cell there. So what follows its `mark` is lexed again.
fn thin_walls_after(passage: &Passage, mark: &Row, size: Size) -> Vec<Row> {
    /// Room for quotes, indents and remarks.
    const BYTES_A_CELL: usize = 32;
    const BYTES_A_ROW: usize = 256;
    let text = passage.text;
    let most_bytes = (size.rows + 2) * (BYTES_A_ROW + BYTES_A_CELL * size.cols);
    let end = passage.lines.last().map_or(0, |line| line.span.end).min(mark.span.end + most_bytes);
    let end = (0..=end).rfind(|&end| text.is_char_boundary(end)).unwrap_or(end);
    // The mark's own line shows whether the layer is in a comment.
    let line_start = passage.line_of(mark).span.start;
    let start = if line_start == mark.span.start {
        cells::line_start(text, line_start)
    } else {
        mark.span.start
    };
    let lines = lines_in(text, start..end.max(mark.span.end)).take(2 * size.rows + 8);
    let span = start..lines.last().map_or(start, |line| line.end);
    let symbols = passage.symbols.of_third_layer();
    rows_after(&lex(text, span, &symbols), mark.span.end, size, Layer::Third)
}

/// The run `at` if it is a `+` among no words. With some after it, it is the bullet of a list.
fn layer_mark<'a>(passage: &'a Passage, at: usize) -> Option<&'a Row> {
    let run = passage.runs.get(at).filter(|run| run.row.is_layer_mark(passage.text))?;
    let line = &passage.lines[run.line];
    let is_bullet = line.has_words && line.runs.end == at + 1;
    (!passage.gaps[at].has_words && !is_bullet).then_some(&run.row)
}

/// The rows from `start` on, where a layer of `size` is due. It takes all that may belong there, so
/// that a row too many is a fault.
pub fn rows_after(passage: &Passage, start: usize, size: Size, layer: Layer) -> Vec<Row> {
    let is_in_comment = passage.lines[passage.line_at(start)].is_comment;
    let mut rows = Vec::<Row>::new();
    let mut end = start;
    let mut is_sound = true;
    while let Some(mut row) = next_row(passage, end, size.cols, rows.is_empty()) {
        let starts_with_mark = is_in_comment && passage.spelling(&row).starts_with("# ");
        if starts_with_mark && row.width() - 1 == size.cols {
            row = Row::of(row.glyphs.split_off(1));
        }
        if layer == Layer::Second {
            passage.symbols.read_as_tiles(&mut row, passage.text);
        }
        let touches = passage.line_at(row.span.start) <= passage.line_at(end) + 1;
        let is_as_wide = row.width() == size.cols;
        let is_due = rows.len() < size.rows;
        let belongs = if is_due {
            rows.is_empty() || touches || is_as_wide
        } else {
            touches && is_one_too_many(passage, &row, size, is_sound)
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

/// Whether a `row` that touches a full layer is part of it. Below one that `is_sound`, only a row
/// like the others is. The first of `R.O/..B` starts a board of its own.
fn is_one_too_many(passage: &Passage, row: &Row, size: Size, is_sound: bool) -> bool {
    let typos = usize::from(row.has(Content::is_terrain));
    let is_like_the_others = row.width() == size.cols && row.strays() <= typos;
    let at = passage.run_from(row.span.start);
    let starts_literal = matches!(passage.runs.get(at..at + 2), Some([run, next]) if run.line == next.line)
        && passage.gaps[at + 1].is_break
        && !passage.gaps[at].is_break;
    !starts_literal && (is_like_the_others || !is_sound && !is_count(passage.spelling(row)))
}

/// What could be the row after the place `end`. A remark after a row is passed over, and so is a
/// name above the row that `is_first`.
fn next_row(passage: &Passage, end: usize, width: usize, is_first: bool) -> Option<Row> {
    let line = passage.line_at(end);
    let at = passage.run_from(end);
    if let Some(run) = passage.runs.get(at).filter(|run| run.line == line)
        && !passage.gaps[at].has_words
    {
        return as_row(run, width, passage.text);
    }
    let below = (line + 1..passage.lines.len()).find(|&below| {
        let line = &passage.lines[below];
        let is_blank = !line.has_words && line.runs.is_empty();
        !(is_blank || line.is_name && is_first)
    })?;
    let first = passage.runs_on(below).first().filter(|run| !run.is_labelled);
    match first.and_then(|run| as_row(run, width, passage.text)) {
        Some(row) if row.width() == width => Some(row),
        row => damaged_row(passage, below, width).or(row).or_else(|| word(passage, below, width)),
    }
}

fn as_row(Run { row, size, .. }: &Run, width: usize, text: &str) -> Option<Row> {
    // Where digits are symbols, a row of two cells is also a size.
    let is_clean = row.width() == width && row.strays() == 0;
    let is_like_one = row.width() == width || is_like_a_row(row, text);
    let is_other = size.is_some() || row.is_layer_mark(text);
    (is_clean || is_like_one && !is_other).then(|| row.clone())
}

/// Where a row is due, even a word of letters is one if it is just as wide.
fn word(passage: &Passage, line: usize, width: usize) -> Option<Row> {
    let is_word = !passage.lines[line].is_name && passage.runs_on(line).is_empty();
    let spelling = &passage.text[passage.lines[line].span.clone()];
    let letters = spelling.chars().filter(|&letter| letter != ' ').count();
    (is_word && letters == width && width > 2).then(|| line_as_row(passage, line))
}
