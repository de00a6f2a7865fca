//! Totals that add up, from batch to batch and from process to process.

use std::collections::{BTreeMap, HashMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::{Table, small_tables};
use crate::collection::{Entry, Rejection};
use crate::error::Error;
use crate::report::AnalyzeOptions;
use crate::tables::grouping::{GroupValue, sort_groups};
use crate::tables::own_types::OwnTypes;
use crate::tables::{CollectionTotals, Grouping, Report, Schema, total_tables};

/// The totals of a part of a run. Those of all its parts add up to those of the whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Totals {
    /// Those that the run has come to so far.
    collections: Vec<CollectionTotals>,
    own_types: OwnTypes,
    move_limit: usize,
    group_by: Grouping,
}

impl Totals {
    pub(super) fn new(
        collections: Vec<CollectionTotals>,
        own_types: OwnTypes,
        options: &AnalyzeOptions,
    ) -> Self {
        let group_by = options.group_by.clone();
        Self { collections, own_types, move_limit: options.move_limit, group_by }
    }

    /// Empty totals that know the types of the own columns that the `options` name. It reads the
    /// `boards` without a search. A run that starts from those of all its boards has the same
    /// types in every batch.
    pub fn with_types_of(
        boards: impl IntoIterator<Item = Result<Entry, Rejection>>,
        options: &AnalyzeOptions,
    ) -> Self {
        let columns = options.schema().own_columns();
        let mut types = OwnTypes::default();
        for read in boards {
            types.see(
                &columns,
                &read.map_or_else(|rejection| rejection.details.own, |entry| entry.own),
            );
        }
        Self::new(Vec::new(), types, options)
    }

    /// Keeps the own columns that have had no value so far as text, whatever a later batch has there.
    pub fn settle_types(&mut self, options: &AnalyzeOptions) {
        self.own_types.settle(&options.schema().own_columns());
    }

    /// A table of some of these `boards`, whose carried columns have the types that fit all of them.
    pub fn typed(&self, boards: &Table) -> Table {
        boards.iter().map(|rows| self.own_types.apply(Report::Boards, rows)).collect()
    }

    /// Adds another part of the same run. Collections of one name stay one. If a path was given
    /// twice, the first of that name joins the first, and the second the second.
    pub fn merge(&mut self, other: &Self) {
        let identity = |collection: &CollectionTotals| {
            (collection.name.clone(), Vec::from_iter(collection.by.iter().map(GroupValue::text)))
        };
        let mut places = HashMap::<_, VecDeque<usize>>::new();
        for (place, collection) in self.collections.iter().enumerate() {
            places.entry(identity(collection)).or_default().push_back(place);
        }
        for more in &other.collections {
            match places.get_mut(&identity(more)).and_then(VecDeque::pop_front) {
                Some(same) => self.collections[same].totals.merge(&more.totals),
                None => self.collections.push(more.clone()),
            }
        }
        self.own_types.merge(&other.own_types);
    }

    /// Whether nothing was analyzed or rejected.
    pub fn is_empty(&self) -> bool {
        self.collections.iter().all(|it| it.totals.boards + it.totals.rejected == 0)
    }

    /// The summary, the lengths and the depths, for the whole and for each collection.
    pub fn tables(&self) -> BTreeMap<Report, Table> {
        let reports: Vec<_> = Report::ALL.iter().copied().filter(|it| it.is_total()).collect();
        let schema = Schema { group_by: self.group_by.columns(), ..Schema::new(&reports) };
        let mut collections = self.collections.clone();
        sort_groups(&mut collections);
        let without_rows = reports.iter().map(|&report| (report, Vec::new()));
        let rows = total_tables::all(&collections, self.move_limit);
        let mut tables = small_tables(&schema, without_rows.chain(rows));
        for rows in tables.entry(Report::Collections).or_default() {
            *rows = self.own_types.apply(Report::Collections, rows);
        }
        tables
    }

    /// The totals in a form to send to another process, which must run the same release.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("JSON can hold counts")
    }

    /// Reads what [`Totals::to_bytes`] has made.
    ///
    /// # Errors
    /// If `bytes` are something else.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        serde_json::from_slice(bytes)
            .map_err(|cause| Error::options(format!("these are not totals: {cause}")))
    }
}
