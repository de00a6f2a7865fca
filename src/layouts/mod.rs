//! Searches of a whole layout: every start of the marbles at once, with no graph.
//!
//! They move the marbles by their own reckoning, without asking `puzzle`, and so take plain layouts
//! only: walls, one hole, and at most one red and one blue marble. Their tests hold them to the
//! state graph. A board with anything more must go to `graph`.

mod all_starts;
mod every_hole;
mod lanes;
mod lengths;

pub(crate) use all_starts::AllStarts;
pub(crate) use every_hole::EveryHole;
pub(crate) use lengths::{Lengths, Placement};

use crate::puzzle::Size;

/// A grid in which each cell is a wall or bare floor, and nothing else.
pub(crate) struct PlainLayout<F> {
    pub size: Size,
    /// Of a cell's number in reading order. The hole and the marbles are on floor.
    pub is_floor: F,
}
