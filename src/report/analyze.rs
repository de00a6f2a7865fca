//! The job behind `tiltgraph analyze`.

use serde_json::json;

use super::report_folder::ReportFolder;
use super::summary::Summary;
use super::tabulate::{Gathered, Tabulate};
use crate::analysis::Record;
use crate::batch::{Context, Flow, each_board_of};
use crate::collection::Collection;
use crate::error::Error;
use crate::output::Output;
use crate::page::{self, Run};
use crate::tables::changes::check_two;
use crate::tables::{Report, total_tables};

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
}

impl Default for AnalyzeOptions {
    fn default() -> Self {
        let reports = Report::ALL.iter().copied().filter(|report| !report.is_optional()).collect();
        Self { reports, move_limit: Record::DEFAULT_MOVE_LIMIT, group_by_file: false }
    }
}

/// Builds every board's state graph, and writes the reports to the folder of `output`.
/// They replace those of an earlier run only once all are written.
///
/// # Errors
/// If the folder cannot be written or holds files that are in the way, or the input has no board.
pub fn analyze(
    mut boards: Collection,
    options: &AnalyzeOptions,
    output: &Output,
    context: &Context,
) -> Result<Summary, Error> {
    let reports = Report::of_run(&options.reports);
    let (move_limit, wants_changes) = (options.move_limit, reports.contains(&Report::Changes));
    if options.group_by_file {
        boards.group_by_file();
    } else if wants_changes {
        check_two(boards.paths())?;
    }
    let mut folder = ReportFolder::open(output, &reports, &boards)?;

    let task = Tabulate::new(&reports, move_limit);
    let finished = each_board_of(&mut boards, None, context, &task, |tables| {
        folder.make_room(tables).map(|()| Flow::GoOn)
    })?;
    let mut gathered = Gathered::of_all(finished.kept);
    let collections = gathered.collections(boards.groups());
    let totals = total_tables::sum(&collections);
    folder.append_tables(total_tables::all(&collections, move_limit))?;
    folder.append_tables([(Report::Skipped, total_tables::skipped(boards.skipped()))])?;
    if wants_changes {
        check_two(collections.len())?;
        folder.append_tables([(Report::Changes, gathered.changes.table(context))])?;
    }
    if let Some(sample) = task.sample {
        let (rejected, has_table) = (&finished.rejected, reports.contains(&Report::Boards));
        let run = Run {
            totals: &totals,
            collections: &collections,
            rejected,
            move_limit,
            max_states: context.max_states,
            has_table,
        };
        folder.append(
            Report::Html,
            &page::report(&run, sample, gathered.hardest, &gathered.duplicates),
            0,
        )?;
    }
    let group_by = if options.group_by_file { "file" } else { "path" };
    let committed = folder.commit(
        json!({ "move_limit": move_limit, "max_states": context.max_states, "group_by": group_by }),
    )?;
    let folder = output.path.clone().unwrap_or_default();
    Ok(Summary { totals, collections, longest: gathered.longest, move_limit, folder, committed })
}
