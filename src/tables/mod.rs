//! Every table's columns, and its rows as CSV or as Arrow.
//!
//! A table lists its columns once, with their types: as the fields of a struct in `row!`, or as
//! [`Column`]s, which can be picked by name. Its header, its CSV rows and its Arrow columns all follow from
//! that list, since both kinds give their fields to a [`RowWriter`](row::RowWriter).
//!
//! - A new column is a new field at the end of its table's struct. The compiler then asks for its value.
//! - A new table is a new struct and a new [`Report`]. `board_tables` adds its rows if it has some for each board.

#[cfg(feature = "arrow")]
pub(crate) mod arrow_rows;
pub(crate) mod board_tables;
pub(crate) mod changes;
pub(crate) mod collections;
mod column;
mod columns;
pub(crate) mod csv_rows;
pub(crate) mod grouping;
#[cfg(feature = "arrow")]
pub(crate) mod own_types;
pub(crate) mod playtest_table;
mod reports;
pub(crate) mod row;
pub(crate) mod total_tables;

pub(crate) use collections::CollectionTotals;
pub use column::Column;
pub(crate) use column::{Record, measures_of};
pub use grouping::Grouping;
pub(crate) use reports::Schema;
pub use reports::{Report, TableFormat};
pub(crate) use row::Kind;
pub use row::Value;
