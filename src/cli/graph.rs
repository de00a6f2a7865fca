//! `tiltgraph graph`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use tiltgraph::{Context, GraphFormat, GraphOptions, GraphView};

use super::input::{Input, Which};
use super::values;

const EXAMPLES: &str = "\
Examples:
  tiltgraph graph level.txt -o level.svg
  tiltgraph graph levels.txt --board 7 --view solution --draw-boards -o 7.dot
  tiltgraph graph levels.txt --all-boards --format html -o pages";

/// Export a board's state graph as SVG, DOT, GraphML, JSON or a page to play on
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write to this file, or with --all-boards to this folder [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The file format [default: by the extension of FILE, else dot]
    #[arg(long, value_parser = values::one_of(GraphFormat::ALL.iter().map(|&format| (format, format.name()))))]
    format: Option<GraphFormat>,

    /// What to show
    #[arg(long, default_value = "full", value_parser = views())]
    view: GraphView,

    /// Draw the board in each node of a small picture
    #[arg(long)]
    draw_boards: bool,

    /// Draw a dot for each state, so that several hundred fit a page
    #[arg(long)]
    compact: bool,

    /// Show where a tilt would drop a blue marble
    #[arg(long)]
    losing_tilts: bool,

    /// The title of the picture [default: the board's name]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    /// Hide solution, distance, graph and file in an HTML page until they are asked for
    #[arg(long)]
    no_spoilers: bool,

    /// Take every board, and write a file for each
    #[arg(long, conflicts_with_all = ["board", "name"])]
    all_boards: bool,

    /// Overwrite files that are in the way
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    which: Which,
}

fn views() -> impl TypedValueParser<Value = GraphView> {
    let views = [
        (GraphView::Full, "Every state and edge"),
        (GraphView::Solution, "The states on optimal solutions, and where each wrong tilt leads"),
        (
            GraphView::Components,
            "Strongly connected components, so that every edge is a one-way door",
        ),
    ];
    values::one_of(views.map(|(view, help)| (view, PossibleValue::new(view.name()).help(help))))
}

impl Args {
    pub fn run(self, mut context: Context) -> Result<()> {
        let output = values::file(self.output, self.force);
        let mut options = GraphOptions::default();
        options.format = match (self.format, &output.path) {
            (Some(format), _) => format,
            (None, Some(file)) if !self.all_boards => GraphFormat::of_file(file)?,
            (None, _) => GraphFormat::Dot,
        };
        options.view = self.view;
        options.draw_boards = self.draw_boards;
        options.compact = self.compact;
        options.losing_tilts = self.losing_tilts;
        options.title = self.title;
        options.hides_spoilers = self.no_spoilers;
        let boards = self.input.open(&mut context)?;
        if self.all_boards {
            tiltgraph::export_graphs(boards, &options, &output, &context)?;
        } else {
            let choice = self.which.choice();
            tiltgraph::export_graph(
                boards,
                &choice.unwrap_or_default(),
                &options,
                &output,
                &context,
            )?;
        }
        Ok(())
    }
}
