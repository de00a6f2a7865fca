//! Thin walls, which stand between cells, and the third layer in which they are written.
//!
//! ```text
//! R..                                              +-+-+-+
//! ..O     |  a wall on the cell's right            |R  | |
//! +       _  a wall below it                       + +-+ +
//! ...     J  both                                  |    O|
//! ...     .  none; # repeats a wall                +-+-+-+
//! +
//! .J.
//! ...
//! ```

use std::fmt;

use super::{Board, BoardError, Cell, FLOOR, Fault, Size, WALL};

/// A wall between two cells. A marble stops before it, and marbles on its two sides do not touch.
/// It displays as `right of r3c4` or `below r3c4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThinWall {
    cell: Cell,
    is_below: bool,
}

impl ThinWall {
    /// Its rule, for a player.
    pub(crate) const RULE: &str =
        "A thin wall stops a marble from either side, and marbles on its two sides do not touch.";

    /// The one between `cell` and the next in its row.
    pub const fn right_of(cell: Cell) -> Self {
        Self { cell, is_below: false }
    }

    /// The one between `cell` and the next in its column.
    pub const fn below(cell: Cell) -> Self {
        Self { cell, is_below: true }
    }

    /// The one between two cells that are neighbours.
    pub(crate) fn between(one: Cell, other: Cell) -> Self {
        Self { cell: one.min(other), is_below: one.col() == other.col() }
    }

    /// The cell to its left, or above it.
    pub const fn cell(self) -> Cell {
        self.cell
    }

    /// Whether it lies below that cell. If not, it stands on its right.
    pub const fn is_below(self) -> bool {
        self.is_below
    }

    /// Both cells that it parts, in reading order, if it is on a board.
    pub fn cells(self) -> [Cell; 2] {
        let (row, col) = (self.cell.row() as u8, self.cell.col() as u8);
        let below = Cell::new(row.wrapping_add(1), col);
        [self.cell, if self.is_below { below } else { Cell::new(row, col.wrapping_add(1)) }]
    }

    /// Every place between two cells of a grid, in reading order.
    pub(crate) fn all_in(size: Size) -> impl Iterator<Item = Self> {
        let all = size.cells().flat_map(|cell| [Self::right_of(cell), Self::below(cell)]);
        all.filter(move |wall| wall.is_inside(size))
    }

    /// The cells of a third layer that has these `walls`.
    pub(crate) fn layer(
        size: Size,
        walls: impl IntoIterator<Item = Self>,
    ) -> Result<Vec<u8>, Fault> {
        let mut cells = vec![Sides::NONE; size.area()];
        for Self { cell, is_below } in walls {
            if cell.row() >= size.rows || cell.col() >= size.cols {
                return Err(Fault::ThinWallOutside(cell));
            }
            let sides = &mut cells[size.index(cell)];
            *if is_below { &mut sides.below } else { &mut sides.right } = true;
        }
        Ok(cells.into_iter().map(Sides::symbol).collect())
    }

    pub(crate) fn is_inside(self, size: Size) -> bool {
        self.cell.row() + usize::from(self.is_below) < size.rows
            && self.cell.col() + usize::from(!self.is_below) < size.cols
    }
}

impl fmt::Display for ThinWall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.is_below { "below" } else { "right of" }, self.cell)
    }
}

/// The thin walls that one cell has in the third layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sides {
    pub right: bool,
    pub below: bool,
}

impl Sides {
    pub const NONE: Self = Self { right: false, below: false };

    /// `None` if `symbol` is none of the third layer's.
    pub fn of(symbol: u8) -> Option<Self> {
        Some(Self::in_symbol(symbol)).filter(|&sides| sides != Self::NONE || symbol == FLOOR)
    }

    /// The same with no thin wall for any other symbol.
    #[inline]
    pub fn in_symbol(symbol: u8) -> Self {
        let has_both = symbol.eq_ignore_ascii_case(&b'J');
        Self { right: has_both | (symbol == b'|'), below: has_both | (symbol == b'_') }
    }

    #[inline]
    pub fn symbol(self) -> u8 {
        let if_below = if self.right { b'J' } else { b'_' };
        let if_not = if self.right { b'|' } else { FLOOR };
        if self.below { if_below } else { if_not }
    }
}

impl Board {
    /// The board with just these thin walls. Any on the grid's edge or beside a wall are dropped.
    ///
    /// ```
    /// use tiltgraph::{Board, Cell, ThinWall};
    ///
    /// let board: Board = "R../..O".parse()?;
    /// let maze = board.with_thin_walls([ThinWall::right_of(Cell::new(0, 1))])?;
    /// assert_eq!(maze, "R../..O/+/.../.../+/.|./...".parse()?);
    /// # Ok::<(), tiltgraph::BoardError>(())
    /// ```
    ///
    /// # Errors
    /// If the cell of one is outside the grid.
    pub fn with_thin_walls(
        &self,
        walls: impl IntoIterator<Item = ThinWall>,
    ) -> Result<Self, BoardError> {
        let mut layers = self.to_layers();
        layers.thin_walls = ThinWall::layer(self.size, walls).map_err(BoardError)?;
        layers.into_position().map_err(BoardError)
    }

    /// Whether it has any thin wall, and so is written in three layers.
    pub fn has_thin_walls(&self) -> bool {
        self.third_layer().is_some()
    }

    /// Its thin walls, by their cells in reading order.
    pub fn thin_walls(&self) -> impl Iterator<Item = ThinWall> {
        let sides = self.has_thin_walls().then(|| ThinWall::all_in(self.size));
        sides.into_iter().flatten().filter(|&side| self.has_thin_wall(side))
    }

    /// Whether it has this `wall`, whose cell is in the grid.
    #[inline]
    pub(crate) fn has_thin_wall(&self, wall: ThinWall) -> bool {
        let sides = self.third_layer().map(|it| Sides::in_symbol(it[self.size.index(wall.cell)]));
        sides.is_some_and(|sides| if wall.is_below { sides.below } else { sides.right })
    }

    /// Every place between two floor cells, where a thin wall stands or could.
    pub(crate) fn sides_between_floor(&self) -> impl Iterator<Item = ThinWall> {
        let is_open = |wall: &ThinWall| wall.cells().iter().all(|&cell| !self.is_wall(cell));
        ThinWall::all_in(self.size).filter(is_open)
    }
}

/// Leaves a `third` layer as we write it: with the walls of the `first`, with no thin wall on the
/// edge or beside a wall, and empty if that leaves none.
pub(super) fn tidy_third_layer(size: Size, first: &[u8], third: &mut Vec<u8>) {
    let keep = |symbol: &mut u8, right: bool, below: bool| {
        let had = Sides::in_symbol(*symbol);
        *symbol = Sides { right: had.right & right, below: had.below & below }.symbol();
    };
    let Some(last_row) = third.len().checked_sub(size.cols) else { return };
    for ((symbol, &right), &below) in third.iter_mut().zip(&first[1..]).zip(&first[size.cols..]) {
        keep(symbol, right != WALL, below != WALL);
    }
    for (symbol, &right) in third[last_row..].iter_mut().zip(&first[last_row + 1..]) {
        keep(symbol, right != WALL, false);
    }
    for (row, cells) in third.chunks_exact_mut(size.cols).enumerate() {
        keep(&mut cells[size.cols - 1], false, row + 1 < size.rows);
    }
    let mut has_any = false;
    for (symbol, &under) in third.iter_mut().zip(first) {
        has_any |= (*symbol != FLOOR) & (under != WALL);
        *symbol = if under == WALL { WALL } else { *symbol };
    }
    if !has_any {
        third.clear();
    }
}
