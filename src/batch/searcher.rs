//! A job's searches. Huge boards take turns, so that memory does not grow with the threads.

use std::cell::Cell;

use super::ordered::Turn;
use crate::analysis::{Analyst, Analyzed};
use crate::collection::{Entry, Rejection};
use crate::graph::{
    Explorer, Extras, FirstEscape, MayHold, Sought, StateGraph, TooManyStates, state_bytes,
};
use crate::wording::{byte_size, counted};

/// Only one thread at a time holds a graph with more states than this.
const HUGE: usize = 2_000_000;

/// One thread's memory, kept from job to job.
#[derive(Default)]
pub(super) struct Tools {
    explorer: Explorer,
    analyst: Analyst,
}

pub(crate) struct Searcher<'a> {
    tools: &'a mut Tools,
    turn: Turn<'a>,
    max_states: usize,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(tools: &'a mut Tools, turn: Turn<'a>, max_states: usize) -> Self {
        Self { tools, turn, max_states }
    }

    /// Lets `read` see the whole graph of the entry's board.
    pub fn explore<T>(
        &mut self,
        entry: &Entry,
        mut read: impl FnMut(&StateGraph) -> T,
    ) -> Result<T, Rejection> {
        self.search(entry, |tools, may_hold| {
            tools.explorer.explore(&entry.board, Extras::NONE, may_hold).map(&mut read)
        })
    }

    /// Lets `read` see that graph and its measures.
    pub fn analyze<T>(
        &mut self,
        entry: &Entry,
        extras: Extras,
        mut read: impl FnMut(Analyzed) -> T,
    ) -> Result<T, Rejection> {
        self.search(entry, |Tools { explorer, analyst }, may_hold| {
            let graph = explorer.explore(&entry.board, extras, may_hold)?;
            Ok(read(Analyzed { graph, analysis: analyst.analyze(graph) }))
        })
    }

    /// Lets `read` see the solutions that are `sought`.
    pub fn solve<T>(
        &mut self,
        entry: &Entry,
        sought: Sought,
        mut read: impl FnMut(FirstEscape) -> T,
    ) -> Result<T, Rejection> {
        self.search(entry, |tools, may_hold| {
            tools.explorer.solve(&entry.board, sought, may_hold).map(&mut read)
        })
    }

    /// A board that turns out huge before its job's turn, or finds no memory, gives back what it
    /// holds, waits, and starts again.
    fn search<T>(
        &mut self,
        entry: &Entry,
        mut search: impl FnMut(&mut Tools, MayHold) -> Result<T, TooManyStates>,
    ) -> Result<T, Rejection> {
        let (turn, max_states, is_early) = (self.turn, self.max_states, Cell::new(false));
        let may_hold = |states: usize| {
            is_early
                .set(is_early.get() || states > HUGE && states <= max_states && !turn.has_come());
            states <= max_states && !is_early.get() && !turn.is_cancelled()
        };
        let lacks_memory = |result: &Result<T, TooManyStates>| matches!(result, Err(cause) if cause.is_out_of_memory());
        let mut result = search(self.tools, &may_hold);
        if is_early.take() || lacks_memory(&result) {
            *self.tools = Tools::default();
            turn.wait();
            result = search(self.tools, &may_hold);
        }
        let held = self.tools.explorer.states_held();
        if held > HUGE || lacks_memory(&result) {
            *self.tools = Tools::default();
        }
        result.map_err(|cause| too_many_states(entry, cause, max_states))
    }
}

pub(crate) fn too_many_states(entry: &Entry, cause: TooManyStates, limit: usize) -> Rejection {
    let states = counted(limit as u64, "state");
    entry.rejected(if cause.is_out_of_memory() {
        format!(
            "the memory ran out before the limit of {states}: \
             give the run more memory, or lower --max-states to turn such boards away sooner"
        )
    } else {
        let (higher, each) = (limit.saturating_mul(2), state_bytes(&entry.board));
        let memory = byte_size(higher as u64 * each);
        format!("the board has more than {states}, which is the limit: try --max-states {higher}, which takes up to {memory}")
    })
}
