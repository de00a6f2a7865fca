//! The things that a picture is made of, each drawn around the origin.

use xxhash_rust::xxh3::xxh3_64;

use super::geometry::{Point, point};
use crate::draw::style::{Detail, SOLUTION, Standing, cell_colour};
use crate::puzzle::{Board, State};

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

/// The floor, the walls and the hole, a unit a cell. Every picture of the board refers to it.
pub fn terrain(board: &Board) -> String {
    let mut walls = String::new();
    for (row, cells) in board.lines().enumerate() {
        let mut col = 0;
        for run in cells.chunk_by(|one, next| one == next) {
            if run[0] == b'#' {
                walls += &format!("M{col} {row}h{0}v1h-{0}z", run.len());
            }
            col += run.len();
        }
    }
    let (id, hole, wall) = (terrain_id(board), board.hole(), cell_colour('#'));
    format!(
        "<g id=\"{id}\"><rect width=\"{}\" height=\"{}\" fill=\"{}\" stroke=\"{wall}\" stroke-width=\"0.1\"/>\
         <path d=\"{walls}\" fill=\"{wall}\"/>\
         <circle cx=\"{}.5\" cy=\"{}.5\" r=\"0.36\" fill=\"{}\" stroke=\"#009e73\" stroke-width=\"0.16\"/></g>",
        board.cols(),
        board.rows(),
        cell_colour('.'),
        hole.col(),
        hole.row(),
        cell_colour('O')
    )
}

/// A notebook puts pictures of several boards into one document.
fn terrain_id(board: &Board) -> String {
    format!("terrain-{}-{:08x}", board.cols(), xxh3_64(board.symbols()) as u32)
}

/// The board with its marbles in `state`, from `corner` on. Reds are round and blues square.
pub fn board(board: &Board, state: &State, corner: Point, cell: f64) -> String {
    let reds = state.reds().iter().map(|red| {
        format!(
            "<circle cx=\"{}.5\" cy=\"{}.5\" r=\"0.42\" fill=\"{}\"/>",
            red.col(),
            red.row(),
            cell_colour('R')
        )
    });
    let blues = state.blues().iter().map(|blue| {
        let place = format!("x=\"{}.1\" y=\"{}.1\"", blue.col(), blue.row());
        format!(
            "<rect {place} width=\"0.8\" height=\"0.8\" rx=\"0.15\" fill=\"{}\"/>",
            cell_colour('B')
        )
    });
    let (id, marbles) = (terrain_id(board), reds.chain(blues).collect::<String>());
    format!(
        "<g transform=\"translate({corner}) scale({cell:.2})\"><use xlink:href=\"#{id}\"/>{marbles}</g>"
    )
}

/// Text that needs no escaping, or has had it.
pub fn text(at: Point, attributes: &str, content: &str) -> String {
    format!("<text x=\"{:.1}\" y=\"{:.1}\"{attributes}>{content}</text>", at.x, at.y)
}

/// About how wide text of that size is, since the viewer's font is not known.
pub fn text_width(text: &str, size: f64) -> f64 {
    text.chars().map(|c| if c.is_ascii() { 0.6 * size } else { size }).sum()
}

/// The mark of a tilt that drops blue.
pub fn cross(at: Point, radius: f64, colour: &str) -> String {
    let (side, corner) = (2.0 * radius, at - point(radius, radius));
    let strokes = format!("M{corner}l{side:.1} {side:.1}m0 -{side:.1}l-{side:.1} {side:.1}");
    format!(
        "<path d=\"{strokes}\" stroke=\"{colour}\" stroke-width=\"{:.1}\" stroke-linecap=\"round\"/>",
        0.45 * radius
    )
}
