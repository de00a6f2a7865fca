//! The library for Python. It converts types and holds no logic; `../tiltgraph` gives it its signatures.

#![forbid(unsafe_code)]

mod board;
mod calls;
mod convert;
mod design;
mod errors;
mod graph;
mod grid;
mod play;
mod source;
mod table;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::board::Board;
    #[pymodule_export]
    use crate::design::{generate, select, write};
    #[pymodule_export]
    use crate::errors::BoardError;
    #[pymodule_export]
    use crate::graph::{Graph, State};
    #[pymodule_export]
    use crate::play::{Grade, Move};
    #[pymodule_export]
    use crate::source::{Source, settings_file};
    #[pymodule_export]
    use crate::table::{Batches, Sums};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn own_titles(titles: Vec<String>) -> Vec<Option<String>> {
        tiltgraph::own_titles(&Vec::from_iter(titles.iter().map(String::as_str)))
    }

    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| tiltgraph::run_command(arguments))
    }
}
