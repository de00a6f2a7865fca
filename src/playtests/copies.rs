//! Notices a player's results that have come twice.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::row::Row;

/// Two people may solve a level or two alike to a tenth of a second, but hardly this many.
const ALIKE_SOLVES: usize = 3;

/// What a file has in common with the one of that name.
#[derive(Clone)]
pub enum Likeness {
    /// Every try, however the files were saved or sorted.
    Same(Arc<str>),
    /// Some solved levels. Their rows never change, so a player may have played on and sent both.
    Overlaps(Arc<str>),
}

/// The first file that had each set of tries, and each solved row.
#[derive(Default)]
pub struct SeenFiles {
    by_tries: HashMap<BTreeSet<String>, Arc<str>>,
    by_solve: HashMap<String, Arc<str>>,
}

impl SeenFiles {
    pub fn add(&mut self, source: &Arc<str>, rows: &[Row]) -> Option<Likeness> {
        let tries = rows.iter().filter(|row| row.effort.is_a_try()).map(spelled).collect();
        if let Some(first) = self.by_tries.get(&tries) {
            return Some(Likeness::Same(first.clone()));
        }
        self.by_tries.insert(tries, source.clone());
        let mut shared = BTreeMap::<_, usize>::new();
        for row in rows.iter().filter(|row| row.effort.solved) {
            let first = self.by_solve.entry(spelled(row)).or_insert_with(|| source.clone());
            *shared.entry(first.clone()).or_default() += usize::from(first != source);
        }
        let overlap = shared.into_iter().find(|&(_, solves)| solves >= ALIKE_SOLVES);
        overlap.map(|(first, _)| Likeness::Overlaps(first))
    }
}

fn spelled(row: &Row) -> String {
    let level = row.fingerprint.map(|print| print.to_string()).or_else(|| row.name.clone());
    format!("{level:?} {:?}", row.effort)
}
