//! Random numbers in integer arithmetic of our own, so that no library update changes a seed's meaning.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64, attempt: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(xxh3_64_with_seed(&attempt.to_le_bytes(), seed)))
    }

    pub fn any(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// One of the `items`, which are gone through twice rather than held.
    pub fn pick<I: Iterator>(&mut self, items: impl Fn() -> I) -> Option<I::Item> {
        items().nth(self.below(items().count()))
    }

    /// How much worse a step may be and still be taken: each further `half_life` is half as likely.
    pub fn tolerance(&mut self, half_life: u64) -> u64 {
        let halvings = u64::from(self.0.next_u64().leading_zeros());
        halvings * half_life + self.below(half_life as usize) as u64
    }
}
