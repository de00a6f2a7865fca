//! A job's searches. Huge boards take turns, so that memory does not grow with the threads.

use super::ordered::Turn;
use crate::analysis::{Analyst, Analyzed, Extras};
use crate::collection::{Entry, Rejection};
use crate::graph::{
    Explorer, FirstEscape, MayHold, Sought, StateGraph, TooManyStates, state_bytes,
};
use crate::wording::{byte_size, counted};

/// Only one thread at a time holds a graph with more states than this.
const HUGE: usize = 2_000_000;

/// One thread's memory, kept from job to job.
#[derive(Default)]
pub(super) struct Buffers {
    explorer: Explorer,
    analyst: Analyst,
}

pub(crate) struct Searcher<'a> {
    buffers: &'a mut Buffers,
    turn: Turn<'a>,
    max_states: usize,
    /// [`HUGE`], but for tests.
    huge: usize,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(buffers: &'a mut Buffers, turn: Turn<'a>, max_states: usize) -> Self {
        Self { buffers, turn, max_states, huge: HUGE }
    }

    /// Lets `read` see the whole graph of the entry's board.
    pub fn explore<T>(
        &mut self,
        entry: &Entry,
        mut read: impl FnMut(&StateGraph) -> T,
    ) -> Result<T, Rejection> {
        self.search(entry, |buffers, may_hold| {
            buffers.explorer.explore(&entry.board, may_hold).map(&mut read)
        })
    }

    /// Lets `read` see that graph and its measures.
    pub fn analyze<T>(
        &mut self,
        entry: &Entry,
        extras: Extras,
        mut read: impl FnMut(Analyzed) -> T,
    ) -> Result<T, Rejection> {
        self.search(entry, |Buffers { explorer, analyst }, may_hold| {
            let graph = explorer.explore(&entry.board, may_hold)?;
            let graph = if extras.shortest_paths { explorer.with_shortest_paths()? } else { graph };
            Ok(read(Analyzed { graph, analysis: analyst.analyze(graph, extras, may_hold) }))
        })
    }

    /// Lets `read` see the solutions that are `sought`.
    pub fn solve<T>(
        &mut self,
        entry: &Entry,
        sought: Sought,
        mut read: impl FnMut(FirstEscape) -> T,
    ) -> Result<T, Rejection> {
        self.search(entry, |buffers, may_hold| {
            buffers.explorer.solve(&entry.board, sought, may_hold).map(&mut read)
        })
    }

    /// A board that turns out huge waits for its job's turn, and goes on. One that finds no memory
    /// gives back what it holds, and starts again in its turn.
    fn search<T>(
        &mut self,
        entry: &Entry,
        mut search: impl FnMut(&mut Buffers, MayHold) -> Result<T, TooManyStates>,
    ) -> Result<T, Rejection> {
        let Self { turn, max_states, huge, .. } = *self;
        let may_hold = |states: usize| {
            let is_allowed = states <= max_states;
            if is_allowed && states > huge && !turn.has_come() {
                turn.wait();
            }
            is_allowed && !turn.is_cancelled()
        };
        let lacks_memory = |result: &Result<T, TooManyStates>| {
            result.as_ref().is_err_and(|cause| cause.is_out_of_memory())
        };
        let mut result = search(self.buffers, &may_hold);
        if lacks_memory(&result) {
            *self.buffers = Buffers::default();
            turn.wait();
            result = search(self.buffers, &may_hold);
        }
        let held = self.buffers.explorer.states_held();
        if held > huge || lacks_memory(&result) {
            *self.buffers = Buffers::default();
        }
        result.map_err(|cause| too_many_states(entry, cause, max_states))
    }
}

pub(crate) fn too_many_states(entry: &Entry, cause: TooManyStates, limit: usize) -> Rejection {
    let states = counted(limit as u64, "state");
    entry.rejected(if cause.is_out_of_memory() {
        format!(
            "the memory ran out before the limit of {states}: \
             give the run more memory, or lower ‹max_states› to turn such boards away sooner"
        )
    } else {
        let higher = limit.saturating_mul(2);
        let each = state_bytes(&entry.board);
        let memory = byte_size(higher as u64 * each);
        format!("the board has more than {states}, which is the limit: try ‹max_states› {higher}, which takes up to {memory}")
    })
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::{Mutex, mpsc};
    use std::time::Duration;

    use super::*;
    use crate::batch::{Context, Job, in_order};

    /// Searches a small board in the second of two jobs, while the first holds up the line. For each
    /// search, it gives whether the turn had come by its end, and whether it got through.
    fn searches(huge: usize, max_states: usize) -> Vec<(bool, bool)> {
        let entry = Entry::new(1, "R..#/..../.#.B/..O.".parse().unwrap());
        let (searched, searches) = mpsc::channel();
        let searches = Mutex::new(searches);
        let work = |buffers: &mut Buffers, is_first: bool, job: &Job<_>| {
            if is_first {
                // A search that is to wait gets the time to show that it does not.
                let is_to_wait = huge < max_states && huge < HUGE;
                let patience = if is_to_wait { Duration::from_millis(100) } else { Duration::MAX };
                let _ = searches.lock().unwrap().recv_timeout(patience);
                return;
            }
            let mut searcher = Searcher { huge, ..Searcher::new(buffers, job.turn, max_states) };
            let result = searcher.search(&entry, |buffers, may_hold| {
                let result = buffers.explorer.explore(&entry.board, may_hold).map(drop);
                job.send((job.turn.has_come(), result.is_ok()), 0);
                searched.send(()).unwrap();
                result
            });
            assert_eq!(result.is_ok(), max_states == usize::MAX);
            assert!(buffers.explorer.states_held() <= huge, "a huge graph is given back");
        };
        let context = Context { threads: Some(2), ..Context::default() };
        let mut seen = Vec::new();
        let consume = |search| {
            seen.push(search);
            Ok(ControlFlow::Continue(()))
        };
        in_order(&context, [true, false].into_iter(), work, consume).unwrap();
        seen
    }

    #[test]
    fn a_huge_board_waits_for_its_turn_and_no_other_does() {
        assert_eq!(searches(2, usize::MAX), [(true, true)]);
        assert_eq!(searches(HUGE, usize::MAX), [(false, true)]);
        assert_eq!(searches(2, 2), [(false, false)], "one past the limit is rejected at once");
    }
}
