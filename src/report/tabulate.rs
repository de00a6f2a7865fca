//! What `analyze` does with each board, wherever its rows go.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;

use super::summary::Longest;
use crate::analysis::{Analyzed, Record, Totals};
use crate::batch::{Outbox, Searcher, Task};
use crate::collection::{Entry, Rejection};
use crate::graph::Extras;
use crate::page::{Duplicates, Hardest, Sample};
use crate::tables::Report;
use crate::tables::board_tables::{add_board, add_rejection};
use crate::tables::changes::Changes;
use crate::tables::sink::Tables;
use crate::tables::total_tables::Named;

pub struct Tabulate<'a, T> {
    reports: &'a [Report],
    extras: Extras,
    move_limit: usize,
    /// The boards for the page, if there is to be one.
    pub sample: Option<Sample>,
    tables: PhantomData<fn() -> T>,
}

impl<'a, T> Tabulate<'a, T> {
    pub fn new(reports: &'a [Report], move_limit: usize) -> Self {
        let sample = reports.contains(&Report::Html).then(Sample::default);
        Self { reports, extras: Report::extras(reports), move_limit, sample, tables: PhantomData }
    }
}

impl<T: Tables> Task for Tabulate<'_, T> {
    type Kept = Gathered;
    type Piece = T;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        gathered: &mut Gathered,
        out: &mut Outbox<T>,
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

    fn reject(&self, rejection: &Rejection, gathered: &mut Gathered, tables: &mut T) {
        add_rejection(tables, rejection);
        gathered.totals.entry(rejection.collection.place).or_default().rejected += 1;
        if self.reports.contains(&Report::Changes) {
            gathered.changes.add_rejection(rejection);
        }
    }
}

/// What is kept of the boards once their rows are written. Each thread gathers its own.
#[derive(Default)]
pub struct Gathered {
    /// By the place of the collection.
    totals: BTreeMap<usize, Totals>,
    pub longest: Longest,
    pub hardest: Hardest,
    pub duplicates: Duplicates,
    pub changes: Changes,
}

impl Gathered {
    pub fn of_all(threads: Vec<Self>) -> Self {
        threads.into_iter().reduce(Self::merged).unwrap_or_default()
    }

    /// Takes the totals of the collections with these `names`.
    pub fn collections(&mut self, names: &[Arc<str>]) -> Vec<Named> {
        let named = |(place, name): (usize, &Arc<str>)| Named {
            name: name.clone(),
            totals: self.totals.remove(&place).unwrap_or_default(),
        };
        names.iter().enumerate().map(named).collect()
    }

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
