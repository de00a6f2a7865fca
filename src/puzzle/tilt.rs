//! The one move of the game.

use std::fmt;

use crate::error::Error;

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

    /// The tilts in a word such as `LDRU`, in either case. Spaces and commas are passed over.
    ///
    /// # Errors
    /// If it holds anything else.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, Error> {
        let letters = text.chars().filter(|&c| !c.is_whitespace() && c != ',');
        let tilt = |(place, letter): (usize, char)| {
            let tilt =
                Self::ALL.into_iter().find(|tilt| tilt.letter() == letter.to_ascii_uppercase());
            tilt.ok_or_else(|| {
                Error::options(format!("tilt {} is {letter:?}: use D, L, R and U", place + 1))
            })
        };
        letters.enumerate().map(tilt).collect()
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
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
