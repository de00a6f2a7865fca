//! Results as files: CSV tables, the HTML page, graph exports, and the folder that holds a run.

pub mod answers;
mod board_tables;
pub mod export;
mod figures;
mod file;
mod folder;
pub mod html;
mod kinds;
mod sheet;
pub mod total_tables;

pub use board_tables::{BoardTables, Subject};
pub use file::{WholeFile, present_in, refuse_inputs, remove_with_drafts, write_whole};
pub use folder::{Committed, Folder};
pub use kinds::{Report, Rows};

use crate::puzzle::Cell;

/// Cells as every format writes them: `r1c2 r3c4`.
fn spell_cells(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}
