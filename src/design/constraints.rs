//! What a board is asked to be, for `generate` and `select` alike.

use std::ops::RangeInclusive;

use super::Condition;
use super::key::Key;
use crate::analysis::{Analysis, Record, Tier};
use crate::error::{Error, Result};
use crate::graph::Extras;

/// A board's *gap* is how far it is from the constraints. This is that of one tilt too few or too many.
pub const TILT: u64 = 100;
/// Longer than any solution, and small enough to multiply by [`TILT`].
pub const ENDLESS: usize = 1 << 30;

/// What a board is asked to be. The default asks for nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Constraints {
    /// The length of the shortest solution.
    pub moves: Option<RangeInclusive<usize>>,
    /// The tier of its difficulty.
    pub tier: Option<RangeInclusive<Tier>>,
    /// It has no solution. That excludes the other fields that speak of one.
    pub unsolvable: bool,
    /// It has exactly one optimal solution.
    pub one_solution: bool,
    /// Whether it must have unsolvable states, or must not.
    pub can_strand: Option<bool>,
    /// What any columns must hold. These alone can be met by an unsolvable board too.
    pub conditions: Vec<Condition>,
}

impl Constraints {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn needs_solution(&self) -> bool {
        self.moves.is_some()
            || self.tier.is_some()
            || self.one_solution
            || self.can_strand.is_some()
    }

    /// The conditions on the column with this name.
    pub(super) fn on(&self, column: &str) -> impl Iterator<Item = &Condition> {
        self.conditions.iter().filter(move |condition| condition.key.name() == column)
    }

    /// What a search must find, beyond the graph, for its conditions.
    pub(super) fn extras(&self) -> Extras {
        let asks_for = |column: &str| self.on(column).next().is_some();
        let moves_without_blue = asks_for("moves_without_blue") || asks_for("blue_matters");
        Extras { moves_without_blue, obstacle: asks_for("obstacle"), ..Extras::COLUMNS }
    }

    /// The columns that its conditions name, and that tiltgraph does not compute.
    pub(super) fn own_columns(&self) -> impl Iterator<Item = &str> {
        let own = self.conditions.iter().filter(|condition| matches!(condition.key, Key::Own(_)));
        own.map(|condition| condition.key.name())
    }

    /// The range of solution lengths, however it is asked for.
    pub(super) fn lengths(&self) -> Option<RangeInclusive<usize>> {
        let whole = |end: u64| end.try_into().unwrap_or(usize::MAX);
        let ranges = self
            .on("moves")
            .filter_map(Condition::scaled_range)
            .map(|range| whole(*range.start())..=whole(*range.end()));
        ranges
            .chain(self.moves.clone())
            .reduce(|one, other| *one.start().max(other.start())..=*one.end().min(other.end()))
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_void = self.lengths().is_some_and(|moves| moves.is_empty() || *moves.end() == 0)
            || self.tier.as_ref().is_some_and(RangeInclusive::is_empty)
            || self.unsolvable && self.needs_solution();
        if is_void { Err(Error::options("no board can meet these constraints")) } else { Ok(()) }
    }

    /// Zero if the board meets them all; otherwise a measure of how far off it is, to steer a search.
    pub(super) fn gap(&self, record: &Record) -> u64 {
        let of_conditions: u64 =
            self.conditions.iter().map(|condition| condition.gap(record)).sum();
        self.solution_gap(record.analysis).saturating_add(of_conditions)
    }

    fn solution_gap(&self, analysis: &Analysis) -> u64 {
        let Some(challenge) = analysis.challenge else {
            return if self.needs_solution() { u64::MAX } else { 0 };
        };
        let outside = |value: u64, least: u64, most: u64| {
            least.saturating_sub(value) + value.saturating_sub(most)
        };
        let moves = self.moves.as_ref().map_or(0, |range| {
            outside(
                analysis.solution.len() as u64,
                (*range.start()).min(ENDLESS) as u64,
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
        // The score is in hundredths of a point of difficulty, which is about three tilts.
        // A yes or no that is wrong counts as two.
        TILT * moves + 3 * score + 2 * TILT * failed.into_iter().map(u64::from).sum::<u64>()
    }
}
