//! The one move of the game, and what it does to the marbles.

use std::fmt;

use super::{Cell, MAX_MARBLES, State};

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

    /// Whether, of two marbles in one lane, the one on `cell` rolls ahead of the one on `other`.
    pub(crate) fn leads(self, cell: Cell, other: Cell) -> bool {
        match self {
            Self::Down | Self::Right => cell > other,
            Self::Left | Self::Up => cell < other,
        }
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
    let mut stops = [hole; MAX_MARBLES];
    for (slot, &cell) in stops.iter_mut().zip(marbles) {
        *slot = stop(cell);
    }
    if state.is_escape() {
        return Outcome::Unchanged;
    }
    if stops[reds..marbles.len()].contains(&hole) {
        return Outcome::Lost;
    }
    let mut after = State::EMPTY;
    for (marble, (&cell, &stop)) in marbles.iter().zip(&stops).enumerate() {
        if stop == hole {
            continue;
        }
        let ahead: u16 = (0..MAX_MARBLES)
            .map(|other| u16::from((stops[other] == stop) & tilt.leads(state.cells[other], cell)))
            .sum();
        after.push(Cell(stop.0.wrapping_sub(ahead.wrapping_mul(tilt.step()))));
        after.reds += u8::from(marble < reds);
    }
    let (reds, blues) = after.cells[..usize::from(after.marbles)].split_at_mut(after.reds.into());
    reds.sort_unstable();
    blues.sort_unstable();
    if after == *state { Outcome::Unchanged } else { Outcome::Moved(after) }
}
