//! `tiltgraph graph`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use clap::ValueEnum;
use indicatif::HumanCount;

use super::console::{Console, counted};
use super::input::{self, Input};
use super::{Context, Status};
use crate::analysis::Analysis;
use crate::batch::{Flow, Job, Searcher, batches, in_order};
use crate::collection::{Collection, Entry, Rejection, is_export, plain, plain_path};
use crate::graph::{Explorer, Reach, StateGraph};
use crate::report::export::{View, ViewKind, dot, graphml, json};
use crate::report::html::{self, Exhibit};
use crate::report::{refuse_inputs, write_whole};

/// Past this many nodes, `dot` takes minutes.
const MAX_LAYOUT_NODES: usize = 500;
/// The most cells, over all nodes, that `--draw-boards` draws.
const MAX_DRAWN_CELLS: usize = 50_000;

const EXAMPLES: &str = "\
Examples:
  tiltgraph graph level.txt | dot -Tsvg > level.svg
  tiltgraph graph levels.txt --board 7 --view solution --draw-boards -o 7.dot
  tiltgraph graph levels.txt --all-boards --format html -o pages";

/// Export a board's state graph as DOT, GraphML, JSON or a page to play on
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write to this file, or with --all-boards to this folder [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The file format [default: by the extension of FILE, else dot]
    #[arg(long)]
    format: Option<Format>,

    /// What to show
    #[arg(long, default_value = "full")]
    view: ViewKind,

    /// Draw the board in each node of a small DOT graph
    #[arg(long)]
    draw_boards: bool,

    /// Take the board with this number, counted from 1 as in boards.csv
    #[arg(long, value_name = "NUMBER", group = "which", value_parser = clap::value_parser!(u64).range(1..))]
    board: Option<u64>,

    /// Take the board with this name
    #[arg(long, group = "which")]
    name: Option<String>,

    /// Take every board, and write a file for each
    #[arg(long, group = "which", requires = "output")]
    all_boards: bool,

    /// Overwrite files that no earlier run wrote
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Dot,
    Graphml,
    Json,
    Html,
}

impl Format {
    fn extension(self) -> &'static str {
        ["dot", "graphml", "json", "html"][self as usize]
    }

    fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if ["svg", "png", "pdf", "jpg"].contains(&extension.as_str()) {
            bail!(
                "Graphviz draws pictures: tiltgraph graph … | dot -T{extension} -o {}",
                plain_path(path)
            );
        }
        Ok(Self::from_str(&extension, false).unwrap_or(if extension == "htm" {
            Self::Html
        } else {
            Self::Dot
        }))
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let console = &context.console;
    let format = match (args.format, &args.output) {
        (Some(format), _) => format,
        (None, Some(path)) if !args.all_boards => Format::of(path)?,
        (None, _) => Format::Dot,
    };
    ensure!(format == Format::Dot || !args.draw_boards, "--draw-boards is for DOT alone");
    ensure!(
        format != Format::Html || args.view == ViewKind::Full,
        "the HTML page shows the full view alone: leave out --view"
    );
    let mut collection = args.input.open()?;
    let exporter = Exporter { args, format };
    if let (true, Some(folder)) = (args.all_boards, &args.output) {
        return exporter.export_all(collection, folder, context);
    }
    if let Some(path) = &args.output {
        refuse_inputs(std::slice::from_ref(path), &collection)?;
        exporter.check_free(path)?;
    }
    let built = pick(args, &mut collection, console)?.and_then(|entry| {
        let graph = StateGraph::with_max_states(&entry.board, args.input.max_states);
        Ok((graph.map_err(|_| entry.too_many_states(args.input.max_states))?, entry))
    });
    match built {
        Ok((graph, entry)) => {
            let view = View::new(&entry, &graph, args.view);
            match &args.output {
                Some(path) => write_whole(path, |out| exporter.write(out, &view))?,
                None => console.print(|out| exporter.write(out, &view))?,
            }
            exporter.hint(&view).inspect(|hint| console.note(hint));
        }
        Err(rejection) => console.reject(&rejection),
    }
    Ok(Status::complete_if(console.rejected() == 0))
}

/// The one board that the arguments ask for.
fn pick(
    args: &Args,
    collection: &mut Collection,
    console: &Console,
) -> Result<Result<Entry, Rejection>> {
    let (mut matches, mut boards) = (Vec::new(), 0);
    for read in collection.by_ref() {
        let (number, name) = match &read {
            Ok(entry) => (entry.number, &entry.name),
            Err(Rejection { number: Some(number), name, .. }) => (*number, name),
            Err(rejection) => {
                console.reject(rejection);
                continue;
            }
        };
        boards = number;
        if args.board.is_none_or(|wanted| wanted == number)
            && (args.name.is_none() || args.name == *name)
        {
            matches.push((number, read));
        }
        if matches.len() > usize::from(args.board.is_none()) {
            break;
        }
    }
    ensure!(boards > 0, "found nothing like a board in the input");
    match (&matches[..], &args.name) {
        ([_, _], None) => bail!(
            "the input has several boards: pick one with --board NUMBER or --name NAME, or give --all-boards -o DIR"
        ),
        ([(first, _), (second, _)], Some(_)) => {
            bail!("boards {first} and {second} both have that name: pick one with --board NUMBER")
        }
        ([], Some(name)) => bail!("no board is named `{}`", plain(name)),
        _ => Ok(matches
            .pop()
            .with_context(|| format!("the input has only {}", counted(boards, "board")))?
            .1),
    }
}

struct Exporter<'a> {
    args: &'a Args,
    format: Format,
}

impl Exporter<'_> {
    fn check_free(&self, path: &Path) -> Result<()> {
        let is_taken =
            path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !is_export(path);
        ensure!(
            self.args.force || !is_taken,
            "{} is not an earlier export: choose another name, or overwrite it with --force",
            plain_path(path)
        );
        Ok(())
    }

    fn can_draw(view: &View) -> bool {
        view.nodes().count() * view.entry.board.size().area() <= MAX_DRAWN_CELLS
    }

    fn write(&self, out: &mut dyn Write, view: &View) -> io::Result<()> {
        match self.format {
            Format::Dot => dot::write(out, view, self.args.draw_boards && Self::can_draw(view)),
            Format::Graphml => graphml::write(out, view),
            Format::Json => json::write(out, view),
            Format::Html => {
                let exhibit =
                    Exhibit { entry: view.entry.clone(), analysis: Analysis::of(view.graph) };
                out.write_all(html::explorer(&exhibit, view.graph)?.as_bytes())
            }
        }
    }

    /// What the user should know about a graph that is too large for its format.
    fn hint(&self, view: &View) -> Option<String> {
        let nodes = view.nodes().count();
        let other_views = match self.args.view {
            ViewKind::Full => "--view solution or --view components",
            ViewKind::Solution => "--view components",
            ViewKind::Components => "--view solution",
        };
        let trouble = match self.format {
            Format::Dot if self.args.draw_boards && !Self::can_draw(view) => {
                format!("draw the board in each, so they have text: try {other_views}")
            }
            Format::Dot if nodes > MAX_LAYOUT_NODES => {
                format!("lay out with Graphviz in good time: try {other_views}")
            }
            Format::Html if nodes as u64 > html::MAX_EXPLORER_STATES => {
                "put in a page, so it only plays the solution".into()
            }
            _ => return None,
        };
        Some(format!(
            "{}: {} nodes are too many to {trouble}",
            view.entry.label(),
            HumanCount(nodes as u64)
        ))
    }

    fn export_all(
        &self,
        mut collection: Collection,
        folder: &Path,
        Context { threads, console }: &Context,
    ) -> Result<Status> {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot write to {}", plain_path(folder)))?;
        let present: Vec<_> =
            std::fs::read_dir(folder)?.flatten().map(|file| file.path()).collect();
        for path in present.iter().filter(|path| {
            path.extension() == Some(self.format.extension().as_ref()) && !is_export(path)
        }) {
            refuse_inputs(std::slice::from_ref(path), &collection)?;
        }
        let work =
            |searcher: &mut Searcher, boards: Vec<Result<Entry, Rejection>>, job: &Job<_>| {
                let mut export = |entry: Entry| {
                    searcher.search(
                        job,
                        &entry,
                        Reach::Everything,
                        self.args.input.max_states,
                        |explorer: &mut Explorer| -> Result<_> {
                            let view = View::new(&entry, explorer.graph(), self.args.view);
                            let path = folder.join(file_name(&entry, self.format));
                            self.check_free(&path)?;
                            write_whole(&path, |out| self.write(out, &view))?;
                            Ok(self.hint(&view))
                        },
                    )
                };
                job.send(
                    boards.into_iter().map(|read| read.and_then(&mut export)).collect::<Vec<_>>(),
                    0,
                );
            };
        let mut advance = input::track(&collection, console);
        let (mut written, mut hints) = (0, 0);
        in_order(*threads, batches(&mut collection), work, |results| -> Result<Flow> {
            advance(results.len());
            for result in results {
                let Ok(exported) = result.inspect_err(|rejection| console.reject(rejection)) else {
                    continue;
                };
                written += 1;
                hints += exported?
                    .inspect(|hint| {
                        if hints == 0 {
                            console.note(hint)
                        }
                    })
                    .map_or(0, |_| 1);
            }
            Ok(Flow::Continue(()))
        })?;
        let status = input::finish(&collection, console, input::SEE_ANALYZE)?;
        if hints > 1 {
            console.note(format_args!("The same goes for {}.", counted(hints - 1, "more board")));
        }
        console.note(format_args!("Wrote {} to {}.", counted(written, "file"), plain_path(folder)));
        Ok(status)
    }
}

/// The board's number, which keeps it unique, and the letters and digits of its name.
fn file_name(entry: &Entry, format: Format) -> String {
    let name: String = entry.name.as_deref().unwrap_or_default().chars().take(50).collect();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.fold(entry.number.to_string(), |stem, word| stem + "-" + word);
    format!("{stem}.{}", format.extension())
}
