//! The lines of one board, and the verdict on them.

use std::ops::Range;

use super::line::{has_terrain, is_clean, is_near};
use super::plain::excerpt;
use crate::puzzle::{Board, Fault, MAX_SIDE, Size};

/// Rows past the limit are not kept, except for enough to see that the limit is passed.
const MAX_ROWS: usize = MAX_SIDE + 8;

#[derive(Clone)]
struct Row {
    line: u64,
    cells: Range<usize>,
    /// The line as the file has it.
    raw: Range<usize>,
}

#[derive(Default)]
pub(super) struct Block {
    text: String,
    rows: Vec<Row>,
}

/// The line to blame, and the cause.
pub(super) type Blame = (u64, String);

impl Block {
    /// A block whose rows all stand on one line.
    pub fn on_line<'a>(line: u64, rows: impl Iterator<Item = &'a str>) -> Self {
        let mut block = Self::default();
        rows.for_each(|row| block.push(line, row, row));
        block
    }

    #[inline]
    pub fn push(&mut self, line: u64, cells: &str, raw: &str) {
        if self.rows.len() == MAX_ROWS {
            return;
        }
        let mut keep = |text: &str| {
            self.text.push_str(text);
            self.text.len() - text.len()..self.text.len()
        };
        let kept = keep(cells);
        let raw = if raw.len() == cells.len() { kept.clone() } else { keep(raw) };
        self.rows.push(Row { line, cells: kept, raw });
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.rows.clear();
    }

    /// Moves the rows of `other` to the end of this block.
    pub fn append(&mut self, other: &mut Self) {
        if self.rows.is_empty() {
            std::mem::swap(self, other);
        }
        for row in &other.rows {
            self.push(row.line, &other.text[row.cells.clone()], &other.text[row.raw.clone()]);
        }
        other.clear();
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn first_line(&self) -> Option<u64> {
        self.rows.first().map(|row| row.line)
    }

    fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.rows.iter().map(|row| &self.text[row.cells.clone()])
    }

    /// The width of the last row.
    pub fn last_width(&self) -> Option<usize> {
        self.cells().next_back().map(|row| row.chars().count())
    }

    /// The most common width, and of equally common ones the largest.
    pub fn width(&self) -> usize {
        let mut widths: Vec<usize> = self.cells().map(|row| row.chars().count()).collect();
        widths.sort_unstable();
        widths.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map_or(0, |same| same[0])
    }

    pub fn has_size(&self, size: Size) -> bool {
        self.len() == size.rows && self.rows.iter().all(|row| row.cells.len() == size.cols)
    }

    /// Drops what merely touches a block without a header: lines at either end that are far from
    /// its width, if they are too short to be a row or the rest has a wall all round.
    pub fn trim(&mut self) {
        if self.rows.windows(2).all(|pair| pair[0].cells.len() == pair[1].cells.len()) {
            return;
        }
        let width = self.width();
        let is_far = |row: &&str| !is_near(row.chars().count(), width);
        let is_scrap =
            |row: &&str| is_far(row) && (row.len() == 1 || row.len() <= 3 && !is_clean(row));
        let inside = |drops: &dyn Fn(&&str) -> bool| {
            self.cells().take_while(drops).count()
                ..self.len() - self.cells().rev().take_while(drops).count()
        };
        let core = inside(&is_far);
        let board = Board::from_rows(self.cells().take(core.end).skip(core.start));
        // More than one line at an end could be a board of its own.
        let is_closed = board.is_ok_and(|board| board.walled_sides() == 4)
            && core.start <= 1
            && core.end + 1 >= self.len();
        let kept = if is_closed { core } else { inside(&is_scrap) };
        self.rows.truncate(kept.end);
        self.rows.drain(..kept.start);
    }

    pub fn has_pieces(&self) -> bool {
        self.cells().any(|row| has_terrain(row) && row.contains(['R', 'G', 'B', 'O']))
    }

    /// The verdict where a header on `line` gives the size.
    pub fn with_header(&self, line: u64, size: Size) -> Result<Board, Blame> {
        let says = || format!("the header says {} rows of {}", size.rows, size.cols);
        if size.rows > MAX_SIDE || size.cols > MAX_SIDE {
            return Err((
                line,
                format!(
                    "the header asks for more than {MAX_SIDE} rows or columns, which is the limit"
                ),
            ));
        }
        if self.rows.is_empty() {
            return Err((
                line,
                format!("{}, but no grid follows: add the rows or remove the header", says()),
            ));
        }
        let board = Board::from_rows(self.cells());
        if self.has_size(size)
            || matches!(board, Err(Fault::Ragged { .. } | Fault::Stray(..) | Fault::TooLarge))
        {
            return board.map_err(|fault| self.blame(line, &fault));
        }
        let (rows, cols) = (self.len(), self.width());
        let remedy = if (cols, rows) == (size.rows, size.cols) {
            "swapped?"
        } else {
            "mend one or the other"
        };
        Err((line, format!("{}, but the grid has {rows} rows of {cols}: {remedy}", says())))
    }

    /// The verdict on text without a header; `None` if it is not even like a board.
    pub fn without_header(&self) -> Option<Result<Board, Blame>> {
        let line = self.first_line().filter(|_| self.len() >= 2)?;
        let any = |test: &dyn Fn(&str) -> bool| self.cells().any(test);
        let verdict = match Board::from_rows(self.cells()) {
            Ok(board) if board.walled_sides() == 3 => {
                Err((line, "the board has a wall on just three sides: add the missing row or column, or an `N M` header if it is whole".into()))
            }
            Ok(_) if !any(&has_terrain) => {
                Err((line, "the grid has no # or . to tell it from text: add an `N M` header".into()))
            }
            Ok(board) => return Some(Ok(board)),
            Err(fault) => Err(self.blame(line, &fault)),
        };
        let has_red_and_hole = any(&|row| is_clean(row) && row.contains('R'))
            && any(&|row| is_clean(row) && row.contains('O'));
        let is_grid_like = self.width() > 1
            && (has_red_and_hole
                || any(&|row| {
                    has_terrain(row) && (row.len() > 2 || row.len() == 2 && is_clean(row))
                }));
        is_grid_like.then_some(verdict)
    }

    /// The verdict on rows that are known to be meant as a board.
    pub fn as_it_stands(&self, line: u64) -> Result<Board, Blame> {
        Board::from_rows(self.cells()).map_err(|fault| self.blame(line, &fault))
    }

    /// Shows the row at fault with its line; a fault of the whole board goes to the board's `line`.
    fn blame(&self, line: u64, fault: &Fault) -> Blame {
        let Some(row) = fault.row().map(|row| &self.rows[row]) else {
            return (line, fault.to_string());
        };
        let (cells, raw) = (&self.text[row.cells.clone()], &self.text[row.raw.clone()]);
        let shares_line = self.rows.iter().filter(|other| other.line == row.line).count() > 1;
        let column = fault.cell().and_then(|cell| raw.get(..raw.find(cells)? + cell.col()));
        let place = match column.filter(|_| !shares_line) {
            Some(before) => format!("column {} of {}", before.chars().count() + 1, excerpt(raw)),
            None => excerpt(raw),
        };
        (row.line, format!("{place}: {fault}"))
    }
}
