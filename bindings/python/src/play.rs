//! What playing on a board gives.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use tiltgraph::{Entry, Outcome, Tilt};

use crate::board::{Board, remade_by};
use crate::calls::search;
use crate::convert::{entry, hash_of, spell};

/// What one tilt does.
#[pyclass(module = "tiltgraph", frozen)]
pub struct Move {
    before: Entry,
    tilt: Tilt,
    /// "moved", "unchanged", "escaped" or "lost". To win by targets or coins is to have "escaped".
    #[pyo3(get)]
    outcome: &'static str,
    /// The board afterwards, or None if the game is over.
    #[pyo3(get)]
    board: Option<Py<Board>>,
}

impl Move {
    pub fn new(py: Python, before: &Entry, tilt: Tilt) -> PyResult<Self> {
        let outcome = before.board.tilt(&before.board.start(), tilt);
        let after = match &outcome {
            Outcome::Moved(state) => before.board.with_marbles(state),
            Outcome::Unchanged => Some(before.board.clone()),
            Outcome::Lost => None,
        };
        let board = after.map(|board| Py::new(py, Board(entry(board, before.name.as_deref()))));
        Ok(Self {
            before: before.clone(),
            tilt,
            outcome: outcome.name(),
            board: board.transpose()?,
        })
    }
}

#[pymethods]
impl Move {
    fn __repr__(&self) -> String {
        let grid = self.board.as_ref().map(|board| format!(" {}", board.get().grid()));
        format!("<Move {}{}>", self.outcome, grid.unwrap_or_default())
    }

    fn __eq__(&self, other: &Self) -> bool {
        (&self.before.board, self.tilt) == (&other.before.board, other.tilt)
    }

    fn __hash__(&self) -> u64 {
        hash_of((&self.before.board, self.tilt))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        remade_by(py, &self.before, "tilt", &[self.tilt.to_string()])
    }
}

/// How some tilts end. As a string, it is the verdict of `tiltgraph solve --play`.
#[pyclass(module = "tiltgraph", frozen)]
pub struct Grade {
    board: Entry,
    tilts: Vec<Tilt>,
    grade: tiltgraph::Grade,
}

impl Grade {
    pub fn new(py: Python, board: &Entry, tilts: Vec<Tilt>) -> PyResult<Self> {
        let played = tilts.clone();
        let grade = search(py, &board.board, move |analyzer, it| analyzer.grade(it, &played))?;
        Ok(Self { board: board.clone(), tilts, grade })
    }
}

#[pymethods]
impl Grade {
    /// "escaped", "lost" or "unfinished". To win by targets or coins is to have "escaped".
    #[getter]
    fn ending(&self) -> &'static str {
        self.grade.ending.name()
    }

    /// Whether they win in the fewest tilts, with none left over.
    #[getter]
    fn optimal(&self) -> bool {
        self.grade.is_optimal()
    }

    /// How many were played before the game was over.
    #[getter]
    fn played(&self) -> usize {
        self.grade.played
    }

    /// How many came after that.
    #[getter]
    fn left_over(&self) -> usize {
        self.grade.left_over
    }

    /// The fewest tilts that win, or None.
    #[getter]
    fn fewest(&self) -> Option<usize> {
        self.grade.fewest
    }

    fn __str__(&self) -> String {
        self.grade.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Grade {}>", self.grade)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.grade == other.grade
    }

    fn __hash__(&self) -> u64 {
        hash_of(self.grade.to_string())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        remade_by(py, &self.board, "play", &[spell(&self.tilts)])
    }
}
