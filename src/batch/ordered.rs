//! Runs jobs on a rayon pool and hands their output to the calling thread in order.
//!
//! Each job has a small channel of its own, and the caller drains the channels one after another.
//! Jobs start in order, so the one being drained is never left waiting behind those that wait for it.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

/// A job should send its output on when it has this much, even in the middle of a board.
pub(crate) const PIECE_BYTES: usize = 1 << 20;
const JOBS_PER_THREAD: usize = 4;
/// A job that has sent this many pieces before its turn waits.
const PIECES_PER_JOB: usize = 8;
/// While a slow job holds up the line, later ones may finish ahead of it up to these bounds.
const MAX_JOBS_AHEAD: usize = 1024;
const MAX_BYTES_AHEAD: usize = 40 << 20;
const PATIENCE: Duration = Duration::from_millis(2);
const CANCELLED: usize = usize::MAX;
const UNPOISONED: &str = "no thread has panicked";

/// Whether the consumer wants more.
pub(crate) type Flow = std::ops::ControlFlow<()>;

#[derive(Default)]
struct Line {
    /// The number of the job being drained, or [`CANCELLED`].
    head: AtomicUsize,
    moved: (Mutex<()>, Condvar),
    unfinished: AtomicUsize,
    bytes_ahead: AtomicUsize,
}

impl Line {
    fn move_to(&self, head: usize) {
        let _lock = self.moved.0.lock();
        self.head.store(head, Relaxed);
        self.moved.1.notify_all();
    }
}

/// Frees waiting jobs however the caller's loop ends, by a panic too.
struct Cancel<'a>(&'a Line);

impl Drop for Cancel<'_> {
    fn drop(&mut self) {
        self.0.move_to(CANCELLED);
    }
}

/// A running job's link to the line.
pub(crate) struct Job<'a, P> {
    number: usize,
    line: &'a Line,
    pieces: SyncSender<(P, usize)>,
}

impl<P> Job<'_, P> {
    /// Sends a piece of output that holds about `bytes` of memory.
    pub fn send(&self, piece: P, bytes: usize) {
        self.line.bytes_ahead.fetch_add(bytes, Relaxed);
        // It fails only when the run is cancelled, and then nobody wants the piece.
        let _ = self.pieces.send((piece, bytes));
    }

    pub fn is_cancelled(&self) -> bool {
        self.line.head.load(Relaxed) == CANCELLED
    }

    /// Whether every earlier job is done. That is true of one job at a time.
    pub fn has_turn(&self) -> bool {
        self.line.head.load(Relaxed) == self.number
    }

    pub fn wait_for_turn(&self) {
        let (lock, moved) = &self.line.moved;
        let is_early = |_: &mut ()| self.line.head.load(Relaxed) < self.number;
        drop(moved.wait_while(lock.lock().expect(UNPOISONED), is_early));
    }
}

/// Runs `work` on each of `inputs` and `consume` on the pieces that it sends, in input order.
///
/// Each of the `threads` (`None`: one a core) has a state `W`, and these are returned at the end.
pub(crate) fn in_order<I: Send, W: Default + Send, P: Send, E: From<io::Error>>(
    threads: Option<usize>,
    inputs: impl Iterator<Item = I>,
    work: impl Fn(&mut W, I, &Job<P>) + Sync,
    mut consume: impl FnMut(P) -> Result<Flow, E>,
) -> Result<Vec<W>, E> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    let pool =
        pool.map_err(|error| io::Error::other(format!("cannot start the threads: {error}")))?;
    let threads = pool.current_num_threads();
    let states: Vec<Mutex<Option<Box<W>>>> = (0..threads).map(|_| Mutex::default()).collect();
    let line = Line::default();
    pool.in_place_scope_fifo(|scope| -> Result<(), E> {
        let (line, states, work) = (&line, &states, &work);
        let _cancel = Cancel(line);
        let mut inputs = inputs.fuse().enumerate();
        let mut queue = VecDeque::<Receiver<(P, usize)>>::new();
        let mut is_held_up = false;
        loop {
            let has_room = |queued: usize| {
                queued < JOBS_PER_THREAD * threads
                    || is_held_up
                        && queued < MAX_JOBS_AHEAD
                        && line.unfinished.load(Relaxed) < JOBS_PER_THREAD * threads
                        && line.bytes_ahead.load(Relaxed) < MAX_BYTES_AHEAD
            };
            while has_room(queue.len())
                && let Some((number, input)) = inputs.next()
            {
                let (pieces, receiver) = sync_channel(PIECES_PER_JOB);
                queue.push_back(receiver);
                line.unfinished.fetch_add(1, Relaxed);
                scope.spawn_fifo(move |_| {
                    let job = Job { number, line, pieces };
                    let thread = rayon::current_thread_index().unwrap_or(0);
                    if !job.is_cancelled() {
                        work(
                            states[thread].lock().expect(UNPOISONED).get_or_insert_default(),
                            input,
                            &job,
                        );
                    }
                    line.unfinished.fetch_sub(1, Relaxed);
                });
            }
            let Some(head) = queue.front() else { return Ok(()) };
            let received = head.recv_timeout(PATIENCE);
            is_held_up = matches!(received, Err(RecvTimeoutError::Timeout));
            match received {
                Ok((piece, bytes)) => {
                    line.bytes_ahead.fetch_sub(bytes, Relaxed);
                    if consume(piece)?.is_break() {
                        return Ok(());
                    }
                }
                Err(RecvTimeoutError::Disconnected) => {
                    queue.pop_front();
                    line.move_to(line.head.load(Relaxed) + 1);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    })?;
    Ok(states.into_iter().filter_map(|state| Some(*state.into_inner().ok()??)).collect())
}
