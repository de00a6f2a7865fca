//! Work on many boards at once, with results in input order and memory that stays flat.

mod analyze_all;
mod boards;
mod choice;
mod chunks;
mod collection;
mod context;
mod ordered;
mod searcher;

pub use analyze_all::analyze_all;
pub(crate) use boards::each_board;
pub(crate) use boards::{Flow, Task};
pub use choice::Choice;
pub(crate) use choice::choose;
pub(crate) use chunks::{Chunk, ChunkWriter};
pub(crate) use collection::{each_board_of, each_given_board, no_boards};
pub use context::{Context, Observer, Rejected};
pub(crate) use ordered::{Input, Job, in_order, in_order_on, start_threads};
pub(crate) use searcher::{Searcher, too_many_states};
