//! What can be wrong with a grid.

use std::fmt;

use super::{Cell, MAX_COINS, MAX_MARBLES, MAX_SIDE, Sides, Size, Tile, symbol};

/// What a message calls each layer.
const LAYERS: [&str; 3] = ["first", "second", "third"];

/// Why a grid is no board. Each message names the cause and the remedy; the caller adds the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the grid has more than {MAX_SIDE} rows or columns, which is the limit")]
    TooLarge,
    #[error("this row has {found} cells where the others have {usual}: make them equally long")]
    Ragged { row: usize, found: usize, usual: usize },
    #[error("{1:?} is not a cell: use # . O R or B")]
    Stray(Cell, char),
    #[error("the board has both G and R, which both mean red: use one of them, and B for blue")]
    GreenAndRed(Cell),
    #[error("the board has more than {MAX_MARBLES} marbles, which is the limit")]
    TooManyMarbles(Cell),
    #[error(
        "the board has a second hole: keep one O, put a blank line between boards, or put the holes in a second layer, after a line +"
    )]
    SecondHole(Cell),
    #[error("the board has no hole: mark one cell O")]
    NoHole,
    #[error("the board has no red marble: mark a cell R")]
    NoRed,
    #[error("the {} layer must be {size}, as the first is: give it a symbol for each cell", LAYERS[*.layer])]
    LayerSize { layer: usize, row: Option<usize>, size: Size },
    #[error("{1:?} at {0} is not a tile: use O X S r b * $ or . in the second layer")]
    StrayTile(Cell, char),
    #[error(
        "{1:?} at {0} is a thin wall among the tiles: put the thin walls in a third layer, after a second +"
    )]
    ThinWallAmongTiles(Cell, char),
    #[error("{1:?} at {0} is not a thin wall: use | _ J or . in the third layer")]
    StrayThinWall(Cell, char),
    #[error("a thin wall is beside {0}, which is outside the grid: move it or remove it")]
    ThinWallOutside(Cell),
    #[error("a board has three layers at most: put an empty line between boards")]
    FourthLayer,
    #[error("with the coin at {0}, the board has more than {MAX_COINS} coins, which is the limit")]
    TooManyCoins(Cell),
    #[error("the {} layer has a wall at {}, and the first has none: make them agree", LAYERS[*.1], .0)]
    WallOnFloor(Cell, usize),
    #[error("the {} at {} is on a wall: move it to the floor", .1.label(), .0)]
    TileOnWall(Cell, Tile),
    #[error("the {} at {} is on another tile: a cell takes one", .1.label(), .0)]
    TwoTiles(Cell, Tile),
    #[error("a marble starts on the {} at {}: move one of them", .1.label(), .0)]
    MarbleOnTile(Cell, Tile),
    #[error("with the tile at {0}, the board has both holes and targets: keep one kind")]
    HolesAndTargets(Cell),
    #[error(
        "the board has no hole, target or coin: mark a cell O, r, b, * or $ in the second layer"
    )]
    NoGoal,
    #[error(
        "the board is won before any tilt, as every target from {0} on is covered: move a marble off"
    )]
    WonAlready(Cell),
}

impl Fault {
    /// Blames rows of unequal length on a stray character, or else on the row that is the odd one out.
    pub(super) fn of_ragged<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Self {
        for (row, text) in rows.clone().enumerate() {
            let is_stray = |&(_, c): &(usize, char)| !c.is_ascii() || symbol(c as u8).is_none();
            if let Some((col, stray)) = text.char_indices().find(is_stray) {
                return Self::Stray(Cell::new(row as u8, col as u8), stray);
            }
        }
        let widths: Vec<usize> = rows.map(str::len).collect();
        let votes = |width: &&usize| widths.iter().filter(|other| other == width).count();
        let usual = widths.iter().rev().max_by_key(votes).copied().unwrap_or(0);
        let row = widths.iter().position(|&width| width != usual).unwrap_or(0);
        Self::Ragged { row, found: widths[row], usual }
    }

    /// What is wrong with a `stray` symbol in the second layer.
    pub(crate) fn in_tiles(cell: Cell, stray: char) -> Self {
        match u8::try_from(stray) {
            Ok(symbol) if Sides::of(symbol).is_some() => Self::ThinWallAmongTiles(cell, stray),
            _ => Self::StrayTile(cell, stray),
        }
    }

    /// The cell at fault, where it is one cell.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Stray(cell, _)
            | Self::GreenAndRed(cell)
            | Self::TooManyMarbles(cell)
            | Self::SecondHole(cell)
            | Self::StrayTile(cell, _)
            | Self::ThinWallAmongTiles(cell, _)
            | Self::StrayThinWall(cell, _)
            | Self::ThinWallOutside(cell)
            | Self::TooManyCoins(cell)
            | Self::WallOnFloor(cell, _)
            | Self::TileOnWall(cell, _)
            | Self::TwoTiles(cell, _)
            | Self::MarbleOnTile(cell, _)
            | Self::HolesAndTargets(cell)
            | Self::WonAlready(cell) => Some(cell),
            _ => None,
        }
    }

    /// The layer that its row is in, from 0.
    pub fn layer(&self) -> usize {
        match *self {
            Self::LayerSize { layer, .. } | Self::WallOnFloor(_, layer) => layer,
            Self::StrayTile(..)
            | Self::ThinWallAmongTiles(..)
            | Self::TooManyCoins(_)
            | Self::TileOnWall(..)
            | Self::TwoTiles(..)
            | Self::MarbleOnTile(..)
            | Self::WonAlready(_) => 1,
            Self::StrayThinWall(..) => 2,
            _ => 0,
        }
    }

    /// The row at fault, from 0 in its layer, where it is one row.
    pub fn row(&self) -> Option<usize> {
        match *self {
            Self::Ragged { row, .. } => Some(row),
            Self::LayerSize { row, .. } => row,
            _ => self.cell().map(Cell::row),
        }
    }
}

/// Why a text is not a [`Board`](super::Board). It displays the place, the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardError(pub(crate) Fault);

/// The kinds of [`BoardError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardErrorKind {
    /// A side is longer than 256 cells.
    TooLarge,
    /// The rows are not equally long.
    RaggedRows,
    /// A character stands for no cell.
    UnknownSymbol,
    /// Both `G` and `R` are used for red.
    GreenAndRed,
    /// There are more marbles than a [`State`](super::State) holds.
    TooManyMarbles,
    /// There is more than one hole, and no second layer.
    SecondHole,
    /// There is no hole, target or coin.
    NoHole,
    /// There is no red marble.
    NoRed,
    /// A further layer has another size or other walls than the first, or there is a fourth.
    LayersDiffer,
    /// A tile lies on a wall or on another tile, or a thin wall outside the grid.
    MisplacedTile,
    /// A marble starts on a hole, a pit or a coin.
    MisplacedMarble,
    /// There are both holes and targets.
    HolesAndTargets,
    /// Every target is covered at the start.
    WonAlready,
    /// There are more coins than a [`State`](super::State) holds.
    TooManyCoins,
}

impl BoardError {
    /// What is wrong, for a program to tell.
    pub fn kind(&self) -> BoardErrorKind {
        match self.0 {
            Fault::TooLarge => BoardErrorKind::TooLarge,
            Fault::Ragged { .. } => BoardErrorKind::RaggedRows,
            Fault::Stray(..)
            | Fault::StrayTile(..)
            | Fault::ThinWallAmongTiles(..)
            | Fault::StrayThinWall(..) => BoardErrorKind::UnknownSymbol,
            Fault::GreenAndRed(_) => BoardErrorKind::GreenAndRed,
            Fault::TooManyMarbles(_) => BoardErrorKind::TooManyMarbles,
            Fault::SecondHole(_) => BoardErrorKind::SecondHole,
            Fault::NoHole | Fault::NoGoal => BoardErrorKind::NoHole,
            Fault::NoRed => BoardErrorKind::NoRed,
            Fault::LayerSize { .. } | Fault::WallOnFloor(..) | Fault::FourthLayer => {
                BoardErrorKind::LayersDiffer
            }
            Fault::TileOnWall(..) | Fault::TwoTiles(..) | Fault::ThinWallOutside(_) => {
                BoardErrorKind::MisplacedTile
            }
            Fault::MarbleOnTile(..) => BoardErrorKind::MisplacedMarble,
            Fault::HolesAndTargets(_) => BoardErrorKind::HolesAndTargets,
            Fault::WonAlready(_) => BoardErrorKind::WonAlready,
            Fault::TooManyCoins(_) => BoardErrorKind::TooManyCoins,
        }
    }

    /// The cell at fault, where it is one cell.
    pub fn cell(&self) -> Option<Cell> {
        self.0.cell()
    }

    /// The row at fault, from 0, where the fault lies in one row.
    pub fn row(&self) -> Option<usize> {
        self.0.row()
    }

    /// For a board that is drawn and not typed, where a cell has one name, such as `r2c3`.
    pub(crate) fn as_drawn(&self) -> String {
        let fault = self.0.to_string();
        match self.cell().map(|cell| cell.to_string()) {
            Some(cell) if fault.contains(&cell) => fault,
            Some(cell) => format!("at {cell}, {fault}"),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.row(), self.0.cell()) {
            (_, Some(cell)) => write!(f, "row {}, column {}: ", cell.row() + 1, cell.col() + 1)?,
            (Some(row), None) => write!(f, "row {}: ", row + 1)?,
            (None, None) => {}
        }
        self.0.fmt(f)
    }
}

impl std::error::Error for BoardError {}
