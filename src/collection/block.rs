//! The lines of one board, and the verdict on them.

use std::ops::Range;

use super::line::is_commented;
use super::symbols::{has_terrain, is_clean, is_near, is_one_typo_from_row};
use crate::puzzle::{Board, Fault, MAX_SIDE, Size};
use crate::wording::excerpt;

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
        let raw = if std::ptr::eq(raw, cells) { kept.clone() } else { keep(raw) };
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
            self.push(row.line, other.cells_of(row), other.raw_of(row));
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
        self.rows.iter().map(|row| self.cells_of(row))
    }

    pub fn last(&self) -> Option<&str> {
        self.cells().next_back()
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

    /// Drops a first or last line that merely touches a block without a header. If the rest has a
    /// wall all round, that is any line but a row with one typo. If not, it is only a scrap that is
    /// too short to be a row, such as the answer `0` or the label `#1`.
    pub fn trim(&mut self) {
        let width = self.rows.first().map_or(0, |row| row.cells.len());
        if self.rows.iter().all(|row| row.cells.len() == width) && is_clean(&self.text) {
            return;
        }
        let (width, last) = (self.width(), self.len() - 1);
        let without = |drops: &dyn Fn(&Row) -> bool| {
            usize::from(drops(&self.rows[0]))..last + usize::from(!drops(&self.rows[last]))
        };
        let core = without(&|row| !is_one_typo_from_row(self.cells_of(row), width));
        let board = Board::from_rows(self.cells().take(core.end).skip(core.start));
        let is_scrap = |row: &Row| {
            let (cells, raw) = (self.cells_of(row), self.raw_of(row).trim());
            let is_cut_off_row = cells.len() > 1 && is_clean(raw) || raw.ends_with([',', ';']);
            cells.len() <= 3
                && !is_near(cells.len(), width)
                && !is_near(raw.len(), width)
                && !is_cut_off_row
                && !self.is_spaced()
        };
        let kept = if board.is_ok_and(|board| board.walled_sides() == 4) {
            core
        } else {
            without(&is_scrap)
        };
        self.rows.truncate(kept.end);
        self.rows.drain(..kept.start.min(kept.end));
    }

    /// Whether the cells of the middle row stand apart.
    fn is_spaced(&self) -> bool {
        let middle = &self.rows[self.len() / 2];
        let (cells, raw) = (self.cells_of(middle), self.raw_of(middle));
        !raw.contains(cells) && raw.chars().count() + 1 >= 2 * cells.len()
    }

    fn cells_of(&self, row: &Row) -> &str {
        &self.text[row.cells.clone()]
    }

    fn raw_of(&self, row: &Row) -> &str {
        &self.text[row.raw.clone()]
    }

    /// Fails if just some rows are comments, since those may or may not be meant.
    fn check_comments(&self) -> Result<(), Blame> {
        let is_comment =
            |row: &&Row| row.raw != row.cells && is_commented(self.raw_of(row), self.cells_of(row));
        match self.rows.iter().find(is_comment) {
            Some(row) if !self.rows.iter().all(|row| is_comment(&row)) => Err((
                row.line,
                format!(
                    "{}: this row is a comment and others are not: remove it or its mark",
                    excerpt(self.raw_of(row))
                ),
            )),
            _ => Ok(()),
        }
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
            Ok(board) => return Some(self.check_comments().map(|()| board)),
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
        let (cells, raw) = (self.cells_of(row), self.raw_of(row));
        let shares_line = self.rows.iter().filter(|other| other.line == row.line).count() > 1;
        let column = fault.cell().and_then(|cell| raw.get(..raw.find(cells)? + cell.col()));
        let place = match column.filter(|_| !shares_line) {
            Some(before) => format!("column {} of {}", before.chars().count() + 1, excerpt(raw)),
            None => excerpt(raw),
        };
        (row.line, format!("{place}: {fault}"))
    }
}
