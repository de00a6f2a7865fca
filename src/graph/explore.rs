//! The forward breadth-first search that builds a [`StateGraph`].

use petgraph::graph::{DiGraph, NodeIndex};

use super::backward::Backward;
use super::index::{DenseIndex, HashedIndex, Index};
use super::slides::{Marbles, Pair, Slides};
use super::state_graph::Skeleton;
use super::{StateGraph, StateId, TooManyStates};
use crate::puzzle::{Board, Cell, State, Tilt};

/// How many states are expanded at a time: enough to overlap their cache misses.
const STRIDE: usize = 128;

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Every reachable state, with its distance and its number of shortest paths.
    Everything,
    /// Up to the first depth that has an escape state, and no deeper than `within`. No distances.
    FirstEscape { within: usize },
}

/// Builds one state graph after another in the same memory.
pub(crate) struct Explorer {
    graph: StateGraph,
    slides: Slides,
    dense: DenseIndex,

    pair_moves: Moves<Pair>,
    crowd_moves: Moves<State>,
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
    /// Searches `board`, giving up as soon as `may_hold` refuses the number of states found.
    ///
    /// Tilts are tried in alphabetical order, so states are numbered by depth and then by path.
    pub fn explore(
        &mut self,
        board: &Board,
        reach: Reach,
        may_hold: impl Fn(usize) -> bool,
    ) -> Result<&StateGraph, TooManyStates> {
        let Self { graph, slides, dense, .. } = self;
        graph.reset(board);
        slides.load(board);
        let (start, hole) = (board.start(), board.hole());
        let search = Search { skeleton: &mut graph.skeleton, slides, hole, reach, may_hold };
        if board.is_pair() {
            let pair = Pair { red: start.reds()[0], blue: start.blues()[0] };
            if board.size().area() <= DenseIndex::MAX_AREA {
                dense.reset(board, slides);
                search.run(pair, &mut graph.pairs, dense, &mut self.pair_moves)?;
            } else {
                search.run(
                    pair,
                    &mut graph.pairs,
                    &mut HashedIndex::default(),
                    &mut self.pair_moves,
                )?;
            }
        } else {
            search.run(
                start,
                &mut graph.crowds,
                &mut HashedIndex::default(),
                &mut self.crowd_moves,
            )?;
        }

        if reach == Reach::Everything {
            self.find_distances();
            self.graph.count_shortest_paths();
        }
        Ok(&self.graph)
    }

    /// Gives each state of the last search its distance to the escape states that it found.
    pub fn find_distances(&mut self) {
        let StateGraph { skeleton, distances, .. } = &mut self.graph;
        self.backward.search(skeleton, &skeleton.escapes, distances);
    }

    /// The graph of the last search.
    pub fn graph(&self) -> &StateGraph {
        &self.graph
    }

    pub fn into_graph(self) -> StateGraph {
        self.graph
    }
}

/// The edges out of one stride of states, before they enter the graph.
struct Moves<M> {
    after: Box<[M; 4 * STRIDE]>,
    /// The state that each move leaves, times four, plus its tilt.
    origin: Box<[u32; 4 * STRIDE]>,
    target: Box<[u32; 4 * STRIDE]>,
}

impl<M: Marbles> Default for Moves<M> {
    fn default() -> Self {
        Self {
            after: Box::new([M::BLANK; 4 * STRIDE]),
            origin: Box::new([0; 4 * STRIDE]),
            target: Box::new([0; 4 * STRIDE]),
        }
    }
}

struct Search<'a, F> {
    skeleton: &'a mut Skeleton,
    slides: &'a Slides,
    hole: Cell,
    reach: Reach,
    may_hold: F,
}

impl<F: Fn(usize) -> bool> Search<'_, F> {
    fn run<M: Marbles>(
        mut self,
        start: M,
        states: &mut Vec<M>,
        index: &mut impl Index<M>,
        moves: &mut Moves<M>,
    ) -> Result<(), TooManyStates> {
        index.expect(&[start], 0);
        index.number(start, 0, states);
        states.push(start);
        self.skeleton.graph.add_node(());
        self.skeleton.arrivals.push(0);
        let mut layer = 0..1;
        while !layer.is_empty() {
            self.skeleton.layer_ends.push(layer.end as u32);
            if let Reach::FirstEscape { within } = self.reach
                && (!self.skeleton.escapes.is_empty() || self.skeleton.layer_ends.len() > within)
            {
                break;
            }
            for first in layer.clone().step_by(STRIDE) {
                let stride = &states[first..layer.end.min(first + STRIDE)];
                let count = self.expand(first, stride, moves);
                self.number(count, moves, states, index);
                self.connect(count, moves, states);
                if !(self.may_hold)(states.len()) {
                    return Err(TooManyStates);
                }
            }
            layer = layer.end..states.len();
        }
        Ok(())
    }

    // This step and the next write every candidate and advance past only those they keep: a branch
    // there would be mispredicted about once a state.

    /// Lists the moves of `stride`, whose first state is number `first`, and returns their count.
    fn expand<M: Marbles>(&mut self, first: usize, stride: &[M], moves: &mut Moves<M>) -> usize {
        let mut count = 0;
        let losing = stride.iter().zip(first as u32..).map(|(state, number)| {
            let next = state.successors(self.slides);
            for tilt in 0..4 {
                moves.after[count % (4 * STRIDE)] = next.after[tilt];
                moves.origin[count % (4 * STRIDE)] = 4 * number + tilt as u32;
                count += usize::from(next.moves >> tilt & 1);
            }
            next.losing
        });
        self.skeleton.losing.extend(losing);
        count
    }

    /// Finds the number of the state that each move leads to, and appends the new ones to `states`.
    fn number<M: Marbles>(
        &mut self,
        count: usize,
        moves: &mut Moves<M>,
        states: &mut Vec<M>,
        index: &mut impl Index<M>,
    ) {
        let arrivals = &mut self.skeleton.arrivals;
        let mut next = states.len();
        // Room for every move to find a new state.
        states.extend_from_slice(&moves.after[..count]);
        arrivals.extend_from_slice(&moves.origin[..count]);
        index.expect(&moves.after[..count], next);
        let (known, ways_in) = (&mut states[..], &mut arrivals[..]);
        for i in 0..count {
            let number = index.number(moves.after[i], next as u32, known);
            moves.target[i] = number;
            (known[next], ways_in[next]) = (moves.after[i], moves.origin[i]);
            next += usize::from(number as usize == next);
        }
        states.truncate(next);
        arrivals.truncate(next);
    }

    /// Adds the new states and the moves to the graph.
    fn connect<M: Marbles>(&mut self, count: usize, moves: &Moves<M>, states: &[M]) {
        let Skeleton { graph, escapes, .. } = &mut *self.skeleton;
        for state in &states[graph.node_count()..] {
            let node = graph.add_node(());
            if state.has_escaped(self.hole) {
                escapes.push(StateId(node.index() as u32));
            }
        }
        add_edges(graph, &moves.origin[..count], &moves.target[..count]);
    }
}

/// Kept apart from the generic search, so that petgraph's `add_edge` has one caller and is inlined.
#[inline(never)]
fn add_edges(graph: &mut DiGraph<(), Tilt>, origins: &[u32], targets: &[u32]) {
    // Edges are most of the memory, and doubling would claim far more than a huge board needs.
    if graph.edge_count() + origins.len() > graph.capacity().1 {
        graph.reserve_exact_edges(graph.edge_count() / 4 + 4 * STRIDE);
    }
    for (&origin, &target) in origins.iter().zip(targets) {
        let tilt = Tilt::ALL[origin as usize % 4];
        graph.add_edge(NodeIndex::from(origin / 4), NodeIndex::from(target), tilt);
    }
}
