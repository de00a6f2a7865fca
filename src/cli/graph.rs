//! `tiltgraph graph`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use clap::ValueEnum;

use super::console::{Console, counted};
use super::input::{self, Input};
use super::{Context, Status, values};
use crate::batch::{Batch, Flow, Job, Searcher, batches, in_order};
use crate::collection::{Collection, Entry, Rejection, is_export, plain, plain_path};
use crate::graph::{Explorer, Reach, StateGraph};
use crate::report::export::{Export, Format, View, ViewKind};
use crate::report::{present_in, refuse_inputs, write_whole};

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
    #[arg(long, value_name = "NUMBER", group = "which", value_parser = values::count)]
    board: Option<u64>,

    /// Take the board with this name
    #[arg(long, group = "which")]
    name: Option<String>,

    /// Take every board, and write a file for each
    #[arg(long, group = "which")]
    all_boards: bool,

    /// Overwrite files that are in the way
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (console, output) = (&context.console, values::file(args.output.as_deref()));
    let format = match (args.format, output) {
        (Some(format), _) => format,
        (None, Some(path)) if !args.all_boards => format_of(path)?,
        (None, _) => Format::Dot,
    };
    ensure!(format == Format::Dot || !args.draw_boards, "--draw-boards is for DOT alone");
    ensure!(
        format != Format::Html || args.view == ViewKind::Full,
        "the HTML page shows the full view alone: leave out --view"
    );
    let export = Export { format, draw_boards: args.draw_boards };
    let mut collection = args.input.open()?;
    if args.all_boards {
        let folder =
            output.context("--all-boards writes a file a board: name a folder with -o DIR")?;
        return export_all(args, export, collection, folder, context);
    }
    claim(args, output.map(Path::to_owned).as_slice(), &collection)?;
    let built = pick(args, &mut collection, console)?.and_then(|entry| {
        let graph = StateGraph::with_max_states(&entry.board, args.input.max_states);
        Ok((graph.map_err(|_| entry.too_many_states(args.input.max_states))?, entry))
    });
    match built {
        Ok((graph, entry)) => {
            let view = View::new(&entry, &graph, args.view);
            match output {
                Some(path) => write_whole(path, |out| export.write(out, &view))?,
                None => console.print(|out| export.write(out, &view))?,
            }
            hint(args, export, &view).inspect(|hint| console.note(hint));
        }
        Err(rejection) => console.reject(&rejection),
    }
    Ok(Status::complete_if(console.rejected() == 0))
}

fn format_of(path: &Path) -> Result<Format> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if ["svg", "png", "pdf", "jpg"].contains(&extension.as_str()) {
        bail!(
            "Graphviz draws pictures: tiltgraph graph … | dot -T{extension} -o {}",
            plain_path(path)
        );
    }
    Ok(Format::from_str(&extension, false).unwrap_or(if extension == "htm" {
        Format::Html
    } else {
        Format::Dot
    }))
}

/// Fails unless each of `paths` is free, an earlier export, or given up by `--force`.
fn claim(args: &Args, paths: &[PathBuf], inputs: &Collection) -> Result<()> {
    refuse_inputs(paths, inputs)?;
    let is_taken = |path: &&PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !is_export(path)
    };
    match paths.iter().filter(|_| !args.force).filter(is_taken).min() {
        Some(path) => bail!(
            "{} is not an earlier export: write somewhere else, or overwrite it with --force",
            plain_path(path)
        ),
        None => Ok(()),
    }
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

/// What the user should know about a graph that is too large for its format.
fn hint(args: &Args, export: Export, view: &View) -> Option<String> {
    let advice = match args.view {
        _ if export.format == Format::Html => "it plays only the solution",
        ViewKind::Full => "try --view solution or --view components",
        ViewKind::Solution => "try --view components",
        ViewKind::Components => "try --view solution",
    };
    let (task, nodes) = (export.too_large_to(view)?, counted(view.nodes().count() as u64, "node"));
    Some(format!("{}: {nodes} are too many to {task}: {advice}", view.entry.label()))
}

fn export_all(
    args: &Args,
    export: Export,
    mut collection: Collection,
    folder: &Path,
    Context { threads, console }: &Context,
) -> Result<Status> {
    let in_the_way = present_in(folder)?
        .filter(|file| export.could_name(&file.file_name().to_string_lossy()))
        .map(|file| file.path());
    claim(args, &in_the_way.collect::<Vec<_>>(), &collection)?;

    let work = |searcher: &mut Searcher, boards: Batch, job: &Job<_>| {
        let mut write = |entry: Entry| {
            let write = |explorer: &mut Explorer| -> Result<_> {
                let view = View::new(&entry, explorer.graph(), args.view);
                write_whole(&folder.join(export.file_name(&entry)), |out| {
                    export.write(out, &view)
                })?;
                Ok(hint(args, export, &view))
            };
            searcher.search(job, &entry, Reach::Everything, args.input.max_states, write)
        };
        job.send(boards.into_iter().map(|read| read.and_then(&mut write)).collect::<Vec<_>>(), 0);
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
            if let Some(hint) = exported? {
                hints += 1;
                if hints == 1 {
                    console.note(hint);
                }
            }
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
