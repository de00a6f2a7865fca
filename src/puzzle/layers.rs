//! A board's second layer, which holds its tiles.
//!
//! A board is kept as it is written: a lone hole stands in the first layer, and every other tile in
//! the second, which repeats the walls. With nothing left in that, the board is plain and has none.
//!
//! ```text
//! R.#     R.#          R.#     R.#
//! ...  =  ..O    but   ...  =  ...
//! +                    +       +
//! ...                  .O.     .O#
//! ..O                  ..O     ..O
//! ```

use std::sync::Arc;

use super::board::{cells_of, marbles_among, rows_of};
use super::{Board, BoardError, Cell, FLOOR, Fault, HOLE, LAYER_MARK, Size, State, Tile, WALL};

#[derive(PartialEq, Eq, Hash)]
pub(super) struct SecondLayer {
    symbols: Vec<u8>,
    /// Every tile of the board, a lone hole too, in reading order.
    tiles: Vec<(Cell, Tile)>,
    has_targets: bool,
}

impl Board {
    /// The board with these cells in its two layers, which are of one `size`. Holes may be in either.
    pub(crate) fn from_layers(
        size: Size,
        mut first: Vec<u8>,
        mut second: Vec<u8>,
    ) -> Result<Self, Fault> {
        let mut holes = Vec::new();
        let start = marbles_among(size, &mut first, |hole| {
            holes.push(hole);
            Ok(())
        })?;
        for hole in holes {
            let index = size.index(hole);
            if let Some(tile) = Tile::of(second[index]).filter(|&tile| tile != Tile::Hole) {
                return Err(Fault::TwoTiles(hole, tile));
            } else if second[index] == FLOOR {
                second[index] = HOLE;
            }
            first[index] = FLOOR;
        }
        let tiles = laid_tiles(size, &first, &mut second)?;
        let of_kind = |is_it: fn(Tile) -> bool| {
            tiles.iter().filter(move |(_, tile)| is_it(*tile)).map(|(cell, _)| *cell)
        };
        let mut holes = of_kind(|tile| tile == Tile::Hole);
        let hole = holes.next();
        let target = of_kind(Tile::is_target).next();
        let goal = match (hole, target) {
            (Some(hole), Some(target)) => return Err(Fault::HolesAndTargets(hole.max(target))),
            (None, None) => return Err(Fault::NoGoal),
            (Some(goal), None) | (None, Some(goal)) => goal,
        };
        if start.reds().is_empty() {
            return Err(Fault::NoRed);
        }
        if hole.is_some() && holes.next().is_none() {
            first[size.index(goal)] = HOLE;
            second[size.index(goal)] = FLOOR;
        }
        let has_targets = target.is_some();
        let is_plain = hole.is_some() && tiles.len() == 1;
        let layer =
            (!is_plain).then(|| Arc::new(SecondLayer { symbols: second, tiles, has_targets }));
        let board = Self { size, symbols: first, goal, start, second_layer: layer };
        if board.judged(start).is_escape() { Err(Fault::WonAlready(goal)) } else { Ok(board) }
    }

    /// The board with the walls and marbles of `grid`, which is one layer, and these `tiles`.
    ///
    /// ```
    /// use tiltgraph::{Board, Cell, Tile};
    ///
    /// let board = Board::with_tiles("R../..#", [(Cell::new(1, 1), Tile::RedTarget)])?;
    /// assert_eq!(board, "R../..#/+/.../.r#".parse()?);
    /// # Ok::<(), tiltgraph::BoardError>(())
    /// ```
    ///
    /// # Errors
    /// If that is no legal board. A tile outside the grid is on a wall.
    pub fn with_tiles(
        grid: &str,
        tiles: impl IntoIterator<Item = (Cell, Tile)>,
    ) -> Result<Self, BoardError> {
        let build = || {
            let (size, first) = cells_of(rows_of(grid))?;
            let mut second = vec![FLOOR; size.area()];
            for (cell, tile) in tiles {
                if cell.row() >= size.rows || cell.col() >= size.cols {
                    return Err(Fault::TileOnWall(cell, tile));
                }
                let earlier = std::mem::replace(&mut second[size.index(cell)], tile.byte());
                if ![FLOOR, tile.byte()].contains(&earlier) {
                    return Err(Fault::TwoTiles(cell, tile));
                }
            }
            Self::from_layers(size, first, second)
        };
        build().map_err(BoardError)
    }

    /// Whether it has any tile but a lone hole, and so is written in two layers.
    pub fn has_tiles(&self) -> bool {
        self.second_layer.is_some()
    }

    /// Whether it is won by covering targets. If not, it has holes.
    pub(crate) fn has_targets(&self) -> bool {
        self.second_layer.as_ref().is_some_and(|layer| layer.has_targets)
    }

    /// What lies on `cell`. A lone hole counts as a tile here.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        match &self.second_layer {
            None => (cell == self.goal).then_some(Tile::Hole),
            Some(_) if self.is_wall(cell) => None,
            Some(_) if self.symbols[self.size.index(cell)] == HOLE => Some(Tile::Hole),
            Some(layer) => Tile::of(layer.symbols[self.size.index(cell)]),
        }
    }

    /// Every tile with its cell, in reading order. A lone hole counts as one here.
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let laid = self.second_layer.as_ref().map_or(&[][..], |layer| &layer.tiles);
        let lone_hole = self.second_layer.is_none().then_some((self.goal, Tile::Hole));
        laid.iter().copied().chain(lone_hole)
    }

    /// Where the holes are, in reading order. A board with targets has none.
    pub fn holes(&self) -> impl Iterator<Item = Cell> {
        self.tiles().filter(|(_, tile)| *tile == Tile::Hole).map(|(cell, _)| cell)
    }

    /// The kinds of tile that it has, in the order of [`Tile::ALL`].
    pub(crate) fn kinds_of_tile(&self) -> impl Iterator<Item = Tile> {
        Tile::ALL.iter().copied().filter(|&kind| self.tiles().any(|(_, tile)| tile == kind))
    }

    /// The cells of the second layer as it is written, if there is one.
    pub(crate) fn second_layer(&self) -> Option<&[u8]> {
        self.second_layer.as_ref().map(|layer| &layer.symbols[..])
    }

    /// The rows as they are written: the first layer and, if there is a second, `+` and that.
    pub(crate) fn written_rows(&self) -> impl Iterator<Item = &[u8]> {
        let second = self.second_layer().into_iter().flat_map(|layer| {
            [LAYER_MARK.as_bytes()].into_iter().chain(layer.chunks_exact(self.cols()))
        });
        self.lines().chain(second)
    }

    /// The board with another first layer, and its tiles where they are.
    pub(super) fn with_first_layer(&self, symbols: Vec<u8>) -> Result<Self, Fault> {
        match self.second_layer() {
            None => Self::from_symbols(self.size, symbols),
            Some(layer) => {
                let without_wall = |&cell: &u8| if cell == WALL { FLOOR } else { cell };
                Self::from_layers(self.size, symbols, layer.iter().map(without_wall).collect())
            }
        }
    }

    /// What stands on each cell, with the marbles in `state`: `RS` is a red marble on a sticky cell.
    pub(crate) fn cell_marks(&self, state: &State) -> Vec<String> {
        let mark = |(cell, symbol): (Cell, char)| match (symbol, self.tile(cell)) {
            ('R' | 'B', Some(tile)) => format!("{symbol}{}", tile.symbol()),
            (_, tile) => tile.map_or(symbol, Tile::symbol).into(),
        };
        self.size.cells().zip(self.draw(state).concat().chars()).map(mark).collect()
    }

    /// The rows of a picture for a terminal, with the marbles in `state`. With tiles, the cells stand
    /// apart, and `RS` is a red marble on a sticky cell.
    pub fn picture(&self, state: &State) -> Vec<String> {
        if !self.has_tiles() {
            return self.draw(state);
        }
        let row =
            |marks: &[String]| marks.iter().map(|mark| format!("{mark:3}")).collect::<String>();
        self.cell_marks(state)
            .chunks(self.cols())
            .map(|marks| row(marks).trim_end().into())
            .collect()
    }

    /// What the tiles in its picture are, as in `O hole, S sticky cell`; `None` for a plain board.
    pub(crate) fn legend(&self) -> Option<String> {
        let entries =
            self.kinds_of_tile().map(|tile| format!("{} {}", tile.symbol(), tile.label()));
        self.has_tiles().then(|| Vec::from_iter(entries).join(", "))
    }
}

/// The tiles in `second`, which is left as we write it.
fn laid_tiles(size: Size, first: &[u8], second: &mut [u8]) -> Result<Vec<(Cell, Tile)>, Fault> {
    let mut tiles = Vec::with_capacity(8);
    for index in 0..second.len() {
        let (under, symbol) = (first[index], second[index]);
        if symbol == FLOOR || symbol == WALL && under == WALL {
            second[index] = if under == WALL { WALL } else { FLOOR };
            continue;
        }
        let cell = size.cell(index);
        let Some(tile) = Tile::of(symbol) else {
            let stray = String::from_utf8_lossy(&second[index..]).chars().next().unwrap_or('?');
            return Err(if symbol == WALL {
                Fault::WallOnFloor(cell)
            } else {
                Fault::StrayTile(cell, stray)
            });
        };
        if under == WALL {
            return Err(Fault::TileOnWall(cell, tile));
        } else if under != FLOOR && tile.swallows() {
            return Err(Fault::MarbleOverNothing(cell, tile));
        }
        second[index] = tile.byte();
        tiles.push((cell, tile));
    }
    Ok(tiles)
}
