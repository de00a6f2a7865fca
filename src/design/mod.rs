//! Making and choosing boards: `generate` and `select`.

mod condition;
mod constraints;
mod generate;
mod ramp;
mod select;
mod tidy;

pub use condition::Condition;
pub use constraints::Constraints;
pub use generate::{GenerateOptions, generate};
pub use select::{Order, SelectOptions, select};

use crate::batch::Rejected;

/// How [`generate`] or [`select`] went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// How many boards are in the pack.
    pub boards: u64,
    /// The boards and files that were left out for a fault.
    pub rejected: Rejected,
    /// If there are fewer boards than were asked for, or none: that, for people to read.
    pub shortfall: Option<String>,
}
