//! The one move of the game.

use std::fmt;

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

    /// What one cell in this direction adds to a packed [`Cell`](super::Cell), wrapping.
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
