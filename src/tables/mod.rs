//! Every table's columns, and its rows as CSV or as Arrow.
//!
//! A table lists its columns once, with their types: as the fields of a struct in `row!`, or as
//! [`Column`](crate::Column)s. Its header, its CSV rows and its Arrow columns all follow from that list.
//!
//! - A new column is a new field at the end of its table's struct. The compiler then asks for its value.
//! - A new table is a new struct and a new [`Report`]. `board_tables` adds its rows if it has some for each board.

#[cfg(feature = "arrow")]
pub(crate) mod arrow_rows;
pub(crate) mod board_tables;
pub(crate) mod changes;
pub(crate) mod csv_rows;
pub(crate) mod playtest_table;
mod reports;
pub(crate) mod row;
pub(crate) mod total_tables;

pub use reports::Report;
pub(crate) use reports::Schema;
