//! The best few of many things that stream past.

use std::collections::BTreeMap;

/// The values with the least keys so far. The outcome does not depend on the order of the offers.
#[derive(Clone, Debug)]
pub(crate) struct Best<K, V> {
    room: usize,
    kept: BTreeMap<K, V>,
}

impl<K: Ord, V> Best<K, V> {
    pub fn new(room: usize) -> Self {
        Self { room, kept: BTreeMap::new() }
    }

    /// `value` is called only if the key is good enough.
    #[inline]
    pub fn offer(&mut self, key: K, value: impl FnOnce() -> V) {
        let beats_last = || self.kept.last_key_value().is_some_and(|(last, _)| key < *last);
        if self.kept.len() < self.room || beats_last() {
            self.kept.insert(key, value());
        }
        if self.kept.len() > self.room {
            self.kept.pop_last();
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.kept.into_iter().for_each(|(key, value)| self.offer(key, || value));
    }

    /// Best first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &V)> {
        self.kept.iter()
    }

    /// Best first.
    pub fn into_values(self) -> impl ExactSizeIterator<Item = V> {
        self.kept.into_values()
    }
}
