//! The measures of many boards, as values.

use std::io;

use super::boards::each_board;
use super::{ChunkWriter, Context, Flow, Searcher, Task};
use crate::analysis::{Analysis, Extras};
use crate::collection::{Entry, Rejection, Step};

type Results = Vec<Result<(Entry, Analysis), Rejection>>;

struct Measure;

impl Task for Measure {
    type PerThread = ();
    type Chunk = Results;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut ChunkWriter<Results>,
    ) -> Result<(), Rejection> {
        searcher.analyze(entry, Extras::COLUMNS, |found| {
            out.push(Ok((entry.clone(), found.analysis.clone())))
        })
    }

    fn reject(&self, rejection: &Rejection, _: &mut (), results: &mut Results) {
        results.push(Err(rejection.clone()));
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
    let mut outcome = Ok(());
    let consume = |results: &mut Results| {
        outcome = results.drain(..).try_for_each(&mut each);
        Ok(if outcome.is_ok() { Flow::GoOn } else { Flow::StopAfter(0) })
    };
    let mut steps = boards.into_iter().map(Step::Read);
    each_board(|_| steps.next(), &Context::default(), &Measure, |_| 0, consume)
        .map_err(io::Error::other)?;
    outcome
}
