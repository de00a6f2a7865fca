//! One state graph as a file. `view` decides what is shown, and each format only spells it.

pub mod dot;
pub mod graphml;
pub mod json;
mod view;

pub use view::{View, ViewKind};
