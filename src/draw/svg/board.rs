//! A board as a picture: its terrain, which is defined once, and the marbles on it.

use xxhash_rust::xxh3::xxh3_64;

use super::geometry::{Point, point};
use super::shapes::{text, text_width};
use crate::draw::style::{self, GOLD, INK, cell_colour, tile_colour};
use crate::puzzle::{Board, Cell, State, ThinWall, Tile};

/// The side of a tile in a legend.
const KEY_SIDE: f64 = 15.0;
/// From line to line in the legend under a lone board.
const KEY_PITCH: f64 = 20.0;
/// A marble on a tile shrinks to fit the narrowest of them, the diamond.
const ON_TILE: f64 = 0.62;

/// All that no tilt changes, a unit a cell. Every picture of the board refers to it.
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
    let id = terrain_id(board);
    let wall = cell_colour('#');
    let lasting = board.tiles().filter(|(_, kind)| *kind != Tile::Coin);
    let tiles: String = lasting.map(|(cell, kind)| tile(kind, cell)).collect();
    let thin_walls = thin_walls(board);
    format!(
        "<g id=\"{id}\"><rect width=\"{}\" height=\"{}\" fill=\"{}\" stroke=\"{wall}\" stroke-width=\"0.1\"/>\
         <path d=\"{walls}\" fill=\"{wall}\"/>{tiles}{thin_walls}</g>",
        board.cols(),
        board.rows(),
        cell_colour('.'),
    )
}

fn thin_walls(board: &Board) -> String {
    if !board.has_thin_walls() {
        return String::new();
    }
    let line = |wall: ThinWall| {
        let beyond = wall.cells()[1];
        format!("M{} {}{}", beyond.col(), beyond.row(), if wall.is_below() { "h1" } else { "v1" })
    };
    format!(
        "<path d=\"{}\" stroke=\"{}\" stroke-width=\"0.16\" stroke-linecap=\"square\"/>",
        String::from_iter(board.thin_walls().map(line)),
        cell_colour('#')
    )
}

/// A notebook puts pictures of several boards into one document.
fn terrain_id(board: &Board) -> String {
    let layers = [Some(board.symbols()), board.second_layer(), board.third_layer()];
    let layers = layers.map(Option::unwrap_or_default).concat();
    format!("terrain-{}-{:08x}", board.cols(), xxh3_64(&layers) as u32)
}

/// The shape of a tile on `cell`. Those that a marble can rest on reach the cell's edge.
fn tile(tile: Tile, cell: Cell) -> String {
    let x = cell.col();
    let y = cell.row();
    let colour = tile_colour(tile);
    let outline = format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"0.1\"");
    let square = format!("M{x}.06 {y}.06h.88v.88h-.88z");
    match tile {
        Tile::Hole => format!(
            "<circle cx=\"{x}.5\" cy=\"{y}.5\" r=\"0.36\" fill=\"{colour}\" stroke=\"#009e73\" stroke-width=\"0.16\"/>"
        ),
        Tile::Pit => format!(
            "<path d=\"{square}\" fill=\"{colour}\"/>\
             <path d=\"M{x}.2 {y}.2l.6 .6m0 -.6l-.6 .6\" stroke=\"{}\" stroke-width=\"0.12\"/>",
            cell_colour('.')
        ),
        Tile::Sticky => {
            // A line of no length with round ends is a dot.
            let rows = [125, 375, 625, 875]
                .map(|down| format!("M{x}.125 {y}.{down}h0{}", "m.25 0h0".repeat(3)));
            format!(
                "<path d=\"{}\" stroke=\"{colour}\" stroke-width=\"0.14\" stroke-linecap=\"round\"/>",
                rows.concat()
            )
        }
        Tile::RedTarget => format!("<circle cx=\"{x}.5\" cy=\"{y}.5\" r=\"0.44\" {outline}/>"),
        Tile::Coin => format!(
            "<circle cx=\"{x}.5\" cy=\"{y}.5\" r=\"0.22\" fill=\"{GOLD}\" stroke=\"{colour}\" stroke-width=\"0.07\"/>"
        ),
        Tile::BlueTarget => format!("<path d=\"{square}\" {outline}/>"),
        Tile::Target => format!(
            "<path d=\"M{x}.5 {y}.02l.48 .48l-.48 .48l-.48 -.48z\" {outline} stroke-linejoin=\"bevel\"/>"
        ),
    }
}

/// A tile on a cell of floor, around the origin, as the mark in a legend.
pub fn tile_key(kind: Tile) -> String {
    format!(
        "<g transform=\"scale({KEY_SIDE}) translate(-0.5 -0.5)\"><rect width=\"1\" height=\"1\" fill=\"{}\"/>{}</g>",
        cell_colour('.'),
        tile(kind, Cell::new(0, 0))
    )
}

/// The board with the marbles and coins of `state`, from `corner` on. Reds are round and blues square.
pub fn with_marbles(board: &Board, state: &State, corner: Point, cell: f64) -> String {
    let reds = state.reds().iter().map(|&red| {
        let place = format!("cx=\"{}.5\" cy=\"{}.5\"", red.col(), red.row());
        format!("<circle {place} r=\"0.42\" fill=\"{}\"{}/>", cell_colour('R'), shrink(board, red))
    });
    let blues = state.blues().iter().map(|&blue| {
        let place = format!("x=\"{}.1\" y=\"{}.1\"", blue.col(), blue.row());
        format!(
            "<rect {place} width=\"0.8\" height=\"0.8\" rx=\"0.15\" fill=\"{}\"{}/>",
            cell_colour('B'),
            shrink(board, blue)
        )
    });
    let id = terrain_id(board);
    // A blue marble may rest on a coin, which must still show.
    let coins = board.coins_left(state).map(|cell| tile(Tile::Coin, cell));
    let pieces = reds.chain(blues).chain(coins).collect::<String>();
    format!(
        "<g transform=\"translate({corner}) scale({cell:.2})\"><use xlink:href=\"#{id}\"/>{pieces}</g>"
    )
}

/// The attribute that shrinks a marble about its centre, if a tile must show around it.
fn shrink(board: &Board, marble: Cell) -> String {
    if board.tile(marble).is_none_or(|tile| tile == Tile::Coin) {
        return String::new();
    }
    let shift = point(marble.col() as f64 + 0.5, marble.row() as f64 + 0.5) * (1.0 - ON_TILE);
    format!(" transform=\"translate({:.2} {:.2}) scale({ON_TILE})\"", shift.x, shift.y)
}

/// The legend under a lone board, from `top` down, and its size. A plain board has none.
fn legend(board: &Board, top: f64) -> (String, Point) {
    let tiles = style::legend_tiles(board);
    if tiles.is_empty() {
        return (String::new(), point(0.0, 0.0));
    }
    let indent = KEY_SIDE + 11.0;
    let margin = 4.0;
    let widest = tiles.iter().map(|tile| text_width(tile.label(), 12.0)).fold(0.0, f64::max);
    let size = point(indent + widest, KEY_PITCH * tiles.len() as f64 + 2.0 * margin);
    // The words need a ground of their own in a dark notebook.
    let mut markup = format!(
        "<g transform=\"translate({})\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"{INK}\">\
         <rect width=\"100%\" height=\"{}\" fill=\"#fff\"/>",
        point(0.0, top),
        size.y
    );
    for (line, tile) in tiles.into_iter().enumerate() {
        let centre = point(margin + KEY_SIDE / 2.0, margin + (line as f64 + 0.5) * KEY_PITCH);
        markup += &format!("<g transform=\"translate({centre})\">{}</g>", tile_key(tile));
        markup += &text(point(indent, centre.y + 4.0), "", tile.label());
    }
    (markup + "</g>", size)
}

impl Board {
    /// A picture of the board, as an `<svg>` element. One with tiles has their legend below it.
    pub fn to_svg(&self) -> String {
        let cell = (520.0 / self.rows().max(self.cols()) as f64).min(26.0);
        let grid = point(self.cols() as f64, self.rows() as f64) * cell;
        let (legend, legend_size) = legend(self, grid.y);
        let width = grid.x.max(legend_size.x);
        let height = grid.y + legend_size.y;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{width:.0}\" height=\"{height:.0}\" role=\"img\"><defs>{}</defs>{}{legend}</svg>",
            terrain(self),
            with_marbles(self, &self.start(), point(0.0, 0.0), cell)
        )
    }
}
