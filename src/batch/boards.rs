//! Boards as jobs: batches of even weight, and a search that lets huge boards take turns.

use std::cell::Cell;
use std::io;

use super::{Flow, Job, in_order};
use crate::analysis::Analysis;
use crate::collection::{Entry, Rejection};
use crate::graph::{DEFAULT_MAX_STATES, Explorer, Reach};

/// The weight of a job: 256 boards of 10x10, a few milliseconds.
const BATCH_WEIGHT: usize = 256 * 100 * 100;
const MAX_BATCH_BOARDS: usize = 256;
/// Only one thread at a time holds a graph with more states than this.
const HUGE: usize = 2_000_000;

type Read = Result<Entry, Rejection>;
/// The boards of one job.
pub(crate) type Batch = Vec<Read>;

/// Groups boards into jobs by a guess at their number of states.
pub(crate) fn batches(mut boards: impl Iterator<Item = Read>) -> impl Iterator<Item = Batch> {
    std::iter::from_fn(move || {
        let (mut batch, mut weight) = (Vec::with_capacity(MAX_BATCH_BOARDS), 0);
        while weight < BATCH_WEIGHT
            && batch.len() < MAX_BATCH_BOARDS
            && let Some(read) = boards.next()
        {
            if let Ok(Entry { board, .. }) = &read {
                let (area, marbles) = (board.size().area(), board.start().marbles().len());
                let each_further_marble =
                    (area / 8).max(1).saturating_pow(marbles.saturating_sub(2) as u32);
                weight +=
                    area.saturating_mul(area).saturating_mul(each_further_marble).min(BATCH_WEIGHT);
            }
            batch.push(read);
        }
        (!batch.is_empty()).then_some(batch)
    })
}

/// One thread's explorer, kept from board to board.
#[derive(Default)]
pub(crate) struct Searcher(Explorer);

impl Searcher {
    /// Searches the entry's board and lets `read` see the result.
    ///
    /// A board that turns out huge before its job's turn gives its memory back, waits, and starts again.
    pub fn search<P, T>(
        &mut self,
        job: &Job<P>,
        entry: &Entry,
        reach: Reach,
        max_states: usize,
        read: impl FnOnce(&mut Explorer) -> T,
    ) -> Result<T, Rejection> {
        let must_wait = Cell::new(false);
        let may_hold = |states: usize| {
            must_wait.set(states > HUGE && states <= max_states && !job.has_turn());
            states <= max_states && !must_wait.get() && !job.is_cancelled()
        };
        let mut is_done = self.0.explore(&entry.board, reach, may_hold).is_ok();
        if must_wait.get() {
            *self = Self::default();
            job.wait_for_turn();
            is_done = self.0.explore(&entry.board, reach, may_hold).is_ok();
        }
        let result = is_done.then(|| read(&mut self.0));
        if self.0.graph().state_count() > HUGE {
            *self = Self::default();
        }
        result.ok_or_else(|| entry.too_many_states(max_states))
    }
}

/// Analyzes boards on all cores, and calls `each` on this thread with the results in input order.
///
/// Boards are read as they are needed, so memory does not grow with their number. A board with
/// more than 10 million states comes out as a [`Rejection`]. `RAYON_NUM_THREADS` limits the
/// threads, and [`Entry::new`] wraps boards that are in memory.
///
/// ```
/// use tiltgraph::{Collection, analyze_all};
///
/// let boards = Collection::from_reader("levels", "1 4\nR.OB\n1 4\nRB.O\n".as_bytes());
/// let mut moves = Vec::new();
/// analyze_all(boards, |result| {
///     match result {
///         Ok((entry, analysis)) => moves.push((entry.number, analysis.moves)),
///         Err(rejection) => eprintln!("{rejection}"),
///     }
///     Ok(())
/// })?;
/// assert_eq!(moves, [(1, Some(1)), (2, None)]);
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// The first error of `each`, which ends the run; or if the threads cannot be started.
pub fn analyze_all(
    boards: impl IntoIterator<Item = Result<Entry, Rejection>>,
    mut each: impl FnMut(Result<(Entry, Analysis), Rejection>) -> io::Result<()>,
) -> io::Result<()> {
    let work = |searcher: &mut Searcher, batch: Batch, job: &Job<Vec<_>>| {
        let bytes = batch.len() << 10;
        let analyze = |read: Read| {
            let entry = read?;
            let measure = |explorer: &mut Explorer| Analysis::of(explorer.graph());
            let analysis =
                searcher.search(job, &entry, Reach::Everything, DEFAULT_MAX_STATES, measure)?;
            Ok((entry, analysis))
        };
        job.send(batch.into_iter().map(analyze).collect(), bytes);
    };
    let consume = |results: Vec<_>| {
        results.into_iter().try_for_each(&mut each)?;
        Ok(Flow::Continue(()))
    };
    in_order(None, batches(boards.into_iter()), work, consume).map(drop)
}
