//! A Python value as a board.

use std::io::Cursor;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyString};
use tiltgraph::{Board, Cell, Collection, Entry, ThinWall, Tile};

use crate::convert::entry;
use crate::errors::bad_board;

/// The row between two layers.
const LAYER_MARK: &str = "+";
const MAX_ROWS: usize = 3 * Board::MAX_SIDE + 2;
const MAX_SIDES: usize = 2 * Board::MAX_SIDE * Board::MAX_SIDE;

/// Takes a `Board`, a string, rows, or rows of cells.
pub fn entry_of(grid: &Bound<PyAny>) -> PyResult<Entry> {
    if let Ok(board) = grid.cast::<crate::board::Board>() {
        return Ok(board.get().0.clone());
    }
    entry_of_text(&text_of(grid)?)
}

/// Takes any `grid` of one layer, and its `tiles`: a second layer in the same forms, or a mapping
/// of cells to names of tiles.
pub fn entry_with_tiles(grid: &Bound<PyAny>, tiles: &Bound<PyAny>) -> PyResult<Entry> {
    let (first, name) = match grid.cast::<crate::board::Board>() {
        Ok(board) => (board.get().0.board.to_string(), board.get().0.name.as_deref()),
        Err(_) => (text_of(grid)?, None),
    };
    if first.split(['\n', '/']).any(|row| row.trim() == LAYER_MARK) {
        return Err(bad_board(
            "the grid has a second layer already: leave out that, or tiles",
            None,
        ));
    }
    let read = if let Ok(tiles) = tiles.cast::<PyMapping>() {
        let tiles =
            tiles.items()?.iter().map(|item| tile_of(&item)).collect::<PyResult<Vec<_>>>()?;
        let board = Board::with_tiles(&first, tiles);
        Entry::new(1, board.map_err(|fault| bad_board(&fault, fault.cell()))?)
    } else {
        let second = text_of(tiles)?.trim().replace('/', "\n");
        entry_of_text(&[first.trim_end(), LAYER_MARK, &second].join("\n"))?
    };
    Ok(if name.is_some() { entry(read.board, name) } else { read })
}

/// The board of `read` with these `walls`: a third layer in the forms of a grid, or pairs of cells.
pub fn with_thin_walls(read: Entry, walls: &Bound<PyAny>) -> PyResult<Entry> {
    if read.board.has_thin_walls() {
        let cause = "the grid has thin walls already: leave out those, or thin_walls";
        return Err(bad_board(cause, None));
    }
    // An iterator can be looked at only once.
    let walls = match walls.is_instance_of::<PyString>() {
        true => walls.clone(),
        false => {
            PyList::new(walls.py(), parts_of(walls, MAX_SIDES)?.collect::<PyResult<Vec<_>>>()?)?
                .into_any()
        }
    };
    let board = if let Ok(pairs) = walls.extract::<Vec<[[u8; 2]; 2]>>() {
        read.board
            .with_thin_walls(pairs.into_iter().map(wall_between).collect::<PyResult<Vec<_>>>()?)
    } else {
        let mut layers = vec![read.board.to_string()];
        if !read.board.has_tiles() {
            layers.push(vec![".".repeat(read.board.cols()); read.board.rows()].join("\n"));
        }
        layers.push(text_of(&walls)?.trim().into());
        layers.join(&format!("\n{LAYER_MARK}\n")).parse()
    };
    Ok(entry(board.map_err(|fault| bad_board(&fault, fault.cell()))?, read.name.as_deref()))
}

fn wall_between(cells: [[u8; 2]; 2]) -> PyResult<ThinWall> {
    let [one, other] = cells.map(|[row, col]| Cell::new(row, col));
    let first = one.min(other);
    match (one.row().abs_diff(other.row()), one.col().abs_diff(other.col())) {
        (0, 1) => Ok(ThinWall::right_of(first)),
        (1, 0) => Ok(ThinWall::below(first)),
        _ => Err(bad_board(
            format!("{one} and {other} are no neighbours, so no thin wall parts them"),
            Some(one),
        )),
    }
}

/// An item of a mapping, such as `((0, 2), "pit")`.
fn tile_of(item: &Bound<PyAny>) -> PyResult<(Cell, Tile)> {
    let (place, name): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
    let Ok((row, col)) = place.extract() else {
        let cause = format!("{} is no cell of a board: give (row, column), from 0", place.repr()?);
        return Err(bad_board(cause, None));
    };
    let cell = Cell::new(row, col);
    let text = name.extract::<String>().unwrap_or_default();
    let Some(&tile) = Tile::ALL.iter().find(|tile| tile.name() == text) else {
        let names = Vec::from_iter(Tile::ALL.iter().map(|tile| tile.name())).join(", ");
        let cause = format!("{} at {} is no tile: use one of {names}", name.repr()?, place.repr()?);
        return Err(bad_board(cause, Some(cell)));
    };
    Ok((cell, tile))
}

/// A string as it is, or else rows or rows of cells, one row a line.
fn text_of(grid: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(text) = grid.cast::<PyString>() {
        return Ok(text.to_string_lossy().into_owned());
    }
    let mut rows = Vec::new();
    let mut layer_start = 0;
    for cells in parts_of(grid, MAX_ROWS)? {
        let row = row_of(rows.len() - layer_start, &cells?)?;
        if row == LAYER_MARK {
            layer_start = rows.len() + 1;
        }
        rows.push(row);
    }
    Ok(rows.join("\n"))
}

fn entry_of_text(text: &str) -> PyResult<Entry> {
    let fault = match text.parse::<Board>() {
        Ok(board) => return Ok(Entry::new(1, board)),
        Err(fault) => fault,
    };
    // A name, a header or the top of a drawn maze takes the reader.
    if !text.trim_start().starts_with(|first| matches!(first, '1'..='9' | ';' | '+')) {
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

/// Up to one more than the `most` that a board can have, so that the library can say so.
fn parts_of<'py>(
    whole: &Bound<'py, PyAny>,
    most: usize,
) -> PyResult<impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + use<'py>> {
    match whole.try_iter() {
        Ok(parts) => Ok(parts.take(most + 1)),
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
                    "row {}, column {}: {} is not a cell: give one symbol, such as # or .",
                    row + 1,
                    col + 1,
                    cell.repr()?
                ),
                row.try_into().ok().zip(col.try_into().ok()).map(|(row, col)| Cell::new(row, col)),
            )),
        }
    };
    parts_of(cells, Board::MAX_SIDE)?.enumerate().map(symbol).collect()
}
