//! The inside of a board as a bitboard: a bit a cell, in reading order.
//!
//! A *pattern* says which cells are floor, and a *region* is a pattern that is all connected:
//!
//! ```text
//! ..#   the region 0b110_011,      .#.   the pattern 0b100_101,
//! #..   with bit 0 at top left     ##.   which is no region
//! ```

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::puzzle::{Size, bits};

/// With more inner cells, the number of boards would not fit in 63 bits.
pub const MAX_CELLS: usize = 49;

/// How many patterns are sifted at a time.
const PATTERNS_AT_ONCE: usize = 2048;
/// How many are flooded side by side.
const FLOODS_AT_ONCE: usize = 16;

/// For each byte of a bitboard and each value of it, where a symmetry takes those bits.
type Symmetry = [[u64; 256]; MAX_CELLS.div_ceil(8)];

/// The cells inside the border of a size.
pub struct Interior {
    /// With the border.
    pub outer: Size,
    pub(super) inner: Size,
    all: u64,
    first_col: u64,
    /// All but the identity.
    symmetries: Vec<Symmetry>,
}

impl Interior {
    /// The number of cells inside the border, if it is from 3 to [`MAX_CELLS`].
    pub(super) fn cells_in(outer: Size) -> Option<usize> {
        let Size { rows, cols } = outer.inner();
        rows.checked_mul(cols).filter(|cells| (3..=MAX_CELLS).contains(cells))
    }

    /// `None` unless the inside has from 3 to [`MAX_CELLS`] cells.
    pub fn new(outer: Size) -> Option<Self> {
        let inner = outer.inner();
        let cells = Self::cells_in(outer)?;
        // The three bits of a symmetry's number flip the rows, flip the columns, and transpose.
        let image = |symmetry: usize, cell: usize| {
            let row = cell / inner.cols;
            let col = cell % inner.cols;
            let row = if symmetry & 1 == 0 { row } else { inner.rows - 1 - row };
            let col = if symmetry & 2 == 0 { col } else { inner.cols - 1 - col };
            if symmetry & 4 == 0 { row * inner.cols + col } else { col * inner.cols + row }
        };
        let all = (1 << cells) - 1;
        let table = |symmetry: usize| -> Symmetry {
            std::array::from_fn(|byte| {
                std::array::from_fn(|value| {
                    bits((value as u64) << (8 * byte) & all)
                        .map(|cell| 1 << image(symmetry, cell))
                        .sum()
                })
            })
        };
        let symmetries = (1..if inner.rows == inner.cols { 8 } else { 4 }).map(table).collect();
        let first_col = (0..inner.rows).map(|row| 1 << (row * inner.cols)).sum();
        Some(Self { outer, inner, all, first_col, symmetries })
    }

    /// The number of ways to choose the floor.
    pub fn patterns(&self) -> u64 {
        self.all + 1
    }

    /// The number of boards: a place each for the hole, red and blue, and wall or floor elsewhere.
    pub fn boards(&self) -> u64 {
        let cells = self.inner.area() as u64;
        (cells * (cells - 1) * (cells - 2)) << (cells - 3)
    }

    /// The pattern with this number. The order is shuffled, so that any range is a fair sample and
    /// shards are balanced. Stored shards depend on it.
    #[inline(always)]
    fn pattern(&self, number: u64) -> u64 {
        // Each step can be undone, so every pattern comes up once.
        let stir = |bits: u64, odd: u64| {
            let bits = bits.wrapping_mul(odd) & self.all;
            bits ^ bits >> self.inner.area().div_ceil(2)
        };
        stir(stir(number, 0x9e37_79b9_7f4a_7c15), 0xbf58_476d_1ce4_e5b9)
    }

    /// The cells beside any of these.
    #[inline(always)]
    fn beside(&self, cells: u64) -> u64 {
        let sideways = (cells << 1 & !self.first_col) | (cells & !self.first_col) >> 1;
        (sideways | cells << self.inner.cols | cells >> self.inner.cols) & self.all
    }

    /// The cells that may be wall or floor without changing `region`.
    pub(super) fn free_around(&self, region: u64) -> u64 {
        self.all & !(region | self.beside(region))
    }

    /// The connected ones among the patterns with these numbers.
    pub(super) fn regions(&self, numbers: Range<u64>) -> impl Iterator<Item = u64> {
        let firsts = numbers.clone().step_by(PATTERNS_AT_ONCE);
        firsts.flat_map(move |first| {
            let numbers = first..numbers.end.min(first + PATTERNS_AT_ONCE as u64);
            dispatch!(Level::new(), _ => connected(self, numbers))
        })
    }

    /// How many regions this one stands for: none unless it is the least of its mirror images and
    /// rotations.
    pub(super) fn weight(&self, pattern: u64) -> u64 {
        let mut symmetries_that_keep_it = 1;
        for symmetry in &self.symmetries {
            let image: u64 = symmetry
                .iter()
                .zip(pattern.to_le_bytes())
                .map(|(table, byte)| table[usize::from(byte)])
                .sum();
            if image < pattern {
                return 0;
            }
            symmetries_that_keep_it += u64::from(image == pattern);
        }
        (self.symmetries.len() as u64 + 1) / symmetries_that_keep_it
    }
}

/// Few patterns are connected, so this is a kernel: it tests them in vectors, the cheap test first.
#[inline(always)]
fn connected(interior: &Interior, numbers: Range<u64>) -> Vec<u64> {
    let mut patterns = [0; PATTERNS_AT_ONCE];
    // Most patterns have a cell with no floor beside it, and are struck out by being made 0.
    for (place, slot) in patterns.iter_mut().enumerate() {
        let pattern = interior.pattern(numbers.start + place as u64);
        let has_lone_cell = pattern & !interior.beside(pattern) != 0;
        let is_one_cell = pattern & pattern.wrapping_sub(1) == 0;
        *slot = if has_lone_cell & !is_one_cell { 0 } else { pattern };
    }
    // Flood each pattern from its lowest cell. It is connected if that reaches all of it.
    let left = keep_nonzero(&mut patterns[..(numbers.end - numbers.start) as usize]);
    for group in
        patterns[..left.next_multiple_of(FLOODS_AT_ONCE)].as_chunks_mut::<FLOODS_AT_ONCE>().0
    {
        let mut reached = group.map(|pattern| pattern & pattern.wrapping_neg());
        loop {
            let mut gained = 0;
            for (reached, pattern) in reached.iter_mut().zip(&*group) {
                let more = interior.beside(*reached) & pattern;
                gained |= more & !*reached;
                *reached |= more;
            }
            if gained == 0 {
                break;
            }
        }
        group
            .iter_mut()
            .zip(reached)
            .for_each(|(pattern, reached)| *pattern *= u64::from(*pattern == reached));
    }
    let left = keep_nonzero(&mut patterns[..left]);
    patterns[..left].to_vec()
}

/// Moves them to the front without a branch, and returns their number.
#[inline(always)]
fn keep_nonzero(patterns: &mut [u64]) -> usize {
    let mut kept = 0;
    for place in 0..patterns.len() {
        let pattern = patterns[place];
        patterns[kept] = pattern;
        kept += usize::from(pattern != 0);
    }
    kept
}
