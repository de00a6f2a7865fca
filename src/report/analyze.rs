//! The job behind `tiltgraph analyze`.

use std::path::PathBuf;

use serde_json::json;

use super::report_folder::ReportFolder;
use super::summary::Summary;
use super::tabulate::{Findings, Tabulation};
use crate::analysis::Totals;
use crate::batch::Context;
use crate::collection::{Collection, Grouping};
use crate::error::Error;
use crate::output::{Output, spare_inputs};
use crate::tables::{Record, Report, csv_rows, total_tables};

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
    let group_by = options.group_by.name();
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
