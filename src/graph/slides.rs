//! Tilts by table look-up, in the two forms that the explorer runs on.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use wide::{u16x8, u32x4};

use crate::puzzle::{Board, Cell, Outcome, Size, State, Tilt, WALL, roll};

/// Where a marble alone on the board stops, for each cell and tilt.
pub(super) struct Slides {
    stops: Vec<[Cell; 4]>,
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
        self.stops.resize(size.area(), [hole; 4]);
        let stops = &mut self.stops[..symbols.len()];
        // Sweeps a lane against the tilt, from `cell`, carrying the nearest stop along.
        let mut sweep = |tilt: Tilt, mut cell: Cell, length: usize| {
            let stride = [-(size.cols as isize), 1, -1, size.cols as isize][tilt as usize];
            let (mut stop, mut index) = (cell, size.index(cell));
            for _ in 0..length {
                let behind = Cell(cell.0.wrapping_sub(tilt.step()));
                stop = if cell == hole { hole } else { stop };
                stops[index][tilt as usize] = stop;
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

    fn from(&self, cell: Cell) -> [Cell; 4] {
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
#[repr(C, align(4))]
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
const STEPS_BACK: [u16x8; 2] = {
    let [d, l, r, u] = [Tilt::Down.step(), Tilt::Left.step(), Tilt::Right.step(), Tilt::Up.step()];
    [u16x8::new([0, d, l, 0, 0, r, u, 0]), u16x8::new([d, 0, 0, l, r, 0, 0, u])]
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
        // Eight lanes: red and blue for each of the four tilts.
        let [r, b] = [self.red, self.blue].map(|cell| slides.from(cell).map(|stop| stop.0));
        let stops = u16x8::new([r[0], b[0], r[1], b[1], r[2], b[2], r[3], b[3]]);
        let others = u16x8::new([b[0], r[0], b[1], r[1], b[2], r[2], b[3], r[3]]);
        let rest = stops - (stops.simd_eq(others) & STEPS_BACK[usize::from(self.red < self.blue)]);
        let rest = rest.to_array();
        let after: [Self; 4] =
            std::array::from_fn(|i| Self { red: Cell(rest[2 * i]), blue: Cell(rest[2 * i + 1]) });
        let pairs: u32x4 = wide::bytemuck::cast(u16x8::new(rest));
        let blues: u32x4 = wide::bytemuck::cast::<_, u32x4>(stops) >> 16;
        let loses = blues.simd_eq(u32x4::splat(slides.hole.0.into())).to_bitmask() as u8;
        let stays = pairs.simd_eq(u32x4::splat(self.bits())).to_bitmask() as u8;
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
            match roll(self, tilt, slides.hole, |cell| slides.from(cell)[i]) {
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
