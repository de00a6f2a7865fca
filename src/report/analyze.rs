//! The job behind `tiltgraph analyze`.

use std::collections::BTreeMap;

use serde_json::json;

use super::board_tables::{BoardTables, add_board};
use super::changes::Changes;
use super::page::{self, Duplicates, Hardest, Run, Sample};
use super::report_folder::ReportFolder;
use super::summary::{Longest, Summary};
use super::total_tables::Named;
use super::{Report, total_tables};
use crate::analysis::{Analyzed, Record, Totals};
use crate::batch::{Context, Flow, Outbox, Searcher, Task, each_board_of};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::{Error, Result};
use crate::graph::Extras;
use crate::output::Output;
use crate::wording::counted;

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
    let is_wanted = |report: &Report| options.reports.contains(report) || *report == Report::Errors;
    let reports: Vec<_> = Report::ALL.iter().copied().filter(is_wanted).collect();
    let (move_limit, wants_changes) = (options.move_limit, reports.contains(&Report::Changes));
    if options.group_by_file {
        boards.group_by_file();
    } else if wants_changes {
        check_two(boards.paths())?;
    }
    let mut folder = ReportFolder::open(output, &reports, &boards)?;

    let task = Tabulate {
        reports: &reports,
        extras: Report::extras(&reports),
        move_limit,
        sample: reports.contains(&Report::Html).then(Sample::default),
    };
    let finished = each_board_of(&mut boards, None, context, &task, |tables| {
        folder.make_room(tables).map(|()| Flow::GoOn)
    })?;
    let mut gathered = finished.kept.into_iter().reduce(Gathered::merged).unwrap_or_default();
    let (mut totals, mut collections) = (Totals::default(), Vec::new());
    for (place, name) in boards.groups().iter().enumerate() {
        let named = Named {
            name: name.clone(),
            totals: gathered.totals.remove(&place).unwrap_or_default(),
        };
        folder.append_tables(total_tables::of_collection(&named, move_limit))?;
        totals.merge(&named.totals);
        collections.push(named);
    }
    folder.append_tables(total_tables::of_run(&totals, move_limit))?;
    folder.append_tables([(Report::Skipped, total_tables::skipped(boards.skipped()))])?;
    if wants_changes {
        check_two(collections.len())?;
        folder.append_tables([(Report::Changes, gathered.changes.table())])?;
        if gathered.changes.unnamed > 0 {
            let unnamed = counted(gathered.changes.unnamed, "board");
            context
                .observer
                .note(&format!("changes.csv goes by name, and leaves out {unnamed} with none."));
        }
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

fn check_two(collections: usize) -> Result<()> {
    let found = counted(collections as u64, "collection");
    let remedy = "give the old version and the new one as two paths";
    if collections == 2 {
        Ok(())
    } else {
        Err(Error::options(format!("changes.csv cannot compare {found}: {remedy}")))
    }
}

struct Tabulate<'a> {
    reports: &'a [Report],
    extras: Extras,
    move_limit: usize,
    /// The boards for the page, if there is to be one.
    sample: Option<Sample>,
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
        searcher.analyze(entry, self.extras, |Analyzed { graph, analysis }| {
            let record = Record::new(entry, analysis, self.move_limit);
            add_board(out, self.reports, &record, graph);
            gathered.totals.entry(entry.collection.place).or_default().add(&entry.board, analysis);
            gathered.longest.offer(entry, analysis);
            if let Some(sample) = &self.sample {
                sample.offer(&record);
                gathered.hardest.offer(&record);
                gathered.duplicates.add(&record);
            }
            if self.reports.contains(&Report::Changes) {
                gathered.changes.add(&record);
            }
        })
    }

    fn reject(&self, rejection: &Rejection, gathered: &mut Gathered, tables: &mut BoardTables) {
        tables.add_rejection(rejection);
        gathered.totals.entry(rejection.collection.place).or_default().rejected += 1;
        if self.reports.contains(&Report::Changes) {
            gathered.changes.add_rejection(rejection);
        }
    }
}

/// What is kept of the boards once their rows are written. Each thread gathers its own.
#[derive(Default)]
struct Gathered {
    /// By the place of the collection.
    totals: BTreeMap<usize, Totals>,
    longest: Longest,
    hardest: Hardest,
    duplicates: Duplicates,
    changes: Changes,
}

impl Gathered {
    fn merged(mut self, other: Self) -> Self {
        for (place, totals) in other.totals {
            self.totals.entry(place).or_default().merge(&totals);
        }
        self.longest.merge(other.longest);
        self.hardest.merge(other.hardest);
        self.duplicates.merge(other.duplicates);
        self.changes.merge(other.changes);
        self
    }
}
