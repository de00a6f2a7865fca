//! Making and choosing boards: `generate`, `select` and `tweak`; and holding them to rules: `lint`.

mod comparison;
mod condition;
mod constraints;
mod edit_map;
mod editor;
mod examine;
mod excluded;
mod generate;
mod hints;
mod key;
mod lint;
mod played;
mod project;
mod ramp;
mod select;
mod tweak;

pub use condition::Condition;
pub use constraints::Constraints;
pub use editor::edit;
pub use generate::{GenerateOptions, generate, generate_like};
pub use lint::{Failure, LintOptions, Linted, Repair, lint};
pub use project::{Project, Reading};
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
