//! Places on a board, and the size of a board.

use std::fmt;

use super::Tilt;

/// The most rows or columns of a board, so that a cell's row and column take a byte each.
pub(crate) const MAX_SIDE: usize = 256;

/// A place on a board, written `r3c4`. Cells sort by row, then column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u16);

impl Cell {
    /// The cell in that row and column, both counted from 0.
    pub const fn new(row: u8, col: u8) -> Self {
        Self((row as u16) << 8 | col as u16)
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        (self.0 >> 8) as usize
    }

    /// The column, from 0 at the left.
    pub const fn col(self) -> usize {
        (self.0 & 0xff) as usize
    }

    /// The next cell in the direction of `tilt`, unless no board reaches that far.
    pub(crate) fn towards(self, tilt: Tilt) -> Option<Self> {
        let (row, col) = (self.row() as u8, self.col() as u8);
        Some(match tilt {
            Tilt::Down => Self::new(row.checked_add(1)?, col),
            Tilt::Left => Self::new(row, col.checked_sub(1)?),
            Tilt::Right => Self::new(row, col.checked_add(1)?),
            Tilt::Up => Self::new(row.checked_sub(1)?, col),
        })
    }

    pub(crate) fn manhattan(self, other: Self) -> usize {
        self.row().abs_diff(other.row()) + self.col().abs_diff(other.col())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row(), self.col())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The size of a board, border included. It displays as `5x7`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
}

impl Size {
    pub(crate) fn area(self) -> usize {
        self.rows * self.cols
    }

    /// The number of a cell, row by row, for tables over a grid.
    pub(crate) fn index(self, cell: Cell) -> usize {
        cell.row() * self.cols + cell.col()
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        let index = index as u32;
        let cols = self.cols as u32;
        Cell::new((index / cols) as u8, (index % cols) as u8)
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// What a border leaves.
    pub(crate) fn inner(self) -> Self {
        Self { rows: self.rows.saturating_sub(2), cols: self.cols.saturating_sub(2) }
    }

    pub(crate) fn on_edge(self, cell: Cell) -> bool {
        [0, self.rows - 1].contains(&cell.row()) || [0, self.cols - 1].contains(&cell.col())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// The cell numbers in a set that has a bit a cell.
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Cells as every format writes them: `r1c2 r3c4`.
pub(crate) fn spell_cells(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}
