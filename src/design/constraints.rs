//! What a board is asked to be, for `generate` and `select` alike.

use std::ops::RangeInclusive;

use super::Condition;
use super::key::Key;
use crate::analysis::{Extras, Tier};
use crate::collection::{Entry, Rejection};
use crate::error::{Error, Result};
use crate::tables::Record;

/// What a board is asked to be. The default asks for nothing.
///
/// Each field is short for some `conditions`, as `one_solution` is for `optimal_solutions=1`.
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

/// All the conditions that some [`Constraints`] stand for.
pub(super) struct Filter(Vec<Condition>);

impl Constraints {
    pub(super) fn filter(&self) -> Filter {
        let moves = self.moves.as_ref().map(|it| *it.start() as u64..=whole(*it.end()));
        // Only a solvable board has a difficulty, so this is how the others ask for one.
        let difficulty =
            self.needs_solution().then(|| self.tier.as_ref().map_or(0..=u64::MAX, scores));
        let strands = self.can_strand.map(|can| if can { 1..=u64::MAX } else { 0..=0 });
        let ranges = [
            ("moves", moves),
            ("difficulty", difficulty),
            ("optimal_solutions", self.one_solution.then_some(1..=1)),
            ("optimal_solutions", self.unsolvable.then_some(0..=0)),
            ("unsolvable_states", strands),
        ];
        let flags = ranges
            .into_iter()
            .filter_map(|(column, range)| Some(Condition::within(column, range?)));
        Filter(flags.chain(self.conditions.iter().cloned()).collect())
    }

    fn needs_solution(&self) -> bool {
        self.moves.is_some()
            || self.tier.is_some()
            || self.one_solution
            || self.can_strand.is_some()
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_void =
            self.filter().lengths().is_some_and(|moves| moves.is_empty() || *moves.end() == 0)
                || self.tier.as_ref().is_some_and(RangeInclusive::is_empty)
                || self.unsolvable && self.needs_solution();
        if is_void { Err(Error::options("no board can meet these constraints")) } else { Ok(()) }
    }
}

/// An open end stays open where `usize` is the smaller type.
fn whole(end: usize) -> u64 {
    if end == usize::MAX { u64::MAX } else { end as u64 }
}

/// The difficulties of these `tiers`, in hundredths.
fn scores(tiers: &RangeInclusive<Tier>) -> RangeInclusive<u64> {
    let next = Tier::ALL.get(*tiers.end() as usize + 1);
    tiers.start().floor().into()..=next.map_or(u64::MAX, |tier| u64::from(tier.floor()) - 1)
}

impl Filter {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The conditions on the column with this name.
    fn on(&self, column: &str) -> impl Iterator<Item = &Condition> {
        self.0.iter().filter(move |condition| condition.key.name() == column)
    }

    pub fn asks_for(&self, column: &str) -> bool {
        self.on(column).next().is_some()
    }

    /// What an analysis must include for its conditions.
    pub fn extras(&self) -> Extras {
        Extras {
            without_blue: self.asks_for("moves_without_blue") || self.asks_for("blue_matters"),
            obstacle: self.asks_for("obstacle"),
            ..Extras::COLUMNS
        }
    }

    /// The columns that its conditions name, and that tiltgraph does not compute.
    pub fn own_columns(&self) -> impl Iterator<Item = &str> {
        let own = self.0.iter().filter(|condition| matches!(condition.key, Key::Own(_)));
        own.map(|condition| condition.key.name())
    }

    /// The range of solution lengths, if any is asked for.
    pub fn lengths(&self) -> Option<RangeInclusive<usize>> {
        let whole = |end: u64| end.try_into().unwrap_or(usize::MAX);
        let ranges = self.on("moves").filter_map(Condition::scaled_range);
        let ranges = ranges.map(|range| whole(*range.start())..=whole(*range.end()));
        ranges.reduce(|one, other| *one.start().max(other.start())..=*one.end().min(other.end()))
    }

    /// Rejects a board for which the answer would hang on how one of its numbers is read.
    pub fn check_numbers(&self, entry: &Entry) -> Result<(), Rejection> {
        self.0.iter().try_for_each(|condition| condition.check_number(entry))
    }

    /// Zero if the board meets them all; otherwise a measure of how far off it is, to steer a search.
    pub fn gap(&self, record: &Record) -> u64 {
        self.0.iter().map(|condition| condition.gap(record)).fold(0, u64::saturating_add)
    }
}
