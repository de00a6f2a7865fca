//! Graphviz DOT. Each kind of node has its own shape as well as an Okabe-Ito colour.

use std::io::{self, Write};

use super::view::{Link, Node, View};
use crate::collection::EXPORT_MARK;
use crate::graph::StateId;
use crate::report::spell_cells;
use crate::wording::shortened;

const SOLUTION: &str = "#0072b2";
const START: &str = "#f0e442";
const ESCAPE: &str = "#7fd8be";
const UNSOLVABLE: &str = "#f6c9a8";

/// Writes the view, with a picture of the board in each node if `draw_boards`.
pub fn write(out: &mut dyn Write, view: &View, draw_boards: bool) -> io::Result<()> {
    writeln!(out, "// {EXPORT_MARK}\ndigraph states {{")?;
    let title = shortened(&view.entry.label(), 200);
    let legend = "yellow: start     green, double border: escape     orange, dashed: unsolvable     bold blue: solution";
    writeln!(
        out,
        "  graph [label=\"{}\\n{legend}\", labelloc=t, fontname=Helvetica, fontsize=11, nodesep=0.25, ranksep=0.4]",
        escaped(&title)
    )?;
    writeln!(
        out,
        "  node [shape=box, style=\"rounded,filled\", fillcolor=white, color=\"#777777\", fontname=Helvetica, fontsize=10, margin=\"0.1,0.06\"]"
    )?;
    writeln!(
        out,
        "  edge [color=\"#999999\", fontcolor=\"#444444\", fontname=Helvetica, fontsize=10, arrowsize=0.7]"
    )?;
    // Components have edges towards shallower ones, and read better when all edges point down.
    let is_ranked = view.nodes().all(|node| node.states.is_none());
    let mut open_rank = None;
    for node in view.nodes() {
        let depth = view.graph.depth(node.id);
        if is_ranked && open_rank != Some(depth) {
            writeln!(out, "  {}{{ rank=same", if open_rank.is_some() { "} " } else { "" })?;
            open_rank = Some(depth);
        }
        write_node(out, view, &node, draw_boards)?;
    }
    if is_ranked {
        writeln!(out, "  }}")?;
    }
    for link in view.links() {
        let goes_back = is_ranked && view.graph.depth(link.to) <= view.graph.depth(link.from);
        write_link(out, &link, goes_back)?;
    }
    writeln!(out, "}}")
}

fn write_node(out: &mut dyn Write, view: &View, node: &Node, draw_boards: bool) -> io::Result<()> {
    write!(out, "    {} [", node.id.index())?;
    for (key, value) in view.attributes(node) {
        write!(out, "{key}=\"{value}\", ")?;
    }
    let state = view.graph.state(node.id);
    let standing = match (node.distance, node.id == StateId::START) {
        (Some(0), _) => "escape".to_owned(),
        (Some(distance), true) => format!("start, {distance} to go"),
        (Some(distance), false) => format!("{distance} to go"),
        (None, true) => "start, unsolvable".to_owned(),
        (None, false) => "unsolvable".to_owned(),
    };
    let size = node.states.filter(|&states| states > 1).map(|states| format!("{states} states"));
    if draw_boards {
        let caption = size.map_or(standing.clone(), |size| format!("{size}, {standing}"));
        write!(out, "label=<{}>", picture(&view.entry.board.draw(&state), &caption))?;
    } else {
        let colours = [("R", state.reds()), ("B", state.blues())]
            .into_iter()
            .filter(|(_, cells)| !cells.is_empty());
        let marbles = || {
            colours
                .map(|(colour, cells)| format!("{colour} {}\\n", spell_cells(cells)))
                .collect::<String>()
        };
        write!(out, "label=\"{}{standing}\"", size.map_or_else(marbles, |size| size + "\\n"))?;
    }
    let fill = match node.distance {
        _ if node.id == StateId::START => Some(START),
        Some(0) => Some(ESCAPE),
        Some(_) => None,
        None => Some(UNSOLVABLE),
    };
    if let Some(fill) = fill {
        write!(out, ", fillcolor=\"{fill}\"")?;
    }
    match node.distance {
        Some(0) => write!(out, ", peripheries=2")?,
        Some(_) => {}
        None => write!(out, ", style=\"dashed,filled\", color=\"#a34700\"")?,
    }
    if node.on_solution {
        write!(out, ", color=\"{SOLUTION}\", penwidth=2")?;
    }
    writeln!(out, "]")
}

fn write_link(out: &mut dyn Write, link: &Link, goes_back: bool) -> io::Result<()> {
    // Graphviz warns and misroutes when edges that set no rank have labels in its layout.
    let (tilts, label) = (&link.tilts, if goes_back { "xlabel" } else { "label" });
    write!(
        out,
        "  {} -> {} [tilt=\"{tilts}\", {label}=\" {tilts}\"",
        link.from.index(),
        link.to.index()
    )?;
    if link.on_solution {
        write!(out, ", color=\"{SOLUTION}\", fontcolor=\"{SOLUTION}\", penwidth=2.5, weight=8")?;
    } else if goes_back {
        write!(out, ", constraint=false, color=\"#c4c4c4\", fontcolor=\"#777777\"")?;
    }
    writeln!(out, "]")
}

/// A board as one of Graphviz's HTML-like tables.
fn picture(rows: &[String], caption: &str) -> String {
    let mut table = String::from("<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\">");
    for row in rows {
        table += "<tr>";
        for cell in row.chars() {
            let (colour, ink) = match cell {
                '#' => ("#4a5160", None),
                'R' => ("#d55e00", Some("white")),
                'B' => ("#0072b2", Some("white")),
                'O' => ("black", Some("white")),
                _ => ("#f1efe9", None),
            };
            let letter = ink.map_or(String::new(), |ink| {
                format!("<font color=\"{ink}\" point-size=\"8\"><b>{cell}</b></font>")
            });
            table += &format!(
                "<td width=\"12\" height=\"12\" fixedsize=\"true\" bgcolor=\"{colour}\">{letter}</td>"
            );
        }
        table += "</tr>";
    }
    table += "</table>";
    format!(
        "<table border=\"0\" cellpadding=\"1\"><tr><td>{table}</td></tr><tr><td>{caption}</td></tr></table>"
    )
}

/// Text for a quoted label, in which Graphviz reads backslashes and entities.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('\\', "\\\\").replace('"', "\\\"")
}
