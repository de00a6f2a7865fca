//! The nodes and edges of an export, with the attributes that every format gives them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use rustc_hash::FxHashSet;

use super::GraphView;
use crate::collection::Entry;
use crate::common_folder::CommonFolder;
use crate::graph::{Edge, StateGraph, StateId};
use crate::puzzle::{Tilt, spell, spell_cells};

pub struct Node {
    /// The state, or the first state of the component.
    pub id: StateId,
    /// For a component, the least of its states'.
    pub distance: Option<usize>,
    /// The size of a component.
    pub states: Option<usize>,
    pub on_solution: bool,
    /// The tilts that lose, from any of its states.
    pub losing_tilts: String,
}

pub struct Link {
    pub from: StateId,
    pub to: StateId,
    /// One tilt; between components, all that lead from one to the other.
    pub tilts: String,
    /// The one of them that the reported solution takes here, if it does.
    pub solution_tilt: Option<Tilt>,
}

impl Link {
    /// The tilts that the solution does not take here.
    pub fn other_tilts(&self) -> String {
        self.tilts
            .replace(|letter| self.solution_tilt.is_some_and(|tilt| tilt.letter() == letter), "")
    }
}

#[derive(serde::Serialize)]
#[serde(untagged)]
pub enum Value {
    Text(String),
    Number(usize),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

enum Shown {
    Everything,
    /// Only the `optimal` states have their edges shown.
    Solution {
        optimal: Vec<StateId>,
        states: BTreeSet<StateId>,
    },
    Components {
        members: Vec<Vec<StateId>>,
        /// For each state, the first state of its component, which is that component's id.
        first_of: Vec<StateId>,
    },
}

pub struct View<'a> {
    pub entry: &'a Entry,
    pub graph: &'a StateGraph,
    shown: Shown,
    /// The states of the reported solution. An edge between two of them that goes deeper is on it.
    solution: FxHashSet<StateId>,
}

impl<'a> View<'a> {
    pub fn new(entry: &'a Entry, graph: &'a StateGraph, kind: GraphView) -> Self {
        let shown = match kind {
            GraphView::Full => Shown::Everything,
            GraphView::Solution => {
                let moves = graph.distance(StateId::START);
                let is_optimal = |&id: &StateId| {
                    graph.distance(id).is_some_and(|left| Some(graph.depth(id) + left) == moves)
                };
                let optimal: Vec<_> =
                    graph.states().filter(|id| *id == StateId::START || is_optimal(id)).collect();
                let next = optimal.iter().flat_map(|&id| graph.edges_from(id)).map(|edge| edge.to);
                Shown::Solution { states: next.chain([StateId::START]).collect(), optimal }
            }
            GraphView::Components => {
                let members = graph.components();
                let mut first_of = vec![StateId::START; graph.state_count()];
                for states in &members {
                    states.iter().for_each(|id| first_of[id.index()] = states[0]);
                }
                Shown::Components { members, first_of }
            }
        };
        let steps = graph.escapes().iter().take(1).flat_map(|&escape| graph.path_back(escape));
        let solution = steps.flat_map(|edge| [edge.from, edge.to]).collect();
        Self { entry, graph, shown, solution }
    }

    /// The nodes, by depth and then by path.
    pub fn nodes(&self) -> Box<dyn Iterator<Item = Node> + '_> {
        let node = |states: &[StateId]| Node {
            id: states[0],
            distance: states.iter().filter_map(|&id| self.graph.distance(id)).min(),
            states: self.is_of_components().then_some(states.len()),
            on_solution: states.iter().any(|id| self.solution.contains(id)),
            losing_tilts: self.losing_tilts(states),
        };
        match &self.shown {
            Shown::Everything => Box::new(self.graph.states().map(move |id| node(&[id]))),
            Shown::Solution { states, .. } => Box::new(states.iter().map(move |&id| node(&[id]))),
            Shown::Components { members, .. } => {
                Box::new(members.iter().map(move |states| node(states)))
            }
        }
    }

    pub fn node_count(&self) -> usize {
        match &self.shown {
            Shown::Everything => self.graph.state_count(),
            Shown::Solution { states, .. } => states.len(),
            Shown::Components { members, .. } => members.len(),
        }
    }

    pub fn links(&self) -> Box<dyn Iterator<Item = Link> + '_> {
        let link = |edge: Edge| Link {
            from: edge.from,
            to: edge.to,
            tilts: edge.tilt.to_string(),
            solution_tilt: self.solution_tilt(edge),
        };
        let edges = self.graph.edges();
        match &self.shown {
            Shown::Everything => Box::new(edges.map(link)),
            Shown::Solution { optimal, .. } => {
                Box::new(edges.filter(|edge| optimal.binary_search(&edge.from).is_ok()).map(link))
            }
            Shown::Components { members, first_of } => {
                Box::new(members.iter().flat_map(|states| self.doors(states, first_of)))
            }
        }
    }

    /// The links that leave the component of these `states`: one for each component that they reach.
    fn doors(
        &self,
        states: &[StateId],
        first_of: &[StateId],
    ) -> impl Iterator<Item = Link> + use<> {
        let from = states[0];
        let mut doors = BTreeMap::<StateId, (BTreeSet<Tilt>, Option<Tilt>)>::new();
        for edge in states.iter().flat_map(|&id| self.graph.edges_from(id)) {
            let to = first_of[edge.to.index()];
            if to != from {
                let (tilts, solution_tilt) = doors.entry(to).or_default();
                tilts.insert(edge.tilt);
                *solution_tilt = solution_tilt.or(self.solution_tilt(edge));
            }
        }
        doors.into_iter().map(move |(to, (tilts, solution_tilt))| Link {
            from,
            to,
            tilts: spell(&Vec::from_iter(tilts)),
            solution_tilt,
        })
    }

    fn solution_tilt(&self, edge: Edge) -> Option<Tilt> {
        let is_between = self.solution.contains(&edge.from) && self.solution.contains(&edge.to);
        (is_between && self.graph.is_optimal(edge)).then_some(edge.tilt)
    }

    /// A state whose edges are left out has these left out too.
    fn losing_tilts(&self, states: &[StateId]) -> String {
        let is_left_out = matches!(&self.shown, Shown::Solution { optimal, .. } if optimal.binary_search(&states[0]).is_err());
        let loses =
            |tilt: &Tilt| !is_left_out && states.iter().any(|&id| self.graph.loses(id, *tilt));
        Tilt::ALL.into_iter().filter(loses).map(Tilt::letter).collect()
    }

    pub fn is_of_components(&self) -> bool {
        matches!(self.shown, Shown::Components { .. })
    }

    pub fn graph_attributes(&self) -> [(&'static str, Value); 2] {
        let source = CommonFolder::default().shorten(&self.entry.source).into();
        [
            ("name", Value::Text(Entry { source, ..self.entry.clone() }.label())),
            ("grid", Value::Text(self.entry.board.one_line())),
        ]
    }

    pub fn attributes(&self, node: &Node) -> impl Iterator<Item = (&'static str, Value)> + use<> {
        let state = self.graph.state(node.id);
        let cells = [("red", state.reds()), ("blue", state.blues())]
            .map(|(key, cells)| (key, Value::Text(spell_cells(cells))));
        let numbers = [
            ("depth", Some(self.graph.depth(node.id))),
            ("distance", node.distance),
            ("states", node.states),
        ];
        let numbers = numbers.into_iter().filter_map(|(key, it)| Some((key, Value::Number(it?))));
        let coins = spell_cells(&Vec::from_iter(self.entry.board.coins_left(&state)));
        cells.into_iter().chain(numbers).chain([("coins", Value::Text(coins))])
    }
}
