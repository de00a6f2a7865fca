//! How many tilts a board takes with its blue marbles taken off.

use crate::graph::{Explorer, LoneSearch, MayHold, Sought, StateGraph, StateId, TooManyStates};

/// After a larger search, its memory is given back.
const MAX_STATES_KEPT: usize = 100_000;

/// The memory of its searches.
#[derive(Default)]
pub(super) struct WithoutBlue {
    pub lone: LoneSearch,
    explorer: Option<Box<Explorer>>,
}

impl WithoutBlue {
    /// The fewest tilts on the board of `graph`, which has no targets; `None` if no tilts win.
    pub fn moves(
        &mut self,
        graph: &StateGraph,
        may_hold: MayHold,
    ) -> Result<Option<usize>, TooManyStates> {
        let start = graph.board().start();
        if start.blues().is_empty() {
            return Ok(graph.distance(StateId::START));
        }
        if let ([red], Some(slides)) = (start.reds(), graph.slides())
            && !graph.board().has_coins()
        {
            return Ok(self.lone.solve(slides, [*red].into_iter()));
        }
        let explorer = self.explorer.get_or_insert_default();
        let found =
            explorer.solve(&graph.board().without_blue(), Sought::first(usize::MAX), may_hold);
        let moves = found.map(|found| found.solution().map(|tilts| tilts.len()));
        self.explorer.take_if(|explorer| explorer.states_held() > MAX_STATES_KEPT);
        moves
    }
}
