//! One state graph as a file. `view` decides what is shown, and each format only spells it.

mod dot;
mod graphml;
mod json;
mod view;

use std::io::{self, Write};

pub use view::{View, ViewKind};

use super::html::{self, Exhibit};
use crate::analysis::Analysis;
use crate::collection::Entry;

/// Past this many nodes, `dot` is slow and its picture unreadable.
const MAX_LAYOUT_NODES: usize = 500;
/// The most cells, over all nodes, that are drawn as boards.
const MAX_DRAWN_CELLS: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Dot,
    Graphml,
    Json,
    Html,
}

#[derive(Clone, Copy)]
pub struct Export {
    pub format: Format,
    /// Whether DOT nodes show the board, if the graph is small enough.
    pub draw_boards: bool,
}

impl Export {
    pub fn write(self, out: &mut dyn Write, view: &View) -> io::Result<()> {
        match self.format {
            Format::Dot => dot::write(out, view, self.draw_boards && can_draw(view)),
            Format::Graphml => graphml::write(out, view),
            Format::Json => json::write(out, view),
            Format::Html => {
                let exhibit =
                    Exhibit { entry: view.entry.clone(), analysis: Analysis::of(view.graph) };
                out.write_all(html::explorer(&exhibit, view.graph)?.as_bytes())
            }
        }
    }

    /// What the view has too many nodes for, if anything.
    pub fn too_large_to(self, view: &View) -> Option<&'static str> {
        match self.format {
            Format::Dot if self.draw_boards && !can_draw(view) => Some("draw the board in each"),
            Format::Dot if view.nodes().count() > MAX_LAYOUT_NODES => {
                Some("lay out well with Graphviz")
            }
            Format::Html if view.graph.state_count() as u64 > html::MAX_EXPLORER_STATES => {
                Some("put in a page")
            }
            _ => None,
        }
    }

    /// The board's number, which keeps it unique, and the letters and digits of its name.
    pub fn file_name(self, entry: &Entry) -> String {
        let name: String = entry.name.as_deref().unwrap_or_default().chars().take(50).collect();
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.fold(entry.number.to_string(), |stem, word| stem + "-" + word) + self.extension()
    }

    /// Whether [`Export::file_name`] might give this name.
    pub fn could_name(self, file: &str) -> bool {
        let number = file.strip_suffix(self.extension()).and_then(|stem| stem.split('-').next());
        number.is_some_and(|number| number.parse::<u64>().is_ok())
    }

    fn extension(self) -> &'static str {
        [".dot", ".graphml", ".json", ".html"][self.format as usize]
    }
}

fn can_draw(view: &View) -> bool {
    view.nodes().count() * view.entry.board.size().area() <= MAX_DRAWN_CELLS
}
