//! The library's small values as Python has them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use tiltgraph::{Cell, Entry, Tilt};

pub fn pair(cell: Cell) -> (usize, usize) {
    (cell.row(), cell.col())
}

pub fn pairs(cells: &[Cell]) -> Vec<(usize, usize)> {
    cells.iter().copied().map(pair).collect()
}

/// `LDRU`.
pub fn spell(tilts: &[Tilt]) -> String {
    tilts.iter().map(|tilt| tilt.letter()).collect()
}

pub fn hash_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// A board that comes from no file.
pub fn entry(board: tiltgraph::Board, name: Option<&str>) -> Entry {
    Entry::new(1, board).with_name(name.unwrap_or_default())
}
