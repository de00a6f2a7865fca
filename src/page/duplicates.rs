//! Finds boards that share a fingerprint, among the first ones of a run.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::level::{Level, StoredLevel, Texts};
use crate::analysis::Record;
use crate::puzzle::Fingerprint;

/// Only boards up to this number are compared, which bounds the memory.
const AMONG_FIRST: u64 = 100_000;
/// Past this many cells times its number, a board is compared but not kept to be opened.
const MAX_CELLS: u64 = AMONG_FIRST * 32 * 32;
const BUDGET_BYTES: usize = 500_000;

#[derive(Default)]
pub struct Duplicates(Vec<(Fingerprint, u64, Option<Level>)>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Stored<'a> {
    among_first: u64,
    repeats: usize,
    group_count: usize,
    /// `None` where the page's table has every board, and so every group.
    groups: Option<Vec<Group<'a>>>,
}

#[derive(Serialize)]
struct Group<'a> {
    size: usize,
    members: Vec<StoredLevel<'a>>,
}

impl Duplicates {
    pub fn add(&mut self, record: &Record) {
        let entry = record.entry;
        if entry.number <= AMONG_FIRST {
            let is_kept = entry.number * entry.board.size().area() as u64 <= MAX_CELLS;
            self.0.push((record.fingerprint(), entry.number, is_kept.then(|| Level::of(entry))));
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// What the page lists, and for each board that has a twin, the number of the first of its group.
    pub(super) fn stored(
        &self,
        lists_groups: bool,
        texts: &mut Texts,
    ) -> (Stored<'_>, FxHashMap<u64, u64>) {
        let mut boards: Vec<_> = self
            .0
            .iter()
            .map(|(fingerprint, number, level)| (*fingerprint, *number, level))
            .collect();
        boards.sort_unstable_by_key(|&(fingerprint, number, _)| (fingerprint, number));
        let mut groups: Vec<_> =
            boards.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1).collect();
        groups.sort_unstable_by_key(|group| group[0].1);
        let firsts: FxHashMap<u64, u64> = groups
            .iter()
            .flat_map(|group| group.iter().map(|&(_, number, _)| (number, group[0].1)))
            .collect();
        let mut bytes = 0;
        let listed = groups.iter().map_while(|group| {
            let fitting =
                group.iter().filter_map(|(.., level)| level.as_ref()).take_while(|level| {
                    bytes += level.bytes();
                    bytes <= BUDGET_BYTES
                });
            let members: Vec<_> = fitting.map(|level| level.stored(texts)).collect();
            (bytes <= BUDGET_BYTES || members.len() > 1)
                .then_some(Group { size: group.len(), members })
        });
        let (repeats, group_count) = (firsts.len() - groups.len(), groups.len());
        (
            Stored {
                among_first: AMONG_FIRST,
                repeats,
                group_count,
                groups: lists_groups.then(|| listed.collect()),
            },
            firsts,
        )
    }
}
