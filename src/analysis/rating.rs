//! A difficulty score over the exact measures, and its tiers. `docs/rating.md` gives the reasons.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// A band of [`Challenge::difficulty`](crate::Challenge::difficulty).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tier {
    /// The lowest band.
    Easy,
    /// The second band.
    Medium,
    /// The third band.
    Hard,
    /// The highest band.
    Expert,
}

impl Tier {
    /// Every tier, from the lowest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The lowest score in the tier, in hundredths.
    pub(crate) const fn floor(self) -> u32 {
        [0, 500, 650, 800][self as usize]
    }

    pub(crate) const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

/// Reads its name, in any letter case.
impl FromStr for Tier {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let tier = Self::ALL.into_iter().find(|tier| tier.name().eq_ignore_ascii_case(name));
        tier.ok_or_else(|| Error::options(format!("{name:?} is not easy, medium, hard or expert")))
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

pub(super) fn millibits(bits: f64) -> u64 {
    (1000.0 * bits + 0.5) as u64
}

/// The difficulty in hundredths.
pub(super) fn score(luck_bits: f64, search_states: u64) -> u32 {
    // From the rounded luck, whose last bits would differ from machine to machine.
    let luck_bits = millibits(luck_bits) as f64 / 1000.0;
    let work = (1.0 + luck_bits) * (search_states as f64).sqrt().sqrt();
    // `libm` gives the same bits on every machine, which seeded generation relies on.
    (125.0 * libm::log2(work) + 0.5) as u32
}
