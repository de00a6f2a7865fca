//! Boards with a row on each line and no header: inside a wall, or as a paragraph.

use super::likeness::{damaged_row, is_count, is_like_a_row};
use super::passage::{Passage, Piece, Quoting, Run};
use crate::collection::cells::{Content, Row};
use crate::collection::level::Closure;
use crate::puzzle::MAX_SIDE;

/// The rows from a `top` of wall down to a bottom of wall, whatever else stands on their lines.
pub fn close_wall(passage: &Passage, top: usize) -> Option<Piece> {
    let is_top = |run: &&Run| run.row.width() > 2 && run.row.is_solid();
    let top = Some(&passage.runs[top]).filter(is_top)?;
    let width = top.row.width();
    // Boards side by side may have slipped against one another.
    let is_beside_another = passage.runs_on(top.line).iter().filter(is_top).nth(1).is_some();
    if is_beside_another || is_nearly_row(passage, top.line.wrapping_sub(1), width) {
        return None;
    }
    let is_empty = |line: usize| passage.lines.get(line).is_some_and(|it| it.span.is_empty());
    let is_double_spaced = is_empty(top.line + 1);
    let lines = (top.line..).step_by(1 + usize::from(is_double_spaced)).take(MAX_SIDE + 1);
    let lines =
        lines.take_while(|&line| !is_double_spaced || line == top.line || is_empty(line - 1));
    // Room for most boards, since threads that grow lists wait for each other in the allocator.
    let mut runs = Vec::with_capacity(2 * width.min(MAX_SIDE));
    runs.extend(lines.map_while(|line| run_between_walls(passage, line, width)));
    let [_, _, .., bottom] = runs[..] else { return None };
    if !bottom.row.is_solid() || is_nearly_row(passage, bottom.line + 1, width) {
        return None;
    }
    Piece::new(runs.iter().map(|run| run.row.clone()).collect(), Closure::Wall)
}

/// The run of `width` cells on `line`, if there is just one and it has a wall at each end.
fn run_between_walls<'a>(passage: &'a Passage, line: usize, width: usize) -> Option<&'a Run> {
    let is_row = |run: &&Run| run.row.width() == width && run.row.has(Content::is_terrain);
    let mut runs = passage.runs_on(line).iter().filter(is_row);
    runs.next().filter(|only| runs.next().is_none() && only.row.is_between_walls())
}

/// Whether `line` is a row with one typo at most. Beside a wall, anything less like one is a label.
fn is_nearly_row(passage: &Passage, line: usize, width: usize) -> bool {
    damaged_row(passage, line, width).is_some_and(|row| {
        let fits = row.width() == width || row.is_between_walls();
        fits && row.strays() <= 1 && row.has(Content::is_terrain)
    })
}

/// The lines around the run `at` that have nothing but a row, be it damaged. None of them starts
/// before `free_from`.
pub fn close_paragraph(passage: &Passage, at: usize, free_from: usize) -> Option<Piece> {
    let is_free = |line: usize| passage.lines[line].span.start >= free_from;
    let line = Some(passage.runs[at].line).filter(|&line| passage.lines[line].runs.start == at)?;
    let width_below = lone_row(passage, line + 1).map(Row::width);
    let first =
        sound_row(passage, line, width_below).or_else(|| damaged_first_row(passage, line))?;
    let width = first.width();
    let above = (0..line).rev().take_while(|&it| is_free(it) && passage.runs_on(it).is_empty());
    let mut rows = Vec::from_iter(above.map_while(|above| damaged_row(passage, above, width)));
    rows.reverse();
    rows.push(first);
    for below in line + 1.. {
        let mut widths = rows.iter().rev().take(2).map(Row::width);
        let row = widths.find_map(|width| {
            sound_row(passage, below, Some(width)).or_else(|| damaged_row(passage, below, width))
        });
        let Some(row) = row else { break };
        rows.push(row);
    }
    let piece = Piece::new(rows, Closure::Paragraph)?;
    (!is_part_of_a_list(passage, at, &piece)).then_some(piece)
}

/// Rows in quotes or brackets that no list has closed may have others beside them, such as
/// `"." * 4`, unless they stand alone. One such row is a literal, and has its own rules.
fn is_part_of_a_list(passage: &Passage, first: usize, piece: &Piece) -> bool {
    let is_item = passage.runs[first].quoting != Quoting::None || passage.gaps[first].opens > 0;
    let above = passage.line_at(piece.span.start).wrapping_sub(1);
    let below = passage.line_at(piece.span.end) + 1;
    let is_code = |line: usize| {
        passage
            .lines
            .get(line)
            .is_some_and(|it| passage.text[it.span.clone()].ends_with([',', '[', '{']))
    };
    is_item && (piece.rows.first.len() == 1 || is_code(above) || is_code(below))
}

/// The row that `line` is, if it may be a damaged one like that below it.
pub fn damaged_first_row(passage: &Passage, line: usize) -> Option<Row> {
    let below = lone_row(passage, line + 1).filter(|row| row.width() > 1)?;
    damaged_row(passage, line, below.width())
}

/// The row that `line` has alone, if it is sure to be one or as wide as the row that it `touches`.
fn sound_row(passage: &Passage, line: usize, touches: Option<usize>) -> Option<Row> {
    let row = lone_row(passage, line)?;
    // Where digits are symbols, a short number may be an answer or a count.
    let shortest = if is_count(passage.spelling(row)) { 3 } else { 2 };
    let is_sure = row.width() >= shortest && row.strays() == 0 && row.has(Content::is_terrain);
    // Single cells with commas after them may be a flat list.
    let is_item = row.width() == 1 && passage.lines[line].span != row.span;
    let is_banner = row.is_solid() && touches.is_some_and(|width| row.width() > width + 1);
    (is_sure && !is_banner || touches == Some(row.width()) && !is_item).then(|| row.clone())
}

/// The run that `line` has alone, if it is like a row and not the top of a wall all round.
fn lone_row<'a>(passage: &'a Passage, line: usize) -> Option<&'a Row> {
    let row = &passage.lone_run(line)?.row;
    let is_row = is_like_a_row(row, passage.text) && !row.is_layer_mark(passage.text);
    (is_row && close_wall(passage, passage.lines[line].runs.start).is_none()).then_some(row)
}
