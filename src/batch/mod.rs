//! Work on many boards at once, with results in input order and memory that stays flat.

mod boards;
mod ordered;

pub use boards::analyze_all;
pub(crate) use boards::{Batch, Searcher, batches};
pub(crate) use ordered::{Flow, Job, PIECE_BYTES, in_order};
