//! The solution lengths of all starts of a layout, a byte each, and how they are counted.

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

/// In place of a length: there is no solution, or the three pieces are not on three cells.
pub const NONE: u8 = u8::MAX;
/// How many places of the hole one vector holds.
pub const GROUP: usize = 32;
/// How many lengths are counted in one pass.
const AT_A_TIME: usize = 4;

/// A place each for the hole, red and blue, as cell numbers. There may be no blue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub hole: usize,
    pub red: usize,
    pub blue: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Lengths {
    /// By group of holes, then by red's spot, blue's and the hole's; and [`NONE`] to fill a vector.
    bytes: Vec<u8>,
    /// The cell of each spot.
    cells: Vec<usize>,
    has_blue: bool,
}

/// Takes the vectors of one group of holes, in order.
pub struct Writer<'a> {
    bytes: &'a mut [u8],
    holes: usize,
    at: usize,
}

impl Writer<'_> {
    /// Each vector is stored whole, and the next overwrites its excess.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, lengths: u8x32<S>) {
        lengths.store_slice(&mut self.bytes[self.at..][..GROUP]);
        self.at += self.holes;
    }
}

impl Lengths {
    pub(super) fn clear(&mut self, cells: &[usize], has_blue: bool) {
        cells.clone_into(&mut self.cells);
        self.has_blue = has_blue;
        let used = self.states() * cells.len();
        self.bytes.resize(used + GROUP, NONE);
        self.bytes[used..].fill(NONE);
    }

    fn states(&self) -> usize {
        self.cells.len() * if self.has_blue { self.cells.len() } else { 1 }
    }

    fn holes_from(&self, first_hole: usize) -> usize {
        GROUP.min(self.cells.len() - first_hole)
    }

    pub(super) fn group(&mut self, first_hole: usize) -> Writer<'_> {
        let start = self.states() * first_hole;
        let holes = self.holes_from(first_hole);
        Writer { bytes: &mut self.bytes[start..], holes, at: 0 }
    }

    /// The starts that take exactly `length` tilts.
    pub fn starts(&self, length: usize) -> impl Iterator<Item = Placement> {
        let cells = &self.cells;
        let group_bytes = self.states() * GROUP;
        memchr::memchr_iter(length as u8, &self.bytes).map(move |at| {
            let first_hole = at / group_bytes * GROUP;
            let at = at % group_bytes;
            let holes = self.holes_from(first_hole);
            let hole = cells[first_hole + at % holes];
            let state = at / holes;
            let first = cells[state / cells.len()];
            let last = cells[state % cells.len()];
            match self.has_blue {
                true => Placement { hole, red: first, blue: Some(last) },
                false => Placement { hole, red: last, blue: None },
            }
        })
    }

    /// 0 if no start is solvable. A solution of more than 254 tilts counts as none.
    pub fn longest(&self) -> usize {
        dispatch!(Level::new(), simd => longest(simd, self.bytes.as_chunks().0)).into()
    }

    /// How many starts take each length, from one tilt to `longest`.
    pub fn counts(&self, longest: usize) -> impl Iterator<Item = u64> {
        let vectors = self.bytes.as_chunks().0;
        let counts =
            move |first| dispatch!(Level::new(), simd => count(simd, vectors, first as u8));
        (1..=longest).step_by(AT_A_TIME).flat_map(counts).take(longest)
    }
}

#[inline(always)]
fn longest<S: Simd>(simd: S, vectors: &[[u8; GROUP]]) -> u8 {
    // Adding one wraps `NONE` round to 0, so that it is never the most.
    let mut most = u8x32::splat(simd, 1);
    for vector in vectors {
        most = most.max(u8x32::load_array_ref(simd, vector) + 1);
    }
    most.to_array().into_iter().fold(1, u8::max) - 1
}

#[inline(always)]
fn count<S: Simd>(simd: S, vectors: &[[u8; GROUP]], first: u8) -> [u64; AT_A_TIME] {
    let ones = u8x32::splat(simd, u8::MAX);
    let zeros = u8x32::splat(simd, 0);
    let mut totals = [0; AT_A_TIME];
    // A byte counts to 255.
    for vectors in vectors.chunks(255) {
        let mut counts = [zeros; AT_A_TIME];
        for vector in vectors {
            let lengths = u8x32::load_array_ref(simd, vector);
            for (place, count) in counts.iter_mut().enumerate() {
                *count -= lengths.simd_eq(first.wrapping_add(place as u8)).select(ones, zeros);
            }
        }
        for (total, count) in totals.iter_mut().zip(counts) {
            *total +=
                u64::from(count.as_array().iter().map(|&count| u16::from(count)).sum::<u16>());
        }
    }
    totals
}
