//! Whether what is left over near a board could be one of its rows or layers.

use std::ops::Range;

use super::likeness::{has_fields, has_sure, is_prose};
use super::passage::{Passage, Piece};
use crate::collection::cells::{Content, Row, Span, lines_in, walled_sides};
use crate::collection::level::Closure;
use crate::puzzle::Size;

/// How many lines from a board one of its rows may stand, and a whole layer such as under a key.
const ROW_REACH: usize = 4;
pub const LAYER_REACH: usize = 30;

/// A `+` just below the board, or a row with tiles in a `part` that has no marbles.
pub fn possible_tiles<'a>(passage: &Passage, board: &Piece, part: &'a Piece) -> Option<&'a Row> {
    let Passage { text, symbols, .. } = passage;
    let rows = &part.rows.first;
    let lines_apart = lines_between(passage, &board.span, &part.span).len();
    let is_just_below = part.span.start > board.span.start && lines_apart <= ROW_REACH;
    let mark = rows.iter().take(ROW_REACH).find(|row| row.is_layer_mark(text));
    if is_just_below && mark.is_some() {
        return mark;
    }
    let is_sparse = |row: &Row| is_sparse_row(passage, row, board.width());
    let is_whole_layer = rows.len() >= board.rows.first.len() || rows.iter().any(is_sparse);
    let is_near = is_just_below || is_whole_layer && lines_apart <= LAYER_REACH;
    let has_marbles = || rows.iter().any(|row| has_sure(row, text, Content::is_marble));
    if !is_near || board.rows.second.is_some() || has_marbles() {
        return None;
    }
    let has_tiles = |row: &Row| {
        let mut row = row.clone();
        symbols.read_as_tiles(&mut row, text);
        row.strays() == 0 && row.has(|content| !content.is_terrain())
    };
    let fits = |row: &Row| row.width() == board.width() || is_sparse(row);
    rows.iter()
        .find(|row| fits(row) && has_tiles(row) && !is_prose(row, text) && !is_rule(passage, row))
}

/// A line near the `board`, and within the `free` span around it, that may have its thin walls. The lexer
/// takes their `|` for separators and their `_` for words, so this goes by the text.
pub fn possible_thin_walls(passage: &Passage, board: &Piece, free: Span) -> Option<Span> {
    let Passage { text, lines, .. } = passage;
    let size = Size { rows: board.rows.first.len(), cols: board.width() };
    let top = passage.line_at(board.span.start).saturating_sub(LAYER_REACH);
    let bottom = (passage.line_at(board.span.end) + LAYER_REACH).min(lines.len() - 1);
    let below = board.span.end..free.end.min(lines[bottom].span.end).max(board.span.end);
    let above = free.start.max(lines[top].span.start).min(board.span.start)..board.span.start;
    let mut near = lines_in(text, below).chain(lines_in(text, above));
    near.find(|line| board.rows.third.is_none() && has_thin_walls(&text[line.clone()], size))
}

/// Whether `line` has a row of a third layer of that `size`, or all its rows, as a word or in quotes.
fn has_thin_walls(line: &str, size: Size) -> bool {
    let has_a_wall = |word: &str| word.contains(['|', '_', 'J']);
    if !has_a_wall(line) {
        return false;
    }
    let is_layer = |word: &str, floor: &str| {
        has_a_wall(word) && word.chars().all(|c| "|_J#".contains(c) || floor.contains(c))
    };
    let is_row = |word: &str| word.len() == size.cols && is_layer(word, ".");
    // A list of cells becomes a row, and a list of rows the whole layer.
    let joined = line.replace('\'', "\"").replace("\", \"", "").replace("\",\"", "");
    let is_whole = |word: &str| size.rows > 1 && word.len() == size.area() && is_layer(word, ". ");
    let mut strings = joined.split('"').skip(1);
    let mut words = line.split(|c: char| c.is_whitespace() || "\"',/[]".contains(c));
    strings.any(|it| is_row(it) || is_whole(it)) || words.any(|it| is_row(it) && it.contains('.'))
}

pub fn possible_row<'a>(passage: &Passage, board: &Piece, part: &'a Piece) -> Option<&'a Row> {
    let rows = &part.rows.first;
    let is_walled = walled_sides(&board.rows.first) == 4;
    let nearest = if part.span.start > board.span.start { rows.first()? } else { rows.last()? };
    let is_inner = |row: &Row| row.is_between_walls() && !row.is_solid();
    let has_own_wall = is_walled && nearest.is_solid() && rows.iter().any(is_inner);
    let is_closed = matches!(board.closure, Closure::List | Closure::Outline);
    if board.rows.header.is_some() || is_closed || has_own_wall {
        return None;
    }
    rows.iter().filter(|row| are_near(passage, &board.span, &row.span)).find(|row| {
        let touches = lines_between(passage, &board.span, &row.span).len() <= 1;
        let cells = row.glyphs.iter().filter(|glyph| glyph.content.is_some()).count();
        let fits = if is_walled {
            row.width() == board.width() && row.is_between_walls()
        } else {
            // A label may have passed for a cell.
            [row.width(), cells].contains(&board.width())
                || is_sparse_row(passage, row, board.width())
                || touches && is_nearly_as_wide(row, board.width(), passage.text)
        };
        fits && (touches || !is_heading(passage, row) && !is_rule(passage, row))
    })
}

/// Whether it may lack a cell, or be several rows in one. A long wall is a banner.
fn is_nearly_as_wide(row: &Row, width: usize, text: &str) -> bool {
    let widest = if row.is_solid() { width + 1 } else { usize::MAX };
    let is_clean = row.strays() == 0 && row.has(Content::is_terrain) && !is_prose(row, text);
    is_clean && (width - 1..=widest).contains(&row.width())
}

fn is_sparse_row(passage: &Passage, row: &Row, width: usize) -> bool {
    row.width() < width && has_fields(passage, passage.line_at(row.span.start), width)
}

/// Markdown's `***`.
fn is_rule(passage: &Passage, row: &Row) -> bool {
    row.strays() > 2 && passage.spelling(row).chars().all(|symbol| symbol == '*')
}

/// As in `#### Notes`.
fn is_heading(passage: &Passage, row: &Row) -> bool {
    let line = passage.line_of(row);
    row.is_solid() && line.has_words && passage.text[line.span.clone()].starts_with('#')
}

/// Whether few lines part them. An empty line and a line of words together start something new.
pub fn are_near(passage: &Passage, one: &Span, other: &Span) -> bool {
    let lines = lines_between(passage, one, other);
    let between = || lines.clone().skip(1).map(|line| &passage.lines[line]);
    let is_parted = || between().any(|it| it.span.is_empty()) && between().any(|it| it.has_words);
    lines.len() <= ROW_REACH && !is_parted()
}

/// From the last line of the upper span up to the first of the lower.
fn lines_between(passage: &Passage, one: &Span, other: &Span) -> Range<usize> {
    passage.line_at(one.end.min(other.end))..passage.line_at(one.start.max(other.start))
}
