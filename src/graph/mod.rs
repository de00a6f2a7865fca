//! The state graph and the searches over it. Nothing here knows of output.

mod all_starts;
mod backward;
mod explore;
mod index;
mod slides;
mod state_graph;

pub(crate) use all_starts::AllStarts;
pub(crate) use explore::{Explorer, Reach};
pub(crate) use state_graph::{DEFAULT_MAX_STATES, HIGHEST_MAX_STATES};
pub use state_graph::{Edge, StateGraph, StateId, TooManyStates};

/// In a table of distances: there is no path.
const NO_PATH: u32 = u32::MAX;
