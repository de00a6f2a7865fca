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

pub(crate) use advice::{Advice, Effect, Suggestion};
pub use analyzer::{Analyzed, Analyzer};
pub use challenge::Challenge;
pub use column::{Column, Value};
pub(crate) use column::{Kind, Reader, Record};
pub(crate) use measures::Analyst;
pub use measures::{Analysis, DepthCounts};
pub(crate) use obstacle::obstacle;
pub use rating::Tier;
pub(crate) use tidy::tidied;
pub(crate) use totals::{CollectionTotals, Totals};
