//! From a state to its number: a dense table where that is small, a hash table otherwise.

use std::hint::{black_box, select_unpredictable};

use wide::u32x8;

use super::slides::{Marbles, Pair, Slides};
use crate::puzzle::{Board, Cell, WALL};

pub(super) trait Index<M> {
    /// Announces the states that [`Index::number`] is about to be asked for, on top of the `known` ones.
    fn expect(&mut self, _states: &[M], _known: usize) {}

    /// The number of `state`; if it is new, it gets `next`. `known` lists the states by number.
    fn number(&mut self, state: M, next: u32, known: &[M]) -> u32;
}

/// A slot for every placement of two marbles. It is never cleared between boards: numbers are
/// stored on top of `floor`, and what lies below that is stale.
pub(super) struct DenseIndex {
    slots: Vec<u32>,
    floor: u32,
    next_floor: u32,
    area: usize,
    /// A row and column of `slots` for each packed cell. Marbles mostly rest against walls, so those
    /// cells come first, and every board uses the same corner of the table, which stays in the cache.
    ranks: Vec<u16>,
}

impl DenseIndex {
    /// Past this many cells the table would take more than 16 MB.
    pub const MAX_AREA: usize = 2048;
    const PACKED_CELLS: usize = 1 << 16;

    pub fn new() -> Self {
        Self {
            slots: Vec::new(),
            floor: 0,
            next_floor: 0,
            area: 0,
            ranks: vec![0; Self::PACKED_CELLS],
        }
    }

    pub fn reset(&mut self, board: &Board, slides: &Slides) {
        self.area = board.size().area();
        let placements = self.area * self.area;
        if self.slots.len() < placements || self.next_floor > u32::MAX / 2 {
            (self.slots, self.next_floor) = (vec![0; placements], 1);
        }
        self.floor = self.next_floor;
        self.next_floor += placements as u32;

        let (mut first, mut last) = (0, self.area as u16 - 1);
        for (row, symbols) in board.lines().enumerate() {
            for (col, &symbol) in symbols.iter().enumerate() {
                let cell = Cell::new(row as u8, col as u8);
                let is_stop = (symbol != WALL) & slides.is_stop(cell);
                self.ranks[usize::from(cell.0)] = select_unpredictable(is_stop, first, last);
                (first, last) =
                    (first + u16::from(is_stop), last.wrapping_sub(u16::from(!is_stop)));
            }
        }
    }
}

impl Index<Pair> for DenseIndex {
    #[inline]
    fn number(&mut self, pair: Pair, next: u32, _: &[Pair]) -> u32 {
        let ranks = &self.ranks[..Self::PACKED_CELLS];
        let [red, blue] = [pair.red, pair.blue].map(|cell| usize::from(ranks[usize::from(cell.0)]));
        let slot = &mut self.slots[red * self.area + blue];
        *slot = select_unpredictable(*slot < self.floor, self.floor + next, *slot);
        *slot - self.floor
    }
}

/// A hash table whose buckets are one cache line each.
///
/// A general hash map cannot be asked for many buckets at once, and on a large board the wait for
/// memory is most of the search.
#[derive(Default)]
pub(super) struct HashedIndex {
    buckets: Vec<Bucket>,
}

/// Filled from the front. Numbers are stored plus one, so that zero is an empty slot.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket {
    tags: [u32; SLOTS],
    numbers: [u32; SLOTS],
}

const SLOTS: usize = 8;

impl HashedIndex {
    fn home(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.buckets.len() as u64) >> 32) as usize
    }

    fn grow(&mut self) {
        let doubled = vec![Bucket::default(); (2 * self.buckets.len()).max(32)];
        for bucket in std::mem::replace(&mut self.buckets, doubled) {
            for (tag, stored) in
                bucket.tags.into_iter().zip(bucket.numbers).take_while(|&(_, stored)| stored != 0)
            {
                self.find_or_store(tag, stored, |_| false);
            }
        }
    }

    /// What is stored under `tag` and passes `is_it`; failing that, `new` is stored and returned.
    #[inline(always)]
    fn find_or_store(&mut self, tag: u32, new: u32, is_it: impl Fn(u32) -> bool) -> u32 {
        let mut place = self.home(tag);
        loop {
            let Bucket { tags, numbers } = &mut self.buckets[place];
            let matching = u32x8::new(*tags).simd_eq(u32x8::splat(tag));
            let mut slots = (matching | u32x8::new(*numbers).simd_eq(u32x8::ZERO)).to_bitmask();
            while slots != 0 {
                let slot = slots.trailing_zeros() as usize % SLOTS;
                if numbers[slot] == 0 || is_it(numbers[slot]) {
                    tags[slot] = tag;
                    numbers[slot] = select_unpredictable(numbers[slot] == 0, new, numbers[slot]);
                    return numbers[slot];
                }
                slots &= slots - 1;
            }
            place = (place + 1) & (self.buckets.len() - 1);
        }
    }
}

impl<M: Marbles> Index<M> for HashedIndex {
    fn expect(&mut self, states: &[M], known: usize) {
        while 4 * (known + states.len()) > 3 * SLOTS * self.buckets.len() {
            self.grow();
        }
        // Reads that depend on nothing overlap, so the look-ups find their buckets in the cache.
        black_box(
            states.iter().fold(0, |all, state| all ^ self.buckets[self.home(state.tag())].tags[0]),
        );
    }

    #[inline(always)]
    fn number(&mut self, state: M, next: u32, known: &[M]) -> u32 {
        let is_it = |stored: u32| M::TAG_IS_UNIQUE || known[stored as usize - 1] == state;
        self.find_or_store(state.tag(), next + 1, is_it) - 1
    }
}
