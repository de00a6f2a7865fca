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
const MOVES: usize = 4 * STRIDE;

/// For each set of tilts as bits: the tilts in it, then padding, and how many there are.
const TILTS_IN: [([u32; 4], usize); 16] = {
    let (mut table, mut set) = ([([0; 4], 0); 16], 0);
    while set < table.len() {
        let ((tilts, how_many), mut rest) = (&mut table[set], set);
        while rest != 0 {
            tilts[*how_many] = rest.trailing_zeros();
            (*how_many, rest) = (*how_many + 1, rest & (rest - 1));
        }
        set += 1;
    }
    table
};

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

/// The edges out of one stride of states, before they enter the graph. A move's *origin* is the
/// number of the state that it leaves, times four, plus its tilt.
struct Moves<M> {
    /// Where each origin leads, at the origin modulo [`MOVES`].
    after: Box<[M; MOVES]>,
    origins: Box<[u32; MOVES]>,
    targets: Box<[u32; MOVES]>,
    /// The origins that found a new state.
    arrivals: Box<[u32; MOVES]>,
}

impl<M: Marbles> Default for Moves<M> {
    fn default() -> Self {
        let numbers = || Box::new([0; MOVES]);
        Self {
            after: Box::new([M::BLANK; MOVES]),
            origins: numbers(),
            targets: numbers(),
            arrivals: numbers(),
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
        index.find_places([start].into_iter(), 0, &mut moves.targets[..]);
        index.number(moves.targets[0], 0, |_| false);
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
        let (after, origins) = (moves.after.as_chunks_mut().0, &mut *moves.origins);
        let (slides, mut count) = (self.slides, 0);
        self.skeleton.losing.extend(stride.iter().zip(first..).map(|(state, number)| {
            let next = state.successors(slides);
            let (tilts, how_many) = TILTS_IN[usize::from(next.moves % 16)];
            after[number % STRIDE] = next.after;
            origins[count..count + 4].copy_from_slice(&tilts.map(|tilt| 4 * number as u32 + tilt));
            count += how_many;
            next.losing
        }));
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
        let (origins, targets) = (&moves.origins[..count], &mut moves.targets[..count]);
        let (after, arrivals) = (&*moves.after, &mut *moves.arrivals);
        let after = |origin: &u32| after[*origin as usize % MOVES];
        index.find_places(origins.iter().map(after), states.len(), targets);
        let (known, mut new) = (states.len(), 0);
        for (origin, target) in origins.iter().zip(targets) {
            let is_it = |number: usize| {
                let state = number
                    .checked_sub(known)
                    .map_or_else(|| states[number], |new| after(&arrivals[new]));
                state == after(origin)
            };
            *target = index.number(*target, (known + new) as u32, is_it);
            arrivals[new % MOVES] = *origin;
            new += usize::from(*target as usize == known + new);
        }
        states.extend(arrivals[..new].iter().map(after));
        self.skeleton.arrivals.extend_from_slice(&arrivals[..new]);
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
        add_edges(graph, &moves.origins[..count], &moves.targets[..count]);
    }
}

/// Kept apart from the generic search, so that petgraph's `add_edge` has one caller and is inlined.
#[inline(never)]
fn add_edges(graph: &mut DiGraph<(), Tilt>, origins: &[u32], targets: &[u32]) {
    // Edges are most of the memory, and doubling would claim far more than a huge board needs.
    if graph.edge_count() + origins.len() > graph.capacity().1 {
        graph.reserve_exact_edges(graph.edge_count() / 4 + MOVES);
    }
    for (&origin, &target) in origins.iter().zip(targets) {
        let tilt = Tilt::ALL[origin as usize % 4];
        graph.add_edge(NodeIndex::from(origin / 4), NodeIndex::from(target), tilt);
    }
}
