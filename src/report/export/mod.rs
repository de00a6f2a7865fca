//! One state graph as a file. `view` decides what is shown, and each format only spells it.

mod dot;
mod graphml;
mod job;
mod json;
mod options;
mod style;
mod svg;
mod view;

pub(super) use job::guard;
pub use job::{export_graph, export_graphs};
pub use options::{GraphFormat, GraphOptions, GraphView};
#[cfg(feature = "python")]
pub(crate) use svg::board_svg;
pub(super) use view::{Link, Node, View};
