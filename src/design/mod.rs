//! Making and choosing boards: `generate`, `select` and `census`.

pub mod census;
mod constraints;
pub mod generate;
pub mod select;

pub use constraints::Constraints;
