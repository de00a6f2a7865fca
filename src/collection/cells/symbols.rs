//! A user's own symbols for cells.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::tile_cells::{self, without_codes};
use crate::puzzle::{BLUE, FLOOR, HOLE, RED, Tile, symbol};
use crate::wording::excerpt;

/// What some keyboards put after an emoji, and others do not.
const EMOJI_STYLE: char = '\u{fe0f}';

const NO_PAIR: &str = "is not your symbol, then =, then one of # . O R B, a tile (hole, pit, sticky, \
                       red-target, blue-target or target) or a marble on one, such as R+sticky";

#[derive(Clone, Default)]
pub struct Symbols {
    /// Each of theirs with ours, longest first.
    pairs: Vec<(String, char)>,
    /// As it was given.
    list: String,
}

impl Symbols {
    /// From a list such as `X=#,_=.,🔴=R,~=sticky,@=R+target`. Theirs may be a space, a comma or `=` too.
    pub fn parse(list: &str) -> Result<Self, String> {
        let (mut pairs, list) = (Vec::<(String, char)>::new(), list.replace(EMOJI_STYLE, ""));
        let mut rest = &list[..];
        while !rest.is_empty() {
            let end = rest
                .char_indices()
                .skip(1)
                .find(|&(_, c)| c == ',')
                .map_or(rest.len(), |(at, _)| at);
            let (pair, unsound) =
                (&rest[..end], |why: &str| format!("‹symbols›: {} {why}", excerpt(&rest[..end])));
            let halves = pair.trim_end().rsplit_once('=').filter(|(theirs, _)| !theirs.is_empty());
            let (theirs, ours) = halves.ok_or_else(|| unsound(NO_PAIR))?;
            let ours = cell_named(ours.trim()).map_err(unsound)?;
            let theirs = if theirs.trim().is_empty() { theirs } else { theirs.trim() };
            if pairs.iter().any(|(known, _)| known == theirs) {
                return Err(unsound("maps a symbol for the second time"));
            }
            pairs.push((theirs.into(), ours));
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        pairs.sort_by_key(|(theirs, _)| Reverse(theirs.len()));
        Ok(Self { pairs, list })
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    pub fn list(&self) -> &str {
        &self.list
    }

    /// The cells of each row of a `grid` in one string, in their symbols. With any, that is one
    /// layer, or `None` if they have no symbol for some cell.
    pub fn spell(&self, grid: &str) -> Option<Vec<Vec<String>>> {
        if self.is_empty() {
            return Some(
                grid.split('/').map(|row| row.chars().map(String::from).collect()).collect(),
            );
        }
        let theirs = |ours: char| {
            let mapped =
                self.pairs.iter().find(|(_, to)| *to == ours).map(|(theirs, _)| theirs.clone());
            // One of ours stands for itself, unless they have given it another meaning.
            mapped.or(Some(ours.to_string())
                .filter(|same| !tile_cells::is_code(ours) && self.apply(same) == *same))
        };
        let cell =
            |(symbol, tile): (u8, u8)| match Tile::of(if symbol == HOLE { HOLE } else { tile }) {
                Some(Tile::Hole) if symbol == HOLE => {
                    theirs(tile_cells::code(FLOOR, Tile::Hole)?).or(theirs(HOLE.into()))
                }
                Some(tile) => theirs(tile_cells::code(symbol, tile)?),
                None => theirs(symbol.into()),
            };
        // With no second layer, the first does for one: but for a hole, its cells are no tiles.
        let (first, second) = grid.split_once("/+/").unwrap_or((grid, grid));
        let row = |(row, tiles): (&str, &str)| row.bytes().zip(tiles.bytes()).map(cell).collect();
        first.split('/').zip(second.split('/')).map(row).collect()
    }

    /// `text` in our symbols.
    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.is_empty() {
            return without_codes(text);
        }
        let (mut mapped, text) = (String::new(), without_codes(text).replace(EMOJI_STYLE, ""));
        let mut rest = &text[..];
        while let Some(next) = rest.chars().next() {
            let pair = self.pairs.iter().find(|(theirs, _)| rest.starts_with(theirs));
            mapped.push(pair.map_or(next, |&(_, ours)| ours));
            rest = &rest[pair.map_or(next.len_utf8(), |(theirs, _)| theirs.len())..];
        }
        mapped.into()
    }

    /// A grid of two layers in our symbols, in one string.
    pub fn apply_to_layers(&self, first: &str, second: &str) -> String {
        format!("{}/+/{}", self.apply(first), self.apply_to_tiles(second))
    }

    /// A second layer in our symbols, where our own symbols win if the text has no others.
    pub fn apply_to_tiles(&self, text: &str) -> String {
        let is_ours = |byte: u8| b"#./,\n".contains(&byte) || Tile::of(byte).is_some();
        if text.bytes().all(is_ours) {
            return text.into();
        }
        let tile = |c: char| tile_cells::meaning(c).map_or(c, |(_, tile)| tile.symbol());
        self.apply(text).chars().map(tile).collect()
    }
}

/// The cell that `R`, `sticky` or `R+sticky` stands for.
fn cell_named(name: &str) -> Result<char, &'static str> {
    if let &[ours] = name.as_bytes() {
        return symbol(ours).map(|_| ours.into()).ok_or(NO_PAIR);
    }
    let (marble, tile) = name.split_once('+').unwrap_or(("", name));
    let marble = match &*marble.trim().to_lowercase() {
        "" => FLOOR,
        "r" | "g" | "red" => RED,
        "b" | "blue" => BLUE,
        _ => return Err(NO_PAIR),
    };
    let tile_name = tile.trim().to_lowercase().replace('_', "-");
    let tile = Tile::ALL.iter().find(|tile| tile.name() == tile_name).ok_or(NO_PAIR)?;
    tile_cells::code(marble, *tile).ok_or("puts a marble on a hole or a pit, where none may start")
}
