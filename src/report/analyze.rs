//! The job behind `tiltgraph analyze`.

use std::path::PathBuf;

use serde_json::json;

use super::csv_files::CsvFiles;
use super::report_folder::{ReportFolder, TableFiles};
use super::summary::Summary;
use super::tabulate::Tabulation;
use crate::batch::Context;
use crate::collection::{Collection, is_computed};
use crate::error::Error;
use crate::output::{Output, spare_inputs};
use crate::tables::{
    CollectionTotals, Grouping, Record, Report, Schema, TableFormat, total_tables,
};

/// The options of [`analyze`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnalyzeOptions {
    /// The files to write; by default, all but the optional ones.
    pub reports: Vec<Report>,
    /// Solutions of at most this many tilts are `within_limit`; by default 10. It cuts no search short.
    pub move_limit: usize,
    /// What makes a collection; by default, each path that was opened.
    pub group_by: Grouping,
    /// Those of the boards' own columns that are added to the end of `boards.csv`.
    pub carry: Vec<String>,
    /// Play-testers' CSV files, or folders of them. A file is one player. Without any,
    /// [`Report::Playtests`] is passed over.
    pub results: Vec<PathBuf>,
    /// That of the tables' files; by default CSV.
    pub format: TableFormat,
}

impl Default for AnalyzeOptions {
    fn default() -> Self {
        let reports = Report::ALL.iter().copied().filter(|report| !report.is_optional()).collect();
        Self {
            reports,
            move_limit: Record::DEFAULT_MOVE_LIMIT,
            group_by: Grouping::Path,
            carry: Vec::new(),
            results: Vec::new(),
            format: TableFormat::Csv,
        }
    }
}

impl AnalyzeOptions {
    pub(super) fn schema(&self) -> Schema {
        let mut schema = Schema::new(&self.reports);
        for name in self.carry.iter().map(|name| name.trim()) {
            if !is_computed(name) && !schema.carried.iter().any(|carried| carried == name) {
                schema.carried.push(name.into());
            }
        }
        schema.group_by = self.group_by.columns();
        schema
    }
}

/// Builds every board's state graph, and writes the reports to the folder of `output`.
/// They replace those of an earlier run only once all are written.
///
/// # Errors
/// If the folder cannot be written or holds files that are in the way, the input has no board, or
/// the results have no level that was played.
pub fn analyze(
    boards: Collection,
    options: &AnalyzeOptions,
    output: &Output,
    context: &Context,
) -> Result<Summary, Error> {
    match options.format {
        TableFormat::Csv => write::<CsvFiles>(boards, options, output, context),
        #[cfg(feature = "parquet")]
        TableFormat::Parquet => {
            write::<super::parquet_files::ParquetFiles>(boards, options, output, context)
        }
        #[cfg(not(feature = "parquet"))]
        TableFormat::Parquet => Err(Error::options(
            "this build cannot write Parquet: install it again with \
             `cargo install --locked --path . --features parquet`, or take the command that `pip install .` gives",
        )),
    }
}

fn write<Files: TableFiles>(
    mut boards: Collection,
    options: &AnalyzeOptions,
    output: &Output,
    context: &Context,
) -> Result<Summary, Error> {
    let job = Tabulation::new(&mut boards, None, options)?;
    let folder_path = output.path.clone().unwrap_or_default();
    if !options.results.is_empty() {
        let files = Report::ALL.iter().map(|report| folder_path.join(report.file()));
        spare_inputs(&Vec::from_iter(files), &Collection::open(&options.results)?)?;
    }
    let folder = ReportFolder::open(output, &job.schema, options.format, &boards)?;
    let mut files = Files::create(&folder, &job.schema)?;
    let mut found = job.run(&mut boards, context, |rows| files.add(&folder, rows))?;

    let move_limit = options.move_limit;
    let last_tables = std::mem::take(&mut found.last_tables);
    for (report, rows) in total_tables::all(&found.collections, move_limit).chain(last_tables) {
        files.add_values(&folder, report, rows)?;
    }
    let written = files.finish(&folder, &found)?;
    let group_by = options.group_by.name();
    let shaping =
        json!({ "move_limit": move_limit, "max_states": context.max_states, "group_by": group_by });
    let committed = folder.commit(written, found.page, shaping)?;
    Ok(Summary {
        totals: CollectionTotals::sum(&found.collections),
        collections: found.collections,
        longest: found.longest,
        move_limit,
        folder: folder_path,
        committed,
        playtests: found.playtests,
    })
}
