//! Tilts by table look-up, in the two forms that the explorer runs on.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::puzzle::{Board, Cell, Outcome, Size, State, Tilt, WALL, roll};

/// Where a marble alone on the board stops, for each cell and tilt.
#[derive(Clone, Default)]
pub(super) struct Slides {
    stops: Vec<[Cell; 4]>,
    size: Size,
    hole: Cell,
}

impl Slides {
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
    pub moves: [bool; 4],
    pub losing: u8,
}

/// A state in the form that the explorer stores and compares.
pub(super) trait Marbles: Copy + Default + Eq {
    /// Whether two states with the same [`Marbles::tag`] are always equal.
    const TAG_IS_UNIQUE: bool;

    /// A hash whose high bits are well mixed.
    fn tag(&self) -> u32;
    fn successors(&self, slides: &Slides) -> Successors<Self>;
    fn has_escaped(&self, hole: Cell) -> bool;
}

/// One red and one blue. A red that has dropped is on the hole.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Pair {
    pub red: Cell,
    pub blue: Cell,
}

impl Marbles for Pair {
    const TAG_IS_UNIQUE: bool = true;

    fn tag(&self) -> u32 {
        // Each step can be undone, so no two pairs share a tag.
        let mixed =
            (u32::from(self.red.0) | u32::from(self.blue.0) << 16).wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b)
    }

    /// [`roll`] for two marbles, without a branch: which way a tilt goes cannot be predicted.
    #[inline]
    fn successors(&self, slides: &Slides) -> Successors<Self> {
        let (red_stops, blue_stops) = (slides.from(self.red), slides.from(self.blue));
        let playing = self.red != slides.hole;
        let mut next = Successors { after: [*self; 4], moves: [false; 4], losing: 0 };
        for (i, tilt) in Tilt::ALL.into_iter().enumerate() {
            let (red, blue) = (red_stops[i], blue_stops[i]);
            let back = tilt.step() * u16::from(red == blue);
            let red_back = back * u16::from(tilt.leads(self.blue, self.red));
            let loses = blue == slides.hole;
            next.after[i] = Self {
                red: Cell(red.0.wrapping_sub(red_back)),
                blue: Cell(blue.0.wrapping_sub(back ^ red_back)),
            };
            next.moves[i] = playing & !loses & (next.after[i] != *self);
            next.losing += u8::from(playing & loses);
        }
        next
    }

    fn has_escaped(&self, hole: Cell) -> bool {
        self.red == hole
    }
}

impl Marbles for State {
    const TAG_IS_UNIQUE: bool = false;

    fn tag(&self) -> u32 {
        FxBuildHasher.hash_one(self) as u32
    }

    fn successors(&self, slides: &Slides) -> Successors<Self> {
        let mut next = Successors { after: [*self; 4], moves: [false; 4], losing: 0 };
        for (i, tilt) in Tilt::ALL.into_iter().enumerate() {
            match roll(self, tilt, slides.hole, |cell| slides.from(cell)[i]) {
                Outcome::Moved(after) => (next.after[i], next.moves[i]) = (after, true),
                Outcome::Lost => next.losing += 1,
                Outcome::Unchanged => {}
            }
        }
        next
    }

    fn has_escaped(&self, _: Cell) -> bool {
        self.is_escape()
    }
}
