//! What a board is asked to be, for `generate` and `select` alike.

use std::ops::RangeInclusive;

use crate::analysis::{Analysis, Tier};

/// The gap of a board that is one tilt too short or too long.
pub const TILT: u64 = 100;

#[derive(Clone, Default, PartialEq)]
pub struct Constraints {
    pub moves: Option<RangeInclusive<usize>>,
    pub tier: Option<RangeInclusive<Tier>>,
    /// Excludes all the others, which only a solvable board can meet.
    pub unsolvable: bool,
    pub one_solution: bool,
    /// Whether the board must have unsolvable states, or must not.
    pub can_strand: Option<bool>,
}

impl Constraints {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Zero if the board meets them all; otherwise a measure of how far off it is, to steer a search.
    pub fn gap(&self, analysis: &Analysis) -> u64 {
        let Some(challenge) = analysis.challenge else {
            return if self.unsolvable || self.is_empty() { 0 } else { u64::MAX };
        };
        let outside = |value: u64, least: u64, most: u64| {
            least.saturating_sub(value) + value.saturating_sub(most)
        };
        let moves = self.moves.as_ref().map_or(0, |range| {
            outside(
                analysis.solution.len() as u64,
                (*range.start()).min(1 << 30) as u64,
                *range.end() as u64,
            )
        });
        let score = self.tier.as_ref().map_or(0, |range| {
            let above =
                Tier::ALL.get(*range.end() as usize + 1).map_or(u32::MAX, |tier| tier.floor());
            outside(challenge.score().into(), range.start().floor().into(), (above - 1).into())
        });
        let strands = analysis.unsolvable_states > 0;
        let failed = [
            self.unsolvable,
            self.one_solution && analysis.optimal_solutions > 1,
            self.can_strand == Some(!strands),
        ];
        // A point of difficulty is about three tilts.
        TILT * moves + 3 * score + 2 * TILT * failed.into_iter().map(u64::from).sum::<u64>()
    }
}
