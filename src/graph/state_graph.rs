//! The finished graph, and the questions that it answers.

use std::fmt;
use std::ops::Range;

use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::slides::Pair;
use super::{Explorer, NO_PATH, Reach};
use crate::puzzle::{Board, Cell, State, Tilt};

pub(crate) const DEFAULT_MAX_STATES: usize = 10_000_000;
/// Four edges a state must fit petgraph's 32-bit indices.
pub(crate) const HIGHEST_MAX_STATES: usize = 1_000_000_000;

/// A state's number in its graph. States are numbered from 0 by depth, then by path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(pub(super) u32);

impl StateId {
    /// The start, in every graph.
    pub const START: Self = Self(0);

    /// The number, below [`StateGraph::state_count`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    fn node(self) -> NodeIndex {
        self.0.into()
    }

    fn of(node: NodeIndex) -> Self {
        Self(node.index() as u32)
    }
}

/// A tilt that moves a marble and drops no blue one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// The state before the tilt.
    pub from: StateId,
    /// The tilt.
    pub tilt: Tilt,
    /// The state after it.
    pub to: StateId,
}

/// A board has more states than the limit allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board has more states than the limit allows")]
#[non_exhaustive]
pub struct TooManyStates;

/// What the forward search records, whatever form the states take. Tables run by state number.
#[derive(Clone, Default)]
pub(super) struct Skeleton {
    /// Edges are in order of the state they leave, then of tilt.
    pub graph: DiGraph<(), Tilt>,
    /// For each depth, the first state number past it.
    pub layer_ends: Vec<u32>,
    /// The last step of the state's path: the state before it, times four, plus the tilt.
    pub arrivals: Vec<u32>,
    /// A bit a tilt: it drops a blue marble.
    pub losing: Vec<u8>,
    pub escapes: Vec<StateId>,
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
    pub(super) skeleton: Skeleton,
    /// The states of a board with one red and one blue.
    pub(super) pairs: Vec<Pair>,
    /// The states of any other board.
    pub(super) crowds: Vec<State>,
    pub(super) distances: Vec<u32>,
    shortest_paths: Vec<u64>,
    hole: Cell,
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
        explorer.explore(board, Reach::Everything, |states| states <= limit)?;
        Ok(explorer.into_graph())
    }

    /// The number of states, escape states included.
    pub fn state_count(&self) -> usize {
        self.skeleton.graph.node_count()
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
        &self.skeleton.escapes
    }

    /// Where the marbles are.
    #[inline]
    pub fn state(&self, id: StateId) -> State {
        match self.pairs.get(id.index()) {
            Some(pair) if pair.red == self.hole => State::new(&[], &[pair.blue]),
            Some(pair) => State::new(&[pair.red], &[pair.blue]),
            None => self.crowds[id.index()],
        }
    }

    /// The fewest tilts from the start.
    pub fn depth(&self, id: StateId) -> usize {
        self.skeleton.layer_ends.partition_point(|&end| end <= id.0)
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
        self.skeleton.graph.raw_edges().iter().map(|edge| Edge {
            from: StateId::of(edge.source()),
            tilt: edge.weight,
            to: StateId::of(edge.target()),
        })
    }

    /// The edges that leave a state, at most four, in no promised order.
    pub fn edges_from(&self, id: StateId) -> impl Iterator<Item = Edge> {
        self.skeleton.graph.edges(id.node()).map(move |edge| Edge {
            from: id,
            tilt: *edge.weight(),
            to: StateId::of(edge.target()),
        })
    }

    pub(super) fn empty() -> Self {
        Self {
            skeleton: Skeleton::default(),
            pairs: Vec::new(),
            crowds: Vec::new(),
            distances: Vec::new(),
            shortest_paths: Vec::new(),
            hole: Cell::new(0, 0),
        }
    }

    pub(super) fn reset(&mut self, board: &Board) {
        let Skeleton { graph, layer_ends, arrivals, losing, escapes } = &mut self.skeleton;
        graph.clear();
        layer_ends.clear();
        arrivals.clear();
        losing.clear();
        escapes.clear();
        self.pairs.clear();
        self.crowds.clear();
        self.hole = board.hole();
    }

    /// Adds up shortest paths along the edges that go one deeper, as far as the last escape state.
    pub(super) fn count_shortest_paths(&mut self) {
        let Skeleton { graph, layer_ends, escapes, .. } = &self.skeleton;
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
    pub(crate) fn shortest_paths(&self, escape: StateId) -> u64 {
        self.shortest_paths[escape.index()]
    }

    pub(crate) fn hole(&self) -> Cell {
        self.hole
    }

    /// The states of each depth, from 0.
    pub(crate) fn layers(
        &self,
    ) -> impl Iterator<Item = impl ExactSizeIterator<Item = StateId> + Clone> {
        let mut start = 0;
        self.skeleton.layer_ends.iter().map(move |&end| {
            let layer: Range<u32> = std::mem::replace(&mut start, end)..end;
            layer.map(StateId)
        })
    }

    /// The edges of the state's path, last first.
    pub(crate) fn path_back(&self, mut to: StateId) -> impl Iterator<Item = Edge> {
        std::iter::from_fn(move || {
            (to != StateId::START).then(|| {
                let arrival = self.skeleton.arrivals[to.index()];
                let (from, tilt) = (StateId(arrival / 4), Tilt::ALL[arrival as usize % 4]);
                Edge { from, tilt, to: std::mem::replace(&mut to, from) }
            })
        })
    }

    /// [`StateGraph::path`] into a buffer that the caller keeps.
    pub(crate) fn write_path(&self, id: StateId, path: &mut Vec<Tilt>) {
        path.clear();
        path.extend(self.path_back(id).map(|edge| edge.tilt));
        path.reverse();
    }

    /// Whether the edge brings the nearest escape one tilt closer.
    pub(crate) fn is_optimal(&self, edge: Edge) -> bool {
        self.distance(edge.to).is_some_and(|left| self.distance(edge.from) == Some(left + 1))
    }

    /// Every optimal solution, in alphabetical order.
    pub(crate) fn optimal_solutions(&self) -> impl Iterator<Item = Vec<Tilt>> {
        let step = |from: StateId, after: Option<Tilt>| {
            let edges = self.edges_from(from).filter(|&edge| self.is_optimal(edge));
            edges.filter(|edge| Some(edge.tilt) > after).min_by_key(|edge| edge.tilt)
        };
        let (mut path, mut fork) = (Vec::<Edge>::new(), step(StateId::START, None));
        std::iter::from_fn(move || {
            path.extend(std::iter::successors(Some(fork?), |edge| step(edge.to, None)));
            let solution = path.iter().map(|edge| edge.tilt).collect();
            fork =
                std::iter::from_fn(|| path.pop()).find_map(|edge| step(edge.from, Some(edge.tilt)));
            Some(solution)
        })
    }

    /// Whether the tilt drops a blue marble.
    pub(crate) fn loses(&self, id: StateId, tilt: Tilt) -> bool {
        self.skeleton.losing[id.index()] >> tilt as u8 & 1 == 1
    }

    pub(crate) fn losing_tilts(&self) -> u64 {
        self.skeleton.losing.iter().map(|tilts| u64::from(tilts.count_ones())).sum()
    }

    /// Whether one tilt from a solvable state leads here.
    pub(crate) fn follows_solvable(&self, id: StateId) -> bool {
        let mut before = self.skeleton.graph.neighbors_directed(id.node(), Incoming);
        before.any(|node| self.distances[node.index()] != NO_PATH)
    }

    /// The strongly connected components, each sorted, in order of their first states.
    pub(crate) fn components(&self) -> Vec<Vec<StateId>> {
        // Kosaraju's, because petgraph's Tarjan recurses.
        let mut components: Vec<Vec<StateId>> = petgraph::algo::kosaraju_scc(&self.skeleton.graph)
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
