//! What ends a search early.

use std::fmt;

use super::kernels::Crowd;
use super::memory::OutOfMemory;
use crate::puzzle::Board;

pub(crate) const DEFAULT_MAX_STATES: usize = 10_000_000;
/// Four edges a state must fit petgraph's 32-bit indices.
pub(crate) const HIGHEST_MAX_STATES: usize = 1_000_000_000;

/// Asked now and then whether a search may go on with the number of states that it has found.
pub(crate) type MayHold<'a> = &'a dyn Fn(usize) -> bool;

/// A board has more states than the limit allows, or than the memory holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TooManyStates {
    is_out_of_memory: bool,
}

impl TooManyStates {
    pub(super) const PAST_LIMIT: Self = Self { is_out_of_memory: false };

    /// Whether the memory ran out before the limit was reached.
    pub fn is_out_of_memory(&self) -> bool {
        self.is_out_of_memory
    }
}

impl From<OutOfMemory> for TooManyStates {
    fn from(_: OutOfMemory) -> Self {
        Self { is_out_of_memory: true }
    }
}

impl fmt::Display for TooManyStates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.is_out_of_memory { "the memory holds" } else { "the limit allows" };
        write!(f, "the board has more states than {bound}")
    }
}

impl std::error::Error for TooManyStates {}

/// About the most memory that a state of this board takes, with its edges.
pub(crate) fn state_bytes(board: &Board) -> u64 {
    if board.start().marbles().len() <= Crowd::MAX_MARBLES { 120 } else { 180 }
}
