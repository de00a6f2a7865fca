//! What the forward search needs of a rule: a form for its states, and the four tilts from each.
//!
//! [`Board`] gives both by the plain rule, whatever is on it. `kernels` has faster ways.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::puzzle::{Board, Outcome, State, Tilt};

/// A state in the form that the search stores and compares.
pub trait Packed: Copy + Eq {
    /// Any value, to fill buffers with.
    const BLANK: Self;
    /// Whether two states with the same [`Packed::hash32`] are always equal.
    const HASH_IS_UNIQUE: bool = false;

    /// Only for the start, which has every marble.
    fn pack(state: &State) -> Self;
    fn unpack(&self, board: &Board) -> State;
    /// A hash whose high bits are well mixed.
    fn hash32(&self) -> u32;
}

/// A way to work out the tilts of one board, for states in the form `S`.
pub trait Tilting<S> {
    fn successors(&self, state: &S) -> Successors<S>;
    fn is_escape(&self, state: &S) -> bool;
}

/// The four tilts from one state, in the order of [`Tilt::ALL`].
pub struct Successors<S> {
    /// Meaningful only where `moves` is set.
    pub after: [S; 4],
    /// A bit a tilt, from the lowest: it makes an edge.
    pub moves: u8,
    /// A bit a tilt: it loses.
    pub losing: u8,
}

impl Packed for State {
    const BLANK: Self = Self::EMPTY;

    fn pack(state: &State) -> Self {
        *state
    }

    fn unpack(&self, _: &Board) -> State {
        *self
    }

    fn hash32(&self) -> u32 {
        FxBuildHasher.hash_one(self) as u32
    }
}

impl Tilting<State> for Board {
    fn successors(&self, state: &State) -> Successors<State> {
        let mut next = Successors { after: [*state; 4], moves: 0, losing: 0 };
        for tilt in Tilt::ALL {
            match self.tilt(state, tilt) {
                Outcome::Moved(after) => {
                    next.moves |= 1 << tilt as u8;
                    next.after[tilt as usize] = after;
                }
                Outcome::Unchanged => {}
                Outcome::Lost => next.losing |= 1 << tilt as u8,
            }
        }
        next
    }

    fn is_escape(&self, state: &State) -> bool {
        state.is_escape()
    }
}
