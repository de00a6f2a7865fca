//! Finds boards that share a fingerprint, among the first ones of a collection.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::collection::Entry;
use crate::puzzle::Fingerprint;
use crate::wording::shortened;

/// Only boards up to this number are compared, which bounds the memory.
const AMONG_FIRST: u64 = 100_000;
const MAX_GROUPS: usize = 200;
const MAX_MEMBERS: usize = 12;

#[derive(Default)]
pub struct Duplicates {
    boards: Vec<(Fingerprint, u64)>,
    names: FxHashMap<u64, Box<str>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Summary {
    among_first: u64,
    /// Boards that repeat an earlier one.
    repeats: usize,
    group_count: usize,
    groups: Vec<Group>,
}

#[derive(Serialize)]
struct Group {
    size: usize,
    /// The first few, by number and name.
    members: Vec<(u64, Option<Box<str>>)>,
}

impl Duplicates {
    pub fn add(&mut self, entry: &Entry, fingerprint: Fingerprint) {
        if entry.number <= AMONG_FIRST {
            self.boards.push((fingerprint, entry.number));
            self.names
                .extend(entry.name.as_ref().map(|name| (entry.number, shortened(name, 40).into())));
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.boards.extend(other.boards);
        self.names.extend(other.names);
    }

    /// The summary for the page, and for each board that has an earlier twin, that twin's number.
    pub(super) fn finish(mut self) -> (Summary, FxHashMap<u64, u64>) {
        self.boards.sort_unstable();
        let mut groups: Vec<_> =
            self.boards.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1).collect();
        groups.sort_unstable_by_key(|group| group[0].1);
        let originals: FxHashMap<u64, u64> = groups
            .iter()
            .flat_map(|group| group[1..].iter().map(|&(_, number)| (number, group[0].1)))
            .collect();
        let listed = groups.iter().take(MAX_GROUPS).map(|group| Group {
            size: group.len(),
            members: group
                .iter()
                .take(MAX_MEMBERS)
                .map(|&(_, number)| (number, self.names.remove(&number)))
                .collect(),
        });
        let summary = Summary {
            among_first: AMONG_FIRST,
            repeats: originals.len(),
            group_count: groups.len(),
            groups: listed.collect(),
        };
        (summary, originals)
    }
}
