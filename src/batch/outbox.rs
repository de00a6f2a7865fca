//! The pieces of output that go from the workers to the caller, and back to be filled again.

use std::ops::{Deref, DerefMut};
use std::sync::Mutex;

use super::Job;
use crate::collection::Rejection;

/// Output is sent on when there is this much, even in the middle of a board.
const PIECE_BYTES: usize = 1 << 20;

/// The output of some boards in a row.
pub(crate) trait Piece: Default + Send {
    fn bytes(&self) -> usize;

    /// Writes what the consumer has found a place for, on any thread and in any order.
    fn write(&mut self) {}

    /// Empties it once it is consumed and written.
    fn clear(&mut self);
}

impl<T: Send> Piece for Vec<T> {
    fn bytes(&self) -> usize {
        self.len() * size_of::<T>()
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }
}

/// A piece, and the boards that end in it.
#[derive(Default)]
pub(super) struct Delivery<P> {
    pub piece: P,
    pub boards: u64,
    /// Each after the number of the last board before it that was not rejected, or 0.
    pub rejections: Vec<(u64, Rejection)>,
}

/// Pieces that have been consumed. Whoever takes one writes and clears it, so the caller need not.
#[derive(Default)]
pub(super) struct Spare<P>(Mutex<Vec<P>>);

impl<P: Piece> Spare<P> {
    pub fn put(&self, piece: P) {
        if let Ok(mut spare) = self.0.lock() {
            spare.push(piece);
        }
    }

    pub fn take(&self) -> P {
        let mut piece = self.0.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
        piece.write();
        piece.clear();
        piece
    }

    pub fn write_all(self) {
        self.0.into_inner().into_iter().flatten().for_each(|mut piece| piece.write());
    }
}

/// The piece that is being filled.
pub(crate) struct Outbox<'a, P> {
    pub(super) piece: P,
    pub(super) spare: &'a Spare<P>,
    pub(super) job: &'a Job<'a, Delivery<P>>,
}

impl<P: Piece> Outbox<'_, P> {
    /// Sends the piece on if it is large, and tells whether more is wanted.
    pub fn go_on(&mut self) -> bool {
        if self.piece.bytes() >= PIECE_BYTES {
            let piece = std::mem::take(&mut self.piece);
            self.job.send(Delivery { piece, ..Delivery::default() }, PIECE_BYTES);
            self.piece = self.spare.take();
        }
        !self.job.turn.is_cancelled()
    }
}

impl<P> Deref for Outbox<'_, P> {
    type Target = P;

    fn deref(&self) -> &P {
        &self.piece
    }
}

impl<P> DerefMut for Outbox<'_, P> {
    fn deref_mut(&mut self) -> &mut P {
        &mut self.piece
    }
}
