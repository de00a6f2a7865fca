//! Runs the searches of one board after another in the same memory.

use super::backward::Backward;
use super::forward::{Moves, Reach, Search, Sought};
use super::index::{DenseIndex, HashedIndex};
use super::kernels::{
    Kernel, LoneSearch, Pair, Slides, SmallGraphSearch, TwoOnTiles, UpToEightMarbles,
};
use super::limit::claim_memory;
use super::state_graph::States;
use super::tilting::Packed;
use super::{FirstEscape, MayHold, StateGraph, StateId, TooManyStates};
use crate::puzzle::{Board, Cell, bits};

/// The parts of a whole search that only some callers read.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    pub moves_without_blue: bool,
    /// For [`StateGraph::shortest_paths`].
    pub shortest_paths: bool,
    /// Why an unsolvable board is so.
    pub obstacle: bool,
    /// `detours` and `stoppers`, which the rating does not need.
    pub marble_measures: bool,
}

impl Extras {
    pub const NONE: Self = Self {
        moves_without_blue: false,
        shortest_paths: false,
        obstacle: false,
        marble_measures: false,
    };
    /// What the columns of `boards.csv` need.
    pub const COLUMNS: Self =
        Self { moves_without_blue: true, obstacle: true, marble_measures: true, ..Self::NONE };
}

pub(crate) struct Explorer {
    graph: StateGraph,
    slides: Slides,
    small: Option<Box<SmallGraphSearch>>,
    dense: DenseIndex,
    hashed: HashedIndex,
    pair_moves: Moves<Pair>,
    up_to_eight_moves: Moves<UpToEightMarbles>,
    backward: Backward,
    lone: LoneSearch,
}

impl Default for Explorer {
    fn default() -> Self {
        Self {
            graph: StateGraph::empty(),
            slides: Slides::new(),
            small: None,
            dense: DenseIndex::new(),
            hashed: HashedIndex::default(),
            pair_moves: Moves::default(),
            up_to_eight_moves: Moves::default(),
            backward: Backward::default(),
            lone: LoneSearch::default(),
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
        self.explore_with(Kernel::for_board(board), board, extras, may_hold)
    }

    /// The same with a `kernel` that accepts the board, or else by the plain rule.
    pub(super) fn explore_with(
        &mut self,
        kernel: Option<Kernel>,
        board: &Board,
        extras: Extras,
        may_hold: MayHold,
    ) -> Result<&StateGraph, TooManyStates> {
        let start = board.start();
        // Blue is an ordinary colour where there are targets.
        let extras = Extras {
            moves_without_blue: extras.moves_without_blue && !board.has_targets(),
            ..extras
        };
        let has_lone_search = start.reds().len() == 1 && kernel.is_some();
        let mut searched_without_blue = None;
        // This search goes first, because it takes the memory that the graph is built in.
        if extras.moves_without_blue && !start.blues().is_empty() && !has_lone_search {
            match self.solve(&board.without_blue(), Sought::first(usize::MAX), may_hold) {
                Ok(found) => searched_without_blue = found.solution().map(|tilts| tilts.len()),
                Err(cause) if cause.is_out_of_memory() => return Err(cause),
                Err(_) => {}
            }
        }
        self.search(kernel, board, Reach::Everything, may_hold)?;
        self.search_back(extras)?;
        self.graph.board.clone_from(board);
        self.graph.moves_without_blue = if !extras.moves_without_blue {
            None
        } else if start.blues().is_empty() {
            self.graph.distance(StateId::START)
        } else if has_lone_search {
            let found = self.lone.solve(&self.slides, start.reds().iter().copied());
            found.filter(|found| may_hold(found.states)).map(|found| found.moves)
        } else {
            searched_without_blue
        };
        let is_unsolvable = self.graph.distance(StateId::START).is_none();
        self.graph.extras = extras;
        self.graph.escapes_after_a_loss = None;
        if extras.obstacle && is_unsolvable && matches!(kernel, Some(Kernel::Pair)) {
            self.graph.escapes_after_a_loss = Some(self.pair_escapes_after_a_loss());
        }
        Ok(&self.graph)
    }

    /// Whether red would reach the hole if the game went on after blue has dropped. A marble that
    /// drops blocks nothing, so after a losing tilt red is where it would be alone, and stays alone.
    fn pair_escapes_after_a_loss(&mut self) -> bool {
        let StateGraph { reached, states, .. } = &self.graph;
        let losing = states.pairs.iter().zip(&reached.losing).filter(|(_, tilts)| **tilts != 0);
        let reds = losing.flat_map(|(pair, &tilts)| {
            let stops = self.slides.from(pair.red);
            bits(tilts.into()).map(move |tilt| Cell(stops[tilt] as u16))
        });
        self.lone.solve(&self.slides, reds).is_some()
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

    fn search_back(&mut self, extras: Extras) -> Result<(), TooManyStates> {
        let StateGraph { reached, distances, shortest_paths, .. } = &mut self.graph;
        let states = reached.graph.node_count();
        let counted = if extras.shortest_paths { states } else { 0 };
        distances.clear();
        shortest_paths.clear();
        let lacking = states.saturating_sub(distances.capacity()) * size_of::<u32>()
            + counted.saturating_sub(shortest_paths.capacity()) * size_of::<u64>();
        claim_memory(lacking, || {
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
        kernel: Option<Kernel>,
        board: &Board,
        reach: Reach,
        may_hold: MayHold,
    ) -> Result<(), TooManyStates> {
        let StateGraph { reached, states, .. } = &mut self.graph;
        reached.clear();
        states.clear();
        if let Some(kernel) = kernel {
            self.slides.load(board);
            if matches!(reach, Reach::Everything) && self.search_small(kernel, board) {
                let is_allowed = may_hold(self.graph.state_count());
                return if is_allowed { Ok(()) } else { Err(TooManyStates::PAST_LIMIT) };
            }
        }
        let result = self.search_in_strides(kernel, board, reach, may_hold);
        self.hashed.clear(self.graph.state_count());
        result
    }

    /// Builds the whole graph if it is one of two marbles and small, and tells whether it was.
    fn search_small(&mut self, kernel: Kernel, board: &Board) -> bool {
        let has_two = matches!(kernel, Kernel::Pair | Kernel::TwoOnTiles);
        if !has_two || !SmallGraphSearch::accepts(board.size()) {
            return false;
        }
        let StateGraph { reached, states: States { pairs, .. }, .. } = &mut self.graph;
        let small = self.small.get_or_insert_with(SmallGraphSearch::new);
        let start = Pair::pack(&board.start());
        match kernel {
            Kernel::Pair => small.run(start, &self.slides, reached, pairs),
            _ => small.run(start, &TwoOnTiles::new(board, &self.slides), reached, pairs),
        }
    }

    fn search_in_strides(
        &mut self,
        kernel: Option<Kernel>,
        board: &Board,
        reach: Reach,
        may_hold: MayHold,
    ) -> Result<(), TooManyStates> {
        let Self { graph, slides, dense, hashed, pair_moves, up_to_eight_moves, .. } = self;
        let StateGraph { reached, states: States { pairs, up_to_eight, unpacked }, .. } = graph;
        let start = &board.start();
        let search = Search { reached, reach, may_hold };
        let Some(kernel) = kernel else {
            return search.run(start, board, unpacked, hashed, &mut Moves::default());
        };
        match kernel {
            Kernel::Pair if board.size().area() <= DenseIndex::MAX_AREA => {
                dense.reset(board, slides);
                search.run(start, slides, pairs, dense, pair_moves)
            }
            Kernel::Pair => search.run(start, slides, pairs, hashed, pair_moves),
            Kernel::TwoOnTiles if board.size().area() <= DenseIndex::MAX_AREA => {
                dense.reset(board, slides);
                search.run(start, &TwoOnTiles::new(board, slides), pairs, dense, pair_moves)
            }
            Kernel::TwoOnTiles => {
                search.run(start, &TwoOnTiles::new(board, slides), pairs, hashed, pair_moves)
            }
            Kernel::UpToEight => search.run(start, slides, up_to_eight, hashed, up_to_eight_moves),
            Kernel::AnyNumber => search.run(start, slides, unpacked, hashed, &mut Moves::default()),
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
