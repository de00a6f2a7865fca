//! `Board`.

use std::collections::BTreeMap;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};
use tiltgraph::{Column, Entry, OwnValue, ThinWall, Tilt, Value};

use crate::calls::search;
use crate::convert::{hash_of, pair, pairs, spell};
use crate::errors::failed;
use crate::graph::Graph;
use crate::grid::{entry_of, entry_with_tiles, with_thin_walls};
use crate::play::{Grade, Move};

const MAX_SOLUTIONS: usize = 1_000_000;

/// A grid of `#` wall, `.` floor, `O` hole, `R` red and `B` blue.
///
/// It is made of a string with rows joined by line breaks or `/`, of a list of rows, or of a list
/// of lists of cells. Boards are immutable, and equal if their grids are.
///
/// Tiles stand in a second layer, after a row `+`: `O` hole, `X` pit, `S` sticky, `$` coin, and the targets `r`
/// for red, `b` for blue and `*` for either. Or give that layer as `tiles`, in the same forms, or as
/// a mapping such as {(0, 2): "pit"}, with the names that `Board.tiles` has.
///
/// Thin walls stand in a third layer: `|` on a cell's right, `_` below it and `J` for both. Or give that
/// layer as `thin_walls`, or pairs of cells such as [((0, 1), (0, 2))]. A drawn maze is read too.
#[pyclass(module = "tiltgraph", frozen)]
pub struct Board(pub Entry);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (grid, name=None, own=None, *, tiles=None, thin_walls=None))]
    fn new(
        grid: &Bound<PyAny>,
        name: Option<&str>,
        own: Option<&Bound<PyDict>>,
        tiles: Option<&Bound<PyAny>>,
        thin_walls: Option<&Bound<PyAny>>,
    ) -> PyResult<Self> {
        let read = tiles.map_or_else(|| entry_of(grid), |tiles| entry_with_tiles(grid, tiles))?;
        let read = if let Some(walls) = thin_walls { with_thin_walls(read, walls)? } else { read };
        let mut read = if let Some(name) = name { read.with_name(name) } else { read };
        for (column, value) in own.into_iter().flatten() {
            let json: String =
                grid.py().import("json")?.call_method1("dumps", (value,))?.extract()?;
            read = read.with_own(
                &column.extract::<String>()?,
                OwnValue::from_json(&json).map_err(failed)?,
            );
        }
        Ok(Self(read))
    }

    /// What it has in the columns or keys of its file that tiltgraph does not compute, such as `id`.
    #[getter]
    fn own<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let own = PyDict::new(py);
        for (column, value) in self.0.own_columns() {
            own.set_item(column, py.import("json")?.call_method1("loads", (value.to_json(),))?)?;
        }
        Ok(own)
    }

    /// Its name, if it has one.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// The rows joined by `/`, as in the tables. Each further layer follows a row `+`.
    #[getter]
    pub fn grid(&self) -> String {
        self.__str__().replace('\n', "/")
    }

    /// The numbers of rows and columns of one layer.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.board.rows(), self.0.board.cols())
    }

    /// The row and column of the hole, from 0, or of the first of several. Without a hole it is None.
    #[getter]
    fn hole(&self) -> Option<(usize, usize)> {
        self.0.board.hole().map(pair)
    }

    /// Where the holes are, in reading order. A board with targets has none.
    #[getter]
    fn holes(&self) -> Vec<(usize, usize)> {
        self.0.board.holes().map(pair).collect()
    }

    /// A new dict of each cell that has a tile, a lone hole too, to "hole", "pit", "sticky",
    /// "red-target", "blue-target", "target" or "coin".
    #[getter]
    fn tiles(&self) -> BTreeMap<(usize, usize), &'static str> {
        self.0.board.tiles().map(|(cell, tile)| (pair(cell), tile.name())).collect()
    }

    /// Whether it has any tile but a lone hole.
    #[getter]
    fn has_tiles(&self) -> bool {
        self.0.board.has_tiles()
    }

    /// Where the coins are, in reading order.
    #[getter]
    fn coins(&self) -> Vec<(usize, usize)> {
        self.0.board.coins().map(pair).collect()
    }

    /// The two cells that each thin wall parts, in reading order.
    #[getter]
    fn thin_walls(&self) -> Vec<((usize, usize), (usize, usize))> {
        let cells = |wall: ThinWall| wall.cells().map(pair).into();
        self.0.board.thin_walls().map(cells).collect()
    }

    /// Where the red marbles are.
    #[getter]
    fn reds(&self) -> Vec<(usize, usize)> {
        pairs(self.0.board.start().reds())
    }

    /// Where the blue marbles are.
    #[getter]
    fn blues(&self) -> Vec<(usize, usize)> {
        pairs(self.0.board.start().blues())
    }

    /// Equal for boards that differ only by rotation, mirroring or outer rows and columns of wall.
    #[getter]
    fn fingerprint(&self) -> String {
        self.0.board.fingerprint().to_string()
    }

    /// The alphabetically first shortest solution, such as "LDRU", or None.
    fn solve(&self, py: Python) -> PyResult<Option<String>> {
        Ok(search(py, &self.0.board, |analyzer, board| analyzer.solve(board))?
            .map(|tilts| spell(&tilts)))
    }

    /// All shortest solutions in alphabetical order, or the first `limit`. More than a million is a ValueError.
    #[pyo3(signature = (limit=None))]
    fn solutions(&self, py: Python, limit: Option<usize>) -> PyResult<Vec<String>> {
        let most = limit.unwrap_or(usize::MAX).min(MAX_SOLUTIONS + 1);
        let solutions: Vec<_> = search(py, &self.0.board, move |analyzer, board| {
            Ok(analyzer.solutions(board)?.take(most).map(|tilts| spell(&tilts)).collect())
        })?;
        if solutions.len() > MAX_SOLUTIONS {
            return Err(PyValueError::new_err(
                "the board has over a million shortest solutions: give a lower limit",
            ));
        }
        Ok(solutions)
    }

    /// What one tilt, "D", "L", "R" or "U", does.
    fn tilt(&self, py: Python, tilt: &str) -> PyResult<Move> {
        let [tilt] = Tilt::parse_all(tilt).map_err(failed)?[..] else {
            return Err(PyValueError::new_err("give one of D, L, R and U; play() takes several"));
        };
        Move::new(py, &self.0, tilt)
    }

    /// How tilts such as "LDRU" end.
    fn play(&self, py: Python, tilts: &str) -> PyResult<Grade> {
        Grade::new(py, &self.0, Tilt::parse_all(tilts).map_err(failed)?)
    }

    /// A prompt for a language model: the board, its rules, and how to answer so that `grade` can read it.
    fn prompt(&self) -> String {
        self.0.board.prompt()
    }

    /// The columns of the boards table that describe the board itself, by name.
    fn measures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let analysis = search(py, &self.0.board, |analyzer, board| {
            Ok(analyzer.analyze(board)?.analysis.clone())
        })?;
        let measures = PyDict::new(py);
        for column in Column::measures() {
            let name = column.name();
            match column.value(&self.0, &analysis) {
                Some(Value::Count(count)) => measures.set_item(name, count),
                Some(Value::Decimal { value, .. }) => measures.set_item(name, value),
                Some(Value::Flag(flag)) => measures.set_item(name, flag),
                other => measures.set_item(name, other.map(|value| value.to_string())),
            }?;
        }
        Ok(measures)
    }

    /// Every state that it can reach.
    fn graph(&self, py: Python) -> PyResult<Graph> {
        let graph = search(py, &self.0.board, |analyzer, board| {
            Ok(analyzer.analyze(board)?.graph.clone())
        })?;
        Ok(Graph { entry: self.0.clone(), graph })
    }

    /// A NumPy array of (layers, rows, columns) with 0 and 1, as the Gymnasium environment observes it.
    ///
    /// `state` is one of its graph's, or that one's number as in the table `states`; by default the start.
    /// A larger `shape` of (rows, columns) is filled up with wall, below and to the right.
    #[pyo3(signature = (state=None, *, shape=None))]
    fn to_array<'py>(
        this: &Bound<'py, Self>,
        state: Option<&Bound<'py, PyAny>>,
        shape: Option<(usize, usize)>,
    ) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tiltgraph._layers")?.call_method1("layers_of", (this, state, shape))
    }

    /// The picture of `to_array`, as a NumPy array of (height, width, 3) bytes: red, green and blue.
    #[pyo3(signature = (state=None, *, shape=None))]
    fn to_image<'py>(
        this: &Bound<'py, Self>,
        state: Option<&Bound<'py, PyAny>>,
        shape: Option<(usize, usize)>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let layers = Self::to_array(this, state, shape)?;
        this.py().import("tiltgraph._pixels")?.call_method1("picture", (layers,))
    }

    fn _repr_svg_(&self) -> String {
        self.0.board.to_svg()
    }

    fn __str__(&self) -> String {
        self.0.board.to_string()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let name = self.name().map(|name| PyString::new(py, name).repr()).transpose()?;
        Ok(format!(
            "Board('{}'{})",
            self.grid(),
            name.map_or(String::new(), |name| format!(", name={name}"))
        ))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.board == other.0.board
    }

    fn __hash__(&self) -> u64 {
        hash_of(&self.0.board)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Entry { source, line, .. } = &self.0;
        let restore = py.get_type::<Self>().getattr("_restore")?;
        let made_of = (self.grid(), self.name(), self.own(py)?);
        (restore, (made_of, &**source, line)).into_pyobject(py)
    }

    /// `Board(*made_of)`, with the place that it was read from. A pickle of release 0.3 has a value more.
    #[classmethod]
    #[pyo3(signature = (made_of, source, line, *_more))]
    fn _restore(
        class: &Bound<PyType>,
        made_of: &Bound<PyTuple>,
        source: &str,
        line: u64,
        _more: &Bound<PyTuple>,
    ) -> PyResult<Self> {
        let mut entry = entry_of(&class.call1(made_of)?)?;
        entry.source = source.into();
        entry.line = line;
        Ok(Self(entry))
    }
}

/// For `__reduce__`: a value is pickled as the call of `method` on the board that gave it.
pub fn remade_by<'py>(
    py: Python<'py>,
    board: &Entry,
    method: &str,
    arguments: &[String],
) -> PyResult<Bound<'py, PyTuple>> {
    let method = Bound::new(py, Board(board.clone()))?.getattr(method)?;
    (method, PyTuple::new(py, arguments)?).into_pyobject(py)
}
