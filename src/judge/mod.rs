//! The online judge: its problems, and folders of tests for them.

mod problem;
mod test_folder;

pub use problem::Judge;
pub(crate) use problem::lines;
pub(crate) use test_folder::TestFolder;
