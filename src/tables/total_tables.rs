//! The small tables that sum over collections, and that of the skipped files.

use super::row::{Heading, Row, Values, row};
use super::{CollectionTotals, Kind, Report, Value};
use crate::analysis::{Tier, Totals};
use crate::collection::Skipped;

row! {
    struct DepthTotalRow {
        depth: u64,
        states: u64,
        escape_states: u64,
        unsolvable_states: u64,
        stranded_states: u64,
    }
}

row! {
    /// For a collection or a census.
    struct LengthRow {
        moves: Option<u64>,
        boards: u64,
    }
}

row! {
    struct SummaryRow<'a> {
        metric: &'a str,
        value: u64,
    }
}

row! {
    struct SkippedRow<'a> {
        source: &'a str,
        reason: &'a str,
    }
}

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

/// The columns of a table that has such rows for each collection.
pub fn by_collection(mut headings: Vec<Heading>) -> Vec<Heading> {
    headings.insert(0, Heading::new("collection", Kind::Text));
    headings
}

/// The rows of every table of totals. Those that go by collection come in a part for each.
pub fn all(
    collections: &[CollectionTotals],
    move_limit: usize,
) -> impl Iterator<Item = (Report, Vec<Values>)> {
    let totals = CollectionTotals::sum(collections);
    let summary = metrics(&totals, move_limit).into_iter();
    let summary = summary.map(|(metric, value)| SummaryRow { metric, value }.values());
    let of_run = [
        (Report::DepthTotals, depths(&totals)),
        (Report::Lengths, lengths(totals.lengths.clone(), totals.unsolvable())),
        (Report::Summary, summary.collect()),
    ];
    of_run.into_iter().chain(collections.iter().flat_map(move |it| of_collection(it, move_limit)))
}

fn of_collection(collection: &CollectionTotals, move_limit: usize) -> [(Report, Vec<Values>); 3] {
    let CollectionTotals { name, totals, .. } = collection;
    let mut tables = [
        (Report::Collections, vec![collection.row(move_limit)]),
        (Report::CollectionLengths, lengths(totals.lengths.clone(), totals.unsolvable())),
        (Report::CollectionDepths, depths(totals)),
    ];
    for row in tables.iter_mut().flat_map(|(_, rows)| rows) {
        row.insert(0, Value::text(name));
    }
    tables
}

fn depths(totals: &Totals) -> Vec<Values> {
    let rows = (0..).zip(&totals.depths).map(|(depth, at)| DepthTotalRow {
        depth,
        states: at.states,
        escape_states: at.escape_states,
        unsolvable_states: at.unsolvable_states,
        stranded_states: at.stranded_states,
    });
    rows.map(|row| row.values()).collect()
}

/// A row for each solution length that some board has, and last one for the unsolvable boards.
pub fn lengths(solvable: impl IntoIterator<Item = (usize, u64)>, unsolvable: u64) -> Vec<Values> {
    let row = |(moves, boards)| LengthRow { moves: Some(moves as u64), boards };
    let rows = solvable.into_iter().map(row).chain([LengthRow { moves: None, boards: unsolvable }]);
    rows.filter(|row| row.boards > 0).map(|row| row.values()).collect()
}

pub fn skipped(files: &[Skipped]) -> Vec<Values> {
    let row = |Skipped { source, reason, .. }: &Skipped| SkippedRow { source, reason }.values();
    files.iter().map(row).collect()
}
