//! A board's state graph.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tiltgraph::{
    Cell, Choice, Collection, Entry, GraphFormat, GraphOptions, Output, StateGraph, StateId,
};

use crate::board::{pairs, spell};
use crate::calls::{Limits, run};
use crate::errors::failed;

/// A notebook shows the boards in a small graph, and only the solutions of a large one.
const MAX_STATES_WITH_BOARDS: usize = 40;
const MAX_STATES_SHOWN: usize = 2000;

/// Every state that a board can reach, numbered by depth and then path. The start is 0.
#[pyclass(module = "tiltgraph", frozen)]
pub struct Graph {
    pub entry: Entry,
    pub graph: StateGraph,
}

/// Where the marbles are, and how that stands in the graph.
#[pyclass(module = "tiltgraph", frozen, get_all)]
pub struct State {
    reds: Vec<(usize, usize)>,
    blues: Vec<(usize, usize)>,
    /// The fewest tilts from the start.
    depth: usize,
    /// The fewest tilts to an escape, or None. It is 0 where the game is won, though with targets `reds` remain.
    distance: Option<usize>,
    /// The tilts that bring an escape closer, as one string.
    best_tilts: String,
}

#[pymethods]
impl State {
    fn __repr__(&self) -> String {
        let distance = self.distance.map_or("None".into(), |distance| distance.to_string());
        let Self { reds, blues, depth, best_tilts, .. } = self;
        format!(
            "State(reds={reds:?}, blues={blues:?}, depth={depth}, distance={distance}, best_tilts='{best_tilts}')"
        )
    }
}

/// `r1c2 r3c4`.
fn spell_cells(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

impl Graph {
    fn best_tilts(&self, id: StateId) -> String {
        spell(&Vec::from_iter(self.graph.best_tilts(id)))
    }
}

#[pymethods]
impl Graph {
    /// A new list of the states.
    fn states(&self, py: Python) -> PyResult<Vec<State>> {
        let state = |id| {
            let (marbles, depth, distance) =
                (self.graph.state(id), self.graph.depth(id), self.graph.distance(id));
            let (reds, blues) = (pairs(marbles.reds()), pairs(marbles.blues()));
            py.check_signals().map(|()| State {
                reds,
                blues,
                depth,
                distance,
                best_tilts: self.best_tilts(id),
            })
        };
        self.graph.states().map(state).collect()
    }

    /// A new list of the edges, each as (from, to, tilt).
    fn edges(&self) -> Vec<(usize, usize, char)> {
        self.graph
            .edges()
            .map(|edge| (edge.from.index(), edge.to.index(), edge.tilt.letter()))
            .collect()
    }

    /// A NetworkX DiGraph. Nodes have red, blue, depth, best_tilts and, if solvable, distance. Edges have tilt.
    fn to_networkx<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let network = py.import("networkx")?.call_method0("DiGraph")?;
        for id in self.graph.states() {
            let (marbles, node) = (self.graph.state(id), PyDict::new(py));
            node.set_item("red", spell_cells(marbles.reds()))?;
            node.set_item("blue", spell_cells(marbles.blues()))?;
            node.set_item("depth", self.graph.depth(id))?;
            node.set_item("best_tilts", self.best_tilts(id))?;
            // NetworkX cannot write None to a file.
            self.graph
                .distance(id)
                .map(|distance| node.set_item("distance", distance))
                .transpose()?;
            network.call_method("add_node", (id.index(),), Some(&node))?;
        }
        network.call_method1("add_weighted_edges_from", (self.edges(), "tilt"))?;
        Ok(network)
    }

    /// A picture of the view "full", "solution" or "components".
    #[pyo3(signature = (view="full", *, draw_boards=false))]
    fn to_svg(&self, py: Python, view: &str, draw_boards: bool) -> PyResult<String> {
        let mut options = GraphOptions::default();
        (options.format, options.draw_boards) = (GraphFormat::Svg, draw_boards);
        options.view = view.parse().map_err(failed)?;
        let board = Collection::from_entries([Ok(self.entry.clone())]);
        let (_, heard) = run(py, Limits::default(), |context| {
            tiltgraph::export_graph(
                board,
                &Choice::default(),
                &options,
                &Output::default(),
                context,
            )
        })?;
        Ok(String::from_utf8_lossy(&heard.printed).into_owned())
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        let view = if self.__len__() > MAX_STATES_SHOWN { "solution" } else { "full" };
        self.to_svg(py, view, self.__len__() <= MAX_STATES_WITH_BOARDS)
    }

    fn __len__(&self) -> usize {
        self.graph.state_count()
    }

    fn __repr__(&self) -> String {
        format!("<Graph of {} states and {} edges>", self.__len__(), self.graph.edges().len())
    }
}
