//! Testing solvers and their test sets: `check` and `audit`.

mod audit;
mod boards;
mod cannot_run;
mod checked;
mod diagnosis;
mod each;
#[cfg(test)]
mod first_boards;
mod input_file;
mod job;
mod mistakes;
mod printed;
mod process;
mod shrink;
mod stage;
mod template;
mod trial;

pub use audit::{Audit, audit};
pub use checked::Checked;
pub use each::{CheckedEach, check_each};
pub use job::{CheckOptions, check};
pub use mistakes::Mistake;
