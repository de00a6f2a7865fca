//! A tilt of up to eight marbles, each in an element of one vector.
//!
//! Marbles with the same stop keep their order, so each ends as many cells short of the stop as it
//! has marbles ahead. Tilted right, all of `#R.B.R.#` stop in column 6, and end in 4, 5 and 6.

use std::hash::BuildHasher;

use fearless_simd::{Level, dispatch, prelude::*, u16x8};
use rustc_hash::FxBuildHasher;

use super::Slides;
use crate::graph::tilting::{Packed, Successors, Tilting};
use crate::puzzle::{Board, Cell, State, Tilt, bits};

/// The reds, then the blues, each sorted; the rest is zero, so that equal states compare equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UpToEightMarbles {
    cells: [u16; Self::MAX],
    reds: u8,
    marbles: u8,
}

impl UpToEightMarbles {
    pub const MAX: usize = 8;

    /// The state after `tilt`, or `None` if a blue marble drops.
    #[inline(always)]
    fn roll<S: Simd>(&self, simd: S, tilt: Tilt, slides: &Slides) -> Option<Self> {
        let marbles = &self.cells[..usize::from(self.marbles)];
        let reds = usize::from(self.reds);
        // The unused elements count as dropped.
        let mut stops = [slides.hole.0; Self::MAX];
        for (stop, &cell) in stops.iter_mut().zip(marbles) {
            *stop = slides.from(Cell(cell))[tilt as usize] as u16;
        }
        let cells = u16x8::load_array(simd, self.cells);
        let all_stops = u16x8::load_array(simd, stops);
        // A bit a marble.
        let staying = !all_stops.simd_eq(slides.hole.0).to_bitmask() as u8;
        let reds_staying = (staying & ((1u16 << reds) - 1) as u8).count_ones() as u8;
        let blues_staying = staying.count_ones() as u8 - reds_staying;
        if blues_staying != self.marbles - self.reds {
            return None;
        }

        let [zero, one, step] = [0, 1, tilt.step()].map(|number| u16x8::splat(simd, number));
        let mut rests = all_stops;
        for (&stop, &cell) in stops.iter().zip(marbles) {
            let is_behind = match tilt {
                Tilt::Down | Tilt::Right => cells.simd_lt(cell),
                Tilt::Left | Tilt::Up => cells.simd_gt(cell),
            };
            rests -= (all_stops.simd_eq(stop) & is_behind).select(step, zero);
        }
        // A marble's place in the sorted state is the number of those that come before it.
        // Counting them needs no branch, where a sort would mispredict.
        let is_blue = u16x8::from_fn(simd, |marble| marble as u16).simd_ge(reds as u16);
        let mut places = zero;
        for marble in bits(staying.into()) {
            let is_further = rests.simd_gt(rests.as_array()[marble]);
            let comes_after =
                if marble < reds { is_further | is_blue } else { is_further & is_blue };
            places += comes_after.select(one, zero);
        }
        let mut after =
            Self { reds: reds_staying, marbles: reds_staying + blues_staying, ..Self::BLANK };
        for marble in bits(staying.into()) {
            let place = usize::from(places.as_array()[marble]) % Self::MAX;
            after.cells[place] = rests.as_array()[marble];
        }
        Some(after)
    }
}

impl Packed for UpToEightMarbles {
    const BLANK: Self = Self { cells: [0; Self::MAX], reds: 0, marbles: 0 };

    fn pack(state: &State) -> Self {
        let cell = |marble: usize| state.marbles().get(marble).map_or(0, |cell| cell.0);
        let (reds, marbles) = (state.reds().len() as u8, state.marbles().len() as u8);
        Self { cells: std::array::from_fn(cell), reds, marbles }
    }

    fn unpack(&self, _: &Board) -> State {
        let cells = self.cells.map(Cell);
        let (reds, blues) = cells[..usize::from(self.marbles)].split_at(usize::from(self.reds));
        State::new(reds, blues)
    }

    fn hash32(&self) -> u32 {
        FxBuildHasher.hash_one(self) as u32
    }
}

impl Tilting<UpToEightMarbles> for Slides {
    fn successors(&self, state: &UpToEightMarbles) -> Successors<UpToEightMarbles> {
        Successors::one_by_one(
            state,
            self.is_escape(state),
            |tilt| dispatch!(Level::baseline(), simd => state.roll(simd, tilt, self)),
        )
    }

    fn is_escape(&self, state: &UpToEightMarbles) -> bool {
        state.reds == 0
    }
}
