//! Testing solvers and their test sets: `check` and `audit`.

mod audit;
mod boards;
mod checked;
mod diagnosis;
mod job;
mod mistakes;
mod process;
mod shrink;
mod trial;

pub use audit::{Audit, audit};
pub use checked::Checked;
pub use job::{CheckOptions, check};
pub use mistakes::Mistake;
