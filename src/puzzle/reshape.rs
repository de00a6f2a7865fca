//! Boards that are made of another's cells.

use super::{Board, Cell, Size};

impl Board {
    /// Its rotations and mirror images, itself first. A symmetric board gives some twice.
    pub(crate) fn orientations(&self) -> impl Iterator<Item = Self> {
        let Size { rows, cols } = self.size();
        (0..8).filter_map(move |way| {
            let [flips_rows, flips_cols, is_transposed] = [1, 2, 4].map(|bit| way & bit != 0);
            let size = if is_transposed { Size { rows: cols, cols: rows } } else { self.size() };
            Self::from_fn(size, |cell| {
                let (row, col) =
                    if is_transposed { (cell.col(), cell.row()) } else { (cell.row(), cell.col()) };
                let row = if flips_rows { rows - 1 - row } else { row };
                let col = if flips_cols { cols - 1 - col } else { col };
                self.symbols()[row * cols + col]
            })
        })
    }

    /// The board with the `symbol` of each cell, if that is legal.
    pub(crate) fn from_fn(size: Size, symbol: impl FnMut(Cell) -> u8) -> Option<Self> {
        let cells = (0..size.area()).map(|index| size.cell(index));
        Self::from_symbols(size, cells.map(symbol).collect()).ok()
    }
}
