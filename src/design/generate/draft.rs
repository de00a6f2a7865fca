//! A grid that is being worked on: drawn at random, then changed a little at a time.

use super::GenerateOptions;
use super::thin_walls::ThinWalls;
use crate::dice::Dice;
use crate::puzzle::{BLUE, Board, FLOOR, HOLE, Layers, RED, Size, Tile, WALL};

#[derive(Clone)]
pub(super) struct Draft {
    pub size: Size,
    /// The walls and marbles, and the hole of a plain board.
    pub symbols: Vec<u8>,
    /// The second layer, with every hole and without the walls. A plain board has none.
    tiles: Option<Vec<u8>>,
    thin_walls: Option<ThinWalls>,
}

impl Draft {
    /// A walled board with everything inside it placed at random. Unless the options fix the
    /// walls, they take from a tenth to three tenths of it; on the smallest boards, any share.
    pub fn random(options: &GenerateOptions, dice: &mut Dice) -> Self {
        let size = options.size;
        let inner = size.inner().area();
        let room = inner - options.cells_needed();
        let (least, most) = if inner <= 9 { (0, room) } else { (inner / 10, 3 * inner / 10) };
        let (least, most) = (least.min(room), most.min(room));
        let walls = options.wall_count().unwrap_or_else(|| least + dice.below(most - least + 1));

        let mut cells = vec![FLOOR; inner];
        let (reds, blues) = ((RED, options.reds), (BLUE, options.blues));
        if options.is_plain() {
            scatter(&mut cells, [(HOLE, 1), reds, blues, (WALL, walls)], |_| true, dice);
            return Self {
                size,
                symbols: bordered(size, &cells, WALL),
                tiles: None,
                thin_walls: None,
            };
        }
        let mut tiles = vec![FLOOR; inner];
        let counts = options.tiles().map(|(tile, count)| (tile.byte(), count));
        scatter(&mut tiles, counts, |_| true, dice);
        // The walls go first, or marbles could take the only cells without a tile.
        scatter(&mut cells, [(WALL, walls)], |place| can_lie_on(WALL, tiles[place]), dice);
        scatter(&mut cells, [reds, blues], |place| can_lie_on(RED, tiles[place]), dice);
        let tiles = Some(bordered(size, &tiles, FLOOR));
        let symbols = bordered(size, &cells, WALL);
        let thin_walls = options
            .has_thin_walls()
            .then(|| ThinWalls::random(options.thin_walls, size, &symbols, dice));
        Self { size, symbols, tiles, thin_walls }
    }

    /// `None` if the marbles cover every target already, which is no legal board.
    pub fn board(&self) -> Option<Board> {
        let (size, first) = (self.size, self.symbols.clone());
        let Some(tiles) = self.tiles.clone() else { return Board::from_symbols(size, first).ok() };
        let thin_walls =
            self.thin_walls.as_ref().map(|walls| walls.layer(size)).unwrap_or_default();
        Layers { size, first, tiles, thin_walls }.into_board().ok()
    }

    /// The hole of a plain board.
    pub fn hole(&self) -> usize {
        memchr::memchr(HOLE, &self.symbols).expect("changes only move the hole")
    }

    /// The same walls, with the hole, one red and one blue on these cells.
    pub fn with_pieces(&self, cells: [usize; 3]) -> Self {
        let mut symbols: Vec<u8> =
            self.symbols.iter().map(|&symbol| if symbol == WALL { WALL } else { FLOOR }).collect();
        cells.into_iter().zip([HOLE, RED, BLUE]).for_each(|(cell, piece)| symbols[cell] = piece);
        Self { size: self.size, symbols, tiles: None, thin_walls: None }
    }

    /// Moves a thin wall or changes a cell. The thin walls shape a maze, so most changes there are theirs.
    pub fn change(&mut self, dice: &mut Dice, may_add_walls: bool) {
        if self.thin_walls.as_mut().is_some_and(|walls| dice.below(4) > 0 && walls.move_one(dice)) {
            return;
        }
        self.change_a_cell(dice, may_add_walls);
        if let Some(walls) = &mut self.thin_walls {
            walls.fit(self.size, &self.symbols, dice);
        }
    }

    /// Adds or removes a wall, if `may_add_walls`, or swaps two cells: neighbours, or any two.
    fn change_a_cell(&mut self, dice: &mut Dice, may_add_walls: bool) {
        let Size { rows, cols } = self.size;
        let pick = |dice: &mut Dice| (1 + dice.below(rows - 2)) * cols + 1 + dice.below(cols - 2);
        loop {
            // Of eight changes, two try a wall, five swap neighbours, and one swaps any two cells.
            let one = pick(dice);
            let kind = dice.below(8);
            let (tries_wall, is_nearby) = (kind < 2, kind < 7);
            let other = if is_nearby {
                let above_left = one - cols - 1;
                above_left + cols * dice.below(3) + dice.below(3)
            } else {
                pick(dice)
            };
            let is_bare = self.tiles.as_ref().is_none_or(|tiles| tiles[one] == FLOOR);
            if tries_wall && may_add_walls && is_bare && [WALL, FLOOR].contains(&self.symbols[one])
            {
                self.symbols[one] = if self.symbols[one] == WALL { FLOOR } else { WALL };
                return;
            }
            if !self.size.on_edge(self.size.cell(other)) && self.swap(one, other, dice) {
                return;
            }
        }
    }

    /// Swaps two cells, and tells whether that changed anything. Half the time it swaps one layer
    /// alone if it can, which is how a marble gets onto a sticky cell or a target, and off it.
    fn swap(&mut self, one: usize, other: usize, dice: &mut Dice) -> bool {
        let symbols = &mut self.symbols;
        let symbols_differ = symbols[one] != symbols[other];
        let Some(tiles) = &mut self.tiles else {
            symbols.swap(one, other);
            return symbols_differ;
        };
        let tiles_differ = tiles[one] != tiles[other];
        let can_part =
            can_lie_on(symbols[one], tiles[other]) && can_lie_on(symbols[other], tiles[one]);
        let (swaps_symbols, swaps_tiles) = match dice.below(4) {
            0 if can_part => (true, false),
            1 if can_part => (false, true),
            _ => (true, true),
        };
        if swaps_symbols {
            symbols.swap(one, other);
        }
        if swaps_tiles {
            tiles.swap(one, other);
        }
        swaps_symbols && symbols_differ || swaps_tiles && tiles_differ
    }
}

/// Whether a cell may have `symbol` in its first layer and `tile` in its second.
fn can_lie_on(symbol: u8, tile: u8) -> bool {
    symbol == FLOOR || Tile::of(tile).is_none_or(|tile| symbol != WALL && tile.bears_a_marble())
}

/// Puts so many of each piece on random floor cells that `may_take` one. There must be enough of those.
fn scatter(
    cells: &mut [u8],
    pieces: impl IntoIterator<Item = (u8, usize)>,
    may_take: impl Fn(usize) -> bool,
    dice: &mut Dice,
) {
    for piece in pieces.into_iter().flat_map(|(piece, count)| std::iter::repeat_n(piece, count)) {
        let free = std::iter::repeat_with(|| dice.below(cells.len()))
            .find(|&place| cells[place] == FLOOR && may_take(place));
        cells[free.unwrap_or_default()] = piece;
    }
}

/// A layer of `size`, with these `inner` cells and `border` around them.
fn bordered(size: Size, inner: &[u8], border: u8) -> Vec<u8> {
    let mut layer = vec![border; size.area()];
    let inner_cols = size.inner().cols;
    for (row, cells) in
        layer.chunks_exact_mut(size.cols).skip(1).zip(inner.chunks_exact(inner_cols))
    {
        row[1..=inner_cols].copy_from_slice(cells);
    }
    layer
}
