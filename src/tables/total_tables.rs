//! The tables that sum over collections.

use std::sync::Arc;

use super::Report;
use crate::analysis::{Tier, Totals};
use crate::collection::Skipped;
use crate::output::{Table, lengths_table};
use crate::wording::guarded;

/// The metrics of `summary.csv`. New ones go at the end.
pub fn metrics(totals: &Totals, move_limit: usize) -> Vec<(&'static str, u64)> {
    let mut metrics = vec![
        ("boards", totals.boards),
        ("solvable", totals.solvable()),
        ("within_limit", totals.within(move_limit)),
        ("move_limit", move_limit as u64),
        ("unsolvable", totals.unsolvable()),
        ("rejected", totals.rejected),
        ("states", totals.states(|at| at.states)),
        ("edges", totals.edges),
        ("losing_tilts", totals.losing_tilts),
        ("escape_states", totals.states(|at| at.escape_states)),
        ("unsolvable_states", totals.states(|at| at.unsolvable_states)),
        ("can_strand", totals.can_strand),
        ("other_marbles", totals.other_marbles),
    ];
    metrics.extend(Tier::ALL.map(Tier::name).into_iter().zip(totals.tiers));
    metrics.push(("stranded_states", totals.states(|at| at.stranded_states)));
    metrics
}

/// The totals of one collection.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: Arc<str>,
    pub totals: Totals,
}

fn depths(totals: &Totals) -> Table {
    let mut table = Table::default();
    for (depth, at) in (0..).zip(&totals.depths) {
        table.push([depth, at.states, at.escape_states, at.unsolvable_states, at.stranded_states]);
    }
    table
}

fn lengths(totals: &Totals) -> Table {
    lengths_table(totals.lengths.clone(), totals.unsolvable())
}

pub fn sum(collections: &[Named]) -> Totals {
    let mut sum = Totals::default();
    collections.iter().for_each(|named| sum.merge(&named.totals));
    sum
}

/// Every table of totals. Those that go by collection come in a part for each.
pub fn all(collections: &[Named], move_limit: usize) -> impl Iterator<Item = (Report, Table)> {
    let each = collections.iter().flat_map(move |named| of_collection(named, move_limit));
    of_run(&sum(collections), move_limit).into_iter().chain(each)
}

fn of_run(totals: &Totals, move_limit: usize) -> [(Report, Table); 3] {
    let mut summary = Table::default();
    for (metric, value) in metrics(totals, move_limit) {
        summary.push([metric, &value.to_string()]);
    }
    [
        (Report::DepthTotals, depths(totals)),
        (Report::Lengths, lengths(totals)),
        (Report::Summary, summary),
    ]
}

pub fn collections_header() -> Vec<String> {
    let metrics = metrics(&Totals::default(), 0).into_iter().map(|(metric, _)| metric);
    ["collection"]
        .into_iter()
        .chain(metrics)
        .chain(["median_moves", "max_moves"])
        .map(String::from)
        .collect()
}

fn of_collection(Named { name, totals }: &Named, move_limit: usize) -> [(Report, Table); 3] {
    let metrics = metrics(totals, move_limit).into_iter().map(|(_, value)| value.to_string());
    let moves = [totals.median_moves(), totals.max_moves()]
        .map(|moves| moves.map_or(String::new(), |moves| moves.to_string()));
    let mut row = Table::default();
    row.push(metrics.chain(moves));
    let tables = [
        (Report::Collections, row),
        (Report::CollectionLengths, lengths(totals)),
        (Report::CollectionDepths, depths(totals)),
    ];
    tables.map(|(report, table)| (report, table.behind(&guarded(name))))
}

pub fn skipped(files: &[Skipped]) -> Table {
    let mut table = Table::default();
    files.iter().for_each(|file| table.push([&guarded(&file.source), &file.reason]));
    table
}
