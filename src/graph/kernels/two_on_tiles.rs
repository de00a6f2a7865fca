//! The four tilts of two marbles on a board with tiles.
//!
//! It works as for a plain [`Pair`]: each marble goes to the stop that it would have alone, and if
//! that is the same cell, the one behind ends a step short. That holds with sticky cells too. Tilted
//! right, `#R.B.S.#` has both stop on `S`; and where blue starts on `S`, it leaves before red arrives.
//! With three marbles it would not hold, since one may come to rest on a sticky cell behind another.

use fearless_simd::{Level, dispatch, prelude::*, u32x4};

use super::pair::rests;
use super::{Pair, Slides};
use crate::graph::tilting::{Successors, Tilting};
use crate::puzzle::{Board, Cell, Tile};

/// No cell has this number, so it stands for a tile that the board lacks.
const NOWHERE: u32 = u32::MAX;

pub struct TwoOnTiles<'a> {
    slides: &'a Slides,
    /// The cells that stand for every hole and every pit in `slides`.
    hole: u32,
    pit: u32,
    /// Whether the [`Pair`]'s `blue` is a second red. Then the two are kept in order.
    are_both_red: bool,
    /// Where each marble must rest to win, for each way of covering the targets. `None` is anywhere.
    wins: [Option<[Option<Cell>; 2]>; 2],
}

impl<'a> TwoOnTiles<'a> {
    pub fn new(board: &Board, slides: &'a Slides) -> Self {
        let first =
            |kind: Tile| board.tiles().find(|(_, tile)| *tile == kind).map(|(cell, _)| cell);
        let number = |cell: Option<Cell>| cell.map_or(NOWHERE, |cell| cell.0.into());
        let hole = first(Tile::Hole);
        let are_both_red = board.start().blues().is_empty();
        let fits = |marble: usize, target: Tile| match marble == 0 || are_both_red {
            true => target.takes_red(),
            false => target.takes_blue(),
        };
        // Either the first marble takes the first target and the second any other, or the reverse.
        let covering = |first_marble: usize| {
            let mut cells = [None; 2];
            let mut marbles = [first_marble, 1 - first_marble].into_iter();
            for (cell, target) in board.targets() {
                cells[marbles.next().filter(|&marble| fits(marble, target))?] = Some(cell);
            }
            Some(cells)
        };
        let wins = match hole {
            Some(_) => [Some([hole, hole.filter(|_| are_both_red)]), None],
            None => [covering(0), covering(1)],
        };
        Self { slides, hole: number(hole), pit: number(first(Tile::Pit)), are_both_red, wins }
    }

    /// Each vector has an element a tilt.
    #[inline(always)]
    fn tilts<S: Simd>(&self, simd: S, pair: Pair) -> Successors<Pair> {
        let firsts = u32x4::load_array(simd, self.slides.from(pair.red));
        let seconds = u32x4::load_array(simd, self.slides.from(pair.blue));
        // A marble that drops blocks nothing.
        let collide = firsts.simd_eq(seconds) & !firsts.simd_eq(self.hole);
        let mut rests = rests(simd, pair, firsts, seconds, collide);
        let mut loses = (firsts.simd_eq(self.pit) | seconds.simd_eq(self.pit)).to_bitmask() as u8;
        if self.are_both_red {
            // Of a pair and the same two swapped, the greater has the later cell in its high half.
            rests = rests.max(rests << 16 | rests >> 16);
        } else {
            loses |= seconds.simd_eq(self.hole).to_bitmask() as u8;
        }
        let stays = rests.simd_eq(pair.bits()).to_bitmask() as u8;
        let playable = 0b1111 * u8::from(!self.is_escape(&pair));
        let after = rests.to_array().map(Pair::of_bits);
        Successors { after, moves: playable & !(loses | stays), losing: playable & loses }
    }
}

impl Tilting<Pair> for TwoOnTiles<'_> {
    #[inline(always)]
    fn successors(&self, pair: &Pair) -> Successors<Pair> {
        dispatch!(Level::baseline(), simd => self.tilts(simd, *pair))
    }

    #[inline(always)]
    fn is_escape(&self, pair: &Pair) -> bool {
        let is_on = |wanted: Option<Cell>, cell: Cell| wanted.is_none_or(|wanted| wanted == cell);
        self.wins
            .iter()
            .flatten()
            .any(|&[first, second]| is_on(first, pair.red) & is_on(second, pair.blue))
    }
}
