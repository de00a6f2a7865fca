//! Finds each board's collection where columns make them.
//!
//! Our columns are known only once a board is searched, so this happens on the workers. They number
//! the collections as they meet them, and the order is settled at the end.

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::analysis::Totals;
use crate::collection::Group;
use crate::error::{Error, Result};
use crate::tables::CollectionTotals;
use crate::tables::grouping::{GroupColumn, GroupValue, MAX_GROUPS, group_name};
use crate::wording::{excerpt, grouped};

/// What all threads share.
pub struct Grouper {
    columns: Vec<GroupColumn>,
    /// By the values, each with a zero byte after it.
    groups: Mutex<FxHashMap<String, CollectionTotals>>,
    has_too_many: AtomicBool,
}

/// The collections that one thread has met, so that it seldom needs the lock.
#[derive(Default)]
pub struct MetGroups {
    groups: FxHashMap<String, Group>,
    /// Room for the values of one board after another.
    key: String,
}

impl Grouper {
    pub fn new(columns: Vec<GroupColumn>) -> Self {
        Self { columns, groups: Mutex::default(), has_too_many: false.into() }
    }

    /// The collection of a board that has the `value_in` each column, and was read as one of `read_in`.
    /// `None` if it is one too many.
    pub fn group<'a>(
        &self,
        read_in: &'a Group,
        value_in: impl Fn(&GroupColumn) -> GroupValue,
        met: &'a mut MetGroups,
    ) -> Option<&'a Group> {
        if self.columns.is_empty() {
            return Some(read_in);
        }
        met.key.clear();
        for value in self.columns.iter().map(|column| value_in(column).value) {
            value.map_or(Ok(()), |value| write!(met.key, "{value}")).ok()?;
            met.key.push('\0');
        }
        if !met.groups.contains_key(&met.key) {
            let group = self.enter(&met.key, self.columns.iter().map(value_in).collect())?;
            met.groups.insert(met.key.clone(), group);
        }
        met.groups.get(&met.key)
    }

    fn enter(&self, key: &str, by: Vec<GroupValue>) -> Option<Group> {
        let mut groups = self.groups.lock().unwrap_or_else(PoisonError::into_inner);
        let place = groups.len();
        if place == MAX_GROUPS && !groups.contains_key(key) {
            self.has_too_many.store(true, Relaxed);
            return None;
        }
        let group = groups.entry(key.into()).or_insert_with(|| {
            let name = group_name(&self.columns, by.iter().map(GroupValue::text));
            CollectionTotals { name, place, by, totals: Totals::default() }
        });
        Some(Group { place: group.place, name: group.name[..].into() })
    }

    /// Fails once a board has had no collection.
    pub fn check(&self) -> Result<()> {
        if !self.has_too_many.load(Relaxed) {
            return Ok(());
        }
        let columns = Vec::from_iter(self.columns.iter().map(|it| excerpt(&it.name))).join(" and ");
        Err(Error::options(format!(
            "grouping by {columns} makes more than {} collections, which is the limit: \
             take columns that have fewer values",
            grouped(MAX_GROUPS as u64)
        )))
    }

    /// In no order, and with empty totals.
    pub fn into_collections(self) -> Vec<CollectionTotals> {
        self.groups.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect()
    }
}
