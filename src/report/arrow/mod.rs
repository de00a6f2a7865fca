//! The tables of [`analyze`](crate::analyze) in memory, as Arrow. This needs the feature `arrow`.
//!
//! The columns are those of the CSV files, as `Int64`, `Float64`, `Boolean` or `Utf8`. An empty
//! cell is null, and text has no `'` in front. An own column has numbers or flags if all its values are.
//!
//! ```
//! use tiltgraph::arrow::{self, arrow_array::Int64Array};
//! use tiltgraph::{AnalyzeOptions, Collection, Context, Report};
//!
//! let levels = || Collection::from_reader("levels", "1 4\nR.OB\n1 4\nRB.O\n".as_bytes());
//! let (options, context) = (AnalyzeOptions::default(), Context::default());
//! let all = arrow::analyze(levels(), &options, &context)?;
//! let moves = &all.tables[&Report::Boards][0]["moves"];
//! assert_eq!(moves.as_any().downcast_ref::<Int64Array>().unwrap().value(0), 1);
//!
//! // In batches, memory stays flat, and the totals add up to the same.
//! let mut boards = levels();
//! let mut totals = arrow::analyze_next(&mut boards, 1, &options, &context)?.totals;
//! totals.merge(&arrow::analyze_next(&mut boards, 1, &options, &context)?.totals);
//! assert_eq!(totals.tables(), all.totals.tables());
//!
//! let grades = arrow::grade(levels(), &["R", "R"], &context)?;
//! assert_eq!(grades.iter().map(|batch| batch.num_rows()).sum::<usize>(), 2);
//! # Ok::<(), tiltgraph::Error>(())
//! ```

mod grades;
mod totals;

use std::collections::BTreeMap;

/// The version of Arrow that the tables are made with.
pub use arrow_array;
use arrow_array::RecordBatch;
pub use grades::grade;
pub use totals::Totals;

use super::AnalyzeOptions;
use super::tabulate::Tabulation;
use crate::batch::Context;
use crate::collection::Collection;
use crate::error::Error;
use crate::tables::arrow_rows::ArrowRows;
use crate::tables::row::Values;
use crate::tables::{Report, Schema};

/// A table in parts. There is at least one, so that even a table with no rows has its columns.
pub type Table = Vec<RecordBatch>;

/// What [`analyze`] or [`analyze_next`] has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tabulated {
    /// The tables that were asked for, and always the errors and the skipped files.
    /// The tables of totals are not among them: [`Totals::tables`] makes those.
    pub tables: BTreeMap<Report, Table>,
    /// The totals of these boards.
    pub totals: Totals,
}

/// Builds every board's state graph, and returns the tables. [`Report::Html`] is passed over.
///
/// # Errors
/// If the input has no board, or the changes are asked for of other than two collections.
pub fn analyze(
    mut boards: Collection,
    options: &AnalyzeOptions,
    context: &Context,
) -> Result<Tabulated, Error> {
    let mut found = tabulate(&mut boards, None, options, context)?;
    found.tables.entry(Report::Boards).and_modify(|boards| *boards = found.totals.typed(boards));
    Ok(found)
}

/// Does [`analyze`] for the next `count` boards. Past the last board, the totals are empty.
///
/// A later board may decide the type of a carried column, so those are text: see [`Totals::typed`].
///
/// # Errors
/// If the changes are asked for, since they need all the boards at once.
pub fn analyze_next(
    boards: &mut Collection,
    count: usize,
    options: &AnalyzeOptions,
    context: &Context,
) -> Result<Tabulated, Error> {
    tabulate(boards, Some(count), options, context)
}

fn tabulate(
    boards: &mut Collection,
    batch: Option<usize>,
    options: &AnalyzeOptions,
    context: &Context,
) -> Result<Tabulated, Error> {
    let mut options = options.clone();
    options.reports.retain(|report| *report != Report::Html && !report.is_total());
    let job = Tabulation::<ArrowRows>::new(boards, batch, &options)?;
    let schema = job.schema.clone();
    let mut tables = BTreeMap::<Report, Table>::new();
    let found = job.run(boards, context, |rows| {
        for &report in &schema.reports {
            if !rows.of(report).is_empty() {
                tables.entry(report).or_default().push(rows.of(report).take());
            }
        }
        Ok(())
    })?;
    let without_rows = schema.reports.iter().filter(|report| !tables.contains_key(report));
    let without_rows: Vec<_> = without_rows.map(|&report| (report, Vec::new())).collect();
    tables.extend(small_tables(&schema, without_rows.into_iter().chain(found.last_tables)));
    let totals = Totals::new(found.collections, found.own_types, &options);
    Ok(Tabulated { tables, totals })
}

/// Joins the `parts` of each table into one batch.
fn small_tables(
    schema: &Schema,
    parts: impl Iterator<Item = (Report, Vec<Values>)>,
) -> BTreeMap<Report, Table> {
    let mut tables = BTreeMap::new();
    for (report, rows) in parts {
        let table = tables.entry(report).or_insert_with(|| ArrowRows::new(schema.headings(report)));
        table.add_values(rows);
    }
    tables.into_iter().map(|(report, mut rows)| (report, vec![rows.take()])).collect()
}
