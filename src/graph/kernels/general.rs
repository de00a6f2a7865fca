//! The four tilts of any marbles, on any tiles and thin walls. Each vector has an element a tilt.
//!
//! For each tilt the cells are numbered so that a step adds one: a cell's *progress*. The marbles
//! then roll in the order of falling progress. Each goes to the stop that it would have alone, but
//! ends at least a step behind the one before it. Tilted right, with `S` sticky:
//!
//! ```text
//! 0123456789           blue from 6: stop 8                       8
//! #R.B.SB..#           blue from 3: stop 5, and at most 8 - 1    5
//!                      red  from 1: stop 5, and at most 5 - 1    4
//! ```
//!
//! It does not matter whether the one before it is in its way. One in another row, or behind a
//! wall, is past its stop from the start, and so holds it back no further.

use fearless_simd::{Level, dispatch, i32x4, mask32x4, prelude::*, u32x4};

use super::slides::NOWHERE;
use super::{Goals, Marbles, Slides};
use crate::graph::tilting::{Successors, Tilting};
use crate::puzzle::{Board, Cell};

// A rolling marble is one number, which sorts by its progress: that, then the low byte of the
// progress of its stop, and then these flags. The high byte is the same all along a line.
const START_SHIFT: u32 = 11;
const STOP_SHIFT: u32 = 3;
const FALLS: i32 = 4;
const DROPS: i32 = 2;
const IS_BLUE: i32 = 1;
/// A marble at rest is its cell, behind that last flag.
const COLOUR_SHIFT: u32 = 16;

pub struct General<'a> {
    slides: &'a Slides,
    goals: &'a Goals,
    /// For each cell in reading order, a red marble that starts to roll from there.
    rolls: Vec<[i32; 4]>,
}

impl<'a> General<'a> {
    pub fn new(board: &Board, slides: &'a Slides, goals: &'a Goals) -> Self {
        let rolls = board.size().cells().map(|cell| {
            dispatch!(Level::baseline(), simd => rolling(simd, cell, board, slides).to_array())
        });
        Self { slides, goals, rolls: rolls.collect() }
    }

    #[inline(always)]
    fn tilts<S: Simd, const N: usize>(
        &self,
        simd: S,
        state: &Marbles<N>,
    ) -> Successors<Marbles<N>> {
        let mut room = [i32x4::splat(simd, 0); N];
        let marbles = &mut room[..self.goals.marbles];
        let (mut loses, reds_gone) = self.start_rolling(simd, &state.cells, marbles);
        sort(marbles);
        let coins = self.come_to_rest(simd, state.coins, marbles);
        sort(marbles);
        loses |= reds_gone & !coins.simd_eq(0);

        let mut after = coins.to_array().map(|coins| Marbles { coins, ..*state });
        let mut stays = mask32x4::splat(simd, true);
        for (place, marble) in marbles.iter().enumerate() {
            let cells = *marble & 0xffff;
            stays &= cells.simd_eq(i32::from(state.cells[place]));
            for (after, cell) in after.iter_mut().zip(cells.to_array()) {
                after.cells[place] = cell as u16;
            }
        }
        let playable = 0b1111 * u8::from(!self.is_escape(state));
        let loses = loses.to_bitmask() as u8;
        let moves = playable & !(loses | stays.to_bitmask() as u8);
        Successors { after, moves, losing: playable & loses }
    }

    /// Fills `marbles` with those on these `cells`, as rolling ones. Returns the tilts in which one
    /// is lost, and those after which no red is left. No other marble can keep one from dropping,
    /// since any between it and the hole drops first.
    #[inline(always)]
    fn start_rolling<S: Simd>(
        &self,
        simd: S,
        cells: &[u16],
        marbles: &mut [i32x4<S>],
    ) -> (mask32x4<S>, mask32x4<S>) {
        let mut lost = i32x4::splat(simd, 0);
        let mut reds_drop = i32x4::splat(simd, DROPS);
        for (place, (marble, &cell)) in marbles.iter_mut().zip(cells).enumerate() {
            *marble = i32x4::load_array_ref(simd, &self.rolls[self.slides.size.index(Cell(cell))]);
            if place < self.goals.reds {
                lost |= *marble & FALLS;
                reds_drop &= *marble;
            } else {
                lost |= *marble & (FALLS | DROPS);
                *marble |= IS_BLUE;
            }
        }
        (!lost.simd_eq(0), reds_drop.simd_eq(DROPS))
    }

    /// Turns rolling `marbles`, the one in front last, into marbles at rest. Returns which of the
    /// `coins` are left.
    #[inline(always)]
    fn come_to_rest<S: Simd>(&self, simd: S, coins: u32, marbles: &mut [i32x4<S>]) -> u32x4<S> {
        let hole = i32x4::splat(simd, self.slides.hole.0.into());
        let mut left = u32x4::splat(simd, coins);
        let mut furthest = i32x4::splat(simd, i32::MAX);
        for marble in marbles.iter_mut().rev() {
            let start = *marble >> START_SHIFT;
            let stop = start & 0xff00 | (*marble >> STOP_SHIFT) & 0xff;
            let stays = (*marble & (FALLS | DROPS)).simd_eq(0);
            let rest = stop.min(furthest);
            // A marble that is gone blocks nothing. If it fell into a pit, any cell will do for it.
            furthest = stays.select(rest - 1, furthest);
            let cell = stays.select(progress(simd, rest), hole);
            let colour = *marble & IS_BLUE;
            if coins != 0 {
                let taken =
                    self.goals.coins_taken(simd, progress(simd, start).bitcast(), cell.bitcast());
                left = colour.simd_eq(0).select(left & !taken, left);
            }
            *marble = colour << COLOUR_SHIFT | cell;
        }
        left
    }
}

/// A red marble that starts to roll from `cell`.
#[inline(always)]
fn rolling<S: Simd>(simd: S, cell: Cell, board: &Board, slides: &Slides) -> i32x4<S> {
    let stops: i32x4<S> = u32x4::load_array(simd, slides.from(cell)).bitcast();
    let flag = |tile: Option<Cell>, flag: i32| {
        let ends_there = stops.simd_eq(tile.map_or(NOWHERE, |cell| cell.0.into()) as i32);
        ends_there.select(i32x4::splat(simd, flag), i32x4::splat(simd, 0))
    };
    let start = progress(simd, i32x4::splat(simd, cell.0.into())) << START_SHIFT;
    let stop = (progress(simd, stops) & 0xff) << STOP_SHIFT;
    start | stop | flag(board.hole(), DROPS) | flag(slides.pit, FALLS)
}

/// From cells to their progress under D, L, R and U, and also back. Going down or up, row and column
/// change places; going left or up, both count backwards.
#[inline(always)]
fn progress<S: Simd>(simd: S, cells: i32x4<S>) -> i32x4<S> {
    let is_vertical = i32x4::load_array(simd, [1, 0, 0, 1]).simd_eq(1);
    let backwards = i32x4::load_array(simd, [0, 0xffff, 0, 0xffff]);
    let turned = cells >> 8 | (cells & 0xff) << 8;
    is_vertical.select(turned, cells) ^ backwards
}

/// Sorts the marbles of each tilt, by insertion and with no branch on what they are.
#[inline(always)]
fn sort<S: Simd>(marbles: &mut [i32x4<S>]) {
    for last in 1..marbles.len() {
        let mut sinking = marbles[last];
        for place in (0..last).rev() {
            marbles[place + 1] = marbles[place].max(sinking);
            sinking = marbles[place].min(sinking);
        }
        marbles[0] = sinking;
    }
}

impl<const N: usize> Tilting<Marbles<N>> for General<'_> {
    #[inline(always)]
    fn successors(&self, state: &Marbles<N>) -> Successors<Marbles<N>> {
        dispatch!(Level::baseline(), simd => self.tilts(simd, state))
    }

    #[inline(always)]
    fn is_escape(&self, state: &Marbles<N>) -> bool {
        self.goals.are_met(&state.cells, state.coins)
    }
}
