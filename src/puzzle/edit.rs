//! The changes to a board that concern one cell.

use std::fmt;

use super::{BLUE, Board, Cell, FLOOR, HOLE, RED, WALL};

/// A floor cell becomes wall, a wall becomes floor, or the hole or a marble moves to a floor cell.
/// It displays as `wall at r3c4` or `red r1c1 to r3c4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    /// What `cell` becomes.
    symbol: u8,
    pub cell: Cell,
    /// Where the piece was, if one moves.
    pub from: Option<Cell>,
}

impl Edit {
    /// What the cell becomes, in a word.
    pub fn kind(self) -> &'static str {
        match self.symbol {
            WALL => "wall",
            HOLE => "hole",
            RED => "red",
            BLUE => "blue",
            _ => "floor",
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.from {
            Some(from) => write!(f, "{} {from} to {}", self.kind(), self.cell),
            None => write!(f, "{} at {}", self.kind(), self.cell),
        }
    }
}

impl Board {
    /// Every edit: the toggles, then the moves of the hole, of each red and of each blue.
    pub(crate) fn edits(&self) -> Vec<Edit> {
        let start = self.start();
        let pieces = [self.hole()].into_iter().chain(start.marbles().iter().copied());
        self.toggles().chain(pieces.flat_map(|piece| self.moves_of(piece))).collect()
    }

    /// Wall to floor and floor to wall, in reading order. A border that is all wall is left alone.
    pub(crate) fn toggles(&self) -> impl Iterator<Item = Edit> {
        let has_border = self.walled_sides() == 4;
        let open =
            self.cells().filter(move |&(cell, _)| !(has_border && self.size().on_edge(cell)));
        open.filter_map(|(cell, symbol)| match symbol {
            WALL => Some(Edit { symbol: FLOOR, cell, from: None }),
            FLOOR => Some(Edit { symbol: WALL, cell, from: None }),
            _ => None,
        })
    }

    /// The moves of the hole or marble on `piece` to each floor cell, in reading order.
    pub(crate) fn moves_of(&self, piece: Cell) -> impl Iterator<Item = Edit> {
        let symbol = self.symbols()[self.size().index(piece)];
        let floor = self.cells().filter(|&(_, symbol)| symbol == FLOOR);
        floor.map(move |(cell, _)| Edit { symbol, cell, from: Some(piece) })
    }

    /// The board after one of its own edits.
    pub(crate) fn edited(&self, edit: Edit) -> Self {
        let (size, mut symbols) = (self.size(), self.symbols().to_vec());
        symbols[size.index(edit.cell)] = edit.symbol;
        if let Some(from) = edit.from {
            symbols[size.index(from)] = FLOOR;
        }
        Self::from_symbols(size, symbols).expect("an edit keeps the hole and the marbles")
    }
}
