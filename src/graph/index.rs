//! From a state to its number: a dense table where that is small, a hash table otherwise.

use std::hint::{black_box, select_unpredictable};

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use super::kernels::{Pair, Slides};
use super::limit::{OutOfMemory, claim_memory};
use super::tilting::Packed;
use crate::puzzle::MAX_SIDE;

pub trait Index<S> {
    /// Makes room for that many states in all.
    fn reserve(&mut self, _states: usize) -> Result<(), OutOfMemory> {
        Ok(())
    }

    /// Writes where each of `states` belongs.
    ///
    /// It also reads each place. Reads that depend on nothing overlap, so that [`Index::number`]
    /// finds them in the cache.
    fn find_places(&mut self, states: impl ExactSizeIterator<Item = S>, places: &mut [u32]);

    /// The number of the state that belongs at `place`; if it is new, it gets `next`.
    /// Where states share a place, `is_it` tells whether a number is this one's.
    fn number(&mut self, place: u32, next: u32, is_it: impl Fn(usize) -> bool) -> u32;
}

/// A slot for every placement of two marbles. It is never cleared between boards: numbers are
/// stored on top of `floor`, and what lies below that is stale. With a floor of 500, a slot of 507
/// is state 7 of this board, and one of 340 is left from an earlier board.
pub struct DenseIndex {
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
    const PACKED_CELLS: usize = MAX_SIDE * MAX_SIDE;

    pub fn new() -> Self {
        Self {
            slots: Vec::new(),
            floor: 0,
            next_floor: 0,
            area: 0,
            ranks: vec![0; Self::PACKED_CELLS],
        }
    }

    pub fn reset(&mut self, slides: &Slides) {
        self.area = slides.size.area();
        let placements = self.area * self.area;
        if self.slots.len() < placements || self.next_floor > u32::MAX / 2 {
            // Not zeros: a fresh page that is read before it is written faults twice.
            self.slots = vec![1; placements];
            self.next_floor = 2;
        }
        self.floor = self.next_floor;
        self.next_floor += placements as u32;

        let mut first = 0;
        let mut last = self.area as u16 - 1;
        let ranks = self.ranks.as_chunks_mut::<MAX_SIDE>().0;
        for (row, ranks) in ranks[..slides.size.rows].iter_mut().enumerate() {
            for (is_stop, rank) in slides.stops_in(row).zip(ranks) {
                *rank = select_unpredictable(is_stop, first, last);
                first += u16::from(is_stop);
                last = last.wrapping_sub(u16::from(!is_stop));
            }
        }
    }
}

impl Index<Pair> for DenseIndex {
    #[inline]
    fn find_places(&mut self, pairs: impl ExactSizeIterator<Item = Pair>, places: &mut [u32]) {
        let ranks = &self.ranks[..Self::PACKED_CELLS];
        let slots = &self.slots[..];
        let mut read = 0;
        for (pair, place) in pairs.zip(places) {
            let [red, blue] =
                [pair.red, pair.blue].map(|cell| usize::from(ranks[usize::from(cell.0)]));
            *place = (red * self.area + blue) as u32;
            read ^= slots[*place as usize];
        }
        black_box(read);
    }

    #[inline]
    fn number(&mut self, place: u32, next: u32, _: impl Fn(usize) -> bool) -> u32 {
        let slot = &mut self.slots[place as usize];
        *slot = select_unpredictable(*slot < self.floor, self.floor + next, *slot);
        *slot - self.floor
    }
}

/// A hash table whose buckets are one cache line each.
///
/// A general hash map cannot be asked for many buckets at once, and on a large board the wait for
/// memory is most of the search.
#[derive(Default)]
pub struct HashedIndex {
    buckets: Vec<Bucket>,
}

/// The hashes of up to eight states, as *tags*, and their numbers.
/// Filled from the front. Numbers are stored plus one, so that zero is an empty slot.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket {
    tags: [u32; SLOTS],
    numbers: [u32; SLOTS],
}

const SLOTS: usize = 8;

impl HashedIndex {
    /// Empties it after a search that found so many `states`. The next board is likely to have
    /// about as many, so it keeps the room for those, unless they were very many.
    pub fn clear(&mut self, states: usize) {
        const MAX_BUCKETS_KEPT: usize = (32 << 20) / size_of::<Bucket>();
        if self.buckets.len() > MAX_BUCKETS_KEPT {
            *self = Self::default();
        }
        self.buckets.truncate((2 * states / SLOTS).next_power_of_two());
        self.buckets.fill(Bucket::default());
    }

    fn home(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.buckets.len() as u64) >> 32) as usize
    }

    fn grow(&mut self) -> Result<(), OutOfMemory> {
        let count = (2 * self.buckets.len()).max(32);
        let mut doubled = claim_memory(count * size_of::<Bucket>(), || Vec::with_capacity(count))?;
        doubled.resize(count, Bucket::default());
        for bucket in std::mem::replace(&mut self.buckets, doubled) {
            for (tag, stored) in
                bucket.tags.into_iter().zip(bucket.numbers).take_while(|&(_, stored)| stored != 0)
            {
                self.find_or_store(tag, stored, |_| false);
            }
        }
        Ok(())
    }

    /// What is stored under `tag` and passes `is_it`; failing that, `new` is stored and returned.
    #[inline(always)]
    fn find_or_store(&mut self, tag: u32, new: u32, is_it: impl Fn(u32) -> bool) -> u32 {
        let mut place = self.home(tag);
        loop {
            let Bucket { tags, numbers } = &mut self.buckets[place];
            let mut slots = dispatch!(Level::baseline(), simd => {
                let is_match = u32x8::load_array_ref(simd, tags).simd_eq(tag);
                let is_empty = u32x8::load_array_ref(simd, numbers).simd_eq(0);
                (is_match | is_empty).to_bitmask()
            });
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

impl<S: Packed> Index<S> for HashedIndex {
    #[inline]
    fn reserve(&mut self, states: usize) -> Result<(), OutOfMemory> {
        // Past three quarters full, too many buckets would overflow into the next.
        while 4 * states > 3 * SLOTS * self.buckets.len() {
            self.grow()?;
        }
        Ok(())
    }

    fn find_places(&mut self, states: impl ExactSizeIterator<Item = S>, tags: &mut [u32]) {
        let mut read = 0;
        for (state, tag) in states.zip(tags) {
            *tag = state.hash32();
            read ^= self.buckets[self.home(*tag)].tags[0];
        }
        black_box(read);
    }

    #[inline(always)]
    fn number(&mut self, tag: u32, next: u32, is_it: impl Fn(usize) -> bool) -> u32 {
        let is_it = |stored: u32| S::HASH_IS_UNIQUE || is_it(stored as usize - 1);
        self.find_or_store(tag, next + 1, is_it) - 1
    }
}
