//! What makes a collection, and the order of those that columns make.

use std::collections::HashMap;

use super::row::Heading;
use super::{CollectionTotals, Column, Kind, Record, Value};
use crate::collection::{OwnColumns, Rejection, is_same_name};
use crate::error::{Error, Result};
use crate::wording::{self, excerpt, plain};

/// The most collections that columns may make. Each takes memory on every thread, and more are
/// most likely a column with a value for each board.
pub(crate) const MAX_GROUPS: usize = 10_000;

/// What makes a collection.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "arrow", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Grouping {
    /// Each path as it was typed.
    #[default]
    Path,
    /// Each file.
    File,
    /// Each combination of values in these columns, of `boards.csv` or of the boards' own. `path` and
    /// `file` may be among them. An empty cell is a value too. More than 10,000 are an error.
    Columns(Vec<String>),
}

impl Grouping {
    /// From `path`, `file`, or the names of columns.
    pub fn named(names: &[impl AsRef<str>]) -> Self {
        match Vec::from_iter(names.iter().map(|name| name.as_ref().trim()))[..] {
            [] | ["path"] => Self::Path,
            ["file"] => Self::File,
            ref columns => Self::Columns(columns.iter().map(|&name| name.into()).collect()),
        }
    }

    /// As `--group-by` takes it.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Path => "path".into(),
            Self::File => "file".into(),
            Self::Columns(names) => names.join(","),
        }
    }

    /// None, unless columns make the collections.
    pub(crate) fn columns(&self) -> Vec<GroupColumn> {
        let Self::Columns(names) = self else { return Vec::new() };
        names.iter().map(|name| GroupColumn::named(name)).collect()
    }

    pub(crate) fn check(&self) -> Result<()> {
        let columns = self.columns();
        for (place, column) in columns.iter().enumerate() {
            if columns[..place].iter().any(|earlier| is_same_name(&earlier.name, &column.name)) {
                let name = excerpt(&column.name);
                return Err(Error::options(format!("‹group_by› has {name} twice")));
            }
        }
        Ok(())
    }
}

/// A column that boards are grouped by.
#[derive(Clone)]
pub(crate) struct GroupColumn {
    pub name: String,
    /// `None` for one of the boards' own.
    pub computed: Option<Column>,
}

/// What a collection has in such a column.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "arrow", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct GroupValue {
    pub value: Option<Value>,
    /// What it sorts by, if it is one of our numbers or tiers.
    rank: Option<u64>,
}

impl GroupValue {
    pub fn text(&self) -> String {
        self.value.as_ref().map(Value::to_string).unwrap_or_default()
    }
}

impl GroupColumn {
    fn named(name: &str) -> Self {
        let computed = match name {
            "path" => Column::typed_as("collection"),
            "file" => Column::typed_as("source"),
            _ => Column::typed_as(name),
        };
        let name = computed.map_or_else(|| name.into(), |_| name.to_lowercase());
        Self { name, computed }
    }

    /// Its column at the end of `collections.csv`.
    pub fn heading(&self) -> Heading {
        let kind = self.computed.map_or(Kind::Text, |column| column.kind());
        Heading::new(format!("by_{}", plain(&self.name)), kind)
    }

    pub fn is(&self, computed: &str) -> bool {
        self.computed.is_some_and(|column| column.name() == computed)
    }

    pub fn has_paths(&self) -> bool {
        self.is("collection") || self.is("source")
    }

    pub fn of_board(&self, record: &Record) -> GroupValue {
        let Some(column) = self.computed else { return self.of_own(&record.entry.own) };
        let value = column.read(record);
        let rank = if value.is_some() { column.rank(record) } else { Some(u64::MAX) };
        GroupValue { value, rank }
    }

    /// It has a place, and its own columns, but no measures.
    pub fn of_rejection(&self, rejection: &Rejection) -> GroupValue {
        let text = |text: &str| GroupValue { value: Value::text(text), rank: None };
        match self.computed {
            None => self.of_own(&rejection.details.own),
            Some(_) if self.is("collection") => text(&rejection.details.collection.name),
            Some(_) if self.is("source") => text(&rejection.source),
            Some(_) => GroupValue { value: None, rank: Some(u64::MAX) },
        }
    }

    fn of_own(&self, own: &OwnColumns) -> GroupValue {
        let name = own.get(&self.name).and_then(|value| wording::name(value.text()));
        GroupValue { value: name.map(Value::Text), rank: None }
    }
}

/// The name of the collection with these `texts` in the `columns`, as in `rows=6, density=0.25`.
/// A lone column of the user's, such as `world`, has values that speak for themselves.
pub(crate) fn group_name(columns: &[GroupColumn], texts: impl Iterator<Item = String>) -> String {
    if let [GroupColumn { computed: None, .. }] = columns {
        return texts.collect();
    }
    let parts = columns.iter().zip(texts).map(|(it, text)| format!("{}={text}", plain(&it.name)));
    Vec::from_iter(parts).join(", ")
}

/// Orders collections by one column after another: our numbers and tiers by size with an empty cell
/// last, and other values as they turn up. Paths and files stay as they are.
pub(crate) fn sort_groups(collections: &mut [CollectionTotals]) {
    let mut first_boards = HashMap::<(usize, String), u64>::new();
    for CollectionTotals { by, totals, .. } in collections.iter() {
        for (column, value) in by.iter().enumerate() {
            let first = first_boards.entry((column, value.text())).or_insert(u64::MAX);
            *first = totals.first_board.map_or(*first, |board| board.min(*first));
        }
    }
    collections.sort_by_cached_key(|collection| {
        // Rejected files have no numbers, so only their text can part them.
        let place = |(column, value): (usize, &GroupValue)| {
            let first_board = first_boards[&(column, value.text())];
            (value.rank.unwrap_or(first_board), value.text())
        };
        Vec::from_iter(collection.by.iter().enumerate().map(place))
    });
}
