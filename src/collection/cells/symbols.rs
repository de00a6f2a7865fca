//! What each symbol stands for: by default, or by a user's list.

use std::cmp::Reverse;

use super::{Content, Row};
use crate::puzzle::{Sides, Tile};
use crate::wording::excerpt;

/// What some keyboards put after an emoji, and others do not.
pub const EMOJI_STYLE: char = '\u{fe0f}';

const NO_PAIR: &str = "is not your symbol, then =, then one of # . O R B, a tile (hole, pit, sticky, \
                       red-target, blue-target, target or coin) or a marble on one, such as R+sticky";

#[derive(Clone, Default)]
pub struct Symbols {
    /// The longest come first, so that `10` is not taken for `1`.
    pairs: Vec<(String, Content)>,
    /// Whether any of them is a marble, a hole or a target.
    has_pieces: bool,
    /// As it was given.
    list: String,
}

impl Symbols {
    /// From a list such as `X=#,_=.,🔴=R,~=sticky,@=R+target`. Theirs may be a space, a comma or `=` too.
    pub fn parse(list: &str) -> Result<Self, String> {
        let list = list.replace(EMOJI_STYLE, "");
        let mut pairs = Vec::<(String, Content)>::new();
        let mut rest = &list[..];
        while !rest.is_empty() {
            let comma = rest.match_indices(',').find(|&(at, _)| at > 0);
            let (pair, after) = rest.split_at(comma.map_or(rest.len(), |(at, _)| at));
            let unsound = |why: &str| format!("‹symbols›: {} {why}", excerpt(pair));
            let (theirs, content) = parse_pair(pair).map_err(unsound)?;
            if pairs.iter().any(|(known, _)| known == theirs) {
                return Err(unsound("maps a symbol for the second time"));
            }
            pairs.push((theirs.into(), content));
            rest = after.get(1..).unwrap_or_default();
        }
        pairs.sort_by_key(|(theirs, _)| Reverse(theirs.len()));
        let is_piece =
            |it: Content| it.is_marble() || it.is_goal() && it.tile() != Some(Tile::Coin);
        let has_pieces = pairs.iter().any(|(_, content)| is_piece(*content));
        Ok(Self { pairs, has_pieces, list })
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    pub fn list(&self) -> &str {
        &self.list
    }

    /// The listed symbol that `text` starts with: its length, and what it stands for.
    pub fn listed_at(&self, text: &str) -> Option<(usize, Content)> {
        let pair = self.pairs.iter().find(|(theirs, _)| text.starts_with(theirs));
        pair.map(|(theirs, content)| (theirs.len(), *content))
    }

    /// What a character stands for that is not listed. A game with letters of its own may use ours
    /// for other things, such as `O` for a teleporter, so a list turns those off.
    pub fn unlisted(&self, symbol: char) -> Option<Content> {
        let is_live = match symbol {
            '#' | '.' => true,
            'R' | 'B' | 'O' => !self.has_pieces,
            _ => self.is_empty(),
        };
        ours(symbol).filter(|_| is_live)
    }

    /// What `symbol` stands for in a second layer, which has no marbles.
    pub fn in_second_layer(&self, symbol: &str) -> Option<Content> {
        let listed = self.listed_at(symbol).map(|(_, content)| content);
        match (listed.filter(|content| !content.is_marble()), symbol.as_bytes()) {
            (Some(Content::Hole), _) => Some(Content::Tile(Tile::Hole)),
            (Some(content), _) => Some(content),
            (None, &[byte @ (b'#' | b'.')]) => ours(byte.into()),
            (None, &[byte]) => Tile::of(byte).map(Content::Tile),
            (None, _) => None,
        }
    }

    /// Reads a `row` of `text` again, as one of a second layer.
    pub fn read_as_tiles(&self, row: &mut Row, text: &str) {
        for glyph in &mut row.glyphs {
            let terrain = glyph.content.filter(|content| content.is_terrain());
            glyph.content = terrain.or_else(|| self.in_second_layer(&text[glyph.span.clone()]));
        }
    }

    /// The symbols of a third layer, in which `|` is no separator: ours, and the user's wall and floor.
    pub fn of_third_layer(&self) -> Self {
        let ours = ["|", "_", "J", "j"].map(|symbol| {
            (symbol.into(), Content::ThinWalls(Sides::in_symbol(symbol.as_bytes()[0])))
        });
        let theirs = self.pairs.iter().filter(|(_, content)| content.is_terrain()).cloned();
        Self {
            pairs: ours.into_iter().chain(theirs).collect(),
            has_pieces: true,
            list: String::new(),
        }
    }

    /// What a character that is not listed stands for in a drawn maze, whose cells have marbles and tiles.
    pub fn in_drawing(&self, symbol: char) -> Option<Content> {
        let is_live = "$XS".contains(symbol) || self.is_empty();
        let tile = u8::try_from(symbol).ok().and_then(Tile::of).filter(|_| is_live);
        tile.map(Content::Tile).or_else(|| self.unlisted(symbol))
    }

    /// The listed symbol that stands for `content`.
    pub fn listed_for(&self, content: Content) -> Option<&str> {
        self.pairs.iter().find(|(_, listed)| *listed == content).map(|(theirs, _)| &**theirs)
    }

    pub fn has_pieces(&self) -> bool {
        self.has_pieces
    }
}

fn ours(symbol: char) -> Option<Content> {
    use crate::puzzle::{BLUE, HOLE, RED, WALL};
    Some(match crate::puzzle::symbol(symbol.try_into().ok()?)? {
        WALL => Content::Wall,
        HOLE => Content::Hole,
        RED if symbol == 'G' => Content::Green,
        RED => Content::Red,
        BLUE => Content::Blue,
        _ => Content::Floor,
    })
}

/// The two halves of `P=R`, `~=sticky` or `@=R+sticky`.
fn parse_pair(pair: &str) -> Result<(&str, Content), &'static str> {
    let halves = pair.trim_end().rsplit_once('=').filter(|(theirs, _)| !theirs.is_empty());
    let (theirs, meaning) = halves.ok_or(NO_PAIR)?;
    let theirs = if theirs.trim().is_empty() { theirs } else { theirs.trim() };
    if let &[symbol] = meaning.trim().as_bytes() {
        return Ok((theirs, ours(symbol.into()).ok_or(NO_PAIR)?));
    }
    let meaning = meaning.to_lowercase().replace('_', "-");
    let (marble, tile) = meaning.split_once('+').unwrap_or(("", &meaning));
    let &tile = Tile::ALL.iter().find(|known| known.name() == tile.trim()).ok_or(NO_PAIR)?;
    let content = match marble.trim() {
        "" => Content::Tile(tile),
        "r" | "g" | "red" => Content::RedOn(tile),
        "b" | "blue" => Content::BlueOn(tile),
        _ => return Err(NO_PAIR),
    };
    if content.is_marble() && !tile.bears_a_marble() {
        return Err("puts a marble on a hole, a pit or a coin, where none may start");
    }
    Ok((theirs, content))
}
