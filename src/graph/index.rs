//! From a state to its number: a dense table where that is small, a hash table otherwise.

use std::hint::{black_box, select_unpredictable};

use super::slides::{Marbles, Pair};
use crate::puzzle::Size;

pub(super) trait Index<M> {
    /// Announces the states that [`Index::number`] is about to be asked for.
    fn expect(&mut self, _states: &[M]) {}

    /// The number of `state`; if it is new, it gets `next`. `known` lists the states by number.
    fn number(&mut self, state: M, next: u32, known: &[M]) -> u32;
}

/// A slot for every placement of two marbles. It is never cleared between boards: numbers are
/// stored on top of `floor`, and what lies below that is stale.
#[derive(Default)]
pub(super) struct DenseIndex {
    slots: Vec<u32>,
    floor: u32,
    next_floor: u32,
    size: Size,
}

impl DenseIndex {
    /// Past this many cells the table would take more than 16 MB.
    pub const MAX_AREA: usize = 2048;

    pub fn reset(&mut self, size: Size) {
        let placements = size.area() * size.area();
        if self.slots.len() < placements || self.next_floor > u32::MAX / 2 {
            (self.slots, self.next_floor) = (vec![0; placements], 1);
        }
        (self.size, self.floor) = (size, self.next_floor);
        self.next_floor += placements as u32;
    }
}

impl Index<Pair> for DenseIndex {
    #[inline]
    fn number(&mut self, pair: Pair, next: u32, _: &[Pair]) -> u32 {
        let place = self.size.index(pair.red) * self.size.area() + self.size.index(pair.blue);
        let slot = &mut self.slots[place];
        *slot = select_unpredictable(*slot < self.floor, self.floor + next, *slot);
        *slot - self.floor
    }
}

/// Open addressing over slots of a state's tag and number.
///
/// A general hash map cannot be asked for many slots at once, and on a large board the wait for
/// memory is most of the search.
#[derive(Default)]
pub(super) struct HashedIndex {
    /// The tag in the high half and the number plus one in the low half; zero is empty.
    slots: Vec<u64>,
    len: usize,
}

impl HashedIndex {
    const FIRST_SLOTS: usize = 256;

    pub fn reset(&mut self) {
        self.slots.clear();
        self.slots.resize(Self::FIRST_SLOTS, 0);
        self.len = 0;
    }

    fn home(&self, tag: u32) -> usize {
        ((u64::from(tag) * self.slots.len() as u64) >> 32) as usize
    }

    fn grow(&mut self) {
        let doubled = vec![0; 2 * self.slots.len()];
        let old = std::mem::replace(&mut self.slots, doubled);
        for slot in old.into_iter().filter(|&slot| slot != 0) {
            let mut place = self.home((slot >> 32) as u32);
            while self.slots[place] != 0 {
                place = (place + 1) & (self.slots.len() - 1);
            }
            self.slots[place] = slot;
        }
    }
}

impl<M: Marbles> Index<M> for HashedIndex {
    fn expect(&mut self, states: &[M]) {
        while 4 * (self.len + states.len()) > 3 * self.slots.len() {
            self.grow();
        }
        // Reads that depend on nothing overlap, so the look-ups find their slots in the cache.
        black_box(states.iter().fold(0, |all, state| all ^ self.slots[self.home(state.tag())]));
    }

    #[inline]
    fn number(&mut self, state: M, next: u32, known: &[M]) -> u32 {
        let tag = state.tag();
        let mut place = self.home(tag);
        while self.slots[place] != 0 {
            let slot = self.slots[place];
            let number = slot as u32 - 1;
            if (slot >> 32) as u32 == tag && (M::TAG_IS_UNIQUE || known[number as usize] == state) {
                return number;
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
        self.slots[place] = u64::from(tag) << 32 | u64::from(next + 1);
        self.len += 1;
        next
    }
}
