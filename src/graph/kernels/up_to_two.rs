//! The four tilts of one or two marbles, on any tiles and thin walls. The general kernel gives the
//! same, but takes a third longer over a whole analysis.
//!
//! It works as for a plain [`Pair`]: each marble goes to the stop that it would have alone, and if
//! that is the same cell, the one behind ends a step short. That holds with sticky cells too. Tilted
//! right, `#R.B.S.#` has both stop on `S`; and where blue starts on `S`, it leaves before red arrives.
//! With three marbles it would not hold, since one may come to rest on a sticky cell behind another.

use fearless_simd::{Level, dispatch, mask32x4, prelude::*, u32x4};

use super::pair::rests;
use super::slides::NOWHERE;
use super::{Goals, Marbles, Pair, Slides, TwoMarbles};
use crate::graph::tilting::{Successors, Tilting};
use crate::puzzle::Board;

/// A lone marble is both of a pair, and so two reds that never meet.
pub struct UpToTwo<'a> {
    slides: &'a Slides,
    goals: &'a Goals,
    /// The cells that stand for every hole and every pit in `slides`.
    hole: u32,
    pit: u32,
}

impl<'a> UpToTwo<'a> {
    pub fn new(board: &Board, slides: &'a Slides, goals: &'a Goals) -> Self {
        let [hole, pit] = [board.hole(), slides.pit].map(|it| it.map_or(NOWHERE, |it| it.0.into()));
        Self { slides, goals, hole, pit }
    }

    /// Each vector has an element a tilt.
    #[inline(always)]
    fn tilts<S: Simd>(&self, simd: S, pair: Pair, coins: u32) -> (Successors<Pair>, [u32; 4]) {
        let are_both_red = self.goals.reds == self.goals.marbles;
        let firsts = u32x4::load_array(simd, self.slides.from(pair.red));
        let seconds = u32x4::load_array(simd, self.slides.from(pair.blue));
        let mut loses = firsts.simd_eq(self.pit) | seconds.simd_eq(self.pit);
        let mut reds_gone = firsts.simd_eq(self.hole);
        // A marble that is gone blocks nothing.
        let may_meet = mask32x4::splat(simd, self.goals.marbles == 2) & !(reds_gone | loses);
        let mut rests = rests(simd, pair, firsts, seconds, firsts.simd_eq(seconds) & may_meet);
        let mut left = u32x4::splat(simd, coins);
        if coins != 0 {
            let starts = u32x4::splat(simd, pair.bits());
            left &= !self.goals.coins_taken(simd, starts, rests);
            if self.goals.reds == 2 {
                left &= !self.goals.coins_taken(simd, starts >> 16, rests >> 16);
            }
        }
        if are_both_red {
            // Of a pair and the same two swapped, the greater has the later cell in its high half.
            rests = rests.max(rests << 16 | rests >> 16);
            reds_gone &= seconds.simd_eq(self.hole);
        } else {
            loses |= seconds.simd_eq(self.hole);
        }
        let loses = (loses | reds_gone & !left.simd_eq(0)).to_bitmask() as u8;
        let stays = rests.simd_eq(pair.bits()).to_bitmask() as u8;
        let playable = 0b1111 * u8::from(!self.goals.are_met(&pair.cells(), coins));
        let after = rests.to_array().map(Pair::of_bits);
        let moves = playable & !(loses | stays);
        (Successors { after, moves, losing: playable & loses }, left.to_array())
    }
}

/// Without coins.
impl Tilting<Pair> for UpToTwo<'_> {
    #[inline(always)]
    fn successors(&self, pair: &Pair) -> Successors<Pair> {
        dispatch!(Level::baseline(), simd => self.tilts(simd, *pair, 0).0)
    }

    #[inline(always)]
    fn is_escape(&self, pair: &Pair) -> bool {
        self.goals.are_met(&pair.cells(), 0)
    }
}

impl Tilting<TwoMarbles> for UpToTwo<'_> {
    #[inline(always)]
    fn successors(&self, state: &TwoMarbles) -> Successors<TwoMarbles> {
        let pair = Pair::of_cells(state.cells);
        let (Successors { after, moves, losing }, coins) =
            dispatch!(Level::baseline(), simd => self.tilts(simd, pair, state.coins));
        let marbles = |tilt: usize| Marbles { cells: after[tilt].cells(), coins: coins[tilt] };
        Successors { after: std::array::from_fn(marbles), moves, losing }
    }

    #[inline(always)]
    fn is_escape(&self, state: &TwoMarbles) -> bool {
        self.goals.are_met(&state.cells, state.coins)
    }
}
