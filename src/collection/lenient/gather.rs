//! Which of the next lines are the rows of one board. Each function also says how many lines that takes.

use std::io;
use std::sync::Arc;

use super::block::{Block, Row};
use super::line::{Kind, Line};
use super::loose::Loose;
use super::window::Window;
use crate::collection::cells::likeness::{is_clean, is_near, is_one_typo_from_row};
use crate::collection::cells::words::{is_number, split};
use crate::puzzle::{MAX_SIDE, Size};

/// Rows past the limit are not kept, except for enough to see that the limit is passed.
pub const MAX_ROWS: usize = MAX_SIDE + 8;
/// How many other lines may stand between a header and its rows, or between two of these.
const MAX_GAP: usize = 100;

/// Whether `line` is a row among lines that start with `first`: all behind a `;`, or none.
fn is_row_after(first: &Line, line: &Line) -> bool {
    line.cells().is_some() && line.name.is_some() == first.name.is_some() && line.header.is_none()
}

/// The rows that touch one another from `start` on. The answer `0` below them is none of them.
pub fn run(window: &mut Window, first: &Line, start: usize) -> io::Result<Block> {
    let mut rows: Vec<Row> = Vec::new();
    while rows.len() < MAX_ROWS
        && let Some(line) = window.peek(start + rows.len())?
        && is_row_after(first, &line)
        && rows.last().is_none_or(|above| {
            !line.cells().is_some_and(is_number) || line.is_row_of(above.width())
        })
    {
        rows.push(Row::of(&line));
    }
    Ok(Block(rows))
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
        let line = if missing > 0 && at < end + MAX_GAP { window.peek(at)? } else { None };
        // Where digits are symbols, a row of two cells looks like a header.
        let Some(line) = line.filter(|line| line.header.is_none() || line.is_row_of(size.cols))
        else {
            break;
        };
        let is_apart = at > end && !block.0.is_empty();
        let is_row = match &line.kind {
            Kind::Row { cells, .. } if line.name.is_some() == head.name.is_some() => {
                if is_apart && run(window, head, at)?.0.len() > missing {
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
    let more = run(window, head, end)?.0;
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
    for at in 1..2 * MAX_ROWS {
        let last = &block.0[block.0.len() - 1];
        let Some(line) = window.peek(at)? else { break };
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
        && is_blank(window, end)?
        && let Ok([row]) = <[Row; 1]>::try_from(run(window, first, end + 1)?.0)
        && is_near(row.width(), block.0[0].width())
    {
        block.0.push(row);
        end += 2;
    }
    Ok((block, end))
}

pub fn is_blank(window: &mut Window, at: usize) -> io::Result<bool> {
    Ok(window.peek(at)?.is_some_and(|line| matches!(line.kind, Kind::Blank)))
}

/// The whole board, if `part`, which is none, makes one with further such parts below empty lines.
pub fn across_gaps(
    window: &mut Window,
    first: &Line,
    part: &Block,
    mut end: usize,
) -> io::Result<Option<(Block, usize)>> {
    const MAX_EMPTY_LINES: usize = 4;
    let (mut whole, mut at, mut empty_lines) = (part.clone(), end, 0);
    while empty_lines < MAX_EMPTY_LINES && !whole.is_walled() && is_blank(window, at)? {
        let below = run(window, first, at + 1)?;
        (at, empty_lines) = (at + 1 + below.0.len(), empty_lines + 1);
        if below.is_walled() || matches!(below.without_header(), Some(Ok(_))) {
            break;
        } else if below.width() == part.width() {
            end = at;
            whole.0.extend(below.0);
        } else if !below.0.is_empty() {
            break;
        }
    }
    let is_board = whole.0.len() > part.0.len() && matches!(whole.without_header(), Some(Ok(_)));
    Ok(is_board.then_some((whole, end)))
}

/// The runs of symbols in the `reach` lines from `start` on, up to the next board.
pub fn loose_below(window: &mut Window, start: usize, reach: usize) -> io::Result<Loose> {
    let (mut loose, mut is_apart) = (Loose::default(), false);
    for at in start..start + reach {
        let Some(line) = window.peek(at)?.filter(|line| line.header.is_none()) else { break };
        is_apart |= line.raw.trim().is_empty();
        if line.cells().is_some() && !run(window, &line, at)?.is_fragment(is_apart) {
            break;
        }
        loose.add(&line, line.loose_runs());
    }
    Ok(loose)
}

/// The lines of `side` spaced cells under a lone number, in which `*` is a wall. `None` if the number
/// is more likely a count of boards, or an answer, above an ordinary board.
pub fn square(window: &mut Window, head: &Line, side: usize) -> io::Result<Option<(Block, usize)>> {
    let (mut block, mut end) = (Block::default(), 1);
    for at in 1..2 * MAX_ROWS {
        let Some(line) = window.peek(at)? else { break };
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
    if !block.has_size(Size { rows: side, cols: side }) {
        let has_stars = block.0.iter().any(|row| row.raw().contains('*'));
        if block.0.len() < 2 - usize::from(has_stars) || block.is_walled() && !has_stars {
            return Ok(None);
        }
        let rest = run(window, head, end)?.0;
        end += rest.len();
        block.0.extend(rest);
    }
    Ok(Some((block, end)))
}
