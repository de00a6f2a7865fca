//! Faster ways to tilt the boards that each accepts. All look a marble's stop up in [`Slides`],
//! where the plain rule rolls it there cell by cell.

mod general;
mod goals;
mod lone;
mod marbles;
mod pair;
mod slides;
mod small_graph;
mod up_to_two;

pub use general::General;
pub use goals::Goals;
pub use lone::LoneSearch;
pub use marbles::{FEW, FewMarbles, ManyMarbles, Marbles, TwoMarbles};
pub use pair::Pair;
pub use slides::Slides;
pub use small_graph::SmallGraphSearch;
pub use up_to_two::UpToTwo;

use crate::puzzle::{Board, PlainBoard, Tile};

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    /// Marble Escape proper.
    Pair,
    UpToTwo,
    General,
}

impl Kernel {
    /// The fastest that knows all that is on `board`. Any other board is searched by the plain rule.
    pub fn for_board(board: &Board) -> Option<Self> {
        if PlainBoard::new(board).is_some() {
            return Some(Self::Pair);
        }
        // Each kind is named, so that a new one stops the build until it is said whether it is known.
        let is_known = |tile: Tile| match tile {
            Tile::Hole | Tile::Pit | Tile::Sticky | Tile::Coin => true,
            Tile::RedTarget | Tile::BlueTarget | Tile::Target => true,
        };
        let kernel = if board.start().marbles().len() <= 2 { Self::UpToTwo } else { Self::General };
        board.tiles().all(|(_, tile)| is_known(tile)).then_some(kernel)
    }
}

#[cfg(test)]
mod tests;
