//! Cells as a file spells them, whatever its format.

pub mod drawn;
pub mod signs;
pub mod symbols;
pub mod value;

use std::ops::Range;

use crate::puzzle::{LAYER_MARK, Sides, Tile};

/// Where something stands in the text that is parsed, in bytes.
pub type Span = Range<usize>;

/// Where the line starts that has this `place`.
pub fn line_start(text: &str, place: usize) -> usize {
    text[..place].rfind('\n').map_or(0, |end| end + 1)
}

/// Each without its line break.
pub fn lines_in(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let mut end = span.start;
    text[span].split_inclusive('\n').map(move |line| {
        let start = end;
        end += line.len();
        start..start + line.trim_end_matches(['\r', '\n']).len()
    })
}

/// What is wrong, and where.
#[derive(Clone)]
pub struct Flaw {
    pub at: usize,
    pub cause: String,
}

impl Flaw {
    pub fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }
}

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Wall,
    Floor,
    /// The one hole of a plain board. A board may have several of `Tile(Tile::Hole)`.
    Hole,
    Red,
    /// Red under another name, which a board may not have beside `Red`.
    Green,
    Blue,
    Tile(Tile),
    RedOn(Tile),
    BlueOn(Tile),
    /// In a third layer, a cell that has one thin wall or two.
    ThinWalls(Sides),
}

impl Content {
    pub fn of_sides(sides: Sides) -> Self {
        if sides == Sides::NONE { Self::Floor } else { Self::ThinWalls(sides) }
    }

    pub fn sides(self) -> Sides {
        if let Self::ThinWalls(sides) = self { sides } else { Sides::NONE }
    }

    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::Tile(tile) | Self::RedOn(tile) | Self::BlueOn(tile) => Some(tile),
            _ => None,
        }
    }

    pub fn is_terrain(self) -> bool {
        matches!(self, Self::Wall | Self::Floor)
    }

    pub fn is_red(self) -> bool {
        matches!(self, Self::Red | Self::Green | Self::RedOn(_))
    }

    pub fn is_marble(self) -> bool {
        self.is_red() || matches!(self, Self::Blue | Self::BlueOn(_))
    }

    /// Whether it is a hole, a target or a coin.
    pub fn is_goal(self) -> bool {
        let is_goal = |tile: Tile| matches!(tile, Tile::Hole | Tile::Coin) || tile.is_target();
        self == Self::Hole || self.tile().is_some_and(is_goal)
    }

    /// As a list of symbols has it, such as `#` or `R+sticky`.
    pub fn name(self) -> String {
        match self.tile() {
            None => self.in_first_layer().into(),
            Some(tile) if self.is_marble() => format!("{}+{tile}", self.in_first_layer()),
            Some(tile) => tile.name().into(),
        }
    }

    /// Its symbol in our first layer.
    pub fn in_first_layer(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor | Self::Tile(_) | Self::ThinWalls(_) => '.',
            Self::Hole => 'O',
            Self::Red | Self::RedOn(_) => 'R',
            Self::Green => 'G',
            Self::Blue | Self::BlueOn(_) => 'B',
        }
    }

    /// Its symbol in our second layer.
    pub fn in_second_layer(self) -> char {
        self.tile().map_or(if self == Self::Wall { '#' } else { '.' }, Tile::symbol)
    }

    /// Its symbol in our third layer.
    pub fn in_third_layer(self) -> char {
        if self == Self::Wall { '#' } else { self.sides().symbol().into() }
    }
}

/// One cell in a file. An empty field, as between two commas, has an empty span.
#[derive(Clone, Debug)]
pub struct Glyph {
    pub span: Span,
    /// `None` if the symbol stands for nothing.
    pub content: Option<Content>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub span: Span,
    pub glyphs: Vec<Glyph>,
}

impl Row {
    pub fn of(glyphs: Vec<Glyph>) -> Self {
        let start = glyphs.first().map_or(0, |glyph| glyph.span.start);
        let end = glyphs.last().map_or(0, |glyph| glyph.span.end);
        Self { span: start..end, glyphs }
    }

    pub fn width(&self) -> usize {
        self.glyphs.len()
    }

    pub fn has(&self, is_it: fn(Content) -> bool) -> bool {
        self.glyphs.iter().any(|glyph| glyph.content.is_some_and(is_it))
    }

    /// How many of its symbols stand for nothing. An empty field is no symbol.
    pub fn strays(&self) -> usize {
        self.glyphs.iter().filter(|glyph| glyph.content.is_none() && !glyph.span.is_empty()).count()
    }

    /// Whether it is all wall.
    pub fn is_solid(&self) -> bool {
        self.glyphs.iter().all(|glyph| glyph.content == Some(Content::Wall))
    }

    fn starts_with_wall(&self) -> bool {
        self.glyphs.first().is_some_and(|glyph| glyph.content == Some(Content::Wall))
    }

    fn ends_with_wall(&self) -> bool {
        self.glyphs.last().is_some_and(|glyph| glyph.content == Some(Content::Wall))
    }

    pub fn is_between_walls(&self) -> bool {
        self.starts_with_wall() && self.ends_with_wall()
    }

    /// Whether it is the `+` between two layers.
    pub fn is_layer_mark(&self, text: &str) -> bool {
        text[self.span.clone()] == *LAYER_MARK && self.strays() == 1
    }
}

/// How many of the four sides of these rows are all wall.
pub fn walled_sides(rows: &[Row]) -> usize {
    let sides = [
        rows.first().is_some_and(Row::is_solid),
        rows.last().is_some_and(Row::is_solid),
        rows.iter().all(Row::starts_with_wall),
        rows.iter().all(Row::ends_with_wall),
    ];
    sides.into_iter().filter(|&is_walled| is_walled).count()
}
