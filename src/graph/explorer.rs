//! Runs the searches of one board after another in the same memory.

use super::backward::Backward;
use super::forward::{Moves, Reach, Search, Sought};
use super::kernels::{Crowd, DenseIndex, HashedIndex, Lone, Pair, Slides};
use super::reached::States;
use super::{FirstEscape, MayHold, StateGraph, StateId, TooManyStates, memory};
use crate::puzzle::Board;

/// The parts of a whole search that only some callers read.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    pub moves_without_blue: bool,
    /// For [`StateGraph::shortest_paths`].
    pub shortest_paths: bool,
}

impl Extras {
    pub const NONE: Self = Self { moves_without_blue: false, shortest_paths: false };
    /// What the columns of `boards.csv` need.
    pub const COLUMNS: Self = Self { moves_without_blue: true, ..Self::NONE };
}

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
    /// Builds the whole graph of `board`.
    pub fn explore(
        &mut self,
        board: &Board,
        extras: Extras,
        may_hold: MayHold,
    ) -> Result<&StateGraph, TooManyStates> {
        let start = board.start();
        let mut crowd_without_blue = None;
        // This search goes first, because it takes the memory that the graph is built in.
        if extras.moves_without_blue && start.reds().len() > 1 && !start.blues().is_empty() {
            match self.solve(&board.without_blue(), Sought::first(usize::MAX), may_hold) {
                Ok(found) => crowd_without_blue = found.solution().map(|tilts| tilts.len()),
                Err(cause) if cause.is_out_of_memory() => return Err(cause),
                Err(_) => {}
            }
        }
        self.search(board, Reach::Everything, may_hold)?;
        self.search_back(extras)?;
        self.graph.moves_without_blue = match (start.reds(), start.blues()) {
            _ if !extras.moves_without_blue => None,
            (_, []) => self.graph.distance(StateId::START),
            (&[red], _) => {
                let found = self.lone.solve(&self.slides, red);
                found.filter(|&(_, states)| may_hold(states)).map(|(moves, _)| moves)
            }
            _ => crowd_without_blue,
        };
        Ok(&self.graph)
    }

    /// Searches `board` up to its first escape.
    pub fn solve(
        &mut self,
        board: &Board,
        sought: Sought,
        may_hold: MayHold,
    ) -> Result<FirstEscape<'_>, TooManyStates> {
        self.search(board, Reach::FirstEscape(sought), may_hold)?;
        Ok(FirstEscape(&self.graph.reached))
    }

    fn search_back(&mut self, extras: Extras) -> Result<(), TooManyStates> {
        let StateGraph { reached, distances, shortest_paths, .. } = &mut self.graph;
        let states = reached.graph.node_count();
        let counted = if extras.shortest_paths { states } else { 0 };
        distances.clear();
        shortest_paths.clear();
        let lacking = states.saturating_sub(distances.capacity()) * size_of::<u32>()
            + counted.saturating_sub(shortest_paths.capacity()) * size_of::<u64>();
        memory::claim(lacking, || {
            distances.reserve_exact(states);
            shortest_paths.reserve_exact(counted);
        })?;
        self.backward.search(reached, &reached.escapes, distances);
        if extras.shortest_paths {
            self.graph.count_shortest_paths();
        }
        Ok(())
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
