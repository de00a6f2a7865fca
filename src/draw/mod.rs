//! One state graph as a picture or a file. `view` decides what is shown, and each format only spells it.

pub(crate) mod dot;
pub(crate) mod graphml;
pub(crate) mod json;
mod layout;
mod options;
mod style;
pub(crate) mod svg;
mod view;

pub(crate) use layout::Layout;
pub use options::{GraphFormat, GraphOptions, GraphView};
pub(crate) use style::Detail;
pub(crate) use view::View;
