//! The four tilts of one red and one blue marble at once, without a branch.
//!
//! Each marble goes to the stop that it would have alone. If that is the same cell, the one behind
//! ends a step short of it. Tilted right, both of `#R.B..#` stop in column 5, so red ends in 4.

use fearless_simd::{Level, dispatch, mask32x4, prelude::*, u16x8, u32x4};

use super::{Marbles, Slides};
use crate::graph::tilting::{Packed, Successors, Tilting};
use crate::puzzle::{Board, Cell, PlainBoard, State, Tilt};

/// One red and one blue, or for [`UpToTwo`](super::UpToTwo) any one or two marbles. A red that has dropped is on a hole.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub struct Pair {
    pub red: Cell,
    pub blue: Cell,
}

impl Pair {
    pub(super) fn bits(self) -> u32 {
        u32::from(self.red.0) | u32::from(self.blue.0) << 16
    }

    #[inline(always)]
    pub(super) fn of_bits(bits: u32) -> Self {
        Self::of_cells([bits as u16, (bits >> 16) as u16])
    }

    #[inline(always)]
    pub(super) fn cells(self) -> [u16; 2] {
        [self.red.0, self.blue.0]
    }

    #[inline(always)]
    pub(super) fn of_cells([red, blue]: [u16; 2]) -> Self {
        Self { red: Cell(red), blue: Cell(blue) }
    }
}

/// For each tilt, how far red and blue end short of a stop that they share: the one behind, by a
/// step. First where blue comes before red in reading order, then where red comes first.
const STEPS_BACK: [[u32; 4]; 2] = {
    let [d, l, r, u] = [
        Tilt::Down.step() as u32,
        Tilt::Left.step() as u32,
        Tilt::Right.step() as u32,
        Tilt::Up.step() as u32,
    ];
    [[d << 16, l, r << 16, u], [d, l << 16, r, u << 16]]
};

impl Packed for Pair {
    const BLANK: Self = Self { red: Cell::new(0, 0), blue: Cell::new(0, 0) };
    const HASH_IS_UNIQUE: bool = true;

    fn pack(state: &State) -> Self {
        Self::of_cells(Marbles::pack(state).cells)
    }

    #[inline(always)]
    fn unpack(&self, board: &Board) -> State {
        if PlainBoard::new(board).is_none() {
            Marbles { cells: self.cells(), coins: 0 }.unpack(board)
        } else if self.red == board.goal() {
            State::new(&[], &[self.blue])
        } else {
            State::new(&[self.red], &[self.blue])
        }
    }

    fn hash32(&self) -> u32 {
        // Each step can be undone, so no two pairs share a hash.
        let mixed = self.bits().wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b)
    }
}

impl Tilting<Pair> for Slides {
    #[inline(always)]
    fn successors(&self, pair: &Pair) -> Successors<Pair> {
        dispatch!(Level::baseline(), simd => successors(simd, self, *pair))
    }

    fn is_escape(&self, pair: &Pair) -> bool {
        pair.red == self.hole
    }
}

/// Each vector has an element a tilt.
#[inline(always)]
fn successors<S: Simd>(simd: S, slides: &Slides, pair: Pair) -> Successors<Pair> {
    let reds = u32x4::load_array(simd, slides.from(pair.red));
    let blues = u32x4::load_array(simd, slides.from(pair.blue));
    let rests = rests(simd, pair, reds, blues, reds.simd_eq(blues));
    let after = rests.to_array().map(Pair::of_bits);
    let loses = blues.simd_eq(u32::from(slides.hole.0)).to_bitmask() as u8;
    let stays = rests.simd_eq(pair.bits()).to_bitmask() as u8;
    let playable = 0b1111 * u8::from(!slides.is_escape(&pair));
    Successors { after, moves: playable & !(loses | stays), losing: playable & loses }
}

/// For each tilt, the [`Pair::bits`] of where the marbles rest, given the stops that they would have
/// alone and whether they `collide` there.
#[inline(always)]
pub(super) fn rests<S: Simd>(
    simd: S,
    pair: Pair,
    reds: u32x4<S>,
    blues: u32x4<S>,
    collide: mask32x4<S>,
) -> u32x4<S> {
    let stops = reds | blues << 16;
    let steps_back = u32x4::load_array_ref(simd, &STEPS_BACK[usize::from(pair.red < pair.blue)]);
    let back = collide.select(steps_back, u32x4::splat(simd, 0));
    (stops.bitcast::<u16x8<S>>() - back.bitcast::<u16x8<S>>()).bitcast()
}
