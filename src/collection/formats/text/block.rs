//! Boards with a row on each line and no header: inside a wall, or as a paragraph.

use super::header::with_second_layer;
use super::likeness::{is_like_a_row, line_as_row, may_be_row};
use super::pieces::{Claim, Piece, Pieces};
use super::tokens::{Kind, Passage, Token};
use crate::collection::cells::signs::is_number;
use crate::collection::cells::{Content, Row};
use crate::collection::level::Closure;

/// The rows from a `top` of wall down to a bottom of wall, whatever else stands on their lines.
pub fn close_wall(pieces: &Pieces, top: usize) -> Option<Claim> {
    let passage = pieces.passage;
    let is_top = |token: &Token| token.row().is_some_and(|row| row.width() > 2 && row.is_solid());
    let width = passage.tokens[top].row().filter(|_| is_top(&passage.tokens[top]))?.width();
    let first_line = passage.tokens[top].line;
    // Boards side by side may have slipped against one another.
    if passage.tokens_on(first_line).iter().filter(|token| is_top(token)).nth(1).is_some() {
        return Some(Claim::NotBefore(passage.lines[first_line].tokens.end));
    }
    let is_double_spaced = passage.tokens_on(first_line + 1).is_empty();
    let lines = (first_line..).step_by(1 + usize::from(is_double_spaced));
    let mut runs = Vec::new();
    for line in lines {
        let Some(run) = run_between_walls(pieces, line, width) else { break };
        runs.push(run);
        if is_double_spaced && !passage.tokens_on(line + 1).is_empty() {
            break;
        }
    }
    let &bottom = runs.last()?;
    let rows = Vec::from_iter(runs.iter().filter_map(|&at| passage.tokens[at].row()).cloned());
    let beside = [first_line.wrapping_sub(1), passage.tokens[bottom].line + 1];
    let goes_on = beside.into_iter().any(|line| is_nearly_row(pieces, line, width));
    let is_free = (top..bottom).all(|at| pieces.free(at).is_some());
    if rows.len() < 3 || !rows[rows.len() - 1].is_solid() || goes_on || !is_free {
        return Some(Claim::NotBefore(bottom));
    }
    Some(with_second_layer(pieces, Piece::new(rows, Closure::Wall, top..bottom + 1)))
}

/// The run of `width` cells on `line`, if there is just one and it has a wall at each end.
fn run_between_walls(pieces: &Pieces, line: usize, width: usize) -> Option<usize> {
    let row = |at: usize| pieces.free(at)?.row().filter(|row| row.width() == width);
    let mut runs = pieces.passage.lines.get(line)?.tokens.clone().filter(|&at| row(at).is_some_and(|it| it.has(Content::is_terrain)));
    let only = runs.next().filter(|_| runs.next().is_none())?;
    row(only).filter(|row| row.starts_with_wall() && row.ends_with_wall()).map(|_| only)
}

/// Whether `line` is a row with one typo at most. Beside a wall, anything less like one is a label.
fn is_nearly_row(pieces: &Pieces, line: usize, width: usize) -> bool {
    let Passage { text, symbols, lines, .. } = pieces.passage;
    if !may_be_row(pieces.passage, line, width) || !pieces.is_free_line(line) {
        return false;
    }
    let row = match lone_run(pieces, line).and_then(|at| pieces.passage.tokens[at].row()) {
        Some(row) => row.clone(),
        None => line_as_row(text, lines[line].span.clone(), symbols),
    };
    let has_walls = row.starts_with_wall() && row.ends_with_wall();
    row.strays() <= 1 && row.has(Content::is_terrain) && (row.width() == width || has_walls)
}

/// The lines from that of the token `at` on that have nothing but a row, be it damaged.
pub fn close_paragraph(pieces: &Pieces, at: usize) -> Option<Claim> {
    let passage = pieces.passage;
    let first_line = passage.tokens[at].line;
    if at != passage.lines[first_line].tokens.start {
        return None;
    }
    let alone = |line| lone_run(pieces, line).and_then(|at| passage.tokens[at].row());
    let below = alone(first_line + 1).filter(|row| row.width() > 1);
    let mut rows = vec![row_on(pieces, first_line, below.map(Row::width))?];
    while let Some(row) = row_on(pieces, first_line + rows.len(), rows.last().map(Row::width)) {
        rows.push(row);
    }
    // One row in quotes or brackets is a literal, and has its own rules.
    let is_literal = |token: &Token| matches!(token.kind, Kind::Quote | Kind::Open);
    if rows.len() == 1 && passage.tokens_on(first_line).iter().any(is_literal) {
        return None;
    }
    let end = passage.lines[first_line + rows.len() - 1].tokens.end;
    Some(with_second_layer(pieces, Piece::new(rows, Closure::Paragraph, at..end)))
}

/// The row that `line` is, given the width of any row that it touches.
fn row_on(pieces: &Pieces, line: usize, touches: Option<usize>) -> Option<Row> {
    let Passage { text, symbols, lines, tokens } = pieces.passage;
    let run = lone_run(pieces, line).and_then(|at| tokens[at].row());
    // Where digits are symbols, a number may be an answer or a count.
    let is_sure = |row: &Row| {
        let is_clean = row.strays() == 0 && row.has(Content::is_terrain) && row.width() > 1;
        is_clean && (row.width() > 2 || !is_number(&text[row.span.clone()])) || touches == Some(row.width())
    };
    if run.is_some_and(is_sure) {
        return run.cloned();
    }
    let is_damaged = touches.is_some_and(|width| may_be_row(pieces.passage, line, width));
    (is_damaged && pieces.is_free_line(line))
        .then(|| run.cloned().unwrap_or_else(|| line_as_row(text, lines[line].span.clone(), symbols)))
}

/// The place of the run on `line`, if that is like a row and has only marks beside it.
pub fn lone_run(pieces: &Pieces, line: usize) -> Option<usize> {
    let passage = pieces.passage;
    let mut others = passage.lines.get(line)?.tokens.clone().filter(|&at| !passage.tokens[at].is_mark());
    let at = others.next().filter(|_| others.next().is_none())?;
    let row = pieces.free(at)?.row()?;
    let is_wrapped = passage.spelling(at).contains('\n');
    (is_like_a_row(row, passage.text) && !is_wrapped && !row.is_layer_mark(passage.text)).then_some(at)
}
