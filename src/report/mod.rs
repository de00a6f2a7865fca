//! Results as files: CSV tables, the page, graph exports, the answers of `solve`, and packs of boards.

mod analyze;
mod answers;
mod board_tables;
mod changes;
mod csv_tables;
mod edit_map;
mod editor;
mod export;
#[cfg(feature = "python")]
pub(crate) mod frames;
mod kinds;
mod layout;
mod pack;
mod page;
mod report_folder;
mod rows;
mod sink;
mod solve;
mod summary;
mod tabulate;
mod total_tables;

pub use analyze::{AnalyzeOptions, analyze};
pub(crate) use answers::frames;
pub(crate) use edit_map::EditMap;
pub use editor::edit;
#[cfg(feature = "python")]
pub(crate) use export::board_svg;
pub use export::{GraphFormat, GraphOptions, GraphView, export_graph, export_graphs};
pub use kinds::Report;
pub(crate) use pack::{Item, PackWriter};
pub use pack::{Pack, PackFormat};
pub use page::answer_page;
pub use solve::{Answer, SolveOptions, solve};
pub use summary::Summary;

use crate::puzzle::Cell;

/// Cells as every format writes them: `r1c2 r3c4`.
pub(crate) fn spell_cells(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}
