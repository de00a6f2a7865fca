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
    pub(crate) fn cells(self) -> [Cell; 2] {
        let (row, col) = (self.cell.row() as u8, self.cell.col() as u8);
        let below = Cell::new(row.wrapping_add(1), col);
        [self.cell, if self.is_below { below } else { Cell::new(row, col.wrapping_add(1)) }]
    }

    /// Every place between two cells of a grid, in reading order.
    pub(crate) fn all_in(size: Size) -> impl Iterator<Item = Self> {
        let all = size.cells().flat_map(|cell| [Self::right_of(cell), Self::below(cell)]);
        all.filter(move |wall| wall.is_inside(size))
    }

    fn is_inside(self, size: Size) -> bool {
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

    pub fn of(symbol: u8) -> Option<Self> {
        let right = matches!(symbol, b'|' | b'J' | b'j');
        let below = matches!(symbol, b'_' | b'J' | b'j');
        (right || below || symbol == FLOOR).then_some(Self { right, below })
    }

    pub fn symbol(self) -> u8 {
        b".|_J"[usize::from(self.right) + 2 * usize::from(self.below)]
    }

    /// Those that count for the cell with this `index`: none on the edge, or beside a wall.
    pub fn between_floor(self, index: usize, size: Size, is_floor: impl Fn(usize) -> bool) -> Self {
        let has_right = !(index + 1).is_multiple_of(size.cols);
        let has_below = index + size.cols < size.area();
        Self {
            right: self.right && has_right && is_floor(index) && is_floor(index + 1),
            below: self.below && has_below && is_floor(index) && is_floor(index + size.cols),
        }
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
        layers.thin_walls = third_layer(self.size, walls).map_err(BoardError)?;
        layers.into_position().map_err(BoardError)
    }

    /// Whether it has any thin wall, and so is written in three layers.
    pub fn has_thin_walls(&self) -> bool {
        self.third_layer().is_some()
    }

    /// Its thin walls, by their cells in reading order.
    pub fn thin_walls(&self) -> impl Iterator<Item = ThinWall> {
        self.further.iter().flat_map(|further| &further.thin_walls).copied()
    }

    /// Whether it has this `wall`, whose cell is in the grid.
    #[inline]
    pub(crate) fn has_thin_wall(&self, wall: ThinWall) -> bool {
        let sides = self.third_layer().and_then(|it| Sides::of(it[self.size.index(wall.cell)]));
        sides.is_some_and(|sides| if wall.is_below { sides.below } else { sides.right })
    }

    /// Every place between two floor cells, where a thin wall stands or could.
    pub(crate) fn sides_between_floor(&self) -> impl Iterator<Item = ThinWall> {
        let is_open = |wall: &ThinWall| wall.cells().iter().all(|&cell| !self.is_wall(cell));
        ThinWall::all_in(self.size).filter(is_open)
    }
}

/// The cells of a third layer that has these `walls`.
pub(super) fn third_layer(
    size: Size,
    walls: impl IntoIterator<Item = ThinWall>,
) -> Result<Vec<u8>, Fault> {
    let mut cells = vec![Sides::NONE; size.area()];
    for ThinWall { cell, is_below } in walls {
        if cell.row() >= size.rows || cell.col() >= size.cols {
            return Err(Fault::ThinWallOutside(cell));
        }
        let sides = &mut cells[size.index(cell)];
        *if is_below { &mut sides.below } else { &mut sides.right } = true;
    }
    Ok(cells.into_iter().map(Sides::symbol).collect())
}

/// The thin walls in `third`, which is left as we write it.
pub(super) fn standing_walls(
    size: Size,
    first: &[u8],
    third: &mut [u8],
) -> Result<Vec<ThinWall>, Fault> {
    let mut walls = Vec::with_capacity(third.len() / 2);
    for index in 0..third.len() {
        let sides = match (third[index], first[index]) {
            (WALL, WALL) => Sides::NONE,
            (WALL, _) => return Err(Fault::WallOnFloor(size.cell(index), 2)),
            (symbol, _) => Sides::of(symbol).ok_or_else(|| {
                Fault::StrayThinWall(size.cell(index), super::stray(third, index))
            })?,
        };
        let sides = sides.between_floor(index, size, |index| first[index] != WALL);
        third[index] = if first[index] == WALL { WALL } else { sides.symbol() };
        if sides != Sides::NONE {
            let cell = size.cell(index);
            walls.extend(sides.right.then_some(ThinWall::right_of(cell)));
            walls.extend(sides.below.then_some(ThinWall::below(cell)));
        }
    }
    Ok(walls)
}
