//! The measures of one board, and the totals of a collection.

mod advice;
mod analyzer;
mod challenge;
mod measures;
mod obstacle;
mod outliers;
mod rating;
mod share;
mod tidy;
mod totals;
mod without_blue;

pub use advice::{Advice, Effect, Goal, Suggestion};
pub use analyzer::{Analyzed, Analyzer};
pub use challenge::Challenge;
pub use measures::{Analysis, DepthCounts};
pub(crate) use measures::{Analyst, Extras};
pub use obstacle::Obstacle;
pub(crate) use outliers::Outlier;
pub use rating::Tier;
pub(crate) use share::Share;
pub(crate) use totals::Totals;
