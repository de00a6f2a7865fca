//! A board as one of Graphviz's HTML-like tables. Its cells hold text, so characters stand for shapes.

use crate::draw::style::{GOLD, cell_colour, tile_colour};
use crate::puzzle::{Board, Sides, State, ThinWall, Tile};

/// The side in points of a cell that holds a letter.
const LETTERED: usize = 12;
/// That of a cell that may hold a marble's letter and a tile's character.
const WITH_TILES: usize = 18;
/// The width of a thin wall. It is a border of its cell, and takes that room on all four sides.
const THIN_WALL: usize = 2;

/// The board in a node, with the marbles and coins of `state`.
pub fn in_node(board: &Board, state: &State) -> String {
    table(board, state, if board.is_plain() { LETTERED } else { WITH_TILES })
}

/// The starting board. A large plain one has colours alone, which would not tell tiles apart.
pub fn in_heading(board: &Board) -> String {
    let longest = board.rows().max(board.cols());
    let side = if board.is_plain() {
        (150 / longest).clamp(4, LETTERED)
    } else {
        (300 / longest).clamp(LETTERED, WITH_TILES)
    };
    table(board, &board.start(), side)
}

/// The two cells of a legend that show a tile and name it.
pub fn tile_key(tile: Tile) -> String {
    let mark = cell(face('.', Some(tile), WITH_TILES), Sides::NONE, WITH_TILES);
    // In a table of its own, since the legend's padding would leave it too little room.
    format!(
        "<td><table border=\"0\" cellspacing=\"0\" cellpadding=\"0\"><tr>{mark}</tr></table></td><td>{}</td>",
        tile.label()
    )
}

/// `room` is the side of what a cell holds, in points.
fn table(board: &Board, state: &State, room: usize) -> String {
    let size = board.size();
    let side = room + if board.has_thin_walls() { 2 * THIN_WALL } else { 0 };
    let mut tiles = vec![None; size.area()];
    for (cell, tile) in board.tiles_left(state).filter(|_| !board.is_plain()) {
        tiles[size.index(cell)] = Some(tile);
    }
    let symbols = board.draw(state).concat();
    let cells = size.cells().zip(symbols.chars()).zip(tiles).map(|((at, symbol), tile)| {
        let [right, below] =
            [ThinWall::right_of(at), ThinWall::below(at)].map(|it| board.has_thin_wall(it));
        cell(face(symbol, tile, room), Sides { right, below }, side)
    });
    let cells = Vec::from_iter(cells);
    let rows: String =
        cells.chunks(size.cols).map(|row| format!("<tr>{}</tr>\n", row.concat())).collect();
    // Without a fixed size, the cell around it would stretch it.
    let size = format!("width=\"{}\" height=\"{}\"", side * board.cols(), side * board.rows());
    format!(
        "<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\" fixedsize=\"true\" {size}>{rows}</table>"
    )
}

fn cell(Face { ground, content }: Face, walls: Sides, side: usize) -> String {
    let mut border = String::new();
    if walls != Sides::NONE {
        let sides =
            [if walls.right { "R" } else { "" }, if walls.below { "B" } else { "" }].concat();
        border =
            format!(" border=\"{THIN_WALL}\" sides=\"{sides}\" color=\"{}\"", cell_colour('#'));
    }
    format!(
        "<td width=\"{side}\" height=\"{side}\" fixedsize=\"true\" bgcolor=\"{ground}\"{border}>{content}</td>"
    )
}

struct Face {
    ground: &'static str,
    content: String,
}

/// That of a cell with `symbol` in the first layer, and room of that `side`. A red marble on a target
/// for red is `R○`.
fn face(symbol: char, tile: Option<Tile>, side: usize) -> Face {
    let font = |colour: &str, points: usize, text: &str| {
        format!("<font color=\"{colour}\" point-size=\"{points}\"><b>{text}</b></font>")
    };
    // Graphviz warns of text that does not fit its cell.
    let (alone, beside_marble) = (side * 2 / 3, side * 4 / 9);
    let (ground, content) = match (symbol, tile) {
        ('R' | 'B', Some(tile)) => {
            let both = format!("{symbol}{}", character(tile));
            (cell_colour(symbol), font("white", beside_marble, &both))
        }
        (_, Some(tile)) if tile.swallows() => {
            (tile_colour(tile), font("white", alone, character(tile)))
        }
        (_, Some(tile @ Tile::Coin)) => (GOLD, font(tile_colour(tile), alone, character(tile))),
        (_, Some(tile)) => (cell_colour('.'), font(tile_colour(tile), alone, character(tile))),
        ('O' | 'R' | 'B', None) if side >= LETTERED => {
            (cell_colour(symbol), font("white", alone, &symbol.to_string()))
        }
        _ => (cell_colour(symbol), String::new()),
    };
    Face { ground, content }
}

/// What comes nearest to the tile's shape in SVG, among the characters of common fonts.
fn character(tile: Tile) -> &'static str {
    match tile {
        Tile::Hole => "O",
        Tile::Pit => "X",
        Tile::Sticky => "::",
        Tile::RedTarget => "○",
        Tile::BlueTarget => "□",
        Tile::Target => "◇",
        Tile::Coin => "$",
    }
}
