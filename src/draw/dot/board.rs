//! A board as one of Graphviz's HTML-like tables. Its cells hold text, so characters stand for shapes.

use crate::draw::style::{cell_colour, tile_colour};
use crate::puzzle::{Board, Cell, State, Tile};

/// The side in points of a cell that holds a letter.
const LETTERED: usize = 12;
/// That of a cell that may hold a marble's letter and a tile's character.
const WITH_TILES: usize = 18;

/// The board in a node, with its marbles in `state`.
pub fn in_node(board: &Board, state: &State) -> String {
    table(board, state, if board.has_tiles() { WITH_TILES } else { LETTERED })
}

/// The starting board. A large plain one has colours alone, which would not tell tiles apart.
pub fn in_heading(board: &Board) -> String {
    let longest = board.rows().max(board.cols());
    let side = if board.has_tiles() {
        (300 / longest).clamp(LETTERED, WITH_TILES)
    } else {
        (150 / longest).clamp(4, LETTERED)
    };
    table(board, &board.start(), side)
}

/// The two cells of a legend that show a tile and name it.
pub fn tile_key(tile: Tile) -> String {
    let mark = cell('.', Some(tile), WITH_TILES);
    // In a table of its own, since the legend's padding would leave it too little room.
    format!(
        "<td><table border=\"0\" cellspacing=\"0\" cellpadding=\"0\"><tr>{mark}</tr></table></td><td>{}</td>",
        tile.label()
    )
}

/// `side` is that of a cell, in points.
fn table(board: &Board, state: &State, side: usize) -> String {
    let mut rows = String::new();
    for (row, symbols) in (0..=u8::MAX).zip(board.draw(state)) {
        let cells = (0..=u8::MAX).zip(symbols.chars()).map(|(col, symbol)| {
            cell(symbol, board.tile(Cell::new(row, col)).filter(|_| board.has_tiles()), side)
        });
        rows += &format!("<tr>{}</tr>\n", cells.collect::<String>());
    }
    // Without a fixed size, the cell around it would stretch it.
    let size = format!("width=\"{}\" height=\"{}\"", side * board.cols(), side * board.rows());
    format!(
        "<table border=\"0\" cellspacing=\"0\" cellpadding=\"0\" fixedsize=\"true\" {size}>{rows}</table>"
    )
}

/// A cell with `symbol` in the first layer. A red marble on a target for red is `R○`.
fn cell(symbol: char, tile: Option<Tile>, side: usize) -> String {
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
        (_, Some(tile)) => (cell_colour('.'), font(tile_colour(tile), alone, character(tile))),
        ('O' | 'R' | 'B', None) if side >= LETTERED => {
            (cell_colour(symbol), font("white", alone, &symbol.to_string()))
        }
        _ => (cell_colour(symbol), String::new()),
    };
    format!(
        "<td width=\"{side}\" height=\"{side}\" fixedsize=\"true\" bgcolor=\"{ground}\">{content}</td>"
    )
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
