//! Boards that are made of another's cells.

use super::{BLUE, Board, Cell, FLOOR, Layers, MAX_SIDE, Size, ThinWall, WALL};

impl Board {
    /// Only for a board without targets.
    pub(crate) fn without_blue(&self) -> Self {
        self.with_symbols(|_, symbol| if symbol == BLUE { FLOOR } else { symbol })
    }

    /// The board with a wall on each floor cell that is `chosen`, and has no marble or tile.
    pub(crate) fn with_walls_on_floor(&self, chosen: impl Fn(Cell) -> bool) -> Self {
        self.with_symbols(
            |cell, symbol| if self.is_bare_floor(cell) && chosen(cell) { WALL } else { symbol },
        )
    }

    pub(super) fn is_bare_floor(&self, cell: Cell) -> bool {
        self.symbols()[self.size().index(cell)] == FLOOR && self.tile(cell).is_none()
    }

    fn with_symbols(&self, change: impl Fn(Cell, u8) -> u8) -> Self {
        let symbols = self.cells().map(|(cell, symbol)| change(cell, symbol)).collect();
        self.with_first_layer(symbols).expect("the tiles and the red marbles stay")
    }

    /// The board with a wall all round, unless adding that makes it too large.
    pub(crate) fn with_border(&self) -> Option<Self> {
        if self.walled_sides() == 4 {
            return Some(self.clone());
        }
        let size = Size { rows: self.rows() + 2, cols: self.cols() + 2 };
        let inside = |cell: Cell| {
            (!size.on_edge(cell)).then(|| (cell.row() - 1) * self.cols() + cell.col() - 1)
        };
        (size.rows.max(size.cols) <= MAX_SIDE).then(|| self.rearranged(size, inside))?
    }

    /// The board inside its border, which is all wall.
    pub(crate) fn without_border(&self) -> Option<Self> {
        let outside = |cell: Cell| Some((cell.row() + 1) * self.cols() + cell.col() + 1);
        self.rearranged(self.size().inner(), outside)
    }

    /// Its rotations and mirror images, itself first. A symmetric board gives some twice.
    pub(crate) fn orientations(&self) -> impl Iterator<Item = Self> {
        let Size { rows, cols } = self.size();
        (0..8).filter_map(move |way| {
            let [flips_rows, flips_cols, is_transposed] = [1, 2, 4].map(|bit| way & bit != 0);
            let size = if is_transposed { Size { rows: cols, cols: rows } } else { self.size() };
            self.rearranged(size, |cell| {
                let (row, col) =
                    if is_transposed { (cell.col(), cell.row()) } else { (cell.row(), cell.col()) };
                let row = if flips_rows { rows - 1 - row } else { row };
                let col = if flips_cols { cols - 1 - col } else { col };
                Some(row * cols + col)
            })
        })
    }

    /// The board of that `size` whose cells are this one's, by number; `None` stands for a wall.
    fn rearranged(&self, size: Size, source: impl Fn(Cell) -> Option<usize>) -> Option<Self> {
        let layer =
            |old: &[u8]| size.cells().map(|cell| source(cell).map_or(WALL, |at| old[at])).collect();
        let first = layer(self.symbols());
        let Some(second) = self.second_layer() else { return Self::from_symbols(size, first).ok() };
        let stood = |wall: &ThinWall| match wall.cells().map(&source) {
            [Some(one), Some(other)] => {
                self.has_thin_wall(ThinWall::between(self.size.cell(one), self.size.cell(other)))
            }
            _ => false,
        };
        let thin_walls = ThinWall::layer(size, ThinWall::all_in(size).filter(stood)).ok()?;
        Layers { size, first, tiles: layer(second), thin_walls }.into_position().ok()
    }

    /// The plain board with the `symbol` of each cell, if that is legal.
    pub(crate) fn from_fn(size: Size, symbol: impl FnMut(Cell) -> u8) -> Option<Self> {
        Self::from_symbols(size, size.cells().map(symbol).collect()).ok()
    }
}
