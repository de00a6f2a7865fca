//! The totals of a part of a run, which add up to those of the whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Batches;
use super::frame::Frame;
use crate::analysis::Totals;
use crate::tables::Report;
use crate::tables::total_tables::{self, Named};

/// The totals of a part of a run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sums {
    /// Those that the run has come to so far, in order.
    collections: Vec<(String, Totals)>,
    move_limit: usize,
}

impl Sums {
    pub(super) const REPORTS: [Report; 6] = [
        Report::DepthTotals,
        Report::Lengths,
        Report::Summary,
        Report::Collections,
        Report::CollectionLengths,
        Report::CollectionDepths,
    ];

    pub(super) fn new(collections: Vec<Named>, move_limit: usize) -> Self {
        let collections =
            collections.into_iter().map(|named| (named.name.to_string(), named.totals));
        Self { collections: collections.collect(), move_limit }
    }

    /// Adds another part of the same run.
    pub fn merge(&mut self, other: &Self) {
        let shared = self.collections.iter_mut().zip(&other.collections);
        shared.for_each(|((_, sum), (_, more))| sum.merge(more));
        self.collections.extend(other.collections.iter().skip(self.collections.len()).cloned());
    }

    /// Whether nothing was analyzed or rejected.
    pub fn is_empty(&self) -> bool {
        self.collections.iter().all(|(_, totals)| totals.boards + totals.rejected == 0)
    }

    /// The tables of totals.
    pub fn tables(&self) -> BTreeMap<Report, Batches> {
        let named = |(name, totals): &(String, Totals)| Named {
            name: name.as_str().into(),
            totals: totals.clone(),
        };
        let collections: Vec<_> = self.collections.iter().map(named).collect();
        let mut frames = BTreeMap::from(Self::REPORTS.map(|report| (report, Frame::of(report))));
        for (report, table) in total_tables::all(&collections, self.move_limit) {
            frames.entry(report).and_modify(|frame| frame.extend(&table));
        }
        frames.into_iter().map(|(report, mut frame)| (report, vec![frame.finish()])).collect()
    }
}
