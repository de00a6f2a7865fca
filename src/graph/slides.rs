//! Tilts by table look-up, in the two forms that the explorer runs on.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use wide::bytemuck::cast;
use wide::{u16x8, u32x4};

use crate::puzzle::{Board, Cell, MAX_SIDE, Outcome, Size, State, Tilt, WALL, roll};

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
        (self.size, self.hole) = (board.size(), board.hole());
        self.stops.resize(self.size.area(), [0; 4]);
        self.sweep::<false>(board);
        self.sweep::<true>(board);
    }

    /// Passes over the cells in reading order or its reverse, carrying along the nearest stops of
    /// the two tilts that go the other way.
    fn sweep<const BACKWARD: bool>(&mut self, board: &Board) {
        let Size { rows, cols } = self.size;
        let (along, across) =
            if BACKWARD { (Tilt::Right, Tilt::Down) } else { (Tilt::Left, Tilt::Up) };
        let nth = |n: usize, of: usize| if BACKWARD { of - 1 - n } else { n };
        let mut column_stops: [Cell; MAX_SIDE] =
            std::array::from_fn(|col| Cell::new(nth(0, rows) as u8, col as u8));
        let (hole, column_stops) = (self.hole, &mut column_stops[..cols]);
        for row in (0..rows).map(|n| nth(n, rows)) {
            let symbols = &board.symbols()[row * cols..][..cols];
            let stops = &mut self.stops[row * cols..][..cols];
            let mut row_stop = Cell::new(row as u8, nth(0, cols) as u8);
            for col in (0..cols).map(|n| nth(n, cols)) {
                let cell = Cell::new(row as u8, col as u8);
                for (tilt, stop) in [(along, &mut row_stop), (across, &mut column_stops[col])] {
                    let here = if cell == hole { hole } else { *stop };
                    stops[col][tilt as usize] = here.0.into();
                    let behind = Cell(cell.0.wrapping_sub(tilt.step()));
                    *stop = std::hint::select_unpredictable(symbols[col] == WALL, behind, here);
                }
            }
        }
    }

    /// For each cell of `row`, whether a wall or the hole stops a marble there, in any direction.
    pub fn stops_in(&self, row: usize) -> impl Iterator<Item = bool> {
        let stops = &self.stops[row * self.size.cols..][..self.size.cols];
        let first = u32::from(Cell::new(row as u8, 0).0);
        let is_stop =
            move |(col, &stops)| u32x4::new(stops).simd_eq(u32x4::splat(first + col as u32)).any();
        stops.iter().enumerate().map(is_stop)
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
