//! Graphviz DOT.

mod board;

use std::io::{self, Write};

use quick_xml::escape::partial_escape;

use super::GraphOptions;
use super::style::{self, BACK_EDGE, Detail, EDGE, INK, LOSING, MUTED, SOLUTION, Standing};
use super::view::{Link, Node, View};
use crate::collection::EXPORT_MARK;

/// A larger board would make the heading longer than Graphviz reads.
const MAX_INSET_CELLS: usize = 40 * 40;

pub fn write(
    out: &mut dyn Write,
    view: &View,
    options: &GraphOptions,
    detail: Detail,
) -> io::Result<()> {
    let (gaps, node, arrow) = match detail {
        Detail::Dot => (
            "nodesep=0.05, ranksep=0.16",
            "shape=circle, width=0.11, fixedsize=true, label=\"\", style=filled",
            0.35,
        ),
        _ => (
            "nodesep=0.25, ranksep=0.3",
            "shape=box, style=\"rounded,filled\", margin=\"0.1,0.06\"",
            0.7,
        ),
    };
    writeln!(out, "// {EXPORT_MARK}\ndigraph states {{")?;
    writeln!(
        out,
        "  graph [label=<{}>, labelloc=t, fontname=Helvetica, fontsize=11, {gaps}]",
        heading(view, options, detail)
    )?;
    writeln!(out, "  node [{node}, fontname=Helvetica, fontsize=10]")?;
    writeln!(
        out,
        "  edge [color=\"{EDGE}\", fontcolor=\"{MUTED}\", fontname=Helvetica, fontsize=10, arrowsize={arrow}]"
    )?;
    // Components have edges towards shallower ones, and read better when all edges point down.
    let is_ranked = !view.is_of_components();
    let mut open_rank = None;
    for node in view.nodes() {
        let depth = view.graph.depth(node.id);
        let opens_rank = is_ranked && open_rank != Some(depth);
        if opens_rank {
            writeln!(out, "  {}{{ rank=same", if open_rank.is_some() { "} " } else { "" })?;
            open_rank = Some(depth);
        }
        write!(out, "    {} [", node.id.index())?;
        // A real axis would take nodes of its own, so the depth stands beside a node of each rank.
        if opens_rank && (detail != Detail::Dot || depth.is_multiple_of(5)) {
            write!(out, "xlabel=<<font color=\"{MUTED}\"><i>depth {depth} </i></font>>, ")?;
        }
        write_node(out, view, &node, detail)?;
    }
    if is_ranked {
        writeln!(out, "  }}")?;
    }
    for link in view.links() {
        let goes_back = is_ranked && view.graph.depth(link.to) <= view.graph.depth(link.from);
        write_link(out, &link, goes_back, detail)?;
    }
    for node in view.nodes().filter(|node| options.losing_tilts && !node.losing_tilts.is_empty()) {
        let id = node.id.index();
        let tilts = &node.losing_tilts;
        let label = if detail == Detail::Dot { "" } else { tilts };
        writeln!(
            out,
            "  lost{id} [label=\"×\", shape=plain, style=solid, fixedsize=false, fontsize=13, fontcolor=\"{LOSING}\"]"
        )?;
        writeln!(
            out,
            "  {id} -> lost{id} [tilt=\"{tilts}\", label=\" {label}\", color=\"{LOSING}\", fontcolor=\"{LOSING}\", style=dotted]"
        )?;
    }
    writeln!(out, "}}")
}

/// The board, the title, and a legend of what is shown.
fn heading(view: &View, options: &GraphOptions, detail: Detail) -> String {
    let board = &view.entry.board;
    let key = |standing: Standing| {
        format!(
            "<td bgcolor=\"{}\" color=\"{}\" border=\"1\">{}</td>",
            standing.fill(),
            standing.outline(),
            standing.name(board)
        )
    };
    let mut legend: String = style::standings(view).into_iter().map(key).collect();
    if view.nodes().any(|node| node.on_solution) {
        legend += &format!("<td><font color=\"{SOLUTION}\"><b>→ solution</b></font></td>");
    }
    if options.losing_tilts && view.nodes().any(|node| !node.losing_tilts.is_empty()) {
        legend += &format!("<td><font color=\"{LOSING}\">× {}</font></td>", style::loss(board));
    }
    let inset = Some(board).filter(|board| board.size().area() <= MAX_INSET_CELLS);
    if inset.is_some() || detail == Detail::Board {
        legend.extend(style::legend_tiles(board).into_iter().map(board::tile_key));
    }
    let inset = inset.map_or(String::new(), board::in_heading);
    // Graphviz reads backslashes even here.
    let title =
        partial_escape(style::title(view, options)).replace('\\', "\\\\").replace(']', "&#93;");
    let line = |content: String| format!("<td align=\"left\">{content}</td>");
    format!(
        "<table border=\"0\"><tr><td rowspan=\"3\">{inset}</td>{}</tr><tr>{}</tr><tr>{}</tr></table>",
        line(format!("<font color=\"{INK}\" point-size=\"15\"><b>{title} </b></font>")),
        line(style::subtitle(view)),
        line(format!("<table border=\"0\" cellspacing=\"3\"><tr>{legend}</tr></table>"))
    )
}

fn write_node(out: &mut dyn Write, view: &View, node: &Node, detail: Detail) -> io::Result<()> {
    for (key, value) in view.attributes(node) {
        write!(out, "{key}=\"{value}\", ")?;
    }
    let standing = Standing::of(node);
    let caption = style::caption(view, node);
    match detail {
        Detail::Dot => {}
        Detail::Words => {
            write!(out, "label=\"{}\\n{caption}\", ", style::contents(view, node).join("\\n"))?
        }
        Detail::Board => {
            let board = board::in_node(&view.entry.board, &view.graph.state(node.id));
            let caption =
                style::size(node).map_or(caption.clone(), |size| format!("{size}, {caption}"));
            write!(
                out,
                "label=<<table border=\"0\" cellpadding=\"1\"><tr><td>{board}</td></tr><tr><td>{caption}</td></tr></table>>, "
            )?;
        }
    }
    match (node.distance, detail) {
        (Some(0), Detail::Dot) => write!(out, "shape=diamond, width=0.16, height=0.16, ")?,
        (Some(0), _) => write!(out, "peripheries=2, ")?,
        (None, Detail::Dot) => write!(out, "shape=square, ")?,
        (None, _) => write!(out, "style=\"dashed,filled\", ")?,
        _ => {}
    }
    let (outline, width) = if node.on_solution { (SOLUTION, 2) } else { (standing.outline(), 1) };
    writeln!(out, "fillcolor=\"{}\", color=\"{outline}\", penwidth={width}]", standing.fill())
}

fn write_link(out: &mut dyn Write, link: &Link, goes_back: bool, detail: Detail) -> io::Result<()> {
    write!(out, "  {} -> {} [tilt=\"{}\"", link.from.index(), link.to.index(), link.tilts)?;
    match link.solution_tilt {
        _ if detail == Detail::Dot => {}
        Some(tilt) => write!(
            out,
            ", label=< <font color=\"{SOLUTION}\"><b>{tilt}</b></font> {}>",
            link.other_tilts()
        )?,
        // Graphviz warns and misroutes when edges that set no rank have labels in its layout.
        None => {
            write!(out, ", {}=\" {}\"", if goes_back { "xlabel" } else { "label" }, link.tilts)?
        }
    }
    if link.solution_tilt.is_some() {
        write!(out, ", color=\"{SOLUTION}\", penwidth=2.5, weight=8")?;
    } else if goes_back {
        write!(out, ", constraint=false, color=\"{BACK_EDGE}\", fontcolor=\"{EDGE}\"")?;
    }
    writeln!(out, "]")
}
