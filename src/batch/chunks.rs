//! The chunks of output that go from the workers to the caller, and back to be filled again.

use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use super::Job;
use crate::collection::Rejection;

/// Output is sent on when there is this much, even in the middle of a board.
const CHUNK_BYTES: usize = 1 << 20;

/// The output of some boards in a row.
pub(crate) trait Chunk: Default + Send {
    fn bytes(&self) -> usize;

    /// Writes what the consumer has found a place for, on any thread and in any order.
    fn write(&mut self) {}

    /// Empties it once it is consumed and written.
    fn clear(&mut self);
}

impl<T: Send> Chunk for Vec<T> {
    fn bytes(&self) -> usize {
        self.len() * size_of::<T>()
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }
}

/// A chunk, and the boards that end in it.
#[derive(Default)]
pub(super) struct Delivery<P> {
    pub chunk: P,
    pub boards: u64,
    /// Each after the number of the last board before it that was not rejected, or 0.
    pub rejections: Vec<(u64, Rejection)>,
}

/// Chunks that have been consumed. Whoever takes one writes and clears it, so the caller need not.
#[derive(Default)]
pub(super) struct SpareChunks<P>(Mutex<Vec<P>>);

impl<P: Chunk> SpareChunks<P> {
    pub fn put(&self, chunk: P) {
        if let Ok(mut spare) = self.0.lock() {
            spare.push(chunk);
        }
    }

    pub fn take(&self) -> P {
        let mut chunk = self.0.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
        chunk.write();
        chunk.clear();
        chunk
    }

    pub fn write_all(self) {
        self.0.into_inner().into_iter().flatten().for_each(|mut chunk| chunk.write());
    }
}

/// The chunk that is being filled.
pub(crate) struct ChunkWriter<'a, P> {
    pub(super) chunk: P,
    pub(super) spare: &'a SpareChunks<P>,
    pub(super) job: &'a Job<'a, Delivery<P>>,
}

impl<P: Chunk> ChunkWriter<'_, P> {
    /// Sends the chunk on if it is large, and tells whether more is wanted.
    pub fn go_on(&mut self) -> bool {
        if self.chunk.bytes() >= CHUNK_BYTES {
            let chunk = std::mem::take(&mut self.chunk);
            self.job.send(Delivery { chunk, ..Delivery::default() }, CHUNK_BYTES);
            self.chunk = self.spare.take();
        }
        !self.job.turn.is_cancelled()
    }
}

impl<P> Deref for ChunkWriter<'_, P> {
    type Target = P;

    fn deref(&self) -> &P {
        &self.chunk
    }
}

impl<P> DerefMut for ChunkWriter<'_, P> {
    fn deref_mut(&mut self) -> &mut P {
        &mut self.chunk
    }
}
