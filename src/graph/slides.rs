//! Tilts by table look-up, in the two forms that the explorer runs on.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use wide::bytemuck::cast;
use wide::{u16x8, u32x4};

use crate::puzzle::{Board, Cell, Outcome, Size, State, Tilt, WALL, roll};

/// Where a marble alone on the board stops, for each cell and tilt.
pub(super) struct Slides {
    /// Each cell is widened to 32 bits, so that two marbles' stops interleave with one shift.
    stops: Vec<[u32; 4]>,
    size: Size,
    hole: Cell,
}

impl Slides {
    pub fn new() -> Self {
        Self { stops: Vec::new(), size: Size::default(), hole: Cell::new(0, 0) }
    }

    pub fn load(&mut self, board: &Board) {
        let (size, hole, symbols) = (board.size(), board.hole(), board.symbols());
        (self.size, self.hole) = (size, hole);
        self.stops.resize(size.area(), [0; 4]);
        let stops = &mut self.stops[..symbols.len()];
        // Sweeps a lane against the tilt, from `cell`, carrying the nearest stop along.
        let mut sweep = |tilt: Tilt, mut cell: Cell, length: usize| {
            let stride = [-(size.cols as isize), 1, -1, size.cols as isize][tilt as usize];
            let (mut stop, mut index) = (cell, size.index(cell));
            for _ in 0..length {
                let behind = Cell(cell.0.wrapping_sub(tilt.step()));
                stop = if cell == hole { hole } else { stop };
                stops[index][tilt as usize] = stop.0.into();
                stop = std::hint::select_unpredictable(symbols[index] == WALL, behind, stop);
                (cell, index) = (behind, index.wrapping_add_signed(stride));
            }
        };
        let (last_row, last_col) = ((size.rows - 1) as u8, (size.cols - 1) as u8);
        for row in 0..=last_row {
            sweep(Tilt::Left, Cell::new(row, 0), size.cols);
            sweep(Tilt::Right, Cell::new(row, last_col), size.cols);
        }
        for col in 0..=last_col {
            sweep(Tilt::Up, Cell::new(0, col), size.rows);
            sweep(Tilt::Down, Cell::new(last_row, col), size.rows);
        }
    }

    /// Whether a wall or the hole stops a marble on this cell, in any direction.
    pub fn is_stop(&self, cell: Cell) -> bool {
        u32x4::new(self.from(cell)).simd_eq(u32x4::splat(cell.0.into())).any()
    }

    fn from(&self, cell: Cell) -> [u32; 4] {
        self.stops[self.size.index(cell)]
    }
}

/// The four tilts from one state, in the order of [`Tilt::ALL`].
pub(super) struct Successors<M> {
    /// Meaningful only where `moves` is set.
    pub after: [M; 4],
    /// A bit a tilt, from the lowest: it makes an edge.
    pub moves: u8,
    /// A bit a tilt: it drops a blue marble.
    pub losing: u8,
}

/// A state in the form that the explorer stores and compares.
pub(super) trait Marbles: Copy + Eq {
    /// Any value, to fill buffers with.
    const BLANK: Self;
    /// Whether two states with the same [`Marbles::tag`] are always equal.
    const TAG_IS_UNIQUE: bool;

    /// A hash whose high bits are well mixed.
    fn tag(&self) -> u32;
    fn successors(&self, slides: &Slides) -> Successors<Self>;
    fn has_escaped(&self, hole: Cell) -> bool;
}

/// One red and one blue. A red that has dropped is on the hole.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Pair {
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

    fn tag(&self) -> u32 {
        // Each step can be undone, so no two pairs share a tag.
        let mixed = self.bits().wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b)
    }

    /// [`roll`] for two marbles, without a branch: which way a tilt goes cannot be predicted.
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

impl Marbles for State {
    const BLANK: Self = Self::EMPTY;
    const TAG_IS_UNIQUE: bool = false;

    fn tag(&self) -> u32 {
        FxBuildHasher.hash_one(self) as u32
    }

    fn successors(&self, slides: &Slides) -> Successors<Self> {
        let mut next = Successors { after: [*self; 4], moves: 0, losing: 0 };
        for (i, tilt) in Tilt::ALL.into_iter().enumerate() {
            match roll(self, tilt, slides.hole, |cell| Cell(slides.from(cell)[i] as u16)) {
                Outcome::Moved(after) => (next.after[i], next.moves) = (after, next.moves | 1 << i),
                Outcome::Lost => next.losing |= 1 << i,
                Outcome::Unchanged => {}
            }
        }
        next
    }

    fn has_escaped(&self, _: Cell) -> bool {
        self.is_escape()
    }
}
