//! The state of any board, in no more room than its marbles need.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::graph::tilting::Packed;
use crate::puzzle::{Board, Cell, MAX_MARBLES, State};

pub const FEW: usize = 8;
pub type TwoMarbles = Marbles<2>;
pub type FewMarbles = Marbles<FEW>;
pub type ManyMarbles = Marbles<MAX_MARBLES>;

/// Up to `N` marbles, and the coins that are left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Marbles<const N: usize> {
    /// The reds, then the blues, each sorted. Any further places start as copies of the first red.
    /// A red that has dropped is on the first hole, so each colour keeps its places.
    pub cells: [u16; N],
    /// As in a [`State`].
    pub coins: u32,
}

impl<const N: usize> Packed for Marbles<N> {
    const BLANK: Self = Self { cells: [0; N], coins: 0 };

    fn pack(start: &State) -> Self {
        let cell = |marble: usize| start.marbles().get(marble).unwrap_or(&start.reds()[0]).0;
        Self { cells: std::array::from_fn(cell), coins: start.coins }
    }

    fn unpack(&self, board: &Board) -> State {
        let start = board.start();
        let cells = self.cells.map(Cell);
        let (reds, blues) = cells[..start.marbles().len()].split_at(start.reds().len());
        let mut staying = cells;
        let mut count = 0;
        for &red in reds.iter().filter(|&&red| Some(red) != board.hole()) {
            staying[count] = red;
            count += 1;
        }
        board.judged(State::new(&staying[..count], blues).with_coins(self.coins))
    }

    fn hash32(&self) -> u32 {
        FxBuildHasher.hash_one(self) as u32
    }
}
