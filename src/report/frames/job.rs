//! `analyze`, into memory.

use std::collections::BTreeMap;

use super::frame::Frame;
use super::{Batches, Sums};
use crate::batch::{Context, Flow, Piece, each_board, each_board_of};
use crate::collection::{Collection, Step};
use crate::error::{Error, Result};
use crate::report::tabulate::{Gathered, Tabulate};
use crate::tables::changes::check_two;
use crate::tables::sink::Tables;
use crate::tables::{Report, total_tables};

/// What [`tabulate`] has found.
pub struct Tabulated {
    /// The tables that were asked for, with the errors and the skipped files, but not the totals.
    pub tables: BTreeMap<Report, Batches>,
    /// The totals.
    pub sums: Sums,
}

struct Frames(Vec<Frame>);

impl Default for Frames {
    fn default() -> Self {
        Self(Report::ALL.iter().map(|&report| Frame::of(report)).collect())
    }
}

impl Piece for Frames {
    fn bytes(&self) -> usize {
        self.0.iter().map(Frame::bytes).sum()
    }

    /// Its consumer has taken the rows.
    fn clear(&mut self) {}
}

impl Tables for Frames {
    type Sink = Frame;

    #[inline]
    fn sink(&mut self, report: Report) -> &mut Frame {
        &mut self.0[report as usize]
    }
}

/// Analyzes the boards, or just the next so many. Further calls then go on from there.
pub fn tabulate(
    boards: &mut Collection,
    next: Option<usize>,
    reports: &[Report],
    move_limit: usize,
    context: &Context,
) -> Result<Tabulated> {
    let reports = &Report::of_run(reports);
    let wants_changes = reports.contains(&Report::Changes);
    if wants_changes && next.is_some() {
        return Err(Error::options("changes needs all the boards at once"));
    } else if wants_changes {
        check_two(boards.paths())?;
    }
    let listed =
        reports.iter().chain(&[Report::Skipped]).filter(|report| !Sums::REPORTS.contains(report));
    let mut tables: BTreeMap<_, _> =
        listed.map(|&report| (report, vec![Frame::of(report).finish()])).collect();
    let task = Tabulate::new(reports, move_limit);
    let take = |frames: &mut Frames| {
        for (&report, batches) in &mut tables {
            batches.extend(
                Some(frames.sink(report)).filter(|frame| frame.bytes() > 0).map(Frame::finish),
            );
        }
        Ok(Flow::GoOn)
    };
    let finished = match next {
        Some(count) => each_board(
            boards.by_ref().take(count).map(Step::Read),
            context,
            &task,
            |done| done,
            take,
        ),
        None => each_board_of(boards, None, context, &task, take),
    }?;
    let mut gathered = Gathered::of_all(finished.kept);
    let skipped = (Report::Skipped, total_tables::skipped(&boards.take_skipped()));
    let changes = wants_changes.then(|| (Report::Changes, gathered.changes.table(context)));
    for (report, table) in [skipped].into_iter().chain(changes) {
        let mut frame = Frame::of(report);
        frame.extend(&table);
        tables.insert(report, vec![frame.finish()]);
    }
    Ok(Tabulated { tables, sums: Sums::new(gathered.collections(boards.groups()), move_limit) })
}
