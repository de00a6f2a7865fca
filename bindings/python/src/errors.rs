//! The library's errors as Python's.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tiltgraph::{Cell, ErrorKind};

use crate::convert::pair;

pyo3::create_exception!(
    tiltgraph,
    BoardError,
    PyValueError,
    "A board is bad, or has too many states. `cell` is the (row, column) at fault, from 0, or None."
);

/// A message of the library's, with its options as keyword arguments.
pub fn reworded(message: impl ToString) -> String {
    tiltgraph::rename_options(&message.to_string(), keyword)
}

fn keyword(option: &str) -> String {
    if option == "force" { "force=True".into() } else { format!("the keyword {option}") }
}

pub fn bad_board(cause: impl ToString, cell: Option<Cell>) -> PyErr {
    let error = BoardError::new_err(reworded(cause));
    let described = Python::attach(|py| error.value(py).setattr("cell", cell.map(pair)));
    described.err().unwrap_or(error)
}

pub fn failed(error: tiltgraph::Error) -> PyErr {
    let kind = match error.kind() {
        ErrorKind::Io(kind) => kind,
        ErrorKind::InTheWay => std::io::ErrorKind::AlreadyExists,
        _ => return PyValueError::new_err(reworded(&error)),
    };
    std::io::Error::new(kind, reworded(&error)).into()
}

/// The fields of Python's `Rejection`.
pub type Rejection = (Option<u64>, Option<String>, Option<String>, Option<u64>, String);

pub fn fields(
    tiltgraph::Rejection { number, name, source, line, cause, .. }: &tiltgraph::Rejection,
) -> Rejection {
    (
        *number,
        name.clone(),
        Some(source.to_string()).filter(|source| !source.is_empty()),
        *line,
        reworded(cause),
    )
}
