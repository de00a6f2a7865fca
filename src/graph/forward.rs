//! The forward breadth-first search. Tilts are tried in alphabetical order, so states are numbered
//! by depth and then by path.

use petgraph::graph::{DiGraph, Edge, Node, NodeIndex};

use super::kernels::{Index, Marbles, Slides};
use super::memory::{self, OutOfMemory};
use super::reached::Reached;
use super::{MayHold, StateId, TooManyStates};
use crate::puzzle::{State, Tilt};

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
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Everything,
    /// Up to the first depth that has an escape state.
    FirstEscape(Sought),
}

/// The optimal solutions that a search is for.
#[derive(Clone, Copy)]
pub(crate) struct Sought {
    /// The most tilts that they may have.
    pub within: usize,
    /// The first needs only the arrivals; the others need the edges.
    pub is_every_one: bool,
}

impl Sought {
    pub fn first(within: usize) -> Self {
        Self { within, is_every_one: false }
    }
}

/// The edges out of one stride of states, before they enter the graph. A move's *origin* is the
/// number of the state that it leaves, times four, plus its tilt.
pub(super) struct Moves<M> {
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

pub(super) struct Search<'a> {
    pub reached: &'a mut Reached,
    pub slides: &'a Slides,
    pub reach: Reach,
    pub may_hold: MayHold<'a>,
}

impl Search<'_> {
    pub fn run<M: Marbles>(
        mut self,
        start: &State,
        states: &mut Vec<M>,
        index: &mut impl Index<M>,
        moves: &mut Moves<M>,
    ) -> Result<(), TooManyStates> {
        let start = M::pack(start);
        index.reserve(1)?;
        index.find_places([start].into_iter(), &mut moves.targets[..]);
        index.number(moves.targets[0], 0, |_| false);
        states.push(start);
        self.reached.graph.add_node(());
        self.reached.arrivals.push(0);
        let mut layer = 0..1;
        while !layer.is_empty() {
            self.reached.layer_ends.push(layer.end as u32);
            if let Reach::FirstEscape(Sought { within, .. }) = self.reach
                && (!self.reached.escapes.is_empty() || self.reached.layer_ends.len() > within)
            {
                break;
            }
            for first in layer.clone().step_by(STRIDE) {
                let stride = &states[first..layer.end.min(first + STRIDE)];
                let count = self.expand(first, stride, moves);
                self.reserve(count, states)?;
                index.reserve(states.len() + count)?;
                self.number(count, moves, states, index);
                self.connect(count, moves, states);
                if !(self.may_hold)(states.len()) {
                    return Err(TooManyStates::PAST_LIMIT);
                }
            }
            layer = layer.end..states.len();
        }
        Ok(())
    }

    /// Makes room for `count` more moves. Doubling would claim far more than a huge board needs.
    #[inline]
    fn reserve<M>(&mut self, count: usize, states: &mut Vec<M>) -> Result<(), OutOfMemory> {
        let Reached { graph, arrivals, losing, .. } = &mut *self.reached;
        if graph.edge_count() + count > graph.capacity().1 {
            let more = graph.edge_count() / 4 + MOVES;
            memory::claim(more * size_of::<Edge<Tilt>>(), || graph.reserve_exact_edges(more))?;
        }
        if states.len() + count > states.capacity().min(graph.capacity().0) {
            let more = states.len() / 4 + MOVES;
            let each = size_of::<M>() + size_of::<Node<()>>() + size_of::<u32>() + size_of::<u8>();
            memory::claim(more * each, || {
                losing.reserve_exact(states.len() + more - losing.len());
                arrivals.reserve_exact(more);
                graph.reserve_exact_nodes(more);
                states.reserve_exact(more);
            })?;
        }
        Ok(())
    }

    // This step and the next write every candidate and advance past only those they keep: a branch
    // there would be mispredicted about once a state.

    /// Lists the moves of `stride`, whose first state is number `first`, and returns their count.
    fn expand<M: Marbles>(&mut self, first: usize, stride: &[M], moves: &mut Moves<M>) -> usize {
        let (after, origins) = (moves.after.as_chunks_mut().0, &mut *moves.origins);
        let (slides, mut count) = (self.slides, 0);
        self.reached.losing.extend(stride.iter().zip(first..).map(|(state, number)| {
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
        index.find_places(origins.iter().map(after), targets);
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
        self.reached.arrivals.extend_from_slice(&arrivals[..new]);
    }

    /// Adds the new states and the moves to the graph.
    fn connect<M: Marbles>(&mut self, count: usize, moves: &Moves<M>, states: &[M]) {
        let Reached { graph, escapes, .. } = &mut *self.reached;
        for state in &states[graph.node_count()..] {
            let node = graph.add_node(());
            if state.has_escaped(self.slides.hole) {
                escapes.push(StateId(node.index() as u32));
            }
        }
        if !matches!(self.reach, Reach::FirstEscape(Sought { is_every_one: false, .. })) {
            add_edges(graph, &moves.origins[..count], &moves.targets[..count]);
        }
    }
}

/// Kept apart from the generic search, so that petgraph's `add_edge` has one caller and is inlined.
#[inline(never)]
fn add_edges(graph: &mut DiGraph<(), Tilt>, origins: &[u32], targets: &[u32]) {
    for (&origin, &target) in origins.iter().zip(targets) {
        let tilt = Tilt::ALL[origin as usize % 4];
        graph.add_edge(NodeIndex::from(origin / 4), NodeIndex::from(target), tilt);
    }
}
