//! Runs the searches of one board after another in the same memory.

use super::backward::Backward;
use super::forward::{Moves, Reach, Search, Sought};
use super::index::{DenseIndex, HashedIndex};
use super::kernels::{
    FEW, FewMarbles, General, Goals, Kernel, Pair, SmallGraphSearch, TwoMarbles, UpToTwo,
};
use super::limit::claim_memory;
use super::state_graph::States;
use super::tilting::Packed;
use super::{FirstEscape, MayHold, StateGraph, TooManyStates};
use crate::puzzle::Board;

pub(crate) struct Explorer {
    graph: StateGraph,
    goals: Goals,
    small: Option<Box<SmallGraphSearch>>,
    dense: DenseIndex,
    hashed: HashedIndex,
    pair_moves: Moves<Pair>,
    two_moves: Moves<TwoMarbles>,
    few_moves: Moves<FewMarbles>,
    backward: Backward,
}

impl Default for Explorer {
    fn default() -> Self {
        Self {
            graph: StateGraph::empty(),
            goals: Goals::default(),
            small: None,
            dense: DenseIndex::new(),
            hashed: HashedIndex::default(),
            pair_moves: Moves::default(),
            two_moves: Moves::default(),
            few_moves: Moves::default(),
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
        self.explore_with(Kernel::for_board(board), board, may_hold)
    }

    /// The same with a `kernel` that accepts the board, or else by the plain rule.
    pub(super) fn explore_with(
        &mut self,
        kernel: Option<Kernel>,
        board: &Board,
        may_hold: MayHold,
    ) -> Result<&StateGraph, TooManyStates> {
        self.search(kernel, board, Reach::Everything, may_hold)?;
        let StateGraph { reached, distances, .. } = &mut self.graph;
        make_room(distances, reached.graph.node_count())?;
        self.graph.distance_bound = self.backward.search(reached, &reached.escapes, distances);
        self.graph.board.copy_from(board);
        self.graph.has_slides = kernel.is_some();
        Ok(&self.graph)
    }

    /// The graph of the last search, which was a whole one, with its [`StateGraph::shortest_paths`].
    pub fn with_shortest_paths(&mut self) -> Result<&StateGraph, TooManyStates> {
        make_room(&mut self.graph.shortest_paths, self.graph.reached.graph.node_count())?;
        self.graph.count_shortest_paths();
        Ok(&self.graph)
    }

    /// Searches `board` up to its first escape.
    pub fn solve(
        &mut self,
        board: &Board,
        sought: Sought,
        may_hold: MayHold,
    ) -> Result<FirstEscape<'_>, TooManyStates> {
        self.search(Kernel::for_board(board), board, Reach::FirstEscape(sought), may_hold)?;
        Ok(FirstEscape(&self.graph.reached))
    }

    fn search(
        &mut self,
        kernel: Option<Kernel>,
        board: &Board,
        reach: Reach,
        may_hold: MayHold,
    ) -> Result<(), TooManyStates> {
        let StateGraph { reached, states, .. } = &mut self.graph;
        reached.clear();
        states.clear();
        if let Some(kernel) = kernel {
            self.graph.slides.load(board);
            if !matches!(kernel, Kernel::Pair) {
                self.goals.load(board);
            }
            if matches!(reach, Reach::Everything) && self.search_small(kernel, board) {
                let is_allowed = may_hold(self.graph.state_count());
                return if is_allowed { Ok(()) } else { Err(TooManyStates::PAST_LIMIT) };
            }
        }
        let result = self.search_in_strides(kernel, board, reach, may_hold);
        self.hashed.clear(self.graph.state_count());
        result
    }

    /// Builds the whole graph if its states are pairs and it is small, and tells whether it was.
    fn search_small(&mut self, kernel: Kernel, board: &Board) -> bool {
        if !has_pairs(kernel, board) || !SmallGraphSearch::accepts(board.size()) {
            return false;
        }
        let StateGraph { reached, states: States { pairs, .. }, slides, .. } = &mut self.graph;
        let small = self.small.get_or_insert_with(SmallGraphSearch::new);
        let start = Pair::pack(&board.start());
        match kernel {
            Kernel::Pair => small.run(start, &*slides, reached, pairs),
            _ => small.run(start, &UpToTwo::new(board, slides, &self.goals), reached, pairs),
        }
    }

    fn search_in_strides(
        &mut self,
        kernel: Option<Kernel>,
        board: &Board,
        reach: Reach,
        may_hold: MayHold,
    ) -> Result<(), TooManyStates> {
        let Self { graph, goals, dense, hashed, pair_moves, two_moves, few_moves, .. } = self;
        let StateGraph {
            reached, states: States { pairs, two, few, many, unpacked }, slides, ..
        } = graph;
        let start = &board.start();
        let search = Search { reached, reach, may_hold };
        let Some(kernel) = kernel else {
            return search.run(start, board, unpacked, hashed, &mut Moves::default());
        };
        let is_dense = has_pairs(kernel, board) && board.size().area() <= DenseIndex::MAX_AREA;
        if is_dense {
            dense.reset(slides);
        }
        let up_to_two = || UpToTwo::new(board, slides, goals);
        let general = || General::new(board, slides, goals);
        match kernel {
            Kernel::Pair if is_dense => search.run(start, slides, pairs, dense, pair_moves),
            Kernel::Pair => search.run(start, slides, pairs, hashed, pair_moves),
            Kernel::UpToTwo if is_dense => {
                search.run(start, &up_to_two(), pairs, dense, pair_moves)
            }
            Kernel::UpToTwo => search.run(start, &up_to_two(), two, hashed, two_moves),
            Kernel::General if start.marbles().len() <= FEW => {
                search.run(start, &general(), few, hashed, few_moves)
            }
            Kernel::General => search.run(start, &general(), many, hashed, &mut Moves::default()),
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

/// Whether each state is a [`Pair`].
fn has_pairs(kernel: Kernel, board: &Board) -> bool {
    !matches!(kernel, Kernel::General) && !board.has_coins()
}

/// Empties a `table`, and gives it room for so many `states`.
fn make_room<T>(table: &mut Vec<T>, states: usize) -> Result<(), TooManyStates> {
    table.clear();
    let lacking = states.saturating_sub(table.capacity()) * size_of::<T>();
    Ok(claim_memory(lacking, || table.reserve_exact(states))?)
}
