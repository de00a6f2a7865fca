//! The job behind `tiltgraph analyze`.

use std::path::PathBuf;

use serde_json::json;

use super::report_folder::ReportFolder;
use super::summary::Summary;
use super::tabulate::{Findings, Tabulation};
use crate::analysis::{Record, Totals};
use crate::batch::Context;
use crate::collection::Collection;
use crate::error::Error;
use crate::output::{Output, spare_inputs};
use crate::tables::{Report, csv_rows, total_tables};

/// The options of [`analyze`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnalyzeOptions {
    /// The files to write; by default, all but the optional ones.
    pub reports: Vec<Report>,
    /// Solutions of at most this many tilts are `within_limit`; by default 10. It cuts no search short.
    pub move_limit: usize,
    /// Whether each file is a collection of its own; by default, each path that was opened is one.
    pub group_by_file: bool,
    /// One of the boards' own columns, each value of which is a collection, in place of each path or file.
    pub group_by_column: Option<String>,
    /// Those of the boards' own columns that are added to the end of `boards.csv`.
    pub carry: Vec<String>,
    /// Play-testers' CSV files, or folders of them. A file is one player. Without any,
    /// [`Report::Playtests`] is passed over.
    pub results: Vec<PathBuf>,
}

impl AnalyzeOptions {
    /// Makes a collection of each `path`, of each `file`, or of each value in the own column `what`.
    pub fn group_by(&mut self, what: &str) {
        self.group_by_file = what == "file";
        self.group_by_column = (what != "path" && what != "file").then(|| what.into());
    }
}

impl Default for AnalyzeOptions {
    fn default() -> Self {
        let reports = Report::ALL.iter().copied().filter(|report| !report.is_optional()).collect();
        Self {
            reports,
            move_limit: Record::DEFAULT_MOVE_LIMIT,
            group_by_file: false,
            group_by_column: None,
            carry: Vec::new(),
            results: Vec::new(),
        }
    }
}

/// Builds every board's state graph, and writes the reports to the folder of `output`.
/// They replace those of an earlier run only once all are written.
///
/// # Errors
/// If the folder cannot be written or holds files that are in the way, the input has no board, or
/// the results have no level that was played.
pub fn analyze(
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
    let mut folder = ReportFolder::open(output, &job.schema, &boards)?;
    let Findings { collections, longest, last_tables, page, playtests } =
        job.run(&mut boards, context, |rows| folder.make_room(rows))?;

    let move_limit = options.move_limit;
    for (report, rows) in total_tables::all(&collections, move_limit).chain(last_tables) {
        folder.append(report, &csv_rows::small_table(&rows), rows.len() as u64)?;
    }
    if let Some(page) = page {
        folder.append(Report::Html, &page, 0)?;
    }
    let by_place = if options.group_by_file { "file" } else { "path" };
    let group_by = options.group_by_column.as_deref().unwrap_or(by_place);
    let committed = folder.commit(
        json!({ "move_limit": move_limit, "max_states": context.max_states, "group_by": group_by }),
    )?;
    let totals = Totals::sum(&collections);
    Ok(Summary {
        totals,
        collections,
        longest,
        move_limit,
        folder: folder_path,
        committed,
        playtests,
    })
}
