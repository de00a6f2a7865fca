//! What a board is asked to be, for `generate` and `select` alike.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Condition;
use super::key::Key;
use crate::analysis::{Extras, Tier};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::{Error, ErrorKind, Result};
use crate::tables::Record;
use crate::wording::plain;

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
    /// Reads a range for [`Constraints::moves`]: `8..12`, `8..`, `..12` or `8`.
    ///
    /// # Errors
    /// If it is none, or no solution can be in it.
    pub fn parse_moves(text: &str) -> Result<RangeInclusive<usize>, Error> {
        let moves = range(text, 0..=usize::MAX, "a whole number")?;
        let none_fits = || Error::options("every solution takes at least 1 tilt");
        if *moves.end() == 0 { Err(none_fits()) } else { Ok(moves) }
    }

    /// The same for [`Constraints::tier`], as in `medium..hard`.
    ///
    /// # Errors
    /// If it is none, or is empty.
    pub fn parse_tiers(text: &str) -> Result<RangeInclusive<Tier>, Error> {
        range(text, Tier::Easy..=Tier::Expert, "easy, medium, hard or expert")
    }

    /// These, and for each field that asks for nothing that of the `others`.
    pub(super) fn or(&self, others: &Self) -> Self {
        let with_conditions = if self.conditions.is_empty() { others } else { self };
        Self {
            moves: self.moves.clone().or(others.moves.clone()),
            tier: self.tier.clone().or(others.tier.clone()),
            unsolvable: self.unsolvable || others.unsolvable,
            one_solution: self.one_solution || others.one_solution,
            can_strand: self.can_strand.or(others.can_strand),
            conditions: with_conditions.conditions.clone(),
        }
    }

    pub(super) fn filter(&self) -> Filter {
        let moves = self.moves.as_ref().map(|it| {
            let (least, most) = (*it.start() as u64, whole(*it.end()));
            let shown =
                |end: u64, open: u64| if end == open { String::new() } else { end.to_string() };
            let text = format!("moves {}..{}", shown(least, 0), shown(most, u64::MAX));
            Condition::within("moves", least..=most, text)
        });
        // Only a solvable board has a difficulty, so this is how the others ask for one.
        let difficulty = self.needs_solution().then(|| {
            let tiers = self.tier.clone().unwrap_or(Tier::Easy..=Tier::Expert);
            let text = format!("tier {}..{}", tiers.start(), tiers.end());
            Condition::within("difficulty", scores(&tiers), text)
        });
        let switches = [
            (self.one_solution, "one-solution", "optimal_solutions", 1..=1),
            (self.unsolvable, "unsolvable", "optimal_solutions", 0..=0),
            (self.can_strand == Some(true), "can-strand", "unsolvable_states", 1..=u64::MAX),
            (self.can_strand == Some(false), "never-strands", "unsolvable_states", 0..=0),
        ];
        let switches = switches.into_iter().filter(|(is_on, ..)| *is_on);
        let switches =
            switches.map(|(_, flag, column, range)| Condition::within(column, range, flag.into()));
        let flags = moves.into_iter().chain(difficulty).chain(switches);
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

/// `A..B`, `A..`, `..B` or `A`, with both ends included.
fn range<T: Copy + Ord + FromStr>(
    text: &str,
    all: RangeInclusive<T>,
    expected: &str,
) -> Result<RangeInclusive<T>> {
    let (start, end) = text.split_once("..").unwrap_or((text, text));
    let read = |end: &str, open: T| {
        if end.is_empty() && !text.is_empty() { Some(open) } else { end.parse().ok() }
    };
    match (read(start, *all.start()), read(end, *all.end())) {
        (Some(start), Some(end)) if start <= end => Ok(start..=end),
        (Some(_), Some(_)) => Err(Error::options("the range is empty: put the lower end first")),
        _ => Err(Error::options(format!("give A, A..B, A.. or ..B, where each end is {expected}"))),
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
        self.keys().any(|key| key.name() == column)
    }

    fn keys(&self) -> impl Iterator<Item = &Key> {
        self.0.iter().flat_map(Condition::keys)
    }

    /// The first condition that the board does not meet.
    pub fn first_unmet(&self, record: &Record) -> Option<&Condition> {
        self.0.iter().find(|condition| condition.gap(record) > 0)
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
        self.keys().filter(|key| matches!(key, Key::Own(_))).map(Key::name)
    }

    /// The `error` of a run, with a further remedy if it is that `boards` lack a column that may be meant as text.
    pub fn explained(&self, error: Error, boards: &Collection) -> Error {
        let mut compared =
            self.0.iter().filter(|it| it.may_compare_text()).filter_map(|it| it.keys().nth(1));
        match boards.missing_own_column() {
            Some(name)
                if error.kind() == ErrorKind::Options && compared.any(|key| key.name() == name) =>
            {
                Error::options(format!("{error}. For text, write '{}' in quotes", plain(name)))
            }
            _ => error,
        }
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
