//! The measures of one board, read from its state graph, and the totals of a collection.

mod challenge;
mod measures;
mod rating;
mod totals;

pub use challenge::Challenge;
pub(crate) use measures::Analyst;
pub use measures::{Analysis, DepthCounts};
pub use rating::Tier;
pub(crate) use totals::Totals;
