//! Which boards of a collection get a row in the page, in memory that does not grow with it.

use std::cmp::Reverse;

use xxhash_rust::xxh3::xxh3_64;

use crate::analysis::Analysis;
use crate::best::Best;
use crate::collection::Entry;

/// A collection of up to this many boards is shown whole.
const MAX_SHOWN: usize = 500;
const HARDEST: usize = 200;
/// The four tiers and the unsolvable boards.
const GROUPS: usize = 5;

#[derive(Clone)]
pub struct Exhibit {
    pub entry: Entry,
    pub analysis: Analysis,
}

pub struct Showcase {
    first: Best<u64, Box<Exhibit>>,
    hardest: Best<(Reverse<u32>, u64), Box<Exhibit>>,
    /// Keyed by a hash of the board's number, which makes each an even sample of its group.
    samples: [Best<u64, Box<Exhibit>>; GROUPS],
}

impl Default for Showcase {
    fn default() -> Self {
        let samples = std::array::from_fn(|_| Best::new((MAX_SHOWN - HARDEST) / GROUPS));
        Self { first: Best::new(MAX_SHOWN), hardest: Best::new(HARDEST), samples }
    }
}

impl Showcase {
    pub fn offer(&mut self, entry: &Entry, analysis: &Analysis) {
        let exhibit = || Box::new(Exhibit { entry: entry.clone(), analysis: analysis.clone() });
        self.first.offer(entry.number, exhibit);
        if let Some(challenge) = analysis.challenge {
            self.hardest.offer((Reverse(challenge.score()), entry.number), exhibit);
        }
        let group = analysis.challenge.map_or(GROUPS - 1, |challenge| challenge.tier() as usize);
        self.samples[group].offer(xxh3_64(&entry.number.to_le_bytes()), exhibit);
    }

    pub fn merge(&mut self, other: Self) {
        self.first.merge(other.first);
        self.hardest.merge(other.hardest);
        self.samples.iter_mut().zip(other.samples).for_each(|(sample, more)| sample.merge(more));
    }

    /// The boards to show out of `total`, those that matter most first.
    pub(super) fn choose(self, total: u64) -> Vec<Exhibit> {
        let mut groups = vec![self.hardest.into_values().collect::<Vec<_>>()];
        if total <= MAX_SHOWN as u64 {
            groups.push(self.first.into_values().collect());
        } else {
            groups.extend(self.samples.map(|sample| sample.into_values().collect()));
        }
        // The groups take turns, so that each keeps its share if the page has no room for all.
        let share = |group: Vec<Box<Exhibit>>| {
            let len = group.len();
            group
                .into_iter()
                .enumerate()
                .map(move |(place, exhibit)| (place * MAX_SHOWN / len, exhibit))
        };
        let mut ranked: Vec<_> = groups.into_iter().flat_map(share).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut seen = std::collections::HashSet::new();
        ranked
            .into_iter()
            .map(|(_, exhibit)| *exhibit)
            .filter(|exhibit| seen.insert(exhibit.entry.number))
            .collect()
    }
}
