//! The CSV tables that sum over a collection.

use super::sheet::Sheet;
use super::{Report, Rows};
use crate::analysis::{Tier, Totals};

/// The rows of `lengths.csv`, for a collection or a census.
pub fn lengths(solvable: impl IntoIterator<Item = (usize, u64)>, unsolvable: u64) -> Rows {
    let mut sheet = Sheet::default();
    let rows = solvable.into_iter().map(|(moves, boards)| (Some(moves), boards));
    for (moves, boards) in rows.chain([(None, unsolvable)]).filter(|&(_, boards)| boards > 0) {
        sheet.optional(moves).number(boards).end();
    }
    sheet.take(Report::Lengths)
}

/// The metrics of `summary.csv`. New ones go at the end.
pub fn metrics(totals: &Totals, rejected: u64, move_limit: usize) -> Vec<(&'static str, u64)> {
    let mut metrics = vec![
        ("boards", totals.boards),
        ("solvable", totals.solvable()),
        ("within_limit", totals.within(move_limit)),
        ("move_limit", move_limit as u64),
        ("unsolvable", totals.unsolvable()),
        ("rejected", rejected),
        ("states", totals.states(|at| at.states)),
        ("edges", totals.edges),
        ("losing_tilts", totals.losing_tilts),
        ("escape_states", totals.states(|at| at.escape_states)),
        ("unsolvable_states", totals.states(|at| at.unsolvable_states)),
        ("can_strand", totals.can_strand),
        ("other_marbles", totals.other_marbles),
    ];
    metrics.extend(Tier::ALL.map(Tier::name).into_iter().zip(totals.tiers));
    metrics
}

pub fn all(totals: &Totals, rejected: u64, move_limit: usize) -> [Rows; 3] {
    let (mut depths, mut summary) = (Sheet::default(), Sheet::default());
    for (depth, at) in totals.depths.iter().enumerate() {
        depths
            .number(depth)
            .number(at.states)
            .number(at.escape_states)
            .number(at.unsolvable_states)
            .end();
    }
    for (metric, value) in metrics(totals, rejected, move_limit) {
        summary.word(metric).number(value).end();
    }
    let lengths = lengths(totals.lengths.clone(), totals.unsolvable());
    [depths.take(Report::DepthTotals), lengths, summary.take(Report::Summary)]
}
