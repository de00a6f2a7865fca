//! The jobs behind `tiltgraph graph`.

use std::io::{self, Write};
use std::path::Path;

use crate::analysis::Analyzer;
use crate::batch::{
    Choice, ChunkWriter, Context, Flow, Rejected, Searcher, Task, choose, each_board_of,
    too_many_states,
};
use crate::collection::{Collection, Entry, Rejection, is_export};
use crate::draw::{Detail, GraphFormat, GraphOptions, GraphView, View, dot, graphml, json, svg};
use crate::error::{Error, Result};
use crate::graph::StateGraph;
use crate::output::{Folder, Guard, Output, Stream};
use crate::page;
use crate::wording::{counted, grouped, plain_path};

/// Past this many nodes, `dot` is slow and its picture unreadable.
const MAX_LAYOUT_NODES: usize = 500;
/// Past this many nodes, an SVG with words in each would be too large to take in.
const MAX_WORDED_NODES: usize = 100;
/// The most nodes of an SVG, which is laid out in memory. The other formats are written a node at a time.
const MAX_SVG_NODES: usize = 100_000;
/// The most cells, over all nodes, that are drawn as boards.
const MAX_DRAWN_CELLS: usize = 50_000;

/// Writes the state graph of one board. If that board is rejected, as it is for an SVG of more than
/// 100,000 nodes, nothing is written.
///
/// # Errors
/// If `choice` does not pick exactly one board, or the output cannot be written.
pub fn export_graph(
    mut boards: Collection,
    choice: &Choice,
    options: &GraphOptions,
    output: &Output,
    context: &Context,
) -> Result<Rejected, Error> {
    options.check()?;
    let mut stream = Stream::open(output, guard(), Some(&mut boards), context.observer)?;
    let mut rejected = Rejected::default();
    let mut analyzer = Analyzer::with_max_states(context.max_states);
    let analyzed = choose(&mut boards, choice, context, &mut rejected)?.and_then(|entry| {
        let found = analyzer.analyze(&entry.board);
        Ok((found.map_err(|cause| too_many_states(&entry, cause, context.max_states))?, entry))
    });
    let view = analyzed
        .as_ref()
        .map_err(Rejection::clone)
        .and_then(|(found, entry)| view_of(entry, found.graph, options));
    match view {
        Ok(view) => {
            stream.write(|out| write(out, options, &view))?;
            stream.finish()?;
            hint(options, &view).inspect(|hint| context.observer.note(hint));
        }
        Err(rejection) => rejected.add(&rejection, context),
    }
    Ok(rejected)
}

/// Writes the state graph of every board to the folder of `output`, each named by its board's
/// number and name.
///
/// # Errors
/// If the folder cannot be written or holds files that are in the way, or the input has no board.
pub fn export_graphs(
    mut boards: Collection,
    options: &GraphOptions,
    output: &Output,
    context: &Context,
) -> Result<Rejected, Error> {
    options.check()?;
    let folder = Folder::open(output, guard())?;
    let earlier = folder.present(|name| could_name(options.format, name))?;
    folder.check(&earlier, Some(&boards))?;
    let mut written = 0;
    let mut hints = 0;
    let mut first_hint = None;
    let task = ExportEach { options, folder: &folder };
    let finished = each_board_of(&mut boards, None, context, &task, |results| {
        for result in results.drain(..) {
            written += 1;
            if let Some(hint) = result? {
                hints += 1;
                first_hint.get_or_insert(hint);
            }
        }
        Ok(Flow::GoOn)
    })?;
    let notes = [
        first_hint,
        (hints > 1).then(|| format!("The same goes for {}.", counted(hints - 1, "more board"))),
        Some(format!("Wrote {} to {}.", counted(written, "file"), plain_path(folder.path()))),
        note_on_leftovers(&folder, &folder.outliving(earlier)),
    ];
    folder.commit(&[])?;
    notes.iter().flatten().for_each(|note| context.observer.note(note));
    Ok(finished.rejected)
}

/// A note on files of an earlier run that stay beside the new ones, if there are any.
fn note_on_leftovers(folder: &Folder, names: &[String]) -> Option<String> {
    let example = plain_path(&folder.path().join(names.first()?));
    Some(format!("Left there: {}, such as {example}.", counted(names.len() as u64, "older file")))
}

struct ExportEach<'a> {
    options: &'a GraphOptions,
    folder: &'a Folder,
}

impl Task for ExportEach<'_> {
    type PerThread = ();
    /// For each file, its hint if it has one.
    type Chunk = Vec<Result<Option<String>>>;

    fn work(
        &self,
        entry: &Entry,
        searcher: &mut Searcher,
        _: &mut (),
        out: &mut ChunkWriter<Self::Chunk>,
    ) -> Result<(), Rejection> {
        searcher.explore(entry, |graph| {
            let view = view_of(entry, graph, self.options)?;
            let name = file_name(self.options.format, entry);
            let written = self.folder.write(&name, |file| write(file, self.options, &view));
            out.push(written.map(|()| hint(self.options, &view)));
            Ok(())
        })?
    }
}

/// Lets an earlier export or page be overwritten.
pub fn guard() -> Guard {
    let is_empty = |path: &Path| path.metadata().is_ok_and(|file| file.len() == 0);
    Guard::new("is not an earlier export", move |path| is_empty(path) || is_export(path))
}

/// What is to be shown, unless it is too much for the format.
fn view_of<'a>(
    entry: &'a Entry,
    graph: &'a StateGraph,
    options: &GraphOptions,
) -> Result<View<'a>, Rejection> {
    let view = View::new(entry, graph, options.view);
    if options.format == GraphFormat::Svg && view.node_count() > MAX_SVG_NODES {
        let [nodes, most] = [view.node_count(), MAX_SVG_NODES].map(|count| grouped(count as u64));
        return Err(entry.rejected(format!(
            "{nodes} nodes are too many for an SVG, which takes {most} at most: {}, or write GraphML or JSON",
            other_views(options.view)
        )));
    }
    Ok(view)
}

fn other_views(view: GraphView) -> &'static str {
    match view {
        GraphView::Full => "try ‹view› solution or ‹view› components",
        GraphView::Solution => "try ‹view› components",
        GraphView::Components => "try ‹view› solution",
    }
}

fn write(out: &mut dyn Write, options: &GraphOptions, view: &View) -> io::Result<()> {
    match options.format {
        GraphFormat::Dot => dot::write(out, view, options, detail(options, view)),
        GraphFormat::Svg => svg::write(out, view, options, detail(options, view)),
        GraphFormat::Graphml => graphml::write(out, view),
        GraphFormat::Json => json::write(out, view),
        GraphFormat::Html => out.write_all(&page::explorer(view.entry, options.hides_spoilers)),
    }
}

/// The detail that is asked for, or the most that the size of the graph allows.
fn detail(options: &GraphOptions, view: &View) -> Detail {
    let nodes = view.node_count();
    if options.draw_boards && nodes * view.entry.board.size().area() <= MAX_DRAWN_CELLS {
        Detail::Board
    } else if options.compact || options.format == GraphFormat::Svg && nodes > MAX_WORDED_NODES {
        Detail::Dot
    } else {
        Detail::Words
    }
}

/// What the user should know about a graph that is too large for its format.
fn hint(options: &GraphOptions, view: &View) -> Option<String> {
    let nodes = view.node_count();
    let task = match options.format {
        _ if options.draw_boards && detail(options, view) != Detail::Board => {
            "draw the board in each"
        }
        GraphFormat::Dot if nodes > MAX_LAYOUT_NODES => "lay out well with Graphviz",
        GraphFormat::Svg if !options.compact && detail(options, view) == Detail::Dot => {
            "label, so each is a dot"
        }
        _ => return None,
    };
    let advice = other_views(options.view);
    let nodes = counted(nodes as u64, "node");
    Some(format!("{}: {nodes} are too many to {task}: {advice}", view.entry.label()))
}

/// The board's number, which keeps it unique, and the letters and digits of its name.
fn file_name(format: GraphFormat, entry: &Entry) -> String {
    let name: String = entry.name.as_deref().unwrap_or_default().chars().take(50).collect();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(entry.number.to_string(), |stem, word| stem + "-" + word) + "." + format.name()
}

/// Whether [`file_name`] might give this name.
fn could_name(format: GraphFormat, file: &str) -> bool {
    let stem = file.strip_suffix(format.name()).and_then(|rest| rest.strip_suffix('.'));
    let number = stem.and_then(|stem| stem.split('-').next());
    number.is_some_and(|number| number.parse::<u64>().is_ok())
}
