//! Boards that are made of another's cells.

use super::{BLUE, Board, Cell, FLOOR, Size, WALL};

impl Board {
    pub(crate) fn without_blue(&self) -> Self {
        self.with_symbols(|_, symbol| if symbol == BLUE { FLOOR } else { symbol })
    }

    /// The board with a wall on each empty floor cell that is `chosen`.
    pub(crate) fn with_walls_on_floor(&self, chosen: impl Fn(Cell) -> bool) -> Self {
        self.with_symbols(
            |cell, symbol| if symbol == FLOOR && chosen(cell) { WALL } else { symbol },
        )
    }

    fn with_symbols(&self, change: impl Fn(Cell, u8) -> u8) -> Self {
        let symbols = self.cells().map(|(cell, symbol)| change(cell, symbol)).collect();
        Self::from_symbols(self.size(), symbols).expect("the hole and the red marbles stay")
    }

    /// The board with a wall all round, unless adding that makes it too large.
    pub(crate) fn with_border(&self) -> Option<Self> {
        if self.walled_sides() == 4 {
            return Some(self.clone());
        }
        let wall = ["#".repeat(self.cols() + 2)];
        let inside: Vec<_> =
            self.draw(&self.start()).iter().map(|row| format!("#{row}#")).collect();
        Self::from_rows(wall.iter().chain(&inside).chain(&wall).map(String::as_str)).ok()
    }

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
        Self::from_symbols(size, size.cells().map(symbol).collect()).ok()
    }
}
