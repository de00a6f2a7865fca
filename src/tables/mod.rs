//! Every table's schema, and its rows as CSV or as Arrow.

pub(crate) mod board_tables;
pub(crate) mod changes;
pub(crate) mod csv_tables;
mod kinds;
pub(crate) mod rows;
pub(crate) mod sink;
pub(crate) mod total_tables;

pub use kinds::Report;
