//! The speed tricks of the search. Each form of the tilt is tested against [`Board::tilt`].
//!
//! [`Board::tilt`]: crate::Board::tilt

mod crowd;
mod index;
mod lone;
mod pair;
mod slides;
#[cfg(test)]
mod tests;
mod throng;

pub use crowd::Crowd;
pub use index::{DenseIndex, HashedIndex, Index};
pub use lone::Lone;
pub use pair::Pair;
pub use slides::Slides;

use crate::puzzle::{Cell, State, Tilt};

/// The four tilts from one state, in the order of [`Tilt::ALL`].
pub struct Successors<M> {
    /// Meaningful only where `moves` is set.
    pub after: [M; 4],
    /// A bit a tilt, from the lowest: it makes an edge.
    pub moves: u8,
    /// A bit a tilt: it drops a blue marble.
    pub losing: u8,
}

impl<M: Marbles> Successors<M> {
    /// From `roll`, which gives the state after a tilt, or `None` if a blue marble drops.
    #[inline]
    fn one_by_one(state: &M, slides: &Slides, roll: impl Fn(Tilt) -> Option<M>) -> Self {
        let mut next = Self { after: [*state; 4], moves: 0, losing: 0 };
        if state.has_escaped(slides.hole) {
            return next;
        }
        for tilt in Tilt::ALL {
            match roll(tilt) {
                Some(after) => {
                    next.moves |= u8::from(after != *state) << tilt as u8;
                    next.after[tilt as usize] = after;
                }
                None => next.losing |= 1 << tilt as u8,
            }
        }
        next
    }
}

/// A state in the form that the explorer stores and compares.
pub trait Marbles: Copy + Eq {
    /// Any value, to fill buffers with.
    const BLANK: Self;
    /// Whether two states with the same [`Marbles::tag`] are always equal.
    const TAG_IS_UNIQUE: bool;

    fn pack(state: &State) -> Self;
    fn unpack(&self, hole: Cell) -> State;
    /// A hash whose high bits are well mixed.
    fn tag(&self) -> u32;
    fn successors(&self, slides: &Slides) -> Successors<Self>;
    fn has_escaped(&self, hole: Cell) -> bool;
}
