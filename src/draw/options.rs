//! What an export is asked to be.

use std::path::Path;

use crate::error::{Error, Result};
use crate::extension::{FileKind, extension};
use crate::wording::plain_path;

/// The pictures that `dot -T` makes.
const GRAPHVIZ_DRAWS: [&str; 8] = ["png", "pdf", "jpg", "jpeg", "gif", "ps", "eps", "svgz"];

/// A file format for a state graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// For Graphviz.
    #[default]
    Dot,
    /// For NetworkX, Gephi and yEd.
    Graphml,
    /// NetworkX's node-link form.
    Json,
    /// A page to play the board on.
    Html,
    /// A picture that needs no other program.
    Svg,
}

impl GraphFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Dot, Self::Graphml, Self::Json, Self::Html, Self::Svg];

    /// Its name, which is the extension of its files.
    pub fn name(self) -> &'static str {
        ["dot", "graphml", "json", "html", "svg"][self as usize]
    }

    /// The format that the extension of `file` stands for, and DOT for any unknown one.
    ///
    /// # Errors
    /// If it stands for a format that is not written, such as `.png` or `.parquet`. The message says
    /// how to get that.
    pub fn of_file(file: &Path) -> Result<Self, Error> {
        let (name, file) = (extension(file), plain_path(file));
        let own = match &*name {
            "htm" => Some(Self::Html),
            "gv" => Some(Self::Dot),
            name => Self::ALL.iter().copied().find(|format| format.name() == name),
        };
        let remedy = match (own, FileKind::of(&name)) {
            (Some(format), _) => return Ok(format),
            (None, None) => return Ok(Self::Dot),
            _ if GRAPHVIZ_DRAWS.contains(&&*name) => format!(
                "write an .svg, or have Graphviz draw it: tiltgraph graph … | dot -T{name} -o {file}"
            ),
            (None, Some(FileKind::Picture)) => "write an .svg, and convert it".into(),
            (None, Some(FileKind::Graph)) => {
                "write a .graphml, and convert it with NetworkX or Gephi".into()
            }
            (None, Some(FileKind::Data)) => {
                "write a .json or .graphml, or get tables from tiltgraph analyze".into()
            }
            (None, Some(FileKind::Archive)) => {
                "write it under a plain name, and compress it afterwards".into()
            }
        };
        Err(Error::options(format!("{file}: a graph is not written as .{name}: {remedy}")))
    }
}

/// Which part of a state graph is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphView {
    /// Every state and edge.
    #[default]
    Full,
    /// The states on optimal solutions, and where each wrong tilt leads.
    Solution,
    /// Strongly connected components, so that every edge is a one-way door.
    Components,
}

impl GraphView {
    /// Its name, from which it also parses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Solution => "solution",
            Self::Components => "components",
        }
    }
}

impl std::str::FromStr for GraphView {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let views = [Self::Full, Self::Solution, Self::Components];
        let view = views.into_iter().find(|view| view.name() == name);
        view.ok_or_else(|| Error::options("view is \"full\", \"solution\" or \"components\""))
    }
}

/// The options of [`export_graph`](crate::export_graph) and [`export_graphs`](crate::export_graphs).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GraphOptions {
    /// The file format.
    pub format: GraphFormat,
    /// What is shown.
    pub view: GraphView,
    /// Whether each node of a picture shows the board, if the graph is small enough.
    pub draw_boards: bool,
    /// Whether each node of a picture is a mere dot, so that several hundred fit a page.
    pub compact: bool,
    /// Whether a picture shows the tilts that lose: blue drops, or a marble falls into a pit.
    pub losing_tilts: bool,
    /// The title of a picture; by default, the board's name.
    pub title: Option<String>,
    /// Whether an HTML page hides solution, distance, graph and file until they are asked for.
    pub hides_spoilers: bool,
}

impl GraphOptions {
    pub(crate) fn check(&self) -> Result<()> {
        let for_pictures = [
            (self.draw_boards, "‹draw_boards›"),
            (self.compact, "‹compact›"),
            (self.losing_tilts, "‹losing_tilts›"),
            (self.title.is_some(), "‹title›"),
        ];
        if let Some((_, option)) = for_pictures.into_iter().find(|&(is_set, _)| is_set)
            && !matches!(self.format, GraphFormat::Dot | GraphFormat::Svg)
        {
            return Err(Error::options(format!("{option} is for DOT and SVG alone")));
        }
        if self.compact && self.draw_boards {
            return Err(Error::options(
                "a node is either a dot or a board: leave out ‹compact› or ‹draw_boards›",
            ));
        }
        if self.hides_spoilers && self.format != GraphFormat::Html {
            return Err(Error::options("‹no_spoilers› is for HTML alone"));
        }
        if self.format == GraphFormat::Html && self.view != GraphView::Full {
            return Err(Error::options(
                "the HTML page shows the full view alone: leave out ‹view›",
            ));
        }
        Ok(())
    }
}
