//! The reverse breadth-first search, over a state graph or any other whose edges are chained.

use petgraph::Direction::Incoming;

use super::reached::Reached;
use super::{NO_PATH, StateGraph, StateId};

/// The end of a chain of edges, as petgraph marks it.
pub(crate) const NO_EDGE: u32 = u32::MAX;

/// Finds distances along reversed edges, keeping its work lists from one search to the next.
///
/// The edges into a node form a chain. Walking each chain to its end would mispredict there and
/// wait for memory link by link, so all the chains of a layer advance side by side, and each loop
/// below reads from just one large table. The edges are read apart from [`keep`], because on some
/// processors its stores keep cache misses from overlapping.
#[derive(Default)]
pub(crate) struct Backward {
    /// How far along its chain each node of the layer is.
    chains: Vec<u32>,
    /// The nodes of the next layer.
    found: Vec<u32>,
    /// For a small graph: each chain's next edge, and the distance of the nodes that it comes from.
    queue: Vec<(u32, u32)>,
}

/// A graph with no more states stays in the nearest caches, and has only a few at each distance.
const FEW_STATES: usize = 1000;

impl Backward {
    /// Fills `distances` with each state's fewest tilts to any of `goals`, or [`NO_PATH`].
    /// Returns a number that no other distance is above.
    pub(super) fn search(
        &mut self,
        reached: &Reached,
        goals: &[StateId],
        distances: &mut Vec<u32>,
    ) -> usize {
        let (nodes, edges) = (reached.graph.raw_nodes(), reached.graph.raw_edges());
        let first_in = |state: u32| nodes[state as usize].next_edge(Incoming).index() as u32;
        let follow = |edge: u32| {
            let edge = &edges[edge as usize];
            (edge.source().index() as u32, edge.next_edge(Incoming).index() as u32)
        };
        let goals = goals.iter().map(|goal| goal.0);
        if nodes.len() <= FEW_STATES {
            self.search_small(nodes.len(), goals, first_in, follow, distances)
        } else {
            self.search_chains(nodes.len(), goals, first_in, follow, distances)
        }
    }

    /// [`Backward::search_chains`] as one loop with no branch, which takes an edge at a time.
    #[inline]
    fn search_small(
        &mut self,
        nodes: usize,
        goals: impl Iterator<Item = u32>,
        first_in: impl Fn(u32) -> u32,
        follow: impl Fn(u32) -> (u32, u32),
        distances: &mut Vec<u32>,
    ) -> usize {
        distances.clear();
        distances.resize(nodes, NO_PATH);
        self.queue.resize(FEW_STATES + 1, (NO_EDGE, 0));
        let queue = &mut self.queue[..];
        let distances = &mut distances[..];
        // Returns how many chains it adds. A node is written to the queue even if it is not new.
        let mut visit = |node: u32, distance: u32, end_of_queue: &mut (u32, u32)| {
            let known = distances[node as usize];
            let chain = first_in(node);
            distances[node as usize] = known.min(distance);
            *end_of_queue = (chain, distance + 1);
            usize::from((known == NO_PATH) & (chain != NO_EDGE))
        };
        let mut head = 0;
        let mut tail = 0;
        goals.for_each(|goal| tail += visit(goal, 0, &mut queue[tail]));
        while head < tail {
            let (edge, distance) = queue[head];
            let (source, next) = follow(edge);
            queue[head].0 = next;
            head += usize::from(next == NO_EDGE);
            tail += visit(source, distance, &mut queue[tail]);
        }
        queue[..tail].last().map_or(0, |&(_, distance)| distance as usize)
    }

    /// [`Backward::search`] for any graph. `first_in` gives the edge that starts a node's chain, and `follow`
    /// the node that an edge leaves and the next edge of its chain.
    #[inline]
    pub(crate) fn search_chains(
        &mut self,
        nodes: usize,
        goals: impl IntoIterator<Item = u32>,
        first_in: impl Fn(u32) -> u32,
        follow: impl Fn(u32) -> (u32, u32),
        distances: &mut Vec<u32>,
    ) -> usize {
        let Self { chains, found, .. } = self;
        distances.clear();
        distances.resize(nodes, NO_PATH);
        let distances = &mut distances[..];
        found.clear();
        found.extend(goals);
        found.iter().for_each(|&goal| distances[goal as usize] = 0);
        let mut distance = 0;
        while !found.is_empty() {
            distance += 1;
            chains.extend(found.drain(..).map(&first_in));
            keep(chains, |edge| edge != NO_EDGE);
            while !chains.is_empty() {
                found.extend(chains.iter_mut().map(|edge| {
                    let (source, next) = follow(*edge);
                    *edge = next;
                    source
                }));
                keep(chains, |edge| edge != NO_EDGE);
            }
            keep(found, |node| {
                let known = &mut distances[node as usize];
                std::mem::replace(known, distance.min(*known)) == NO_PATH
            });
        }
        distance as usize
    }
}

/// [`Vec::retain`] without a branch.
#[inline(always)]
fn keep(list: &mut Vec<u32>, mut is_kept: impl FnMut(u32) -> bool) {
    let items = &mut list[..];
    let mut kept = 0;
    for at in 0..items.len() {
        let item = items[at];
        let stays = is_kept(item);
        items[kept] = item;
        kept += usize::from(stays);
    }
    list.truncate(kept);
}

impl StateGraph {
    /// Each state that can reach `goal`, `goal` included, with the fewest tilts that takes.
    pub(crate) fn distances_to(&self, goal: StateId) -> impl Iterator<Item = (StateId, usize)> {
        let mut distances = Vec::new();
        Backward::default().search(&self.reached, &[goal], &mut distances);
        let reached = self.states().zip(distances).filter(|&(_, distance)| distance != NO_PATH);
        reached.map(|(id, distance)| (id, distance as usize))
    }
}
