//! A board's state graph.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use tiltgraph::{
    Cell, Choice, Collection, Entry, GraphFormat, GraphOptions, Output, StateGraph, StateId, Tilt,
};

use crate::board::remade_by;
use crate::calls::{Limits, run};
use crate::convert::{pairs, spell};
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

/// Where the marbles and the coins are, and how that stands in the graph.
#[pyclass(module = "tiltgraph", frozen, get_all, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct State {
    reds: Vec<(usize, usize)>,
    blues: Vec<(usize, usize)>,
    /// The fewest tilts from the start.
    depth: usize,
    /// The fewest tilts to an escape, or None. It is 0 where the game is won, though without holes `reds` remain.
    distance: Option<usize>,
    /// The tilts that bring an escape closer, as one string.
    best_tilts: String,
    /// Those that are left.
    coins: Vec<(usize, usize)>,
}

#[pymethods]
impl State {
    fn __repr__(&self) -> String {
        let distance = self.distance.map_or("None".into(), |distance| distance.to_string());
        let Self { reds, blues, depth, best_tilts, coins, .. } = self;
        let coins = if coins.is_empty() { String::new() } else { format!(", coins={coins:?}") };
        format!(
            "State(reds={reds:?}, blues={blues:?}, depth={depth}, distance={distance}, best_tilts='{best_tilts}'{coins})"
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Self { reds, blues, depth, distance, best_tilts, coins } = self;
        let restore = py.get_type::<Self>().getattr("_restore")?;
        (restore, (reds, blues, depth, distance, best_tilts, coins)).into_pyobject(py)
    }

    /// A pickle of release 0.3 has no coins.
    #[classmethod]
    #[pyo3(signature = (reds, blues, depth, distance, best_tilts, coins=Vec::new()))]
    fn _restore(
        _class: &Bound<PyType>,
        reds: Vec<(usize, usize)>,
        blues: Vec<(usize, usize)>,
        depth: usize,
        distance: Option<usize>,
        best_tilts: String,
        coins: Vec<(usize, usize)>,
    ) -> Self {
        Self { reds, blues, depth, distance, best_tilts, coins }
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

    fn coins(&self, id: StateId) -> Vec<Cell> {
        self.entry.board.coins_left(&self.graph.state(id)).collect()
    }

    fn id(&self, number: usize) -> PyResult<StateId> {
        self.graph.id(number).ok_or_else(|| PyIndexError::new_err(format!("no state {number}")))
    }
}

#[pymethods]
impl Graph {
    /// A new list of the states.
    fn states(&self, py: Python) -> PyResult<Vec<State>> {
        (0..self.__len__()).map(|number| py.check_signals().and(self._state(number))).collect()
    }

    fn _state(&self, number: usize) -> PyResult<State> {
        let id = self.id(number)?;
        let marbles = self.graph.state(id);
        Ok(State {
            reds: pairs(marbles.reds()),
            blues: pairs(marbles.blues()),
            depth: self.graph.depth(id),
            distance: self.graph.distance(id),
            best_tilts: self.best_tilts(id),
            coins: pairs(&self.coins(id)),
        })
    }

    /// The state that a tilt leads to, or None if it loses. Tilts are numbered alphabetically.
    fn _after(&self, number: usize, tilt: usize) -> PyResult<Option<usize>> {
        let tilt = Tilt::ALL.get(tilt).ok_or_else(|| PyIndexError::new_err("no such tilt"))?;
        Ok(self.graph.after(self.id(number)?, *tilt).map(StateId::index))
    }

    /// A state as `solve --steps` draws it.
    fn _picture(&self, number: usize) -> PyResult<String> {
        Ok(self.entry.board.picture(&self.graph.state(self.id(number)?)).join("\n"))
    }

    /// A new list of the edges, each as (from, to, tilt).
    fn edges(&self) -> Vec<(usize, usize, char)> {
        self.graph
            .edges()
            .map(|edge| (edge.from.index(), edge.to.index(), edge.tilt.letter()))
            .collect()
    }

    /// A NetworkX DiGraph. Nodes have red, blue, depth, best_tilts, coins and, if solvable, distance. Edges have tilt.
    fn to_networkx<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let network = py.import("networkx")?.call_method0("DiGraph")?;
        for id in self.graph.states() {
            let marbles = self.graph.state(id);
            let node = PyDict::new(py);
            node.set_item("red", spell_cells(marbles.reds()))?;
            node.set_item("blue", spell_cells(marbles.blues()))?;
            node.set_item("depth", self.graph.depth(id))?;
            node.set_item("best_tilts", self.best_tilts(id))?;
            node.set_item("coins", spell_cells(&self.coins(id)))?;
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
        options.format = GraphFormat::Svg;
        options.draw_boards = draw_boards;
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        remade_by(py, &self.entry, "graph", &[])
    }
}
