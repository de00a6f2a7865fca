//! Boards of the original game, for the code that plays by rules of its own.

use std::ops::Deref;

use super::{Board, Cell};

/// Marble Escape proper: walls, one hole, one red and one blue marble, and nothing else.
///
/// Code that moves marbles without asking [`Board::tilt`] takes this type, so a board with other
/// rules cannot reach it.
#[derive(Clone, Copy)]
pub(crate) struct PlainBoard<'a>(&'a Board);

impl<'a> PlainBoard<'a> {
    /// `None` if `board` has anything more.
    pub fn new(board: &'a Board) -> Option<Self> {
        (board.is_pair() && board.is_plain()).then_some(Self(board))
    }

    pub fn hole(self) -> Cell {
        self.goal()
    }

    pub fn red(self) -> Cell {
        self.start().reds()[0]
    }

    pub fn blue(self) -> Cell {
        self.start().blues()[0]
    }
}

impl Deref for PlainBoard<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.0
    }
}
