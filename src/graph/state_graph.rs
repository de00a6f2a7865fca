//! The finished graph, and the questions that it answers.

use std::fmt;
use std::ops::Range;

use petgraph::Direction::Incoming;

use super::kernels::{FewMarbles, ManyMarbles, Pair, Slides, TwoMarbles};
use super::reached::Reached;
use super::tilting::Packed;
use super::{
    DEFAULT_MAX_STATES, Edge, Explorer, HIGHEST_MAX_STATES, NO_PATH, StateId, TooManyStates,
};
use crate::puzzle::{Board, State, Tilt};

/// The states by number. A search fills the list of the form that it uses, and the others are empty.
#[derive(Clone, Default)]
pub(super) struct States {
    pub pairs: Vec<Pair>,
    pub two: Vec<TwoMarbles>,
    pub few: Vec<FewMarbles>,
    pub many: Vec<ManyMarbles>,
    pub unpacked: Vec<State>,
}

impl States {
    pub fn clear(&mut self) {
        self.pairs.clear();
        self.two.clear();
        self.few.clear();
        self.many.clear();
        self.unpacked.clear();
    }
}

/// Every state that a board can reach, and every tilt between them.
///
/// Methods that take a [`StateId`] expect one of this graph's, and may panic on another's.
///
/// ```
/// use tiltgraph::{StateGraph, StateId};
///
/// let graph = StateGraph::new(&"R.B./..#O".parse()?)?;
/// for id in graph.states() {
///     println!("{:?}: depth {}, distance {:?}", graph.state(id), graph.depth(id), graph.distance(id));
/// }
/// for edge in graph.edges_from(StateId::START) {
///     println!("{} leads to {:?}", edge.tilt, graph.state(edge.to));
/// }
/// assert!(graph.edges().all(|edge| graph.depth(edge.to) <= graph.depth(edge.from) + 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct StateGraph {
    pub(super) reached: Reached,
    pub(super) states: States,
    pub(super) distances: Vec<u32>,
    pub(super) shortest_paths: Vec<u64>,
    pub(super) board: Board,
    /// No state's distance is greater.
    pub(crate) distance_bound: usize,
    pub(super) slides: Slides,
    /// Whether those are this board's, as they are if a kernel has searched it.
    pub(super) has_slides: bool,
}

impl StateGraph {
    /// Builds the whole graph of `board`.
    ///
    /// # Errors
    /// If it has more than 10 million states, which take about 1 GB.
    pub fn new(board: &Board) -> Result<Self, TooManyStates> {
        Self::with_max_states(board, DEFAULT_MAX_STATES)
    }

    /// Builds the whole graph of `board` under another limit.
    ///
    /// # Errors
    /// If it has more than `max_states` states, or more than a billion.
    pub fn with_max_states(board: &Board, max_states: usize) -> Result<Self, TooManyStates> {
        let limit = max_states.min(HIGHEST_MAX_STATES);
        let mut explorer = Explorer::default();
        explorer.explore(board, &|states| states <= limit)?;
        Ok(explorer.into_graph())
    }

    /// The board that it is the graph of.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of states, escape states included.
    pub fn state_count(&self) -> usize {
        self.reached.graph.node_count()
    }

    /// Every state, by depth and then by path.
    pub fn states(&self) -> impl ExactSizeIterator<Item = StateId> + use<> {
        (0..self.state_count() as u32).map(StateId)
    }

    /// The state with that [`StateId::index`], if there is one.
    pub fn id(&self, index: usize) -> Option<StateId> {
        (index < self.state_count()).then_some(StateId(index as u32))
    }

    /// The escape states, by depth and then by path.
    pub fn escapes(&self) -> &[StateId] {
        &self.reached.escapes
    }

    /// Where the marbles are, and which coins are left.
    #[inline(always)]
    pub fn state(&self, id: StateId) -> State {
        let States { pairs, two, few, many, unpacked } = &self.states;
        if let Some(pair) = pairs.get(id.index()) {
            pair.unpack(&self.board)
        } else if let Some(marbles) = two.get(id.index()) {
            marbles.unpack(&self.board)
        } else if let Some(marbles) = few.get(id.index()) {
            marbles.unpack(&self.board)
        } else if let Some(marbles) = many.get(id.index()) {
            marbles.unpack(&self.board)
        } else {
            unpacked[id.index()]
        }
    }

    /// The fewest tilts from the start.
    pub fn depth(&self, id: StateId) -> usize {
        self.reached.layer_ends.partition_point(|&end| end <= id.0)
    }

    /// The fewest tilts to an escape state, or `None` if the state is unsolvable.
    pub fn distance(&self, id: StateId) -> Option<usize> {
        let distance = self.distances[id.index()];
        (distance != NO_PATH).then_some(distance as usize)
    }

    /// The alphabetically first of the shortest paths from the start.
    pub fn path(&self, id: StateId) -> Vec<Tilt> {
        let mut path = Vec::new();
        self.write_path(id, &mut path);
        path
    }

    /// Every edge, by the state it leaves and then by tilt.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> {
        self.reached.graph.raw_edges().iter().map(|edge| Edge {
            from: StateId::of(edge.source()),
            tilt: edge.weight,
            to: StateId::of(edge.target()),
        })
    }

    /// The edges that leave a state, at most four, in no promised order.
    pub fn edges_from(&self, id: StateId) -> impl Iterator<Item = Edge> {
        self.reached.edges_from(id)
    }

    /// Memory for a search to fill.
    pub(super) fn empty() -> Self {
        Self {
            reached: Reached::default(),
            states: States::default(),
            distances: Vec::new(),
            shortest_paths: Vec::new(),
            board: "RO".parse().expect("the smallest board is legal"),
            distance_bound: 0,
            slides: Slides::new(),
            has_slides: false,
        }
    }

    /// Adds up shortest paths along the edges that go one deeper, as far as the last escape state.
    pub(super) fn count_shortest_paths(&mut self) {
        let Reached { graph, layer_ends, escapes, .. } = &self.reached;
        let Some(&last) = escapes.last() else { return };
        let ends = &layer_ends[..=self.depth(last)];
        self.shortest_paths.clear();
        self.shortest_paths.resize(ends[ends.len() - 1] as usize, 0);
        let paths = &mut self.shortest_paths[..];
        paths[0] = 1;
        let mut edges = graph.raw_edges();
        for &end in &ends[..ends.len() - 1] {
            let mut done = 0;
            for edge in edges.iter().take_while(|edge| edge.source().index() < end as usize) {
                let (from, to) = (edge.source().index(), edge.target().index());
                let more = std::hint::select_unpredictable(to >= end as usize, paths[from], 0);
                paths[to] = (paths[to] + more).min(i64::MAX as u64);
                done += 1;
            }
            edges = &edges[done..];
        }
    }

    /// The number of shortest paths from the start to an escape state, up to 2^63 - 1.
    /// [`Explorer::with_shortest_paths`] must have counted them.
    pub(crate) fn shortest_paths(&self, escape: StateId) -> u64 {
        self.shortest_paths[escape.index()]
    }

    /// The states of each depth, from 0.
    pub(crate) fn layers(
        &self,
    ) -> impl Iterator<Item = impl ExactSizeIterator<Item = StateId> + Clone> {
        let mut start = 0;
        self.reached.layer_ends.iter().map(move |&end| {
            let layer: Range<u32> = std::mem::replace(&mut start, end)..end;
            layer.map(StateId)
        })
    }

    /// The edges of the state's path, last first.
    pub(crate) fn path_back(&self, to: StateId) -> impl Iterator<Item = Edge> {
        self.reached.path_back(to)
    }

    /// [`StateGraph::path`] into a buffer that the caller keeps.
    pub(crate) fn write_path(&self, id: StateId, path: &mut Vec<Tilt>) {
        self.reached.write_path(id, path);
    }

    /// Whether the edge brings the nearest escape one tilt closer.
    pub(crate) fn is_optimal(&self, edge: Edge) -> bool {
        self.distance(edge.to).is_some_and(|left| self.distance(edge.from) == Some(left + 1))
    }

    /// The tilts that bring the nearest escape one tilt closer, in alphabetical order.
    pub fn best_tilts(&self, id: StateId) -> impl Iterator<Item = Tilt> {
        let mut is_best = [false; 4];
        self.edges_from(id).for_each(|edge| is_best[edge.tilt as usize] = self.is_optimal(edge));
        Tilt::ALL.into_iter().filter(move |&tilt| is_best[tilt as usize])
    }

    /// The tilts from a state that lose the game, and so are no edges, in alphabetical order.
    pub fn losing_tilts(&self, id: StateId) -> impl Iterator<Item = Tilt> {
        Tilt::ALL.into_iter().filter(move |&tilt| self.loses(id, tilt))
    }

    /// The state that `tilt` leads to, which is `id` itself if nothing moves; `None` if it loses.
    pub fn after(&self, id: StateId, tilt: Tilt) -> Option<StateId> {
        let moved = self.edges_from(id).find(|edge| edge.tilt == tilt).map(|edge| edge.to);
        moved.or((!self.loses(id, tilt)).then_some(id))
    }

    pub(crate) fn loses(&self, id: StateId, tilt: Tilt) -> bool {
        self.reached.losing[id.index()] >> tilt as u8 & 1 == 1
    }

    /// The states from which some tilt loses.
    pub(crate) fn states_with_a_loss(&self) -> impl Iterator<Item = StateId> {
        self.states().zip(&self.reached.losing).filter(|(_, tilts)| **tilts != 0).map(|(id, _)| id)
    }

    /// Where a marble stops that is alone on the board, if a kernel has worked that out.
    pub(crate) fn slides(&self) -> Option<&Slides> {
        self.has_slides.then_some(&self.slides)
    }

    pub(crate) fn losing_tilt_count(&self) -> u64 {
        self.reached.losing.iter().map(|tilts| u64::from(tilts.count_ones())).sum()
    }

    /// Whether one tilt from a solvable state leads here.
    pub(crate) fn follows_solvable(&self, id: StateId) -> bool {
        let mut before = self.reached.graph.neighbors_directed(id.node(), Incoming);
        before.any(|node| self.distances[node.index()] != NO_PATH)
    }

    /// The strongly connected components: the largest sets of states that can all reach each
    /// other. Each is sorted, and they are in order of their first states.
    pub fn components(&self) -> Vec<Vec<StateId>> {
        // Kosaraju's, because petgraph's Tarjan recurses.
        let mut components: Vec<Vec<StateId>> = petgraph::algo::kosaraju_scc(&self.reached.graph)
            .into_iter()
            .map(|nodes| nodes.into_iter().map(StateId::of).collect())
            .collect();
        components.iter_mut().for_each(|states| states.sort_unstable());
        components.sort_unstable_by_key(|states| states[0]);
        components
    }
}

impl fmt::Debug for StateGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateGraph")
            .field("states", &self.state_count())
            .field("edges", &self.edges().len())
            .finish_non_exhaustive()
    }
}
