//! The online judge: its problems, and folders of tests for them.

mod problem;

pub use problem::Judge;
pub(crate) use problem::lines;
