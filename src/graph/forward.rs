//! The forward breadth-first search. Tilts are tried in alphabetical order, so states are numbered
//! by depth and then by path.
//!
//! States go through it a *stride* at a time, in three steps: `expand` lists their moves, `number`
//! looks up the state that each leads to, and `connect` adds them to the graph. Each step is a tight
//! loop whose reads do not wait for each other.

use petgraph::graph::{DiGraph, Edge, Node};

use super::index::Index;
use super::limit::{OutOfMemory, claim_memory};
use super::reached::Reached;
use super::tilting::{Packed, Tilting};
use super::{MayHold, StateId, TooManyStates};
use crate::puzzle::{State, Tilt};

/// How many states are expanded at a time: enough to overlap their cache misses.
const STRIDE: usize = 128;
const MOVES: usize = 4 * STRIDE;

/// For each set of tilts as bits: the tilts in it, then padding, and how many there are.
/// `0b1010`, left and up, gives `([1, 3, 0, 0], 2)`.
pub(super) const TILTS_IN: [([u32; 4], usize); 16] = {
    let mut table = [([0; 4], 0); 16];
    let mut set = 0;
    while set < table.len() {
        let (tilts, how_many) = &mut table[set];
        let mut rest = set;
        while rest != 0 {
            tilts[*how_many] = rest.trailing_zeros();
            *how_many += 1;
            rest &= rest - 1;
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
pub(super) struct Moves<S> {
    /// Where each origin leads, at the origin modulo [`MOVES`].
    after: Box<[S; MOVES]>,
    origins: Box<[u32; MOVES]>,
    targets: Box<[u32; MOVES]>,
    /// The origins that found a new state.
    arrivals: Box<[u32; MOVES]>,
}

impl<S: Packed> Default for Moves<S> {
    fn default() -> Self {
        let numbers = || Box::new([0; MOVES]);
        Self {
            after: Box::new([S::BLANK; MOVES]),
            origins: numbers(),
            targets: numbers(),
            arrivals: numbers(),
        }
    }
}

pub(super) struct Search<'a> {
    pub reached: &'a mut Reached,
    pub reach: Reach,
    pub may_hold: MayHold<'a>,
}

impl Search<'_> {
    pub fn run<S: Packed>(
        mut self,
        start: &State,
        rule: &impl Tilting<S>,
        states: &mut Vec<S>,
        index: &mut impl Index<S>,
        moves: &mut Moves<S>,
    ) -> Result<(), TooManyStates> {
        let start = S::pack(start);
        index.reserve(1)?;
        index.find_places([start].into_iter(), &mut moves.targets[..]);
        index.number(moves.targets[0], 0, |_| false);
        states.push(start);
        self.reached.graph.add_node(());
        self.reached.arrivals.push(0);
        let mut layer = 0..1;
        while !layer.is_empty() {
            self.reached.layer_ends.push(layer.end as u32);
            if self.has_gone_far_enough() {
                break;
            }
            for first in layer.clone().step_by(STRIDE) {
                let stride = &states[first..layer.end.min(first + STRIDE)];
                let count = self.expand(rule, first, stride, moves);
                self.reserve(count, states)?;
                index.reserve(states.len() + count)?;
                self.number(count, moves, states, index);
                self.connect(rule, count, moves, states);
                if !(self.may_hold)(states.len()) {
                    return Err(TooManyStates::PAST_LIMIT);
                }
            }
            layer = layer.end..states.len();
        }
        Ok(())
    }

    fn has_gone_far_enough(&self) -> bool {
        let Reach::FirstEscape(sought) = self.reach else { return false };
        let next_depth = self.reached.layer_ends.len();
        !self.reached.escapes.is_empty() || next_depth > sought.within
    }

    /// Makes room for `count` more moves. Doubling would claim far more than a huge board needs.
    #[inline]
    fn reserve<S>(&mut self, count: usize, states: &mut Vec<S>) -> Result<(), OutOfMemory> {
        let Reached { graph, arrivals, losing, .. } = &mut *self.reached;
        if graph.edge_count() + count > graph.capacity().1 {
            let more = graph.edge_count() / 4 + MOVES;
            claim_memory(more * size_of::<Edge<Tilt>>(), || graph.reserve_exact_edges(more))?;
        }
        if states.len() + count > states.capacity().min(graph.capacity().0) {
            let more = states.len() / 4 + MOVES;
            let each = size_of::<S>() + size_of::<Node<()>>() + size_of::<u32>() + size_of::<u8>();
            claim_memory(more * each, || {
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
    fn expand<S: Packed>(
        &mut self,
        rule: &impl Tilting<S>,
        first: usize,
        stride: &[S],
        moves: &mut Moves<S>,
    ) -> usize {
        let after = moves.after.as_chunks_mut().0;
        let origins = &mut *moves.origins;
        let mut count = 0;
        let mut losing = [0; STRIDE];
        for ((state, losing), number) in stride.iter().zip(&mut losing).zip(first..) {
            let next = rule.successors(state);
            let (tilts, how_many) = TILTS_IN[usize::from(next.moves % 16)];
            after[number % STRIDE] = next.after;
            origins[count..count + 4].copy_from_slice(&tilts.map(|tilt| 4 * number as u32 + tilt));
            count += how_many;
            *losing = next.losing;
        }
        self.reached.losing.extend_from_slice(&losing[..stride.len()]);
        count
    }

    /// Finds the number of the state that each move leads to, and appends the new ones to `states`.
    fn number<S: Packed>(
        &mut self,
        count: usize,
        moves: &mut Moves<S>,
        states: &mut Vec<S>,
        index: &mut impl Index<S>,
    ) {
        let origins = &moves.origins[..count];
        let targets = &mut moves.targets[..count];
        let after = &*moves.after;
        let arrivals = &mut *moves.arrivals;
        let after = |origin: &u32| after[*origin as usize % MOVES];
        index.find_places(origins.iter().map(after), targets);
        let known = states.len();
        let mut new = 0;
        for (origin, target) in origins.iter().zip(targets) {
            // A state that this stride has found is not yet in `states`.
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
    fn connect<S: Packed>(
        &mut self,
        rule: &impl Tilting<S>,
        count: usize,
        moves: &Moves<S>,
        states: &[S],
    ) {
        let Reached { graph, escapes, .. } = &mut *self.reached;
        for state in &states[graph.node_count()..] {
            let node = graph.add_node(());
            if rule.is_escape(state) {
                escapes.push(StateId(node.index() as u32));
            }
        }
        if !matches!(self.reach, Reach::FirstEscape(Sought { is_every_one: false, .. })) {
            add_edges(graph, &moves.origins[..count], &moves.targets[..count]);
        }
    }
}

/// Kept apart from the generic search, and on `try_add_edge`, which is small enough to be inlined.
#[inline(never)]
pub(super) fn add_edges(graph: &mut DiGraph<(), Tilt>, origins: &[u32], targets: &[u32]) {
    for (&origin, &target) in origins.iter().zip(targets) {
        let tilt = Tilt::ALL[origin as usize % 4];
        let added = graph.try_add_edge((origin / 4).into(), target.into(), tilt);
        assert!(added.is_ok(), "both states are in the graph");
    }
}
