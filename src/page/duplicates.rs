//! Finds boards that share a fingerprint, among the first ones of a run.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::level::{Level, StoredLevel, Texts};
use crate::puzzle::Fingerprint;
use crate::tables::Record;

/// Only boards up to this number are compared, which bounds the memory.
const AMONG_FIRST: u64 = 100_000;
/// Past this many cells times its number, a board is compared but not kept to be opened.
const MAX_CELLS: u64 = AMONG_FIRST * 32 * 32;
const BUDGET_BYTES: usize = 500_000;

#[derive(Default)]
pub struct Duplicates(Vec<Seen>);

struct Seen {
    fingerprint: Fingerprint,
    number: u64,
    /// `None` if the board is too large to keep.
    level: Option<Level>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Stored<'a> {
    among_first: u64,
    /// The boards that repeat an earlier one.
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
            let level = is_kept.then(|| Level::of(entry));
            self.0.push(Seen { fingerprint: record.fingerprint(), number: entry.number, level });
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
        let mut boards: Vec<_> = self.0.iter().collect();
        boards.sort_unstable_by_key(|board| (board.fingerprint, board.number));
        let alike = boards.chunk_by(|a, b| a.fingerprint == b.fingerprint);
        let mut groups: Vec<_> = alike.filter(|group| group.len() > 1).collect();
        groups.sort_unstable_by_key(|group| group[0].number);
        let mut firsts = FxHashMap::default();
        for group in &groups {
            firsts.extend(group.iter().map(|board| (board.number, group[0].number)));
        }
        let stored = Stored {
            among_first: AMONG_FIRST,
            repeats: firsts.len() - groups.len(),
            group_count: groups.len(),
            groups: lists_groups.then(|| within_budget(&groups, texts)),
        };
        (stored, firsts)
    }
}

/// As many groups as fit. The last may be cut short, if that leaves two members to compare.
fn within_budget<'a>(groups: &[&[&'a Seen]], texts: &mut Texts) -> Vec<Group<'a>> {
    let mut listed = Vec::new();
    let mut bytes = 0;
    for group in groups {
        let fitting = group.iter().filter_map(|board| board.level.as_ref()).take_while(|level| {
            bytes += level.bytes();
            bytes <= BUDGET_BYTES
        });
        let members: Vec<_> = fitting.map(|level| level.stored(texts)).collect();
        if bytes > BUDGET_BYTES && members.len() < 2 {
            break;
        }
        listed.push(Group { size: group.len(), members });
    }
    listed
}
