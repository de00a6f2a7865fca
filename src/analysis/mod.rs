//! The measures of one board, their one table of columns, and the totals of a collection.

mod analyzer;
mod challenge;
mod column;
mod columns;
mod measures;
mod rating;
mod totals;

pub use analyzer::{Analyzed, Analyzer};
pub use challenge::Challenge;
pub use column::Column;
pub(crate) use column::{Reader, Record};
pub(crate) use measures::Analyst;
pub use measures::{Analysis, DepthCounts};
pub use rating::Tier;
pub(crate) use totals::Totals;
