//! The CSV tables that sum over a collection.

use super::Report;
use crate::analysis::{Tier, Totals};
use crate::collection::Skipped;
use crate::output::{Table, lengths_table};
use crate::wording::guarded;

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

pub fn all(totals: &Totals, rejected: u64, move_limit: usize) -> [(Report, Table); 3] {
    let (mut depths, mut summary) = (Table::default(), Table::default());
    for (depth, at) in (0..).zip(&totals.depths) {
        depths.push([depth, at.states, at.escape_states, at.unsolvable_states]);
    }
    for (metric, value) in metrics(totals, rejected, move_limit) {
        summary.push([metric, &value.to_string()]);
    }
    let lengths = lengths_table(totals.lengths.clone(), totals.unsolvable());
    [(Report::DepthTotals, depths), (Report::Lengths, lengths), (Report::Summary, summary)]
}

pub fn skipped(files: &[Skipped]) -> Table {
    let mut table = Table::default();
    files.iter().for_each(|file| table.push([&guarded(&file.source), &file.reason]));
    table
}
