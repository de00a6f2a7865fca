//! The one move of the game, and what it does to the marbles.

use std::fmt;

use wide::u16x8;

use super::{Cell, MAX_MARBLES, State, bits};

/// A direction to tilt the board in, written `D`, `L`, `R` or `U`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tilt {
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
    /// Towards the first row.
    Up,
}

impl Tilt {
    /// Every tilt, in alphabetical order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// `D`, `L`, `R` or `U`.
    pub const fn letter(self) -> char {
        b"DLRU"[self as usize] as char
    }

    /// What one cell in this direction adds to a packed [`Cell`], wrapping.
    pub(crate) const fn step(self) -> u16 {
        [256, -1, 1, -256i16][self as usize] as u16
    }
}

impl fmt::Display for Tilt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// Tilts as one word, such as `LDRU`.
pub(crate) fn spell(tilts: &[Tilt]) -> String {
    tilts.iter().map(|tilt| tilt.letter()).collect()
}

/// What a tilt does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The marbles came to rest in another state, perhaps an escape state.
    Moved(State),
    /// Nothing moved, or the game was already won.
    Unchanged,
    /// A blue marble dropped.
    Lost,
}

/// Tilts `state`, given where a marble alone on the board would `stop`: at a wall, or in the hole.
///
/// Marbles with the same stop share a lane and keep their order, so each ends as many cells short
/// of the stop as it has marbles ahead. A marble in the hole blocks nothing.
///
/// ```text
/// #R.B.R..#  ->  #....RBR#        #R.R.O.B.#  ->  #....O..B#
/// ```
#[inline]
pub(crate) fn roll(state: &State, tilt: Tilt, hole: Cell, stop: impl Fn(Cell) -> Cell) -> Outcome {
    let (marbles, reds) = (state.marbles(), state.reds().len());
    // A lane of the vectors for each marble. The unused ones count as dropped.
    let mut stops = [hole.0; MAX_MARBLES];
    stops.iter_mut().zip(marbles).for_each(|(slot, &cell)| *slot = stop(cell).0);
    let (cells, all_stops) = (u16x8::new(state.cells.map(|cell| cell.0)), u16x8::new(stops));
    let staying = !all_stops.simd_eq(u16x8::splat(hole.0)).to_bitmask() as u8;
    let reds_staying = (staying & ((1u16 << reds) - 1) as u8).count_ones() as u8;
    if state.is_escape() {
        return Outcome::Unchanged;
    }
    if staying.count_ones() as usize != usize::from(reds_staying) + state.blues().len() {
        return Outcome::Lost;
    }

    let mut rests = all_stops;
    for (&stop, cell) in stops.iter().zip(marbles) {
        let other = u16x8::splat(cell.0);
        let is_behind = if matches!(tilt, Tilt::Down | Tilt::Right) {
            cells.simd_lt(other)
        } else {
            cells.simd_gt(other)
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
        State { reds: reds_staying, marbles: staying.count_ones() as u8, ..State::EMPTY };
    for marble in bits(staying.into()) {
        after.cells[usize::from(places.as_array()[marble]) % MAX_MARBLES] =
            Cell(rests.as_array()[marble]);
    }
    if after == *state { Outcome::Unchanged } else { Outcome::Moved(after) }
}
