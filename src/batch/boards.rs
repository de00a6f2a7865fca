//! The one loop over boards: a task on each board, with its rejections and its progress.

use std::ops::ControlFlow;

use rayon::ThreadPool;

use super::chunks::{Chunk, ChunkWriter, Delivery, SpareChunks};
use super::ordered::{in_order_on, start_threads};
use super::searcher::Buffers;
use super::{Context, Input, Job, Rejected, Searcher};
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
    let worker = Worker { task, context, spare: SpareChunks::default() };
    let pool = start_threads(context)?;
    let jobs = batches(std::iter::from_fn(|| next(&pool)));
    let mut done = 0;
    let mut rejected = Rejected::default();
    let mut is_cut_short = false;
    let work = |state: &mut _, batch, job: &Job<_>| worker.run(state, batch, job);
    let states = in_order_on(&pool, context, jobs, work, |mut delivery| {
        let last = match consume(&mut delivery.chunk)? {
            Flow::GoOn => u64::MAX,
            Flow::StopAfter(last) => last,
        };
        worker.take_back(delivery.chunk);
        for (_, rejection) in delivery.rejections.iter().take_while(|(after, _)| *after < last) {
            rejected.add(rejection, context);
        }
        done += delivery.boards;
        is_cut_short = last != u64::MAX;
        context.observer.advance(steps(done), &counted(done, "board"));
        Ok(if is_cut_short { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    worker.spare.write_all();
    let kept = states.into_iter().map(|(_, kept)| kept).collect();
    Ok(Finished { kept, rejected, is_cut_short })
}

/// What all the threads of a loop share.
struct Worker<'a, T: Task> {
    task: &'a T,
    context: &'a Context<'a>,
    spare: SpareChunks<T::Chunk>,
}

/// What has become of the boards of one job so far.
#[derive(Default)]
struct Tally {
    boards: u64,
    cells: usize,
    /// The number of the last board that was not rejected, or 0.
    last_taken: u64,
    rejections: Vec<(u64, Rejection)>,
}

impl<T: Task> Worker<'_, T> {
    /// Runs the task on a `batch` of boards, and sends what comes of them to the caller.
    fn run(
        &self,
        (buffers, kept): &mut (Buffers, T::PerThread),
        batch: Vec<Step>,
        job: &Job<Delivery<T::Chunk>>,
    ) {
        let mut searcher = Searcher::new(buffers, job.turn, self.context.state_limit());
        let mut out = ChunkWriter { chunk: self.spare.take(), spare: &self.spare, job };
        let mut tally = Tally::default();
        for step in batch {
            let mut visit = |read| self.visit(read, &mut searcher, kept, &mut out, &mut tally);
            match step {
                Step::Read(read) => visit(read),
                Step::Many(many) => many.into_reads().for_each(visit),
                Step::Pause => {}
            }
        }
        let Tally { boards, cells, rejections, .. } = tally;
        let bytes = out.bytes() + cells + BOARD_BYTES * boards as usize;
        job.send(Delivery { chunk: out.chunk, boards, rejections }, bytes);
    }

    fn visit(
        &self,
        read: Result<Entry, Rejection>,
        searcher: &mut Searcher,
        kept: &mut T::PerThread,
        out: &mut ChunkWriter<T::Chunk>,
        tally: &mut Tally,
    ) {
        tally.boards += 1;
        let outcome = read.and_then(|entry| {
            self.task.work(&entry, searcher, kept, out)?;
            tally.last_taken = entry.number;
            tally.cells += entry.board.size().area();
            Ok(())
        });
        if let Err(mut rejection) = outcome {
            rejection.cause = self.context.observer.reword(&rejection.cause);
            self.task.reject(&rejection, kept, out);
            tally.rejections.push((tally.last_taken, rejection));
        }
    }

    /// Has a `chunk` that was consumed written and used again.
    fn take_back(&self, mut chunk: T::Chunk) {
        // Beside a lone worker the caller has time to write. Beside many, it would hold them up.
        if self.context.threads == Some(1) {
            chunk.write();
        }
        self.spare.put(chunk);
    }
}

/// Groups boards into jobs by a guess at their number of states. A pause ends a job, and is passed on.
fn batches(mut steps: impl Iterator<Item = Step>) -> impl Iterator<Item = Input<Vec<Step>>> {
    let mut is_paused = false;
    std::iter::from_fn(move || {
        if std::mem::take(&mut is_paused) {
            return Some(Input::Pause);
        }
        let mut batch = Vec::new();
        let mut boards = 0;
        let mut total = 0;
        while total < JOB_WEIGHT
            && boards < MAX_BATCH_BOARDS
            && !is_paused
            && let Some(step) = steps.next()
        {
            match &step {
                Step::Read(read) => {
                    boards += 1;
                    total += read.as_ref().map_or(0, |entry| weight(&entry.board));
                }
                Step::Many(many) => {
                    boards += many.len();
                    total += many.weight;
                }
                Step::Pause => is_paused = true,
            }
            batch.push(step);
        }
        (!batch.is_empty()).then_some(Input::Job(batch))
    })
}
