//! What one column of a board must hold.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::comparison::{Operand, Operator, are_equal};
use super::key::Key;
use crate::analysis::{Obstacle, Tier};
use crate::collection::{Entry, Number, OwnValue, Rejection, has_two_readings};
use crate::error::{Error, Result};
use crate::tables::{Column, Kind, Record};
use crate::wording::{excerpt, plain};

/// A board's *gap* is how far it is from a condition. This is that of one tilt too few or too many.
pub const TILT: u64 = 100;
/// The gap of a board whose cell is empty, such as `moves_to_strand` of one that never strands.
const EMPTY_GAP: u64 = 20 * TILT;
/// The gap of a board whose cell is simply not the one that is asked for.
const OTHER_GAP: u64 = 2 * TILT;
/// Far beyond any real gap, and small enough that a sum of gaps cannot overflow.
const MAX_GAP: u64 = 1 << 40;

/// What a column of `boards.csv`, or one of the boards' own, must hold.
///
/// It parses from `COLUMN=A..B`, `COLUMN=A..` or `COLUMN=..B` for a range with its ends, from
/// `COLUMN=VALUE` for a number, text, `true` or `false`, and from `COLUMN=` for an empty cell.
/// `<`, `<=`, `>`, `>=`, `!=` and `==` compare it with a number, with another column, or with `'TEXT'`.
/// Whether the boards have such a column of their own shows when they are read.
///
/// ```
/// let mut constraints = tiltgraph::Constraints::default();
/// constraints.conditions.push("luck_bits=2.5..".parse()?);
/// constraints.conditions.push("world=ice".parse()?);
/// constraints.conditions.push("moves>=par".parse()?);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub(super) key: Key,
    wanted: Wanted,
    /// As it was written, or the flag that it stands for.
    text: String,
}

#[derive(Clone, Debug, PartialEq)]
enum Wanted {
    Empty,
    /// In a computed column, as whole numbers of its last decimal place.
    Scaled(Column, RangeInclusive<u64>),
    /// With the ends that it has.
    Between(Option<Number>, Option<Number>),
    Equal(OwnValue),
    Compared(Operator, Operand),
}

impl Condition {
    /// That a computed `column` is in a `range` of whole numbers of its last decimal place.
    pub(super) fn within(column: &str, range: RangeInclusive<u64>, text: String) -> Self {
        let [column] = Column::named([column]);
        Self { key: Key::Computed(column), wanted: Wanted::Scaled(column, range), text }
    }

    /// The one or two columns that it reads.
    pub(super) fn keys(&self) -> impl Iterator<Item = &Key> {
        let other = match &self.wanted {
            Wanted::Compared(_, Operand::Column(other)) => Some(other),
            _ => None,
        };
        [&self.key].into_iter().chain(other)
    }

    pub(super) fn may_compare_text(&self) -> bool {
        matches!(self.wanted, Wanted::Compared(operator, _) if !operator.needs_numbers())
    }

    /// Its range, if it is on a computed column of numbers.
    pub(super) fn scaled_range(&self) -> Option<&RangeInclusive<u64>> {
        if let Wanted::Scaled(_, range) = &self.wanted { Some(range) } else { None }
    }

    /// Rejects a board for which the answer would hang on how its number is read.
    pub(super) fn check_number(&self, entry: &Entry) -> Result<(), Rejection> {
        match &self.wanted {
            Wanted::Between(..) => self.key.check_number(entry),
            Wanted::Equal(wanted) if wanted.number().is_some() => self.key.check_number(entry),
            Wanted::Compared(_, Operand::Value(other)) if other.number().is_none() => Ok(()),
            Wanted::Compared(..) => self.keys().try_for_each(|key| key.check_number(entry)),
            _ => Ok(()),
        }
    }

    /// Zero if the board meets it; otherwise how far off it is, in hundredths of a tilt or the like.
    pub(super) fn gap(&self, record: &Record) -> u64 {
        let value = || self.key.value(record);
        let is_met = match &self.wanted {
            Wanted::Scaled(column, range) => return gap_to(range, *column, record),
            Wanted::Empty => value().is_none(),
            Wanted::Between(least, most) => value().and_then(|it| it.number()).is_some_and(|it| {
                least.iter().all(|least| *least <= it) && most.iter().all(|most| it <= *most)
            }),
            Wanted::Equal(wanted) => value().is_some_and(|value| are_equal(&value, wanted)),
            Wanted::Compared(operator, operand) => operator.holds(&self.key, operand, record),
        };
        if is_met { 0 } else { OTHER_GAP }
    }
}

fn gap_to(range: &RangeInclusive<u64>, column: Column, record: &Record) -> u64 {
    let Some(value) = column.number(record) else {
        // Nothing shows how near an unsolvable board is to a solution.
        return if record.analysis.moves.is_some() { EMPTY_GAP } else { u64::MAX };
    };
    let nearest = value.clamp(*range.start(), *range.end());
    if nearest == value {
        return 0;
    }
    // For a count in the thousands, a twentieth of it is as hard to gain as a tilt.
    let worth_a_tilt = if column.name() == "moves" { 1 } else { (nearest / 20).max(1) };
    value.abs_diff(nearest).saturating_mul(TILT).div_ceil(worth_a_tilt).min(MAX_GAP)
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unsound = |form: &str| Error::options(format!("{} is not {form}", excerpt(text)));
        if let Some((name, operator, other)) = Operator::split(text) {
            let key = Key::named(name);
            let wanted = compared(&key, operator, other).map_err(unsound)?;
            return Ok(Self { key, wanted, text: plain(text.trim()) });
        }
        let (name, value) =
            text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or_else(|| {
                unsound(
                    "COLUMN=A..B, COLUMN=TEXT or a comparison, as in states=100..200 or moves>=par",
                )
            })?;
        let key = Key::named(name);
        let value = value.trim();
        let not_ours = |form: &str| {
            unsound(&format!(
                "{form}; a column of yours with that title is {}_given",
                plain(name.trim())
            ))
        };
        let wanted = match key {
            _ if value.is_empty() => Wanted::Empty,
            Key::Computed(column) if column.is_numeric() => {
                let range = scaled_range(column, value);
                Wanted::Scaled(
                    column,
                    range.ok_or_else(|| {
                        not_ours("COLUMN=A..B, as in states=100..200, or COLUMN==COLUMN")
                    })?,
                )
            }
            Key::Computed(column) => match words_of(column) {
                Some(words) if !words.contains(&&*value.to_lowercase()) => {
                    return Err(not_ours(&format!("{column}= and one of {}", words.join(", "))));
                }
                _ => Wanted::Equal(OwnValue::from_text(value)),
            },
            Key::Own(_) if value.contains("..") && value.split("..").any(has_two_readings) => {
                return Err(unsound("a clear range: write 1,500 as 1500 or as 1.5"));
            }
            Key::Own(_) => range(value).unwrap_or(Wanted::Equal(OwnValue::from_text(value))),
        };
        let is_void = matches!(&wanted, Wanted::Scaled(_, range) if range.is_empty())
            || matches!(&wanted, Wanted::Between(Some(least), Some(most)) if least > most);
        if is_void {
            let name = plain(key.name());
            let range = excerpt(value);
            return Err(Error::options(format!(
                "no value of {name} lies in {range}: put the lower end first"
            )));
        }
        Ok(Self { key, wanted, text: plain(text.trim()) })
    }
}

/// What `operator` and the `other` side ask of the column `key`, or else what they should have been.
fn compared(key: &Key, operator: Operator, other: &str) -> Result<Wanted, &'static str> {
    let words = if let Key::Computed(column) = key { words_of(*column) } else { None };
    let is_word = words.as_ref().is_some_and(|words| words.contains(&&*other.to_lowercase()));
    let quoted = ['\'', '"'].into_iter().find_map(|it| other.strip_prefix(it)?.strip_suffix(it));
    let is_value = is_word || other.is_empty() || Number::parse(other).is_some();
    let operand = match quoted.or(is_value.then_some(other)) {
        Some(value) => Operand::Value(OwnValue::from_text(value)),
        None => Operand::Column(Key::named(other)),
    };
    let is_text = |key: &Key| matches!(key, Key::Computed(_)) && !key.is_measure();
    let has_text = is_text(key)
        || match &operand {
            Operand::Value(value) => value.number().is_none(),
            Operand::Column(other) => is_text(other),
        };
    if key.name().is_empty() || other.starts_with(['<', '>', '=']) {
        return Err("a comparison such as moves>=par");
    } else if has_two_readings(other) {
        return Err("a clear number: write 1,500 as 1500 or as 1.5");
    } else if has_text && (operator.needs_numbers() || key.is_measure()) {
        return Err("a comparison of numbers, as in moves>=8 or moves>=par");
    }
    // As a range, it can steer a search.
    let Key::Computed(column) = *key else { return Ok(Wanted::Compared(operator, operand)) };
    let number = scaled(other, column.decimals().unwrap_or(0)).filter(|_| key.is_measure());
    let range = match (operator, number) {
        (Operator::AtLeast, Some((it, is_above))) => it.saturating_add(is_above.into())..=u64::MAX,
        (Operator::More, Some((it, _))) => it.saturating_add(1)..=u64::MAX,
        (Operator::AtMost, Some((it, _))) | (Operator::Less, Some((it, true))) => 0..=it,
        (Operator::Less, Some((it @ 1.., false))) => 0..=it - 1,
        (Operator::Equal, Some((it, false))) => it..=it,
        _ => return Ok(Wanted::Compared(operator, operand)),
    };
    Ok(Wanted::Scaled(column, range))
}

/// All that a computed `column` can hold, if that is a few words.
fn words_of(column: Column) -> Option<Vec<&'static str>> {
    let obstacles = [Obstacle::WalledOff, Obstacle::NeverSteered, Obstacle::DropsBlue];
    match (column.kind(), column.name()) {
        (Kind::Flag, _) => Some(vec!["true", "false"]),
        (_, "tier") => Some(Tier::ALL.map(Tier::name).into()),
        (_, "obstacle") => Some(obstacles.map(Obstacle::name).into()),
        _ => None,
    }
}

/// The range that `text` spells, if it is two numbers or one with `..`.
fn range(text: &str) -> Option<Wanted> {
    let (from, to) = text.split_once("..")?;
    let end = |text: &str| {
        if text.trim().is_empty() { Some(None) } else { Number::parse(text).map(Some) }
    };
    Some(Wanted::Between(end(from)?, end(to)?))
}

/// The same for a computed `column`, where one number is a range too.
fn scaled_range(column: Column, text: &str) -> Option<RangeInclusive<u64>> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open: u64| match text.trim() {
        "" => Some((open, false)),
        number => scaled(number, column.decimals().unwrap_or(0)),
    };
    let (least, is_above) = end(from, 0)?;
    let (most, _) = end(to, u64::MAX)?;
    // In a column of whole numbers, `2.5..` begins at 3.
    Some(least.saturating_add(is_above.into())..=most)
}

/// A decimal number as a whole number of its place `decimals`, and whether that cut anything off.
/// With one decimal, `2.5` is `(25, false)` and `2.51` is `(25, true)`.
fn scaled(number: &str, decimals: u32) -> Option<(u64, bool)> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = format!("0{whole}{fraction:0<width$}", width = decimals as usize);
    let (kept, cut) = digits.split_at_checked(1 + whole.len() + decimals as usize)?;
    let is_number = number != "." && digits.bytes().all(|digit| digit.is_ascii_digit());
    is_number.then(|| (kept.parse().unwrap_or(u64::MAX), cut.contains(|digit| digit != '0')))
}
