//! The reverse breadth-first search over a state graph.

use std::hint::select_unpredictable;

use petgraph::Direction::Incoming;
use petgraph::graph::EdgeIndex;

use super::state_graph::Skeleton;
use super::{NO_PATH, StateGraph, StateId};

/// Finds distances along reversed edges, keeping its work lists from one search to the next.
///
/// The lists hold edges rather than states. petgraph chains the edges into a state, and walking
/// each chain to its end would mispredict there and wait for memory link by link. Here a link goes
/// to the back of the list, so that many chains advance side by side.
#[derive(Default)]
pub(crate) struct Backward {
    this_layer: Vec<EdgeIndex>,
    next_layer: Vec<EdgeIndex>,
    distances: Vec<u32>,
}

impl Backward {
    /// Each state that can reach `goal`, `goal` included, with the fewest tilts that takes.
    pub fn towards(
        &mut self,
        graph: &StateGraph,
        goal: StateId,
    ) -> impl Iterator<Item = (StateId, usize)> {
        let mut distances = std::mem::take(&mut self.distances);
        self.search(&graph.skeleton, &[goal], &mut distances);
        self.distances = distances;
        let reached =
            graph.states().zip(&self.distances).filter(|&(_, &distance)| distance != NO_PATH);
        reached.map(|(id, &distance)| (id, distance as usize))
    }

    /// Fills `distances` with each state's fewest tilts to any of `goals`, or [`NO_PATH`].
    pub(super) fn search(
        &mut self,
        skeleton: &Skeleton,
        goals: &[StateId],
        distances: &mut Vec<u32>,
    ) {
        let (nodes, edges) = (skeleton.graph.raw_nodes(), skeleton.graph.raw_edges());
        let Self { this_layer, next_layer, .. } = self;
        distances.clear();
        distances.resize(nodes.len(), NO_PATH);
        let distances = &mut distances[..nodes.len()];
        let mut waiting = 0;
        make_room(this_layer, goals.len());
        for goal in goals {
            distances[goal.index()] = 0;
            this_layer[waiting] = nodes[goal.index()].next_edge(Incoming);
            waiting += usize::from(this_layer[waiting] != EdgeIndex::end());
        }
        let mut distance = 1;
        while waiting > 0 {
            let mut found = 0;
            while waiting > 0 {
                make_room(next_layer, found + waiting);
                let (list, next_list) = (&mut this_layer[..waiting], &mut next_layer[..]);
                waiting = 0;
                for at in 0..list.len() {
                    let edge = &edges[list[at].index()];
                    list[waiting] = edge.next_edge(Incoming);
                    waiting += usize::from(edge.next_edge(Incoming) != EdgeIndex::end());

                    let source = edge.source().index();
                    let is_new = distances[source] == NO_PATH;
                    distances[source] = select_unpredictable(is_new, distance, distances[source]);
                    let chain = nodes[source].next_edge(Incoming);
                    next_list[found] = chain;
                    found += usize::from(is_new & (chain != EdgeIndex::end()));
                }
            }
            std::mem::swap(this_layer, next_layer);
            (waiting, distance) = (found, distance + 1);
        }
    }
}

fn make_room(list: &mut Vec<EdgeIndex>, len: usize) {
    if list.len() < len {
        list.resize(len, EdgeIndex::end());
    }
}
