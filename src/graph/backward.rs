//! The reverse breadth-first search over a state graph.

use petgraph::Direction::Incoming;
use petgraph::graph::EdgeIndex;

use super::state_graph::Skeleton;
use super::{NO_PATH, StateGraph, StateId};

/// Finds distances along reversed edges, keeping its work lists from one search to the next.
///
/// petgraph chains the edges into a state. Walking each chain to its end would mispredict there and
/// wait for memory link by link, so all the chains of a layer advance side by side, and each loop
/// below reads from just one large table. The edges are read apart from [`keep`], because on some
/// processors its stores keep cache misses from overlapping.
#[derive(Default)]
pub(super) struct Backward {
    /// How far along its chain each state of the layer is.
    chains: Vec<EdgeIndex>,
    /// The states of the next layer.
    found: Vec<u32>,
}

impl Backward {
    /// Fills `distances` with each state's fewest tilts to any of `goals`, or [`NO_PATH`].
    pub(super) fn search(
        &mut self,
        skeleton: &Skeleton,
        goals: &[StateId],
        distances: &mut Vec<u32>,
    ) {
        let (nodes, edges) = (skeleton.graph.raw_nodes(), skeleton.graph.raw_edges());
        let Self { chains, found } = self;
        distances.clear();
        distances.resize(nodes.len(), NO_PATH);
        let distances = &mut distances[..];
        goals.iter().for_each(|goal| distances[goal.index()] = 0);
        found.clear();
        found.extend(goals.iter().map(|goal| goal.0));
        let mut distance = 0;
        while !found.is_empty() {
            distance += 1;
            chains.extend(found.drain(..).map(|state| nodes[state as usize].next_edge(Incoming)));
            keep(chains, |link| *link != EdgeIndex::end());
            while !chains.is_empty() {
                found.extend(chains.iter_mut().map(|link| {
                    let edge = &edges[link.index()];
                    *link = edge.next_edge(Incoming);
                    edge.source().index() as u32
                }));
                keep(chains, |link| *link != EdgeIndex::end());
            }
            keep(found, |state| settle(&mut distances[*state as usize], distance));
        }
    }
}

/// Gives `distance` to a state that has none yet, and tells whether it did.
#[inline(always)]
pub(super) fn settle(known: &mut u32, distance: u32) -> bool {
    std::mem::replace(known, distance.min(*known)) == NO_PATH
}

/// [`Vec::retain_mut`] without a branch.
#[inline(always)]
pub(super) fn keep<T: Copy>(list: &mut Vec<T>, mut is_kept: impl FnMut(&mut T) -> bool) {
    let (items, mut kept) = (&mut list[..], 0);
    for at in 0..items.len() {
        let mut item = items[at];
        let stays = is_kept(&mut item);
        items[kept] = item;
        kept += usize::from(stays);
    }
    list.truncate(kept);
}

impl StateGraph {
    /// Each state that can reach `goal`, `goal` included, with the fewest tilts that takes.
    pub(crate) fn distances_to(&self, goal: StateId) -> impl Iterator<Item = (StateId, usize)> {
        let mut distances = Vec::new();
        Backward::default().search(&self.skeleton, &[goal], &mut distances);
        let reached = self.states().zip(distances).filter(|&(_, distance)| distance != NO_PATH);
        reached.map(|(id, distance)| (id, distance as usize))
    }
}
