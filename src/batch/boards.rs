//! The one loop over boards: a task on each board, with its rejections and its progress.

use std::ops::{ControlFlow, Deref, DerefMut};
use std::sync::Mutex;

use super::ordered::in_order_with_pauses;
use super::searcher::Tools;
use super::{Context, Job, Rejected, Searcher};
use crate::collection::{Entry, Rejection, Step};
use crate::error::Result;
use crate::puzzle::Board;
use crate::wording::counted;

/// The weight of a job: 256 boards of 10x10, a few milliseconds.
const BATCH_WEIGHT: usize = 256 * 100 * 100;
const MAX_BATCH_BOARDS: usize = 256;
/// Output is sent on when there is this much, even in the middle of a board.
const PIECE_BYTES: usize = 1 << 20;
/// A guess at the memory of a small board and what is known of it.
const BOARD_BYTES: usize = 256;

type Read = Result<Entry, Rejection>;
type Batch = Vec<Read>;

/// What is done with each board, on any thread.
pub(crate) trait Task: Sync {
    /// What a thread keeps from board to board.
    type Kept: Default + Send;
    type Piece: Piece;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        kept: &mut Self::Kept,
        out: &mut Outbox<Self::Piece>,
    ) -> Result<(), Rejection>;

    /// Gives a rejection its place in the output, if it has one there.
    fn reject(&self, _: &Rejection, _: &mut Self::Kept, _: &mut Self::Piece) {}
}

/// The output of some boards in a row. Once it is consumed, it is cleared and filled again.
pub(crate) trait Piece: Default + Send {
    fn bytes(&self) -> usize;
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

/// A piece, and the boards that it ends with. They go back so that the thread that allocated them
/// frees them, which is much cheaper.
type Delivery<P> = (P, Batch);

/// The piece that is being filled.
pub(crate) struct Outbox<'a, P> {
    piece: P,
    spare: &'a Mutex<Vec<P>>,
    job: &'a Job<'a, Delivery<P>>,
}

impl<P: Piece> Outbox<'_, P> {
    /// Sends the piece on if it is large, and tells whether more is wanted.
    pub fn go_on(&mut self) -> bool {
        if self.piece.bytes() >= PIECE_BYTES {
            let full = std::mem::replace(&mut self.piece, take_spare(self.spare));
            self.job.send((full, Vec::new()), PIECE_BYTES);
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

fn take_spare<P: Default>(spare: &Mutex<Vec<P>>) -> P {
    spare.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default()
}

/// Whether the consumer of the pieces wants more.
pub(crate) enum Flow {
    GoOn,
    /// What follows the board with this number counts as unread.
    StopAfter(u64),
}

/// What is left of a loop over boards.
pub(crate) struct Finished<K> {
    /// What each thread kept.
    pub kept: Vec<K>,
    pub rejected: Rejected,
    pub(super) is_cut_short: bool,
}

/// Runs `task` on each board in parallel, and `consume` on its output in input order.
/// `steps` turns the number of boards done into the observer's steps.
pub(crate) fn each_board<T: Task>(
    boards: impl Iterator<Item = Step>,
    context: &Context,
    task: &T,
    steps: impl Fn(u64) -> u64,
    mut consume: impl FnMut(&mut T::Piece) -> Result<Flow>,
) -> Result<Finished<T::Kept>> {
    let spare = Mutex::default();
    let work = |(tools, kept): &mut (Tools, T::Kept), mut batch: Batch, job: &Job<_>| {
        let mut searcher = Searcher::new(tools, job.turn, context.state_limit());
        let mut out = Outbox { piece: take_spare(&spare), spare: &spare, job };
        for read in &mut batch {
            if let Ok(entry) = read
                && let Err(rejection) = task.work(entry, &mut searcher, kept, &mut out)
            {
                *read = Err(rejection);
            }
            if let Err(rejection) = read {
                task.reject(rejection, kept, &mut out);
            }
        }
        let cells: usize = batch.iter().flatten().map(|entry| entry.board.size().area()).sum();
        let bytes = out.bytes() + cells + BOARD_BYTES * batch.len();
        job.send((out.piece, batch), bytes);
    };
    let (mut done, mut rejected, mut is_cut_short) = (0, Rejected::default(), false);
    let workers = in_order_with_pauses(context, batches(boards), work, |(mut piece, batch)| {
        let flow = consume(&mut piece)?;
        piece.clear();
        if let Ok(mut spare) = spare.lock() {
            spare.push(piece);
        }
        let is_last = |read: &Read| matches!((&flow, read), (Flow::StopAfter(last), Ok(entry)) if entry.number == *last);
        let counted_reads = batch.iter().take_while(|read| !is_last(read));
        for rejection in counted_reads.filter_map(|read| read.as_ref().err()) {
            rejected.add(rejection, context);
        }
        done += batch.len() as u64;
        context.observer.advance(steps(done), &counted(done, "board"));
        is_cut_short = matches!(flow, Flow::StopAfter(_));
        Ok(if is_cut_short { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(Finished {
        kept: workers.into_iter().map(|(_, kept)| kept).collect(),
        rejected,
        is_cut_short,
    })
}

/// Groups boards into jobs by a guess at their number of states. A pause ends a job, and is passed on.
fn batches(mut steps: impl Iterator<Item = Step>) -> impl Iterator<Item = Option<Batch>> {
    let mut is_paused = false;
    std::iter::from_fn(move || {
        if std::mem::take(&mut is_paused) {
            return Some(None);
        }
        let (mut batch, mut total) = (Vec::with_capacity(MAX_BATCH_BOARDS), 0);
        while total < BATCH_WEIGHT && batch.len() < MAX_BATCH_BOARDS && !is_paused {
            match steps.next() {
                Some(Step::Read(read)) => {
                    total += read.as_ref().map_or(0, |entry| weight(&entry.board));
                    batch.push(read);
                }
                Some(Step::Pause) => is_paused = true,
                None => break,
            }
        }
        (!batch.is_empty() || is_paused).then_some(Some(batch))
    })
}

fn weight(board: &Board) -> usize {
    let (area, marbles) = (board.size().area(), board.start().marbles().len());
    let each_further_marble = (area / 8).max(1).saturating_pow(marbles.saturating_sub(2) as u32);
    area.saturating_mul(area).saturating_mul(each_further_marble).min(BATCH_WEIGHT)
}
