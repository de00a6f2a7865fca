//! A Python value as a board.

use std::io::Cursor;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use tiltgraph::{Board, Cell, Collection, Entry};

use crate::board::entry;
use crate::errors::bad_board;

/// Takes a `Board`, a string, rows, or rows of cells.
pub fn entry_of(grid: &Bound<PyAny>) -> PyResult<Entry> {
    if let Ok(board) = grid.cast::<crate::board::Board>() {
        return Ok(board.get().0.clone());
    }
    if let Ok(text) = grid.cast::<PyString>() {
        return entry_of_text(&text.to_string_lossy());
    }
    let rows = parts_of(grid)?.enumerate().map(|(row, cells)| row_of(row, &cells?));
    entry_of_text(&rows.collect::<PyResult<Vec<_>>>()?.join("\n"))
}

fn entry_of_text(text: &str) -> PyResult<Entry> {
    let fault = match text.parse::<Board>() {
        Ok(board) => return Ok(Entry::new(1, board)),
        Err(fault) => fault,
    };
    let has_heading = text.trim_start().starts_with(|first| matches!(first, '1'..='9' | ';'));
    if !has_heading {
        return Err(bad_board(&fault, fault.cell()));
    }
    let mut boards = Collection::from_reader("the text", Cursor::new(text.to_owned()));
    match (boards.next(), boards.next()) {
        (Some(Ok(read)), None) => Ok(entry(read.board, read.name.as_deref())),
        (Some(Err(rejection)), _) if rejection.number.is_some() => Err(bad_board(rejection, None)),
        (Some(Ok(_)), Some(_)) => Err(bad_board("the text holds more than one board", None)),
        _ => Err(bad_board(&fault, fault.cell())),
    }
}

/// One more than a board can have, so that the library can say so.
fn parts_of<'py>(
    whole: &Bound<'py, PyAny>,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    match whole.try_iter() {
        Ok(parts) => Ok(parts.take(Board::MAX_SIDE + 1)),
        Err(_) => Err(PyTypeError::new_err(format!(
            "a board is a string, a list of rows or a list of lists of cells, and holds no {}",
            whole.get_type().name()?
        ))),
    }
}

fn row_of(row: usize, cells: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(text) = cells.cast::<PyString>() {
        return Ok(text.to_string_lossy().trim().to_owned());
    }
    let symbol = |(col, cell): (usize, PyResult<Bound<PyAny>>)| {
        let cell = cell?;
        // These would end the row.
        match cell.extract::<char>().ok().filter(|&symbol| symbol != '/' && !symbol.is_whitespace())
        {
            Some(symbol) => Ok(symbol),
            None => Err(bad_board(
                format!(
                    "row {}, column {}: {} is not a cell: use # . O R or B",
                    row + 1,
                    col + 1,
                    cell.repr()?
                ),
                row.try_into().ok().zip(col.try_into().ok()).map(|(row, col)| Cell::new(row, col)),
            )),
        }
    };
    parts_of(cells)?.enumerate().map(symbol).collect()
}
