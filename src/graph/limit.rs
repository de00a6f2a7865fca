//! What ends a search early: the limit on states, or the end of the memory.

use std::fmt;
use std::hint::black_box;
use std::sync::Mutex;

use super::kernels::FEW;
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
    pub(crate) fn is_out_of_memory(&self) -> bool {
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
    if board.start().marbles().len() <= FEW { 120 } else { 180 }
}

pub struct OutOfMemory;

/// Runs `allocate`, which takes about `bytes` more, if the system grants that much.
///
/// Rust aborts the process when an allocation fails, and petgraph has no `try_reserve`. So the
/// memory is first asked for on trial.
pub fn claim_memory<T>(bytes: usize, allocate: impl FnOnce() -> T) -> Result<T, OutOfMemory> {
    /// Less than this is taken without a trial.
    const SMALL: usize = 1 << 20;
    /// Left free for the small allocations of all threads. A smaller trial could be served from an
    /// arena that glibc already holds, and would prove nothing.
    const MARGIN: usize = 64 << 20;
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

    if bytes < SMALL {
        return Ok(allocate());
    }
    let _turn = ONE_AT_A_TIME.lock();
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes + MARGIN).map_err(|_| OutOfMemory)?;
    drop(black_box(trial));
    Ok(allocate())
}
