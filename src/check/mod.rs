//! Testing solvers and their test sets: `check` and `audit`.

mod audit;
mod boards;
mod checked;
mod diagnosis;
#[cfg(test)]
mod first_boards;
mod job;
mod mistakes;
mod printed;
mod process;
mod shrink;
mod trial;

pub use audit::{Audit, audit};
pub use checked::Checked;
pub use job::{CheckOptions, check};
pub use mistakes::Mistake;
