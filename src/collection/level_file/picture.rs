//! What a grid shows, however it is spelled. It need not be a legal board.

use std::fmt;

use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::value::{Rows, Unescaped};
use crate::collection::cells::{Content, Row};
use crate::puzzle::{LAYER_MARK, MAX_SIDE, Size, Tile};

/// The side of the draft for a level that is not drawn yet.
const BLANK_SIDE: usize = 5;

#[derive(PartialEq)]
pub struct Picture {
    pub size: Size,
    /// In reading order.
    pub squares: Vec<Square>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Square {
    /// A wall, floor, red or blue.
    pub top: Content,
    pub tile: Option<Tile>,
}

impl Picture {
    pub fn blank() -> Self {
        let size = Size { rows: BLANK_SIDE, cols: BLANK_SIDE };
        Self { size, squares: vec![Square::of(None, None); size.area()] }
    }

    /// With floor where a cell is missing or unknown. `None` if it is too large for a board.
    pub fn of(rows: &Rows) -> Option<Self> {
        let size = Size { rows: rows.first.len(), cols: rows.first.iter().map(Row::width).max()? };
        if size.area() == 0 || size.rows.max(size.cols) > MAX_SIDE {
            return None;
        }
        let squares = size.cells().map(|cell| {
            let at = |layer: &[Row]| layer.get(cell.row())?.glyphs.get(cell.col())?.content;
            Square::of(at(&rows.first), rows.second.as_deref().and_then(at))
        });
        Some(Self { size, squares: squares.collect() })
    }

    /// Whether [`Picture::of`] these rows has nothing to make up.
    pub fn has_all_of(rows: &Rows) -> bool {
        let is_known = |row: &Row| row.glyphs.iter().all(|glyph| glyph.content.is_some());
        rows.even_size().is_some() && rows.layers().flatten().all(is_known)
    }

    /// From a `grid` in one string, as we spell it.
    pub fn parse(grid: &str) -> Option<Self> {
        let mut value = Unescaped::default();
        value.push(grid, 0, |character, _| character.len_utf8());
        Self::of(&Rows::default().with_grid(&value, &Symbols::default()))
    }

    fn tiles(&self) -> impl Iterator<Item = (Content, Tile)> {
        self.squares.iter().filter_map(|square| Some((square.top, square.tile?)))
    }

    /// Whether it has just one hole, with nothing on it. We write that in the first layer.
    pub fn has_lone_hole(&self) -> bool {
        let holes = self.tiles().filter(|(_, tile)| *tile == Tile::Hole);
        holes.eq([(Content::Floor, Tile::Hole)])
    }

    /// Whether it has any tile but a lone hole.
    pub fn has_tiles(&self) -> bool {
        self.tiles().count() > usize::from(self.has_lone_hole())
    }

    pub fn has_only_holes(&self) -> bool {
        self.tiles().all(|(_, tile)| tile == Tile::Hole)
    }
}

impl Square {
    fn of(first: Option<Content>, second: Option<Content>) -> Self {
        let first = first.unwrap_or(Content::Floor);
        let top = match first {
            Content::Wall => Content::Wall,
            _ if first.is_red() => Content::Red,
            _ if first.is_marble() => Content::Blue,
            _ => Content::Floor,
        };
        let hole = (first == Content::Hole).then_some(Tile::Hole);
        Self { top, tile: second.and_then(Content::tile).or(first.tile()).or(hole) }
    }

    /// As a game writes it that has a symbol for each tile, and for each marble on one.
    pub fn in_one_layer(self, is_hole_plain: bool) -> Content {
        match (self.top, self.tile) {
            (Content::Floor, Some(Tile::Hole)) if is_hole_plain => Content::Hole,
            (Content::Floor, Some(tile)) => Content::Tile(tile),
            (Content::Red, Some(tile)) => Content::RedOn(tile),
            (Content::Blue, Some(tile)) => Content::BlueOn(tile),
            (top, _) => top,
        }
    }

    /// What it has in the first layer, and what in the second, which repeats the walls.
    pub fn in_two_layers(self, is_hole_in_first: bool) -> [Content; 2] {
        match (self.top, self.tile) {
            (Content::Floor, Some(Tile::Hole)) if is_hole_in_first => {
                [Content::Hole, Content::Floor]
            }
            (top, Some(tile)) => [top, Content::Tile(tile)],
            (Content::Wall, None) => [Content::Wall; 2],
            (top, None) => [top, Content::Floor],
        }
    }
}

/// In one string, as a legal board would be.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_lone_hole = self.has_lone_hole();
        let layer = |layer: usize, symbol: fn(Content) -> char| {
            let cell = |square: &Square| symbol(square.in_two_layers(has_lone_hole)[layer]);
            let rows = self.squares.chunks(self.size.cols);
            Vec::from_iter(rows.map(|row| String::from_iter(row.iter().map(cell)))).join("/")
        };
        f.write_str(&layer(0, Content::in_first_layer))?;
        if self.has_tiles() {
            write!(f, "/{LAYER_MARK}/{}", layer(1, Content::in_second_layer))?;
        }
        Ok(())
    }
}
