//! Runs the searches of one board after another in the same memory.

use super::backward::Backward;
use super::forward::{Moves, Reach, Search};
use super::kernels::{Crowd, DenseIndex, HashedIndex, Pair, Slides};
use super::reached::States;
use super::{FirstEscape, MayHold, StateGraph, TooManyStates, memory};
use crate::puzzle::Board;

pub(crate) struct Explorer {
    graph: StateGraph,
    slides: Slides,
    dense: DenseIndex,
    pair_moves: Moves<Pair>,
    crowd_moves: Moves<Crowd>,
    backward: Backward,
}

impl Default for Explorer {
    fn default() -> Self {
        Self {
            graph: StateGraph::empty(),
            slides: Slides::new(),
            dense: DenseIndex::new(),
            pair_moves: Moves::default(),
            crowd_moves: Moves::default(),
            backward: Backward::default(),
        }
    }
}

impl Explorer {
    /// Builds the whole graph of `board`.
    pub fn explore(
        &mut self,
        board: &Board,
        may_hold: MayHold,
    ) -> Result<&StateGraph, TooManyStates> {
        self.search(board, Reach::Everything, may_hold)?;
        let StateGraph { reached, distances, shortest_paths, .. } = &mut self.graph;
        let states = reached.graph.node_count();
        let lacking = states.saturating_sub(distances.capacity());
        distances.clear();
        shortest_paths.clear();
        memory::claim(lacking * (size_of::<u32>() + size_of::<u64>()), || {
            distances.reserve_exact(states);
            shortest_paths.reserve_exact(states);
        })?;
        self.backward.search(reached, &reached.escapes, distances);
        self.graph.count_shortest_paths();
        Ok(&self.graph)
    }

    /// Searches `board` up to its first escape, and no deeper than `within`.
    pub fn solve(
        &mut self,
        board: &Board,
        within: usize,
        may_hold: MayHold,
    ) -> Result<FirstEscape<'_>, TooManyStates> {
        self.search(board, Reach::FirstEscape { within }, may_hold)?;
        Ok(FirstEscape(&self.graph.reached))
    }

    fn search(
        &mut self,
        board: &Board,
        reach: Reach,
        may_hold: MayHold,
    ) -> Result<(), TooManyStates> {
        let Self { graph, slides, dense, pair_moves, crowd_moves, .. } = self;
        let StateGraph { reached, states, hole, .. } = graph;
        reached.clear();
        states.reset(board);
        slides.load(board);
        *hole = board.hole();
        let (start, hashed) = (&board.start(), &mut HashedIndex::default());
        let search = Search { reached, slides, reach, may_hold };
        match states {
            States::Pairs(pairs) if board.size().area() <= DenseIndex::MAX_AREA => {
                dense.reset(board, slides);
                search.run(start, pairs, dense, pair_moves)
            }
            States::Pairs(pairs) => search.run(start, pairs, hashed, pair_moves),
            States::Crowds(crowds) => search.run(start, crowds, hashed, crowd_moves),
            States::Throngs(throngs) => search.run(start, throngs, hashed, &mut Moves::default()),
        }
    }

    /// How many states the last search found, to its end or not.
    pub fn states_held(&self) -> usize {
        self.graph.state_count()
    }

    /// The graph of the last search, which was a whole one.
    pub(super) fn into_graph(self) -> StateGraph {
        self.graph
    }
}
