//! The job behind `tiltgraph analyze`.

use serde_json::json;

use super::board_tables::{BoardTables, add_board};
use super::html::{self, Duplicates, Overview, Showcase};
use super::report_folder::ReportFolder;
use super::summary::{Longest, Summary};
use super::{Report, total_tables};
use crate::analysis::{Analyzed, Record, Totals};
use crate::batch::{Context, Flow, Outbox, Searcher, Task, each_board_of};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::Error;
use crate::output::Output;

/// The options of [`analyze`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnalyzeOptions {
    /// The files to write; by default, all but the optional ones.
    pub reports: Vec<Report>,
    /// Solutions of at most this many tilts are `within_limit`; by default 10. It cuts no search short.
    pub move_limit: usize,
}

impl Default for AnalyzeOptions {
    fn default() -> Self {
        let reports = Report::ALL.iter().copied().filter(|report| !report.is_optional()).collect();
        Self { reports, move_limit: Record::DEFAULT_MOVE_LIMIT }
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
    let is_wanted = |report: &Report| options.reports.contains(report) || *report == Report::Errors;
    let reports: Vec<_> = Report::ALL.iter().copied().filter(is_wanted).collect();
    let move_limit = options.move_limit;
    let mut folder = ReportFolder::open(output, &reports, &boards)?;

    let task = Tabulate { reports: &reports, move_limit };
    let finished = each_board_of(&mut boards, None, context, &task, |tables| {
        for &report in &reports {
            folder.append(report, tables.of(report).bytes(), tables.of(report).count())?;
        }
        Ok(Flow::GoOn)
    })?;
    let gathered = finished.kept.into_iter().reduce(Gathered::merged);
    let Gathered { totals, longest, showcase, duplicates } = gathered.unwrap_or_default();
    let rejected = finished.rejected.count;
    for (report, table) in total_tables::all(&totals, rejected, move_limit) {
        folder.append_table(report, &table)?;
    }
    folder.append_table(Report::Skipped, &total_tables::skipped(boards.skipped()))?;
    if reports.contains(&Report::Html) {
        let overview =
            Overview { totals: &totals, move_limit, rejected: &finished.rejected, duplicates };
        folder.append(Report::Html, html::report(overview, showcase, context)?.as_bytes(), 0)?;
    }
    let committed =
        folder.commit(json!({ "move_limit": move_limit, "max_states": context.max_states }))?;
    let folder = output.path.clone().unwrap_or_default();
    Ok(Summary { totals, longest, rejected, move_limit, folder, committed })
}

struct Tabulate<'a> {
    reports: &'a [Report],
    move_limit: usize,
}

impl Task for Tabulate<'_> {
    type Kept = Gathered;
    type Piece = BoardTables;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        gathered: &mut Gathered,
        out: &mut Outbox<BoardTables>,
    ) -> Result<(), Rejection> {
        searcher.analyze(entry, |Analyzed { graph, analysis }| {
            let record = Record::new(entry, analysis, self.move_limit);
            add_board(out, self.reports, &record, graph);
            gathered.totals.add(&entry.board, analysis);
            gathered.longest.offer(entry, analysis);
            if self.reports.contains(&Report::Html) {
                gathered.showcase.offer(entry, analysis);
                gathered.duplicates.add(entry, record.fingerprint());
            }
        })
    }

    fn reject(&self, rejection: &Rejection, tables: &mut BoardTables) {
        tables.add_rejection(rejection);
    }
}

/// What is kept of the boards once their rows are written. Each thread gathers its own.
#[derive(Default)]
struct Gathered {
    totals: Totals,
    longest: Longest,
    showcase: Showcase,
    duplicates: Duplicates,
}

impl Gathered {
    fn merged(mut self, other: Self) -> Self {
        self.totals.merge(&other.totals);
        self.longest.merge(other.longest);
        self.showcase.merge(other.showcase);
        self.duplicates.merge(other.duplicates);
        self
    }
}
