//! How cells are spelled in a line of text, whatever format the line belongs to.

pub mod likeness;
pub mod runs;
pub mod symbols;
pub mod tile_cells;
pub mod words;
