//! Which of the next lines are the rows of one board. Each function also says how many lines that takes.

use std::io;
use std::sync::Arc;

use super::block::{Block, Row};
use super::likeness::{is_clean, is_near, is_one_typo_from_row};
use super::line::{Kind, Line};
use super::window::Window;
use super::words::split;
use crate::puzzle::{MAX_SIDE, Size};

/// Rows past the limit are not kept, except for enough to see that the limit is passed.
pub const MAX_ROWS: usize = MAX_SIDE + 8;
/// How many other lines may stand between a header and its rows, or between two of these.
const MAX_GAP: usize = 100;

/// Whether `line` is a row among lines that start with `first`: all behind a `;`, or none.
fn is_row_after(first: &Line, line: &Line) -> bool {
    line.cells().is_some() && line.name.is_some() == first.name.is_some() && line.header.is_none()
}

/// The rows that touch one another from `start` on, as far as they have come in.
pub fn run(window: &mut Window, first: &Line, start: usize) -> Block {
    let lines =
        (start..).map_while(|at| window.glance(at).filter(|line| is_row_after(first, line)));
    Block(lines.take(MAX_ROWS).map(|line| Row::of(&line)).collect())
}

/// The rows under the header in the first line, and a name that stands between the two.
pub fn under_header(
    window: &mut Window,
    head: &Line,
    size: Size,
) -> io::Result<(Block, usize, Option<String>)> {
    let (mut block, mut end, mut name) = (Block::default(), 1, None);
    for at in 1.. {
        let missing = size.rows.min(MAX_ROWS) - block.0.len();
        if missing == 1 && window.glance(at).is_none() {
            window.lines.finish_line_of(size.cols);
        }
        let line = if missing > 0 && at < end + MAX_GAP { window.peek(at)? } else { None };
        // Where digits are symbols, a row of two cells looks like a header.
        let Some(line) = line.filter(|line| line.header.is_none() || line.is_row_of(size.cols))
        else {
            break;
        };
        let is_apart = at > end && !block.0.is_empty();
        let is_row = match &line.kind {
            Kind::Row { cells, .. } if line.name.is_some() == head.name.is_some() => {
                if is_apart && run(window, head, at).0.len() > missing {
                    break;
                }
                // A lone `#` is an empty line of a comment.
                (cells != "#" || size.cols <= 2)
                    && (!is_apart || is_near(cells.chars().count(), size.cols))
            }
            _ if line.name.is_some() && !block.0.is_empty() => break,
            Kind::Boards(boards) if block.0.is_empty() && !line.may_be_row(size.cols) => {
                match &boards[..] {
                    [board] if board.header.is_none() => {
                        return Ok((Block::on_line(line.number, &board.rows), at + 1, name));
                    }
                    _ => break,
                }
            }
            Kind::Boards(_) if is_apart || !line.may_be_row(size.cols) => break,
            _ => at == end && line.may_be_row(size.cols),
        };
        if is_row {
            block.0.push(unmarked(&line, head, size));
            end = at + 1;
        } else if line.name.is_some() {
            name = line.name.clone();
        }
    }
    // One row too many is a fault. After a whole board, anything else is just the text that follows.
    let is_extra = |row: &Row| {
        row.width() == size.cols
            && is_one_typo_from_row(&row.cells, size.cols)
            && (size.cols > 2 || is_clean(&row.cells))
    };
    let more = run(window, head, end).0;
    if !block.0.is_empty() && (!block.has_size(size) || more.first().is_some_and(is_extra)) {
        end += more.len();
        block.0.extend(more);
    }
    Ok((block, end, name))
}

/// Under a header that is behind `#`, the first of a row's spaced cells is that mark too.
fn unmarked(line: &Arc<Line>, head: &Line, size: Size) -> Row {
    let mut row = Row::of(line);
    let is_marked = |line: &Line| line.raw.trim_start().starts_with("# ");
    if is_marked(head) && is_marked(line) && !line.is_comment && row.cells.len() == size.cols + 1 {
        row.cells.remove(0);
    }
    row
}

/// The rows from the first line on, where there is no header.
pub fn bare(window: &mut Window, first: &Arc<Line>) -> io::Result<(Block, usize)> {
    let (mut block, mut end) = (Block(vec![Row::of(first)]), 1);
    let is_wall = |row: &Row| row.cells.bytes().all(|cell| cell == b'#');
    for at in 1..2 * MAX_ROWS {
        let last = &block.0[block.0.len() - 1];
        let may_be_whole = block.0.len() > 2 && is_wall(&block.0[0]) && is_wall(last);
        let Some(line) = (if may_be_whole { window.glance(at) } else { window.peek(at)? }) else {
            break;
        };
        match line.kind {
            Kind::Rule if at == end => continue,
            _ if is_row_after(first, &line) => {}
            _ if line.header.is_none() && line.name.is_none() && line.may_be_row(last.width()) => {}
            _ => break,
        }
        block.0.push(Row::of(&line));
        end = at + 1;
    }
    // In double-spaced text, each row stands alone.
    while end == 2 * block.0.len() - 1
        && end < 2 * MAX_ROWS
        && window.glance(end).is_some_and(|line| matches!(line.kind, Kind::Blank))
        && let Ok([row]) = <[Row; 1]>::try_from(run(window, first, end + 1).0)
        && is_near(row.width(), block.0[0].width())
    {
        block.0.push(row);
        end += 2;
    }
    Ok((block, end))
}

/// The lines of `side` spaced cells under a lone number, in which `*` is a wall.
pub fn square(window: &mut Window, side: usize) -> io::Result<(Block, usize)> {
    let (mut block, mut end) = (Block::default(), 1);
    for at in 1..2 * MAX_ROWS {
        let Some(line) = (if block.0.len() < side { window.peek(at)? } else { window.glance(at) })
        else {
            break;
        };
        let text = window.symbols.apply(&line.raw);
        let cells: String = split(&text).iter().map(|word| word.text.replace('*', "#")).collect();
        if split(&text).len() == side
            && cells.len() == side
            && is_one_typo_from_row(&cells, side)
            && line.name.is_none()
        {
            block.0.push(Row { cells, ..Row::of(&line) });
            end = at + 1;
        } else if !cells.is_empty() || at > end || block.0.len() >= side {
            break;
        }
    }
    Ok((block, end))
}
