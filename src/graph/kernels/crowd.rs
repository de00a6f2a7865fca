//! A tilt of up to eight marbles, each in a lane of one vector.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use wide::u16x8;

use super::{Marbles, Slides, Successors};
use crate::puzzle::{Cell, State, Tilt, bits};

const LANES: usize = 8;

/// The reds, then the blues, each sorted; the rest is zero, so that equal states compare equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Crowd {
    cells: [u16; LANES],
    reds: u8,
    marbles: u8,
}

impl Crowd {
    pub const MAX_MARBLES: usize = LANES;

    /// The state after `tilt`, or `None` if a blue marble drops.
    ///
    /// Marbles with the same stop keep their order, so each ends as many cells short of the stop
    /// as it has marbles ahead.
    #[inline]
    fn roll(&self, tilt: Tilt, slides: &Slides) -> Option<Self> {
        let (marbles, reds) = (&self.cells[..usize::from(self.marbles)], usize::from(self.reds));
        // The unused lanes count as dropped.
        let mut stops = [slides.hole.0; LANES];
        for (stop, &cell) in stops.iter_mut().zip(marbles) {
            *stop = slides.from(Cell(cell))[tilt as usize] as u16;
        }
        let (cells, all_stops) = (u16x8::new(self.cells), u16x8::new(stops));
        let staying = !all_stops.simd_eq(u16x8::splat(slides.hole.0)).to_bitmask() as u8;
        let reds_staying = (staying & ((1u16 << reds) - 1) as u8).count_ones() as u8;
        if staying.count_ones() as u8 != reds_staying + self.marbles - self.reds {
            return None;
        }

        let mut rests = all_stops;
        for (&stop, &cell) in stops.iter().zip(marbles) {
            let is_behind = if matches!(tilt, Tilt::Down | Tilt::Right) {
                cells.simd_lt(u16x8::splat(cell))
            } else {
                cells.simd_gt(u16x8::splat(cell))
            };
            rests -= all_stops.simd_eq(u16x8::splat(stop)) & is_behind & u16x8::splat(tilt.step());
        }
        // Each goes straight to its place in the sorted state: a sort would mispredict.
        let is_blue = u16x8::new([0, 1, 2, 3, 4, 5, 6, 7]).simd_gt(u16x8::splat(reds as u16 - 1));
        let mut places = u16x8::ZERO;
        for marble in bits(staying.into()) {
            let is_later = rests.simd_gt(u16x8::splat(rests.as_array()[marble]));
            places -= if marble < reds { is_later | is_blue } else { is_later & is_blue };
        }
        let mut after =
            Self { reds: reds_staying, marbles: staying.count_ones() as u8, ..Self::BLANK };
        for marble in bits(staying.into()) {
            after.cells[usize::from(places.as_array()[marble]) % LANES] = rests.as_array()[marble];
        }
        Some(after)
    }
}

impl Marbles for Crowd {
    const BLANK: Self = Self { cells: [0; LANES], reds: 0, marbles: 0 };
    const TAG_IS_UNIQUE: bool = false;

    fn pack(state: &State) -> Self {
        let cell = |lane: usize| state.marbles().get(lane).map_or(0, |cell| cell.0);
        let (reds, marbles) = (state.reds().len() as u8, state.marbles().len() as u8);
        Self { cells: std::array::from_fn(cell), reds, marbles }
    }

    fn unpack(&self, _: Cell) -> State {
        let cells = self.cells.map(Cell);
        let (reds, blues) = cells[..usize::from(self.marbles)].split_at(usize::from(self.reds));
        State::new(reds, blues)
    }

    fn tag(&self) -> u32 {
        FxBuildHasher.hash_one(self) as u32
    }

    fn successors(&self, slides: &Slides) -> Successors<Self> {
        Successors::one_by_one(self, slides, |tilt| self.roll(tilt, slides))
    }

    fn has_escaped(&self, _: Cell) -> bool {
        self.reds == 0
    }
}
