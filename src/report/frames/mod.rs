//! The tables of `analyze` in memory, as Arrow record batches.

mod frame;
mod grades;
mod job;
mod sums;

pub use grades::grade;
pub use job::{Tabulated, tabulate};
pub use sums::Sums;

/// A table in parts. There is always one, so that even an empty table has its columns.
pub type Batches = Vec<arrow_array::RecordBatch>;
