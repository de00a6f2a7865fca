//! What a forward search records, whole or not.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::puzzle::Tilt;

/// A state's number in its graph. States are numbered from 0 by depth, then by path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(pub(super) u32);

impl StateId {
    /// The start, in every graph.
    pub const START: Self = Self(0);

    /// The number, below [`StateGraph::state_count`](crate::StateGraph::state_count).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn node(self) -> NodeIndex {
        self.0.into()
    }

    pub(super) fn of(node: NodeIndex) -> Self {
        Self(node.index() as u32)
    }
}

/// A tilt that moves a marble and does not lose.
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

/// How the states found are linked, whatever form they take. Tables run by state number.
#[derive(Clone, Default)]
pub(super) struct Reached {
    /// Edges are in order of the state they leave, then of tilt.
    pub graph: DiGraph<(), Tilt>,
    /// For each depth, the first state number past it.
    pub layer_ends: Vec<u32>,
    /// The last step of the state's path: the state before it, times four, plus the tilt.
    pub arrivals: Vec<u32>,
    /// A bit a tilt: it loses.
    pub losing: Vec<u8>,
    pub escapes: Vec<StateId>,
}

impl Reached {
    pub fn clear(&mut self) {
        self.graph.clear();
        self.layer_ends.clear();
        self.arrivals.clear();
        self.losing.clear();
        self.escapes.clear();
    }

    pub fn edges_from(&self, id: StateId) -> impl Iterator<Item = Edge> {
        self.graph.edges(id.node()).map(move |edge| Edge {
            from: id,
            tilt: *edge.weight(),
            to: StateId::of(edge.target()),
        })
    }

    /// The edges of the state's path, last first.
    pub fn path_back(&self, mut to: StateId) -> impl Iterator<Item = Edge> {
        std::iter::from_fn(move || {
            (to != StateId::START).then(|| {
                let arrival = self.arrivals[to.index()];
                let from = StateId(arrival / 4);
                let tilt = Tilt::ALL[arrival as usize % 4];
                Edge { from, tilt, to: std::mem::replace(&mut to, from) }
            })
        })
    }

    pub fn write_path(&self, id: StateId, path: &mut Vec<Tilt>) {
        path.clear();
        path.extend(self.path_back(id).map(|edge| edge.tilt));
        path.reverse();
    }
}
