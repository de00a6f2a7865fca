//! The things that a picture is made of, each drawn around the origin.

use super::geometry::{Point, point};
use crate::draw::style::{Detail, SOLUTION, Standing};

/// The outline of a node of that size.
pub fn outline(standing: Standing, is_on_solution: bool, detail: Detail, size: Point) -> String {
    let stroke = if is_on_solution { SOLUTION } else { standing.outline() };
    let width = if is_on_solution { 2.0 } else { 1.0 } * (size.x / 8.0).min(1.0);
    // A tiny dot is all outline, so its fill takes that colour.
    let fill = if size.x < 4.0 { standing.outline() } else { standing.fill() };
    let paint = format!("fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{width:.1}\"");
    let rect = |grown: f64, corner: f64, more: &str| {
        let (width, height) = (size.x + 2.0 * grown, size.y + 2.0 * grown);
        let place = format!("x=\"{:.1}\" y=\"{:.1}\"", -width / 2.0, -height / 2.0);
        format!(
            "<rect {place} width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{corner}\" {paint}{more}/>"
        )
    };
    match (detail, standing) {
        (Detail::Dot, Standing::Escape) => rect(0.0, 0.0, " transform=\"rotate(45)\""),
        (Detail::Dot, Standing::Unsolvable) => rect(-0.05 * size.x, 0.0, ""),
        (Detail::Dot, Standing::Start) => format!(
            "<circle r=\"{:.1}\" fill=\"{}\" stroke=\"{stroke}\"/>",
            size.x / 2.0 + 1.5,
            standing.fill()
        ),
        (Detail::Dot, Standing::Solvable) => format!("<circle r=\"{:.1}\" {paint}/>", size.x / 2.0),
        (_, Standing::Escape) => rect(0.0, 6.0, "") + &rect(-2.5, 4.0, " stroke-opacity=\"0.5\""),
        (_, Standing::Unsolvable) => rect(0.0, 0.0, " stroke-dasharray=\"4 2.5\""),
        _ => rect(0.0, 6.0, ""),
    }
}

/// Text that needs no escaping, or has had it.
pub fn text(at: Point, attributes: &str, content: &str) -> String {
    format!("<text x=\"{:.1}\" y=\"{:.1}\"{attributes}>{content}</text>", at.x, at.y)
}

/// About how wide text of that size is, since the viewer's font is not known.
pub fn text_width(text: &str, size: f64) -> f64 {
    text.chars().map(|c| if c.is_ascii() { 0.6 * size } else { size }).sum()
}

/// The mark of a tilt that loses.
pub fn cross(at: Point, radius: f64, colour: &str) -> String {
    let side = 2.0 * radius;
    let corner = at - point(radius, radius);
    let strokes = format!("M{corner}l{side:.1} {side:.1}m0 -{side:.1}l-{side:.1} {side:.1}");
    format!(
        "<path d=\"{strokes}\" stroke=\"{colour}\" stroke-width=\"{:.1}\" stroke-linecap=\"round\"/>",
        0.45 * radius
    )
}
