//! The counts over some of a census's patterns. Tallies merge to the same result in any order.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::interior::Interior;
use crate::best::Best;
use crate::layouts::{EveryHole, Lengths, Placement, PlainLayout};
use crate::puzzle::bits;

/// How many of the longest boards a census lists.
pub const MAX_LISTED: usize = 100;
/// Enough to fill the list even if each board turns up in all eight orientations.
const MAX_STARTS: usize = 8 * MAX_LISTED;

/// A region and the cell numbers of the hole, red and blue. Blue may be on a free cell outside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Start(pub u64, pub [usize; 3]);

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "StoredTally", into = "StoredTally")]
pub struct Tally {
    /// Boards by solution length, up to the longest; in place 0, the unsolvable ones.
    pub(super) boards: Vec<u64>,
    /// The least starts of the longest length.
    pub(super) longest: Best<Start, ()>,
}

#[derive(Serialize, Deserialize)]
struct StoredTally {
    boards: Vec<u64>,
    longest: Vec<Start>,
}

impl From<StoredTally> for Tally {
    fn from(stored: StoredTally) -> Self {
        let mut tally = Self { boards: stored.boards, ..Self::default() };
        stored.longest.into_iter().for_each(|start| tally.longest.offer(start, || ()));
        tally
    }
}

impl From<Tally> for StoredTally {
    fn from(Tally { boards, longest }: Tally) -> Self {
        Self { boards, longest: longest.iter().map(|(&start, ())| start).collect() }
    }
}

impl Default for Tally {
    fn default() -> Self {
        Self { boards: vec![0], longest: Best::new(MAX_STARTS) }
    }
}

impl Tally {
    pub(super) fn of(interior: &Interior, patterns: Range<u64>, search: &mut EveryHole) -> Self {
        let mut tally = Self::default();
        for region in interior.regions(patterns) {
            let weight = interior.weight(region);
            if weight > 0 {
                tally.add(interior, region, weight, search);
            }
        }
        tally
    }

    /// Adds every board whose hole is connected to just `region`, `weight` times.
    fn add(&mut self, interior: &Interior, region: u64, weight: u64, search: &mut EveryHole) {
        let free = interior.free_around(region);
        let (holes, free_cells) = (u64::from(region.count_ones()), u64::from(free.count_ones()));
        // The free cells are wall or floor at will, except any that hold a marble.
        // So one marble out there halves the fillings, and two quarter them.
        let floor = holes - 1;
        let fillings = weight << free_cells;
        let both_inside = floor * floor.saturating_sub(1) * fillings;
        let one_outside = 2 * floor * free_cells * (fillings / 2);
        let both_outside = free_cells * free_cells.saturating_sub(1) * (fillings / 4);
        // All start as unsolvable. Red on a free cell never reaches the hole, so those stay.
        self.boards[0] += holes * (both_inside + one_outside + both_outside);

        let is_floor = |cell: usize| region >> cell & 1 == 1;
        search.search(PlainLayout { size: interior.inner, is_floor }, free != 0);
        self.add_solvable(&search.lengths, fillings, region, free);
        if free != 0 {
            self.add_solvable(&search.lone_lengths, free_cells * (fillings / 2), region, free);
        }
    }

    /// Each start stands for that many `boards`. One with no blue has it on any of the `free` cells.
    fn add_solvable(&mut self, lengths: &Lengths, boards: u64, region: u64, free: u64) {
        let longest = lengths.longest();
        if longest >= self.max_length().max(1) {
            for Placement { hole, red, blue } in lengths.starts(longest) {
                let blues = bits(blue.map_or(free, |blue| 1 << blue));
                blues.for_each(|blue| self.note_longest(longest, Start(region, [hole, red, blue])));
            }
        }
        for (length, starts) in (1..).zip(lengths.counts(longest)) {
            self.boards[length] += starts * boards;
            self.boards[0] -= starts * boards;
        }
    }

    #[cold]
    fn note_longest(&mut self, length: usize, start: Start) {
        if length > self.max_length() {
            self.boards.resize(length + 1, 0);
            self.longest = Best::new(MAX_STARTS);
        }
        self.longest.offer(start, || ());
    }

    pub fn merge(&mut self, other: Self) {
        if other.max_length() >= self.max_length() {
            other
                .longest
                .iter()
                .for_each(|(&start, ())| self.note_longest(other.max_length(), start));
        }
        self.boards.resize(self.boards.len().max(other.boards.len()), 0);
        self.boards
            .iter_mut()
            .zip(other.boards)
            .for_each(|(sum, more)| *sum = sum.saturating_add(more));
    }

    /// 0 if no board is solvable.
    pub fn max_length(&self) -> usize {
        self.boards.len().saturating_sub(1)
    }

    pub fn solvable(&self) -> impl Iterator<Item = (usize, u64)> {
        self.boards.iter().copied().enumerate().skip(1)
    }

    pub fn unsolvable(&self) -> u64 {
        self.boards.first().copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.boards.iter().copied().fold(0, u64::saturating_add)
    }
}
