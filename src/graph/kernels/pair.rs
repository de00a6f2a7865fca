//! The four tilts of one red and one blue marble at once, without a branch.

use wide::bytemuck::cast;
use wide::{u16x8, u32x4};

use super::{Marbles, Slides, Successors};
use crate::puzzle::{Cell, State, Tilt};

/// One red and one blue. A red that has dropped is on the hole.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub struct Pair {
    pub red: Cell,
    pub blue: Cell,
}

impl Pair {
    fn bits(self) -> u32 {
        u32::from(self.red.0) | u32::from(self.blue.0) << 16
    }
}

/// For each tilt, how far red and blue end short of a stop that they share: the one behind, by a
/// step. First where blue comes before red in reading order, then where red comes first.
const STEPS_BACK: [u32x4; 2] = {
    let [d, l, r, u] = [
        Tilt::Down.step() as u32,
        Tilt::Left.step() as u32,
        Tilt::Right.step() as u32,
        Tilt::Up.step() as u32,
    ];
    [u32x4::new([d << 16, l, r << 16, u]), u32x4::new([d, l << 16, r, u << 16])]
};

impl Marbles for Pair {
    const BLANK: Self = Self { red: Cell::new(0, 0), blue: Cell::new(0, 0) };
    const TAG_IS_UNIQUE: bool = true;

    fn pack(state: &State) -> Self {
        Self { red: state.reds()[0], blue: state.blues()[0] }
    }

    #[inline]
    fn unpack(&self, hole: Cell) -> State {
        if self.red == hole {
            State::new(&[], &[self.blue])
        } else {
            State::new(&[self.red], &[self.blue])
        }
    }

    fn tag(&self) -> u32 {
        // Each step can be undone, so no two pairs share a tag.
        let mixed = self.bits().wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b)
    }

    #[inline(always)]
    fn successors(&self, slides: &Slides) -> Successors<Self> {
        let (reds, blues) = (u32x4::new(slides.from(self.red)), u32x4::new(slides.from(self.blue)));
        // Red in the low half of each lane and blue in the high half, as in `Pair::bits`.
        let stops: u32x4 = reds | blues << 16;
        let back = reds.simd_eq(blues) & STEPS_BACK[usize::from(self.red < self.blue)];
        let rests: u32x4 = cast(cast::<_, u16x8>(stops) - cast::<_, u16x8>(back));
        let after = rests
            .to_array()
            .map(|bits| Self { red: Cell(bits as u16), blue: Cell((bits >> 16) as u16) });
        let loses = blues.simd_eq(u32x4::splat(slides.hole.0.into())).to_bitmask() as u8;
        let stays = rests.simd_eq(u32x4::splat(self.bits())).to_bitmask() as u8;
        let playing = 15 * u8::from(self.red != slides.hole);
        Successors { after, moves: playing & !(loses | stays), losing: playing & loses }
    }

    fn has_escaped(&self, hole: Cell) -> bool {
        self.red == hole
    }
}
