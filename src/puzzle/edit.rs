//! The changes to a board that concern one cell.

use std::fmt;

use super::{BLUE, Board, Cell, FLOOR, HOLE, RED, WALL};

/// A floor cell becomes wall, a wall becomes floor, or the hole or a marble moves to a floor cell.
/// It displays as `wall at r3c4` or `red r1c1 to r3c4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Edit {
    /// What `cell` becomes.
    pub kind: EditKind,
    /// The cell that changes.
    pub cell: Cell,
    /// Where the piece was, if one moves.
    pub from: Option<Cell>,
}

/// What an [`Edit`] puts on its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditKind {
    /// A wall, where there was floor.
    Wall,
    /// Floor, where there was a wall.
    Floor,
    /// The hole.
    Hole,
    /// A red marble.
    Red,
    /// A blue marble.
    Blue,
}

impl EditKind {
    /// Its word in the `edit` column, such as `wall`.
    pub fn name(self) -> &'static str {
        ["wall", "floor", "hole", "red", "blue"][self as usize]
    }

    fn symbol(self) -> u8 {
        [WALL, FLOOR, HOLE, RED, BLUE][self as usize]
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.from {
            Some(from) => write!(f, "{} {from} to {}", self.kind.name(), self.cell),
            None => write!(f, "{} at {}", self.kind.name(), self.cell),
        }
    }
}

impl Board {
    /// Every edit of one cell: wall to floor and back, then the moves of the hole, of each red and
    /// of each blue. A border that is all wall is left alone.
    pub fn edits(&self) -> Vec<Edit> {
        let start = self.start();
        let reds = start.reds().iter().map(|&cell| (EditKind::Red, cell));
        let blues = start.blues().iter().map(|&cell| (EditKind::Blue, cell));
        let pieces = [(EditKind::Hole, self.hole())].into_iter().chain(reds).chain(blues);
        self.toggles().chain(pieces.flat_map(|(kind, cell)| self.moves_of(kind, cell))).collect()
    }

    /// The board after `edit`, or `None` if that is not one of its [`edits`](Self::edits).
    pub fn with_edit(&self, edit: Edit) -> Option<Self> {
        self.edits().contains(&edit).then(|| self.edited(edit))
    }

    /// Wall to floor and floor to wall, in reading order.
    pub(crate) fn toggles(&self) -> impl Iterator<Item = Edit> {
        let has_border = self.walled_sides() == 4;
        let open =
            self.cells().filter(move |&(cell, _)| !(has_border && self.size().on_edge(cell)));
        open.filter_map(|(cell, symbol)| match symbol {
            WALL => Some(Edit { kind: EditKind::Floor, cell, from: None }),
            FLOOR => Some(Edit { kind: EditKind::Wall, cell, from: None }),
            _ => None,
        })
    }

    /// The moves of the hole or marble on `piece` to each floor cell, in reading order.
    fn moves_of(&self, kind: EditKind, piece: Cell) -> impl Iterator<Item = Edit> {
        let floor = self.cells().filter(|&(_, symbol)| symbol == FLOOR);
        floor.map(move |(cell, _)| Edit { kind, cell, from: Some(piece) })
    }

    /// The board after one of its own edits.
    pub(crate) fn edited(&self, edit: Edit) -> Self {
        let (size, mut symbols) = (self.size(), self.symbols().to_vec());
        symbols[size.index(edit.cell)] = edit.kind.symbol();
        if let Some(from) = edit.from {
            symbols[size.index(from)] = FLOOR;
        }
        Self::from_symbols(size, symbols).expect("an edit keeps the hole and the marbles")
    }
}
