//! The state graph and the searches over it. Nothing here knows of output.

mod backward;
mod explorer;
mod first_escape;
mod forward;
mod index;
mod kernels;
mod limit;
mod reached;
mod state_graph;
mod tilting;

pub(crate) use backward::{Backward, NO_EDGE};
pub(crate) use explorer::Explorer;
pub(crate) use first_escape::FirstEscape;
pub(crate) use forward::Sought;
pub(crate) use kernels::LoneSearch;
pub use limit::TooManyStates;
pub(crate) use limit::{DEFAULT_MAX_STATES, HIGHEST_MAX_STATES, MayHold, state_bytes};
pub use reached::{Edge, StateId};
pub use state_graph::StateGraph;

/// In a table of distances: there is no path.
pub(crate) const NO_PATH: u32 = u32::MAX;
