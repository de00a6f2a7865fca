//! Runs the searches of one board after another in the same memory.

use super::backward::Backward;
use super::forward::{Moves, Reach, Search};
use super::kernels::{Crowd, DenseIndex, HashedIndex, Lone, Pair, Slides};
use super::reached::States;
use super::{FirstEscape, MayHold, StateGraph, StateId, TooManyStates, memory};
use crate::puzzle::Board;

pub(crate) struct Explorer {
    graph: StateGraph,
    slides: Slides,
    dense: DenseIndex,
    pair_moves: Moves<Pair>,
    crowd_moves: Moves<Crowd>,
    backward: Backward,
    lone: Lone,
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
            lone: Lone::default(),
        }
    }
}

impl Explorer {
    /// Builds the whole graph of `board`, and solves the board without its blue marbles.
    pub fn explore(
        &mut self,
        board: &Board,
        may_hold: MayHold,
    ) -> Result<&StateGraph, TooManyStates> {
        let start = board.start();
        let mut moves = None;
        // This search goes first, because it takes the memory that the graph is built in.
        if start.reds().len() > 1 && !start.blues().is_empty() {
            match self.solve(&board.without_blue(), usize::MAX, may_hold) {
                Ok(found) => moves = found.solution().map(|tilts| tilts.len()),
                Err(cause) if cause.is_out_of_memory() => return Err(cause),
                Err(_) => {}
            }
        }
        self.explore_with_blue(board, may_hold)?;
        self.graph.moves_without_blue = match (start.reds(), start.blues()) {
            (_, []) => self.graph.distance(StateId::START),
            (&[red], _) => {
                let found = self.lone.solve(&self.slides, red);
                found.filter(|&(_, states)| may_hold(states)).map(|(moves, _)| moves)
            }
            _ => moves,
        };
        Ok(&self.graph)
    }

    /// Builds the whole graph of `board`, for a caller that has no use for `moves_without_blue`.
    pub fn explore_with_blue(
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
        self.graph.moves_without_blue = None;
        Ok(&self.graph)
    }

    /// Searches `board` up to its first escape, and no deeper than `within`.
    pub fn solve(
        &mut self,
        board: &Board,
        within: usize,
        may_hold: MayHold,
    ) -> Result<FirstEscape<'_>, TooManyStates> {
        self.search(board, Reach::FirstEscape { within, has_edges: false }, may_hold)?;
        Ok(FirstEscape(&self.graph.reached))
    }

    /// The same, for a caller that asks for [`FirstEscape::solutions`].
    pub fn solve_every_way(
        &mut self,
        board: &Board,
        within: usize,
        may_hold: MayHold,
    ) -> Result<FirstEscape<'_>, TooManyStates> {
        self.search(board, Reach::FirstEscape { within, has_edges: true }, may_hold)?;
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

    /// How many states it has memory for.
    pub fn states_held(&self) -> usize {
        self.graph.reached.graph.capacity().0
    }

    /// The graph of the last search, which was a whole one.
    pub(super) fn into_graph(self) -> StateGraph {
        self.graph
    }
}
