//! The one loop over boards: a task on each board, with its rejections and its progress.

use std::ops::ControlFlow;

use rayon::ThreadPool;

use super::chunks::{Chunk, ChunkWriter, Delivery, SpareChunks};
use super::ordered::{in_order_on, start_threads};
use super::searcher::Buffers;
use super::{Context, Job, Rejected, Searcher};
use crate::collection::{Entry, JOB_WEIGHT, Rejection, Step, weight};
use crate::error::Result;
use crate::wording::counted;

const MAX_BATCH_BOARDS: usize = 384;
/// A guess at the memory of a rejection, or of a small board and what is known of it.
const BOARD_BYTES: usize = 256;

/// What is done with each board, on any thread.
pub(crate) trait Task: Sync {
    /// What a thread keeps from board to board.
    type PerThread: Default + Send;
    type Chunk: Chunk;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        kept: &mut Self::PerThread,
        out: &mut ChunkWriter<Self::Chunk>,
    ) -> Result<(), Rejection>;

    /// Gives a rejection its place in the output, if it has one there.
    fn reject(&self, _: &Rejection, _: &mut Self::PerThread, _: &mut Self::Chunk) {}
}

/// Whether the consumer of the chunks wants more.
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
/// `next` may have the threads parse for it, and `steps` turns the number of boards done into the observer's steps.
pub(crate) fn each_board<T: Task>(
    mut next: impl FnMut(&ThreadPool) -> Option<Step>,
    context: &Context,
    task: &T,
    steps: impl Fn(u64) -> u64,
    mut consume: impl FnMut(&mut T::Chunk) -> Result<Flow>,
) -> Result<Finished<T::PerThread>> {
    let spare = SpareChunks::default();
    let work = |(buffers, kept): &mut (Buffers, T::PerThread), batch: Vec<Step>, job: &Job<_>| {
        let mut searcher = Searcher::new(buffers, job.turn, context.state_limit());
        let mut out = ChunkWriter { chunk: spare.take(), spare: &spare, job };
        let (mut boards, mut cells, mut last_taken, mut rejections) = (0, 0, 0, Vec::new());
        let mut visit = |read: Result<Entry, Rejection>| {
            boards += 1;
            let work = |entry: Entry| {
                task.work(&entry, &mut searcher, kept, &mut out)?;
                Ok((entry.number, entry.board.size()))
            };
            match read.and_then(work) {
                Ok((number, size)) => {
                    last_taken = number;
                    cells += size.area();
                }
                Err(mut rejection) => {
                    rejection.cause = context.observer.reword(&rejection.cause);
                    task.reject(&rejection, kept, &mut out);
                    rejections.push((last_taken, rejection));
                }
            }
        };
        for step in batch {
            match step {
                Step::Read(read) => visit(read),
                Step::Many(many) => many.into_reads().for_each(&mut visit),
                Step::Pause => {}
            }
        }
        let bytes = out.bytes() + cells + BOARD_BYTES * boards as usize;
        job.send(Delivery { chunk: out.chunk, boards, rejections }, bytes);
    };
    let (mut done, mut rejected, mut is_cut_short) = (0, Rejected::default(), false);
    let pool = start_threads(context)?;
    let boards = std::iter::from_fn(|| next(&pool));
    let workers = in_order_on(&pool, context, batches(boards), work, |mut delivery| {
        let last = match consume(&mut delivery.chunk)? {
            Flow::GoOn => u64::MAX,
            Flow::StopAfter(last) => last,
        };
        // Beside a lone worker this thread has time to write. Beside many, it would hold them up.
        if context.threads == Some(1) {
            delivery.chunk.write();
        }
        spare.put(delivery.chunk);
        for (_, rejection) in delivery.rejections.iter().take_while(|(after, _)| *after < last) {
            rejected.add(rejection, context);
        }
        done += delivery.boards;
        is_cut_short = last != u64::MAX;
        context.observer.advance(steps(done), &counted(done, "board"));
        Ok(if is_cut_short { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    spare.write_all();
    Ok(Finished {
        kept: workers.into_iter().map(|(_, kept)| kept).collect(),
        rejected,
        is_cut_short,
    })
}

/// Groups boards into jobs by a guess at their number of states. A pause ends a job, and is passed on.
fn batches(mut steps: impl Iterator<Item = Step>) -> impl Iterator<Item = Option<Vec<Step>>> {
    let mut is_paused = false;
    std::iter::from_fn(move || {
        if std::mem::take(&mut is_paused) {
            return Some(None);
        }
        let (mut batch, mut boards, mut total) = (Vec::new(), 0, 0);
        while total < JOB_WEIGHT
            && boards < MAX_BATCH_BOARDS
            && !is_paused
            && let Some(step) = steps.next()
        {
            (boards, total) = match &step {
                Step::Read(read) => {
                    (boards + 1, total + read.as_ref().map_or(0, |entry| weight(&entry.board)))
                }
                Step::Many(many) => (boards + many.len(), total + many.weight),
                Step::Pause => (boards, total),
            };
            is_paused = matches!(step, Step::Pause);
            batch.push(step);
        }
        (!batch.is_empty()).then_some(Some(batch))
    })
}
