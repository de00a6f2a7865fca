//! The measures of one board, their one table of columns, and the totals of a collection.

mod advice;
mod analyzer;
mod challenge;
mod column;
mod columns;
mod measures;
mod obstacle;
mod rating;
mod tidy;
mod totals;

pub use advice::{Advice, Effect, Goal, Suggestion};
pub use analyzer::{Analyzed, Analyzer};
pub use challenge::Challenge;
pub use column::{Column, Value};
pub(crate) use column::{Kind, Reader, Record, measures_of};
pub(crate) use measures::Analyst;
pub use measures::{Analysis, DepthCounts};
pub use obstacle::Obstacle;
pub use rating::Tier;
pub(crate) use totals::{CollectionTotals, Totals};
