//! SVG, drawn from the library's own layout. It has a white ground, so that it reads on a dark page too.

mod board;
mod geometry;
mod heading;
mod picture;
mod shapes;
mod stroke;

use std::io::{self, Write};

use quick_xml::escape::escape;

use self::geometry::point;
use self::heading::Heading;
use self::picture::{Picture, TEXT_SIZE};
use self::stroke::Stroke;
use super::GraphOptions;
use super::style::{self, Detail, INK};
use super::view::View;
use crate::collection::EXPORT_MARK;

const MARGIN: f64 = 20.0;
/// The room for the depths, beside the graph or above it.
const AXIS: f64 = 44.0;

pub fn write(
    out: &mut dyn Write,
    view: &View,
    options: &GraphOptions,
    detail: Detail,
) -> io::Result<()> {
    let picture = Picture::new(view, options, detail);
    let is_used =
        |stroke: &Stroke| picture.layout.links.iter().any(|link| picture.stroke(link) == *stroke);
    let strokes: Vec<_> = Stroke::ALL.into_iter().rev().filter(is_used).collect();

    // Links bow out past the outermost nodes.
    let bow = picture.geometry.turned(0.2 * picture.geometry.pitch.x + 6.0, 0.0);
    let axis = picture.geometry.turned(AXIS, 0.0);
    let graph = picture.geometry.size + bow * 2.0 + axis;
    let title = style::title(view, options);
    let heading = Heading::new(
        view,
        &title,
        &heading::keys(view, detail, &strokes, picture.has_losses),
        graph.x,
    );
    let size =
        point(heading.size.x.max(graph.x) + 2.0 * MARGIN, heading.size.y + graph.y + 3.0 * MARGIN);
    let (width, height) = (size.x.ceil(), size.y.ceil());

    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- {EXPORT_MARK} -->")?;
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"{TEXT_SIZE}\" fill=\"{INK}\">"
    )?;
    writeln!(out, "<title>{}</title>", escape(&title))?;
    writeln!(
        out,
        "<defs>{}{}</defs>",
        Stroke::ALL.map(Stroke::arrowhead).concat(),
        board::terrain(&view.entry.board)
    )?;
    writeln!(out, "<rect width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"#fff\"/>")?;
    writeln!(out, "<g transform=\"translate({MARGIN} {MARGIN})\">{}</g>", heading.markup)?;
    let corner = point((width - graph.x) / 2.0, heading.size.y + 2.0 * MARGIN) + axis + bow;
    writeln!(out, "<g transform=\"translate({corner})\" text-anchor=\"middle\">")?;
    picture.write(out, bow.length())?;
    writeln!(out, "</g>\n</svg>")
}
