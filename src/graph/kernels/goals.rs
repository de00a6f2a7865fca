//! What wins a board, as tables over its cells in reading order.

use fearless_simd::{prelude::*, u32x4};

use crate::puzzle::{Board, Cell, Size, Tile, Tilt};

#[derive(Default)]
pub struct Goals {
    size: Size,
    pub reds: usize,
    pub marbles: usize,
    /// Whether a red is home there, in a hole or on a target, and whether a blue is.
    homes: Vec<[bool; 2]>,
    /// How many marbles must be home.
    wanted_home: usize,
    /// For each tilt, the coins that a red takes from there if it is alone, as a state has them.
    /// Empty if the board has none.
    coins: Vec<[u32; 4]>,
}

impl Goals {
    pub fn load(&mut self, board: &Board) {
        self.size = board.size();
        self.reds = board.start().reds().len();
        self.marbles = board.start().marbles().len();
        self.wanted_home = if board.has_holes() { self.reds } else { board.targets().count() };
        self.homes.clear();
        self.homes.resize(self.size.area(), [false; 2]);
        self.coins.clear();
        self.coins.resize(if board.has_coins() { self.size.area() } else { 0 }, [0; 4]);
        for (cell, tile) in board.tiles() {
            let home = &mut self.homes[self.size.index(cell)];
            match tile {
                Tile::Hole | Tile::RedTarget => *home = [true, false],
                Tile::BlueTarget => *home = [false, true],
                Tile::Target => *home = [true, true],
                Tile::Coin => self.lay_coin(board, cell),
                Tile::Pit | Tile::Sticky => {}
            }
        }
    }

    fn lay_coin(&mut self, board: &Board, coin: Cell) {
        let bit = board.coin_bit(coin);
        for tilt in Tilt::ALL {
            for from in board.path_alone(coin, tilt.opposite()).filter(|&it| !board.drops_at(it)) {
                self.coins[self.size.index(from)][tilt as usize] |= bit;
            }
        }
    }

    /// For each tilt, the coins that a red takes between that tilt's start and its rest: those on
    /// its way if it were alone, less those that are still ahead.
    #[inline(always)]
    pub fn coins_taken<S: Simd>(&self, simd: S, starts: u32x4<S>, rests: u32x4<S>) -> u32x4<S> {
        self.coins_ahead(simd, starts) & !self.coins_ahead(simd, rests)
    }

    #[inline(always)]
    fn coins_ahead<S: Simd>(&self, simd: S, cells: u32x4<S>) -> u32x4<S> {
        let cells = cells.to_array();
        u32x4::from_fn(simd, |tilt| self.coins[self.size.index(Cell(cells[tilt] as u16))][tilt])
    }

    /// For a state with these `cells` and `coins`. Cells past its marbles do not count.
    #[inline(always)]
    pub fn are_met<const N: usize>(&self, cells: &[u16; N], coins: u32) -> bool {
        let is_home = |(place, &cell): (usize, &u16)| {
            usize::from(self.homes[self.size.index(Cell(cell))][usize::from(place >= self.reds)])
        };
        let home: usize = cells.iter().enumerate().take(self.marbles).map(is_home).sum();
        (home == self.wanted_home) & (coins == 0)
    }
}
