//! Runs jobs on a rayon pool and hands their output to the calling thread in order.
//!
//! Each job has a small channel of its own, and the caller drains the channels one after another.
//! Jobs start in order, so the one being drained is never left waiting behind those that wait for it.

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use crossbeam_utils::CachePadded;
use rayon::ThreadPool;

use super::Context;
use crate::error::{Error, Result};

const JOBS_PER_THREAD: usize = 4;
/// A job that has sent this many chunks before its turn waits.
const CHUNKS_PER_JOB: usize = 8;
/// While a slow job holds up the line, later ones may finish ahead of it up to these bounds.
const MAX_JOBS_AHEAD: usize = 1024;
const MAX_BYTES_AHEAD: usize = 40 << 20;
/// A job that sends nothing for this long counts as slow.
const PATIENCE: Duration = Duration::from_millis(2);
const CANCELLED: usize = usize::MAX;
const UNPOISONED: &str = "no thread has panicked";

/// The jobs that have been started and not yet drained, as all threads see them.
#[derive(Default)]
struct Line {
    /// The number of the job being drained, or [`CANCELLED`]. Searches read it all the time, so it
    /// shares no cache line with what each job writes.
    head: CachePadded<AtomicUsize>,
    moved: (Mutex<()>, Condvar),
    unfinished: AtomicUsize,
    bytes_ahead: AtomicUsize,
}

impl Line {
    /// A line that is cancelled stays so.
    fn move_to(&self, head: usize) {
        let _lock = self.moved.0.lock();
        self.head.fetch_max(head, Relaxed);
        self.moved.1.notify_all();
    }

    /// Whether another job may start behind the `queued` ones. More may while a slow one holds them up.
    fn has_room(&self, queued: usize, threads: usize, is_held_up: bool) -> bool {
        let usual = JOBS_PER_THREAD * threads;
        let may_run_ahead = is_held_up
            && queued < MAX_JOBS_AHEAD
            && self.unfinished.load(Relaxed) < usual
            && self.bytes_ahead.load(Relaxed) < MAX_BYTES_AHEAD;
        queued < usual || may_run_ahead
    }
}

/// Frees waiting jobs however the caller's loop ends, by a panic too.
struct Cancel<'a>(&'a Line);

impl Drop for Cancel<'_> {
    fn drop(&mut self) {
        self.0.move_to(CANCELLED);
    }
}

/// A running job's place in the line.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    number: usize,
    line: &'a Line,
}

impl Turn<'_> {
    pub fn is_cancelled(&self) -> bool {
        self.line.head.load(Relaxed) == CANCELLED
    }

    /// Whether every earlier job is done. That is true of one job at a time.
    pub fn has_come(&self) -> bool {
        self.line.head.load(Relaxed) == self.number
    }

    pub fn wait(&self) {
        let (lock, moved) = &self.line.moved;
        let is_early = |_: &mut ()| self.line.head.load(Relaxed) < self.number;
        drop(moved.wait_while(lock.lock().expect(UNPOISONED), is_early));
    }
}

/// A running job's link to the caller.
pub(crate) struct Job<'a, P> {
    pub turn: Turn<'a>,
    chunks: SyncSender<(P, usize)>,
}

impl<P> Job<'_, P> {
    /// Sends a chunk of output that holds about `bytes` of memory.
    pub fn send(&self, chunk: P, bytes: usize) {
        self.turn.line.bytes_ahead.fetch_add(bytes, Relaxed);
        // It fails only when the run is cancelled, and then nobody wants the chunk.
        let _ = self.chunks.send((chunk, bytes));
    }
}

/// Runs `work` on each of `inputs` and `consume` on the chunks that it sends, in input order.
///
/// Each thread has a state `W`, and these are returned at the end. A panic in `work` is passed on,
/// and nothing that comes after it is consumed.
pub(crate) fn in_order<I: Send, W: Default + Send, P: Send>(
    context: &Context,
    inputs: impl Iterator<Item = I>,
    work: impl Fn(&mut W, I, &Job<P>) + Sync,
    consume: impl FnMut(P) -> Result<ControlFlow<()>>,
) -> Result<Vec<W>> {
    in_order_on(&start_threads(context)?, context, inputs.map(Input::Job), work, consume)
}

/// The threads that `context` asks for. They end with the pool, so none is left in a process that
/// goes on to fork, as Python's may.
pub(crate) fn start_threads(context: &Context) -> Result<ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(context.threads.unwrap_or(0)).build();
    pool.map_err(|error| Error::cannot("start the threads", &io::Error::other(error)))
}

pub(crate) enum Input<I> {
    Job(I),
    /// The next input may keep the caller waiting, so it first consumes all that is under way.
    Pause,
}

/// [`in_order`] on threads that the caller keeps.
pub(crate) fn in_order_on<I: Send, W: Default + Send, P: Send>(
    pool: &ThreadPool,
    context: &Context,
    inputs: impl Iterator<Item = Input<I>>,
    work: impl Fn(&mut W, I, &Job<P>) + Sync,
    mut consume: impl FnMut(P) -> Result<ControlFlow<()>>,
) -> Result<Vec<W>> {
    let threads = pool.current_num_threads();
    let states: Vec<Mutex<Option<Box<W>>>> = (0..threads).map(|_| Mutex::default()).collect();
    let line = Line::default();
    pool.in_place_scope_fifo(|scope| -> Result<()> {
        let line = &line;
        let states = &states;
        let work = &work;
        let _cancel = Cancel(line);
        let mut inputs = inputs.fuse();
        let mut queue = VecDeque::<Receiver<(P, usize)>>::new();
        let mut finished = 0;
        let mut is_held_up = false;
        let mut is_paused = false;
        loop {
            while (queue.is_empty()
                || !is_paused && line.has_room(queue.len(), threads, is_held_up))
                && let Some(input) = inputs.next()
            {
                is_paused = matches!(input, Input::Pause);
                let Input::Job(input) = input else { continue };
                let number = finished + queue.len();
                let (chunks, receiver) = sync_channel(CHUNKS_PER_JOB);
                queue.push_back(receiver);
                line.unfinished.fetch_add(1, Relaxed);
                scope.spawn_fifo(move |_| {
                    let job = Job { turn: Turn { number, line }, chunks };
                    let thread = rayon::current_thread_index().unwrap_or(0);
                    let mut state = states[thread].lock().expect(UNPOISONED);
                    let run = AssertUnwindSafe(|| work(state.get_or_insert_default(), input, &job));
                    if !job.turn.is_cancelled()
                        && let Err(cause) = panic::catch_unwind(run)
                    {
                        line.move_to(CANCELLED);
                        drop(state);
                        panic::resume_unwind(cause);
                    }
                    line.unfinished.fetch_sub(1, Relaxed);
                });
            }
            if context.observer.must_stop() {
                return Err(Error::stopped());
            }
            let Some(head) = queue.front() else { return Ok(()) };
            let received = head.recv_timeout(PATIENCE);
            is_held_up = matches!(received, Err(RecvTimeoutError::Timeout));
            match received {
                // A worker has panicked, and the scope passes that on.
                _ if line.head.load(Relaxed) == CANCELLED => return Ok(()),
                Ok((chunk, bytes)) => {
                    line.bytes_ahead.fetch_sub(bytes, Relaxed);
                    if consume(chunk)?.is_break() {
                        return Ok(());
                    }
                }
                Err(RecvTimeoutError::Disconnected) => {
                    queue.pop_front();
                    finished += 1;
                    line.move_to(finished);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    })?;
    Ok(states.into_iter().filter_map(|state| Some(*state.into_inner().ok()??)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const GO_ON: Result<ControlFlow<()>> = Ok(ControlFlow::Continue(()));

    fn four_threads() -> Context<'static> {
        Context { threads: Some(4), ..Context::default() }
    }

    /// Sends more chunks than a channel holds, and takes longer the earlier it is among ten.
    fn uneven(jobs: &mut usize, number: usize, job: &Job<(usize, usize)>) {
        *jobs += 1;
        std::thread::sleep(Duration::from_micros(100 * (9 - number as u64 % 10)));
        (0..2 * CHUNKS_PER_JOB).for_each(|chunk| job.send((number, chunk), 0));
    }

    #[test]
    fn pieces_come_in_order_and_every_job_runs_once() {
        let mut chunks = Vec::new();
        let states = in_order(&four_threads(), 0..100, uneven, |chunk| {
            chunks.push(chunk);
            GO_ON
        });
        assert!(chunks.is_sorted() && chunks.len() == 100 * 2 * CHUNKS_PER_JOB);
        assert_eq!(states.unwrap().iter().sum::<usize>(), 100);
    }

    #[test]
    fn a_stop_or_an_error_ends_an_endless_input() {
        for fails in [false, true] {
            let mut last = None;
            let result =
                in_order(&four_threads(), 0.., uneven, |chunk| match *last.insert(chunk) {
                    (7, 3) if fails => Err(Error::options("full")),
                    (7, 3) => Ok(ControlFlow::Break(())),
                    _ => GO_ON,
                });
            assert_eq!((last, result.is_err()), (Some((7, 3)), fails));
        }
    }

    #[test]
    fn a_panic_in_a_worker_is_passed_on_and_nothing_after_it() {
        let work = |_: &mut (), number: usize, job: &Job<usize>| {
            assert!(number != 5, "five");
            job.turn.wait();
            job.send(number, 0);
        };
        let mut seen = Vec::new();
        let run = AssertUnwindSafe(|| {
            in_order(&four_threads(), 0.., work, |number| {
                seen.push(number);
                GO_ON
            })
        });
        let cause = panic::catch_unwind(run).unwrap_err();
        assert_eq!(cause.downcast_ref::<&str>(), Some(&"five"));
        assert!([0, 1, 2, 3, 4].starts_with(&seen), "{seen:?}");
    }
}
