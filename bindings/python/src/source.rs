//! Boards from files or from a Python iterator, and the jobs that read them to the end.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use tiltgraph::{
    AnalyzeOptions, Collection, CollectionPart, Context, Entry, Project, Reading, Report, arrow,
};

use crate::board::Board;
use crate::calls::{Heard, Limits, lock, run};
use crate::errors::{BoardError, Rejection, failed, fields, reworded};
use crate::grid::entry_of;
use crate::table::{Batches, Sums, Tables, by_name};

/// So many items are taken each time that the GIL is.
const CHUNK: usize = 1024;

type Read = Result<Entry, tiltgraph::Rejection>;

#[pyclass(module = "tiltgraph._native")]
pub struct Source {
    /// The lock is only there because Python's classes must be `Sync`.
    boards: Mutex<Collection>,
    /// What the iterator has raised, which ends the boards.
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Source {
    /// Runs a job, and raises first whatever the iterator has.
    pub fn run<T: Send>(
        &mut self,
        py: Python,
        limits: Limits,
        job: impl FnOnce(&mut Collection, &Context) -> Result<T, tiltgraph::Error> + Send,
    ) -> PyResult<(T, Heard)> {
        let result = run(py, limits, |context| job(&mut lock(&self.boards), context));
        lock(&self.raised).take().map_or(result, Err)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Tabulating {
    tables: Option<Vec<String>>,
    move_limit: u32,
    carry: Vec<String>,
    group_by: Vec<String>,
    results: Vec<PathBuf>,
}

impl Tabulating {
    pub fn convert(self) -> PyResult<AnalyzeOptions> {
        let mut options = AnalyzeOptions::default();
        options.results = self.results;
        options.move_limit = self.move_limit as usize;
        options.carry = self.carry;
        options.group_by = tiltgraph::Grouping::named(&self.group_by);
        if let Some(names) = self.tables {
            options.reports =
                names.iter().map(|name| table_named(name)).collect::<PyResult<_>>()?;
        }
        Ok(options)
    }
}

fn table_named(name: &str) -> PyResult<Report> {
    let known = || Report::ALL.iter().copied().filter(|report| *report != Report::Html);
    known().find(|report| report.name() == name).ok_or_else(|| {
        let names = Vec::from_iter(known().map(Report::name)).join(", ");
        PyValueError::new_err(format!("there is no table {name:?}: take some of {names}"))
    })
}

/// How the files are written.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Dialect {
    encoding: Option<String>,
    symbols: Option<String>,
    grid_field: Option<String>,
}

impl Dialect {
    /// `folder` is where the search for a `tiltgraph.toml` starts.
    fn source(self, boards: Collection, folder: &Path) -> PyResult<Source> {
        let mut reading = Reading::default();
        reading.encoding = self.encoding;
        reading.symbols = self.symbols;
        reading.grid_field = self.grid_field;
        reading.project = Project::find(folder).map_err(failed)?;
        Ok(Source { boards: reading.apply(boards).map_err(failed)?.into(), raised: Arc::default() })
    }
}

/// The `tiltgraph.toml` that holds in the working directory.
#[pyfunction]
pub fn settings_file() -> PyResult<Option<PathBuf>> {
    Ok(Project::find(".").map_err(failed)?.map(|project| project.file().into()))
}

/// For a job that keeps its boards.
pub fn taken(boards: &mut Collection) -> Collection {
    std::mem::replace(boards, Collection::from_entries([]))
}

/// A `BoardError` stands for a board that the iterator could not make.
fn read_item(item: &Bound<PyAny>) -> PyResult<Read> {
    let py = item.py();
    if item.is_instance_of::<BoardError>() {
        return Ok(Err(tiltgraph::Rejection::new(1, &item.to_string())));
    }
    match entry_of(item) {
        Err(error)
            if error.is_instance_of::<BoardError>(py)
                || error.is_instance_of::<PyTypeError>(py) =>
        {
            Ok(Err(tiltgraph::Rejection::new(1, &error.value(py).to_string())))
        }
        result => result.map(Ok),
    }
}

#[pymethods]
impl Source {
    #[staticmethod]
    fn of_paths(
        py: Python,
        paths: Vec<PathBuf>,
        dialect: Dialect,
        folder: PathBuf,
    ) -> PyResult<Self> {
        dialect.source(py.detach(|| Collection::open(paths))?, &folder)
    }

    /// One of the parts that `split` has made.
    #[staticmethod]
    fn of_part(py: Python, part: &[u8], dialect: Dialect) -> PyResult<Self> {
        let part = CollectionPart::from_bytes(part).map_err(failed)?;
        dialect.source(py.detach(|| part.open()).map_err(failed)?, part.folder())
    }

    #[staticmethod]
    fn of_items(items: Py<PyIterator>) -> Self {
        let raised = Arc::<Mutex<_>>::default();
        let raise = raised.clone();
        let chunks = std::iter::from_fn(move || {
            let chunk: PyResult<Vec<_>> = Python::attach(|py| {
                items.bind(py).clone().take(CHUNK).map(|item| read_item(&item?)).collect()
            });
            chunk
                .map_err(|error| *lock(&raise) = Some(error))
                .ok()
                .filter(|chunk| !chunk.is_empty())
        });
        Self { boards: Collection::from_entries(chunks.fuse().flatten()).into(), raised }
    }

    fn split(&mut self, most: usize) -> PyResult<Vec<Vec<u8>>> {
        let parts = taken(&mut lock(&self.boards)).split(most).map_err(failed)?;
        Ok(parts.iter().map(CollectionPart::to_bytes).collect())
    }

    fn number_after(&mut self, boards: u64) {
        lock(&self.boards).number_after(boards);
    }

    fn notes(&self) -> Vec<String> {
        lock(&self.boards).notes().into_iter().map(reworded).collect()
    }

    /// The next few boards and rejections, and none of either at the end.
    fn read(&mut self, py: Python) -> PyResult<(Vec<Board>, Vec<Rejection>)> {
        let (reads, _) =
            self.run(py, Limits::default(), |boards, _| Ok(Vec::from_iter(boards.take(CHUNK))))?;
        let rejections = reads.iter().filter_map(|read| read.as_ref().err().map(fields)).collect();
        Ok((reads.into_iter().flatten().map(Board).collect(), rejections))
    }

    /// Reads all the boards, and gives empty totals that know the types of their own columns.
    fn survey(&mut self, py: Python, tabulating: Tabulating) -> PyResult<Sums> {
        let options = tabulating.convert()?;
        let surveyed = self.run(py, Limits::default(), |boards, context| {
            let boards = boards.take_while(|_| !context.observer.must_stop());
            Ok(arrow::Totals::with_types_of(boards, &options))
        })?;
        Ok(Sums(surveyed.0))
    }

    fn analyze(
        &mut self,
        py: Python,
        batch: Option<usize>,
        tabulating: Tabulating,
        limits: Limits,
    ) -> PyResult<(Tables, Sums, Vec<String>)> {
        let options = tabulating.convert()?;
        let (found, heard) = self.run(py, limits, |boards, context| match batch {
            Some(count) => arrow::analyze_next(boards, count, &options, context),
            None => arrow::analyze(taken(boards), &options, context),
        })?;
        Ok((by_name(found.tables), Sums(found.totals), heard.notes))
    }

    fn grade(&mut self, py: Python, answers: Vec<String>, limits: Limits) -> PyResult<Batches> {
        let graded =
            self.run(py, limits, |boards, context| arrow::grade(taken(boards), &answers, context))?;
        Ok(Batches(graded.0))
    }
}
