//! The graph itself: its axis, edges and nodes.

use std::io::{self, Write};

use super::board::with_marbles;
use super::geometry::{Geometry, Point, point};
use super::shapes::{self, text, text_width};
use super::stroke::Stroke;
use crate::draw::GraphOptions;
use crate::draw::layout::{Layout, PlacedLink, PlacedNode};
use crate::draw::style::{self, Detail, EDGE, LOSING, MUTED, SOLUTION, Standing};
use crate::draw::view::{Node, View};

pub const TEXT_SIZE: f64 = 11.0;
const LINE: f64 = 13.0;

pub struct Picture<'a> {
    view: &'a View<'a>,
    pub layout: Layout,
    pub geometry: Geometry,
    detail: Detail,
    pub has_losses: bool,
}

/// How large a cell is drawn in a node.
fn cell_size(view: &View) -> f64 {
    let board = &view.entry.board;
    let longest = board.rows().max(board.cols()) as f64;
    // A tile around a marble needs more room than a marble, and so does a thin wall.
    if board.is_plain() {
        (90.0 / longest).clamp(3.0, 11.0)
    } else {
        (140.0 / longest).clamp(7.0, 14.0)
    }
}

fn board_size(view: &View, detail: Detail) -> Point {
    let board = &view.entry.board;
    point(board.cols() as f64, board.rows() as f64)
        * if detail == Detail::Board { cell_size(view) } else { 0.0 }
}

fn lines(view: &View, node: &Node, detail: Detail) -> Vec<String> {
    let above = if detail == Detail::Board {
        Vec::from_iter(style::size(node))
    } else {
        style::contents(view, node)
    };
    above.into_iter().chain([style::caption(view, node)]).collect()
}

/// All nodes have the size of the largest.
fn node_size(view: &View, detail: Detail) -> Point {
    if detail == Detail::Dot {
        return point(9.0, 9.0);
    }
    let board = board_size(view, detail);
    let largest = view.nodes().map(|node| lines(view, &node, detail)).fold(board, |size, lines| {
        let width =
            lines.iter().map(|line| text_width(line, TEXT_SIZE * 0.92)).fold(size.x, f64::max);
        point(width, size.y.max(board.y + LINE * lines.len() as f64))
    });
    largest + point(12.0, 11.0)
}

impl<'a> Picture<'a> {
    pub fn new(view: &'a View, options: &GraphOptions, detail: Detail) -> Self {
        let layout = Layout::of(view);
        let has_losses =
            options.losing_tilts && view.nodes().any(|node| !node.losing_tilts.is_empty());
        let geometry = Geometry::new(
            &layout,
            detail,
            node_size(view, detail),
            if has_losses { 16.0 } else { 0.0 },
        );
        Self { view, layout, geometry, detail, has_losses }
    }

    /// `bow` is the room on either side for links that bow out.
    pub fn write(&self, out: &mut dyn Write, bow: f64) -> io::Result<()> {
        self.write_axis(out, bow)?;
        for stroke in Stroke::ALL {
            self.write_links(out, stroke)?;
        }
        self.write_tilts(out)?;
        // In a crowd, the few that matter must lie on top.
        let mut nodes: Vec<_> = self.layout.nodes.iter().collect();
        nodes.sort_by_key(|placed| {
            (placed.node.on_solution, placed.node.distance.is_none_or(|left| left == 0))
        });
        nodes.iter().try_for_each(|placed| self.write_node(out, placed))
    }

    /// Every link between components is a door that matters, whichever way it points.
    pub fn stroke(&self, link: &PlacedLink) -> Stroke {
        let goes_deeper = self.layout.nodes[link.to].layer > self.layout.nodes[link.from].layer;
        match link.link.solution_tilt {
            Some(_) => Stroke::Solution,
            None if goes_deeper || self.view.is_of_components() => Stroke::Onward,
            None => Stroke::Back,
        }
    }

    fn write_axis(&self, out: &mut dyn Write, bow: f64) -> io::Result<()> {
        let geometry = &self.geometry;
        let depths = &self.layout.depths;
        let every = [1, 2, 5, 10]
            .into_iter()
            .find(|&every| every as f64 * geometry.pitch.y >= 22.0)
            .unwrap_or(10);
        let near = -bow - 8.0;
        let far = (self.layout.width + 1.0) * geometry.pitch.x + bow;
        writeln!(out, "<g class=\"axis\" fill=\"{MUTED}\">")?;
        for (layer, depth) in depths.iter().enumerate().step_by(every) {
            let along = (layer as f64 + 0.5) * geometry.pitch.y;
            let (from, to) = (geometry.turned(near, along), geometry.turned(far, along));
            let number =
                text(geometry.turned(near - 14.0, along) + point(0.0, 4.0), "", &depth.to_string());
            writeln!(out, "<path d=\"M{from}L{to}\" stroke=\"#e9ebef\"/>{number}")?;
        }
        let name =
            if geometry.is_sideways { point(14.0, near - 26.0) } else { point(near - 14.0, -2.0) };
        writeln!(out, "{}</g>", text(name, " font-style=\"italic\"", "depth"))
    }

    fn write_links(&self, out: &mut dyn Write, stroke: Stroke) -> io::Result<()> {
        let scale =
            if self.detail == Detail::Dot { (self.geometry.node.x / 11.0).min(0.8) } else { 1.0 };
        writeln!(out, "<g {}>", stroke.paint(scale))?;
        for placed in self.layout.links.iter().filter(|link| self.stroke(link) == stroke) {
            let link = &placed.link;
            let curve = self.geometry.curve(&self.layout, placed);
            writeln!(
                out,
                "<path class=\"edge\" data-from=\"{}\" data-to=\"{}\" data-tilt=\"{}\" d=\"M{}Q{} {}\"/>",
                link.from.index(),
                link.to.index(),
                link.tilts,
                curve.from,
                curve.control,
                curve.to
            )?;
        }
        writeln!(out, "</g>")
    }

    /// Each link's tilts, at the first of a few places along it that is clear of nodes and other tilts.
    fn write_tilts(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_labelled = |link: &&PlacedLink| {
            self.detail != Detail::Dot
                || link.link.solution_tilt.is_some() && self.geometry.pitch.y >= 30.0
        };
        let mut taken = Vec::<Point>::new();
        let node = self.geometry.node * 0.5 + point(5.0, 6.0);
        let mut links: Vec<_> = self.layout.links.iter().filter(is_labelled).collect();
        links.sort_by_key(|link| std::cmp::Reverse(self.stroke(link) as u8));
        for placed in links {
            let link = &placed.link;
            let curve = self.geometry.curve(&self.layout, placed);
            let is_clear = |at: &Point| {
                let is_off = |centre: Point| {
                    (at.x - centre.x).abs() > node.x || (at.y - centre.y).abs() > node.y
                };
                let is_off_nodes = self.detail == Detail::Dot
                    || self.layout.nodes.iter().all(|other| is_off(self.geometry.centre(other)));
                is_off_nodes && taken.iter().all(|&other| (*at - other).length() > 14.0)
            };
            let at = [0.42, 0.3, 0.55, 0.2, 0.68, 0.12]
                .map(|share| curve.at(share))
                .into_iter()
                .find(is_clear)
                .unwrap_or(curve.at(0.42));
            taken.push(at);
            let bold = link.solution_tilt.map_or(String::new(), |tilt| {
                format!("<tspan fill=\"{SOLUTION}\" font-weight=\"bold\">{tilt}</tspan>")
            });
            let width = 3.0 + 8.0 * link.tilts.len() as f64;
            let ground = format!(
                "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{width}\" height=\"12\" rx=\"4\" fill=\"#fff\"/>",
                at.x - width / 2.0,
                at.y - 6.0
            );
            let colour = if self.stroke(placed) == Stroke::Back { EDGE } else { MUTED };
            writeln!(
                out,
                "{ground}{}",
                text(
                    at + point(0.0, 4.0),
                    &format!(" fill=\"{colour}\""),
                    &(bold + &link.other_tilts())
                )
            )?;
        }
        Ok(())
    }

    fn write_node(&self, out: &mut dyn Write, placed: &PlacedNode) -> io::Result<()> {
        let Self { view, geometry, detail, .. } = self;
        let node = &placed.node;
        write!(out, "<g class=\"node\" data-id=\"{}\"", node.id.index())?;
        view.attributes(node)
            .try_for_each(|(key, value)| write!(out, " data-{key}=\"{value}\""))?;
        let size =
            if node.on_solution && geometry.node.x < 5.0 { point(5.0, 5.0) } else { geometry.node };
        write!(
            out,
            " transform=\"translate({})\">{}",
            geometry.centre(placed),
            shapes::outline(Standing::of(node), node.on_solution, *detail, size)
        )?;
        if *detail != Detail::Dot {
            let lines = lines(view, node, *detail);
            let board = board_size(view, *detail);
            let top = -(board.y + LINE * lines.len() as f64) / 2.0;
            if *detail == Detail::Board {
                write!(
                    out,
                    "{}",
                    with_marbles(
                        &view.entry.board,
                        &view.graph.state(node.id),
                        point(-board.x / 2.0, top),
                        cell_size(view)
                    )
                )?;
            }
            for (row, line) in (1..).zip(&lines) {
                write!(
                    out,
                    "{}",
                    text(
                        point(
                            0.0,
                            top + board.y + LINE * f64::from(row)
                                - if board.y > 0.0 { 1.0 } else { 3.0 }
                        ),
                        "",
                        line
                    )
                )?;
            }
        }
        if self.has_losses && !node.losing_tilts.is_empty() {
            write!(
                out,
                "<g class=\"losing\" data-tilt=\"{}\">{}</g>",
                node.losing_tilts,
                self.loss(&node.losing_tilts)
            )?;
        }
        writeln!(out, "</g>")
    }

    /// A cross on the node's corner, with the tilts beside it if there is room for words.
    fn loss(&self, tilts: &str) -> String {
        let corner = point(self.geometry.node.x / 2.0, -self.geometry.node.y / 2.0);
        if self.detail == Detail::Dot {
            return shapes::cross(corner * 1.5, (0.3 * self.geometry.node.x).max(1.0), LOSING);
        }
        let width = 19.0 + 8.0 * tilts.len() as f64;
        let left = corner - point(10.0, 8.0);
        let tag = format!(
            "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{width}\" height=\"14\" rx=\"7\" fill=\"{LOSING}\"/>",
            left.x, left.y
        );
        let words = text(
            left + point(15.0, 11.0),
            " fill=\"#fff\" font-weight=\"bold\" text-anchor=\"start\"",
            tilts,
        );
        tag + &shapes::cross(left + point(8.0, 7.0), 3.0, "#fff") + &words
    }
}
