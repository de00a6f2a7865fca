//! What a grid shows, however it is spelled. It need not be a legal board.

use std::fmt;

use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::value::{Rows, Unescaped};
use crate::collection::cells::{Content, Row};
use crate::puzzle::{Cell, LAYER_MARK, MAX_SIDE, Sides, Size, ThinWall, Tile};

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
    /// Its thin walls that [count](Picture::counted).
    pub sides: Sides,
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
        let at = |layer: usize, cell: Cell| {
            rows.layer(layer)?.get(cell.row())?.glyphs.get(cell.col())?.content
        };
        let squares = size.cells().map(|cell| Square::of(at(0, cell), at(1, cell)));
        let mut picture = Self { size, squares: squares.collect() };
        for (index, cell) in size.cells().enumerate() {
            let written = at(2, cell).map(Content::sides).unwrap_or_default();
            picture.squares[index].sides = picture.counted(index, written);
        }
        Some(picture)
    }

    /// Of the `sides` that are written for the square `at`, those that stand between floor.
    pub fn counted(&self, at: usize, sides: Sides) -> Sides {
        let is_floor = |cell: &Cell| self.squares[self.size.index(*cell)].top != Content::Wall;
        let counts =
            |wall: ThinWall| wall.is_inside(self.size) && wall.cells().iter().all(is_floor);
        let cell = self.size.cell(at);
        Sides {
            right: sides.right && counts(ThinWall::right_of(cell)),
            below: sides.below && counts(ThinWall::below(cell)),
        }
    }

    /// Whether [`Picture::of`] these rows has nothing to make up.
    pub fn has_all_of(rows: &Rows) -> bool {
        let is_known = |row: &Row| row.glyphs.iter().all(|glyph| glyph.content.is_some());
        rows.even_size().is_some() && rows.layers().flat_map(|(_, layer)| layer).all(is_known)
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

    pub fn has_thin_walls(&self) -> bool {
        self.squares.iter().any(|square| square.sides != Sides::NONE)
    }

    /// The number of the last layer that we write for it, from 0.
    pub fn last_layer(&self) -> usize {
        if self.has_thin_walls() { 2 } else { usize::from(self.has_tiles()) }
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
        Self {
            top,
            tile: second.and_then(Content::tile).or(first.tile()).or(hole),
            sides: Sides::NONE,
        }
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

    /// What it has in the third layer, which repeats the walls too.
    pub fn in_third_layer(self) -> Content {
        if self.top == Content::Wall { Content::Wall } else { Content::of_sides(self.sides) }
    }
}

/// In one string, as a legal board would be.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_lone_hole = self.has_lone_hole();
        let symbol = |square: &Square, layer: usize| match layer {
            0 => square.in_two_layers(has_lone_hole)[0].in_first_layer(),
            1 => square.in_two_layers(has_lone_hole)[1].in_second_layer(),
            _ => square.in_third_layer().in_third_layer(),
        };
        let layers = (0..=self.last_layer()).map(|layer| {
            let row = |row: &[Square]| String::from_iter(row.iter().map(|it| symbol(it, layer)));
            Vec::from_iter(self.squares.chunks(self.size.cols).map(row)).join("/")
        });
        f.write_str(&Vec::from_iter(layers).join(&format!("/{LAYER_MARK}/")))
    }
}
