//! A board's further layers: the second holds its tiles, and the third its thin walls.
//!
//! A board is kept as it is written: a lone hole stands in the first layer, and every other tile in
//! the second, which repeats the walls. With nothing left in either, the board is plain and has none.
//!
//! ```text
//! R.#     R.#          R.#     R.#
//! ...  =  ..O    but   ...  =  ...
//! +                    +       +
//! ...                  .O.     .O#
//! ..O                  ..O     ..O
//! ```

use std::sync::Arc;

use smallvec::SmallVec;

use super::board::{cells_of, marbles_among, pieces_in, rows_of};
use super::thin_wall::tidy_third_layer;
use super::{
    Board, BoardError, Cell, FLOOR, Fault, HOLE, LAYER_MARK, MAX_COINS, Sides, Size, State, Tile,
    WALL, bits, stray,
};

/// Most boards have so few that they take no allocation, which counts on small boards.
type Tiles = SmallVec<[(Cell, Tile); 8]>;

/// The symbols of a board's layers, row by row. They need not make a legal board.
pub(crate) struct Layers {
    pub size: Size,
    /// Holes may be here or among the tiles.
    pub first: Vec<u8>,
    pub tiles: Vec<u8>,
    /// Empty if there is no third layer.
    pub thin_walls: Vec<u8>,
}

/// What a board has that is not plain.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Further {
    second: Vec<u8>,
    /// Empty if there are no thin walls.
    third: Vec<u8>,
    /// Every tile of the board, a lone hole too, in reading order.
    tiles: Tiles,
    /// In reading order, which is that of their bits in a [`State`].
    coins: SmallVec<[Cell; 8]>,
    has_holes: bool,
    has_targets: bool,
}

impl Layers {
    /// The board that they spell, if that is legal.
    pub fn into_board(self) -> Result<Board, Fault> {
        self.into_position()?.into_start()
    }

    /// The same for a game that may be under way, so that a blue marble may rest on a coin.
    pub(super) fn into_position(mut self) -> Result<Board, Fault> {
        let mut start = self.move_holes_to_tiles()?;
        let Self { size, mut first, tiles: mut second, thin_walls: mut third } = self;
        let tiles = laid_tiles(size, &first, &mut second)?;
        check_thin_walls(size, &first, &third)?;
        tidy_third_layer(size, &first, &mut third);
        let of_kind = |is_it: fn(Tile) -> bool| {
            tiles.iter().filter(move |(_, tile)| is_it(*tile)).map(|(cell, _)| *cell)
        };
        let mut holes = of_kind(|tile| tile == Tile::Hole);
        let hole = holes.next();
        let target = of_kind(Tile::is_target).next();
        let coins = SmallVec::from_iter(of_kind(|tile| tile == Tile::Coin));
        if let Some((hole, target)) = hole.zip(target) {
            return Err(Fault::HolesAndTargets(hole.max(target)));
        } else if let Some(&coin) = coins.get(MAX_COINS) {
            return Err(Fault::TooManyCoins(coin));
        }
        let goal = hole.or(target).or(coins.first().copied()).ok_or(Fault::NoGoal)?;
        if start.reds().is_empty() {
            return Err(Fault::NoRed);
        }
        if hole.is_some() && holes.next().is_none() {
            first[size.index(goal)] = HOLE;
            second[size.index(goal)] = FLOOR;
        }
        start.coins = ((1u64 << coins.len()) - 1) as u32;
        let (has_holes, has_targets) = (hole.is_some(), target.is_some());
        let is_plain = has_holes && tiles.len() == 1 && third.is_empty();
        let further = Further { second, third, tiles, coins, has_holes, has_targets };
        let further = (!is_plain).then(|| Arc::new(further));
        let board = Board { size, symbols: first, goal, start, further };
        if board.judged(start).is_escape() { Err(Fault::WonAlready(goal)) } else { Ok(board) }
    }

    /// Leaves only walls and marbles in the first layer, and returns those marbles.
    fn move_holes_to_tiles(&mut self) -> Result<State, Fault> {
        let mut holes = SmallVec::<[Cell; 8]>::new();
        let start = marbles_among(self.size, &mut self.first, |hole| {
            holes.push(hole);
            Ok(())
        })?;
        for hole in holes {
            let index = self.size.index(hole);
            if let Some(tile) = Tile::of(self.tiles[index]).filter(|&tile| tile != Tile::Hole) {
                return Err(Fault::TwoTiles(hole, tile));
            } else if self.tiles[index] == FLOOR {
                self.tiles[index] = HOLE;
            }
            self.first[index] = FLOOR;
        }
        Ok(start)
    }
}

impl Board {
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
            Layers { size, first, tiles: second, thin_walls: Vec::new() }.into_board()
        };
        build().map_err(BoardError)
    }

    /// Whether it has nothing but walls, marbles and one hole, and so is written in one layer.
    pub(crate) fn is_plain(&self) -> bool {
        self.further.is_none()
    }

    /// Whether it has any tile but a lone hole.
    pub fn has_tiles(&self) -> bool {
        self.further.as_ref().is_some_and(|it| !it.has_holes || it.tiles.len() > 1)
    }

    /// Whether the reds must drop. If not, it is won by targets, by coins, or by both.
    pub(crate) fn has_holes(&self) -> bool {
        self.further.as_ref().is_none_or(|further| further.has_holes)
    }

    pub(crate) fn has_targets(&self) -> bool {
        self.further.as_ref().is_some_and(|further| further.has_targets)
    }

    pub(crate) fn has_coins(&self) -> bool {
        self.start.coins != 0
    }

    /// What lies on `cell` at the start. A lone hole counts as a tile here.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        match &self.further {
            None => (cell == self.goal).then_some(Tile::Hole),
            Some(_) if self.is_wall(cell) => None,
            Some(_) if self.symbols[self.size.index(cell)] == HOLE => Some(Tile::Hole),
            Some(further) => Tile::of(further.second[self.size.index(cell)]),
        }
    }

    /// Every tile with its cell, in reading order. A lone hole counts as one here.
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        let laid = self.further.as_ref().map_or(&[][..], |further| &further.tiles);
        let lone_hole = self.is_plain().then_some((self.goal, Tile::Hole));
        laid.iter().copied().chain(lone_hole)
    }

    /// The same less the coins that have been taken in `state`.
    pub(crate) fn tiles_left(&self, state: &State) -> impl Iterator<Item = (Cell, Tile)> {
        let coins = state.coins;
        self.tiles()
            .filter(move |&(cell, tile)| tile != Tile::Coin || coins & self.coin_bit(cell) != 0)
    }

    /// Where the holes are, in reading order. A board with targets has none.
    pub fn holes(&self) -> impl Iterator<Item = Cell> {
        self.tiles().filter(|(_, tile)| *tile == Tile::Hole).map(|(cell, _)| cell)
    }

    /// Where the coins are at the start, in reading order.
    pub fn coins(&self) -> impl Iterator<Item = Cell> {
        self.coin_cells().iter().copied()
    }

    /// Those of them that are left in `state`, which is a state of this board.
    pub fn coins_left(&self, state: &State) -> impl Iterator<Item = Cell> + use<'_> {
        bits(state.coins.into()).filter_map(|coin| self.coin_cells().get(coin).copied())
    }

    /// What stands for a coin on `cell` in a [`State`], or 0 if the board has none there.
    pub(crate) fn coin_bit(&self, cell: Cell) -> u32 {
        self.coin_cells().binary_search(&cell).map_or(0, |coin| 1 << coin)
    }

    fn coin_cells(&self) -> &[Cell] {
        self.further.as_ref().map_or(&[], |further| &further.coins)
    }

    /// The kinds of tile that it has, in the order of [`Tile::ALL`].
    pub(crate) fn kinds_of_tile(&self) -> impl Iterator<Item = Tile> {
        Tile::ALL.iter().copied().filter(|&kind| self.tiles().any(|(_, tile)| tile == kind))
    }

    /// The cells of the second layer as it is written, if there is one. A third always has one above it.
    pub(crate) fn second_layer(&self) -> Option<&[u8]> {
        self.further.as_ref().map(|further| &further.second[..])
    }

    #[inline]
    pub(crate) fn third_layer(&self) -> Option<&[u8]> {
        self.further.as_ref().map(|further| &further.third[..]).filter(|third| !third.is_empty())
    }

    /// The rows as they are written: the first layer, and each further one after a row `+`.
    pub(crate) fn written_rows(&self) -> impl Iterator<Item = &[u8]> {
        let further = self.second_layer().into_iter().chain(self.third_layer()).flat_map(|layer| {
            [LAYER_MARK.as_bytes()].into_iter().chain(layer.chunks_exact(self.cols()))
        });
        self.lines().chain(further)
    }

    /// Its layers, to be changed. Only the first has the walls, so that no other need follow it.
    pub(super) fn to_layers(&self) -> Layers {
        let without_walls = |layer: &[u8]| -> Vec<u8> {
            layer.iter().map(|&cell| if cell == WALL { FLOOR } else { cell }).collect()
        };
        Layers {
            size: self.size,
            first: self.symbols.clone(),
            tiles: self.second_layer().map_or_else(|| vec![FLOOR; self.size.area()], without_walls),
            thin_walls: self.third_layer().map(without_walls).unwrap_or_default(),
        }
    }

    /// The same with the marbles and coins of `state`, even if that is won.
    pub(crate) fn layers_in(&self, state: &State) -> Layers {
        let mut layers =
            Layers { first: self.draw(state).concat().into_bytes(), ..self.to_layers() };
        for coin in self.coins().filter(|&coin| state.coins & self.coin_bit(coin) == 0) {
            layers.tiles[self.size.index(coin)] = FLOOR;
        }
        layers
    }

    /// The board with another first layer, and its tiles and thin walls where they are.
    pub(super) fn with_first_layer(&self, first: Vec<u8>) -> Result<Self, Fault> {
        if self.is_plain() {
            return Self::from_symbols(self.size, first);
        }
        Layers { first, ..self.to_layers() }.into_position()
    }
}

/// The tiles in `second`, which is left as we write it.
fn laid_tiles(size: Size, first: &[u8], second: &mut [u8]) -> Result<Tiles, Fault> {
    let mut tiles = Tiles::new();
    for index in pieces_in(second) {
        let cell = size.cell(index);
        let Some(tile) = Tile::of(second[index]) else {
            return Err(Fault::in_tiles(cell, stray(second, index)));
        };
        if first[index] == WALL {
            return Err(Fault::TileOnWall(cell, tile));
        } else if first[index] != FLOOR && tile.swallows() {
            return Err(Fault::MarbleOnTile(cell, tile));
        }
        tiles.push((cell, tile));
    }
    check_walls(size, first, second, 1)?;
    for (symbol, &under) in second.iter_mut().zip(first) {
        *symbol = if under == WALL { WALL } else { FLOOR };
    }
    tiles.iter().for_each(|&(cell, tile)| second[size.index(cell)] = tile.byte());
    Ok(tiles)
}

/// Fails if the further `layer` with that `number` has a wall where the `first` has none.
fn check_walls(size: Size, first: &[u8], layer: &[u8], number: usize) -> Result<(), Fault> {
    let is_off = layer.iter().zip(first).map(|(&own, &under)| (own == WALL) & (under != WALL));
    first_among(is_off).map_or(Ok(()), |index| Err(Fault::WallOnFloor(size.cell(index), number)))
}

fn check_thin_walls(size: Size, first: &[u8], third: &[u8]) -> Result<(), Fault> {
    let is_stray = third.iter().map(|&symbol| Sides::of(symbol).is_none() & (symbol != WALL));
    match first_among(is_stray) {
        Some(index) => Err(Fault::StrayThinWall(size.cell(index), stray(third, index))),
        None => check_walls(size, first, third, 2),
    }
}

/// The place of the first that is true. Mostly none is, and a pass with no early end takes vectors.
fn first_among(mut cells: impl Iterator<Item = bool> + Clone) -> Option<usize> {
    let has_any = cells.clone().fold(false, |any, is_it| any | is_it);
    has_any.then(|| cells.position(|is_it| is_it)).flatten()
}
