//! Making and choosing boards: `generate`, `select` and `tweak`.

mod condition;
mod constraints;
mod edit_map;
mod editor;
mod examine;
mod excluded;
mod generate;
mod key;
mod played;
mod ramp;
mod select;
mod tweak;

pub use condition::Condition;
pub use constraints::Constraints;
pub use editor::edit;
pub use generate::{GenerateOptions, generate};
pub use select::{Order, SelectOptions, select};
pub use tweak::{advise, tweak};

use crate::batch::Rejected;

/// How [`generate`], [`select`] or [`tweak`] went.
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
