//! Tiles in a game's own files, which have one layer.
//!
//! The parsers take a byte a cell. So a user's symbol for a tile, or for a marble on one, becomes a
//! control character that stands for both, and the rows are unfolded into two layers at the end.
//! With `S=R+sticky` and `O=red-target`, the row `S.O` unfolds to `R..`, `+` and `S.r`.

use std::borrow::Cow;

use crate::puzzle::{BLUE, FLOOR, LAYER_MARK, RED, Tile, WALL};

/// Control characters that are no white space: first for each tile, in the order of [`Tile::ALL`],
/// then for red and for blue on each tile that can bear a marble.
const CODES: &[u8; 14] = b"\x01\x02\x03\x04\x05\x06\x0e\x0f\x10\x11\x12\x13\x14\x15";

/// What each of the [`CODES`] stands for in the first layer and in the second.
fn meanings() -> impl Iterator<Item = (u8, Tile)> {
    let tiles = || Tile::ALL.iter().copied();
    let under =
        move |marble| tiles().filter(|tile| !tile.swallows()).map(move |tile| (marble, tile));
    tiles().map(|tile| (FLOOR, tile)).chain(under(RED)).chain(under(BLUE))
}

/// The cell for `tile` under `symbol`, which is floor or a marble. No marble starts on a hole or pit.
pub fn code(symbol: u8, tile: Tile) -> Option<char> {
    meanings().position(|meaning| meaning == (symbol, tile)).map(|place| CODES[place].into())
}

#[inline]
pub const fn is_code(c: char) -> bool {
    matches!(c, '\x01'..='\x06' | '\x0e'..='\x15')
}

/// The symbol of the first layer and the tile that `c` stands for, if it is a code.
pub fn meaning(c: char) -> Option<(u8, Tile)> {
    is_code(c)
        .then(|| meanings().zip(CODES).find(|(_, code)| char::from(**code) == c))?
        .map(|found| found.0)
}

/// `text` without such characters of its own, which would pass for tiles.
pub fn without_codes(text: &str) -> Cow<'_, str> {
    if text.contains(is_code) { text.replace(is_code, "\u{fffd}").into() } else { text.into() }
}

/// The rows of both layers, if any of these `rows` has a tile.
pub fn unfolded<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Option<Vec<String>> {
    rows.clone().find(|row| row.contains(is_code))?;
    let first = |c: char| meaning(c).map_or(c, |(symbol, _)| symbol.into());
    let floor_or_wall = |c: char| char::from(if c == char::from(WALL) { WALL } else { FLOOR });
    let second = |c: char| meaning(c).map_or(floor_or_wall(c), |(_, tile)| tile.symbol());
    let mut both: Vec<String> = rows.clone().map(|row| row.chars().map(first).collect()).collect();
    both.push(LAYER_MARK.into());
    both.extend(rows.map(|row| row.chars().map(second).collect()));
    Some(both)
}
