//! Searches of a whole layout: every start of the marbles at once, with no graph.

mod all_starts;
mod every_hole;
mod lanes;
mod lengths;

pub(crate) use all_starts::AllStarts;
pub(crate) use every_hole::EveryHole;
pub(crate) use lengths::{Lengths, Placement};
