//! A range that a numeric column must lie in.

use std::str::FromStr;

use super::constraints::TILT;
use crate::analysis::{Column, Record};
use crate::error::{Error, Result};
use crate::wording::excerpt;

/// The gap of a board whose cell is empty, such as `moves` of an unsolvable one.
const EMPTY_GAP: u64 = 20 * TILT;
/// Far beyond any real gap, and small enough that a sum of gaps cannot overflow.
const MAX_GAP: u64 = 1 << 40;

/// A range that a numeric column of `boards.csv` must lie in, ends included. An empty cell lies in none.
///
/// It parses from `COLUMN=A..B`, `COLUMN=A..`, `COLUMN=..B` or `COLUMN=A`.
///
/// ```
/// let mut constraints = tiltgraph::Constraints::default();
/// constraints.conditions.push("luck_bits=2.5..".parse()?);
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub(super) column: Column,
    /// As whole numbers of the column's last decimal place.
    pub(super) least: u64,
    pub(super) most: u64,
}

impl Condition {
    /// Zero if the board meets it; otherwise how far off it is, in hundredths of a tilt or the like.
    pub(super) fn gap(&self, record: &Record) -> u64 {
        let Some(value) = self.column.number(record) else { return EMPTY_GAP };
        let nearest = value.clamp(self.least, self.most);
        // For a count in the thousands, a twentieth of it is as hard to gain as a tilt.
        let worth_a_tilt = (nearest / 20).max(1);
        value.abs_diff(nearest).saturating_mul(TILT).div_ceil(worth_a_tilt).min(MAX_GAP)
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let form = || {
            Error::options(format!("{} is not COLUMN=A..B, as in states=100..200", excerpt(text)))
        };
        let (name, range) =
            text.split_once('=').filter(|(_, range)| !range.trim().is_empty()).ok_or_else(form)?;
        let numeric = || Column::ALL.iter().filter(|column| column.is_numeric());
        let Some(&column) =
            numeric().find(|column| column.name().eq_ignore_ascii_case(name.trim()))
        else {
            let names = numeric().map(Column::name).collect::<Vec<_>>().join(", ");
            return Err(Error::options(format!(
                "{} is no numeric column: take one of {names}",
                excerpt(name)
            )));
        };
        let (from, to) = range.split_once("..").unwrap_or((range, range));
        let end = |text: &str, open: u64| match text.trim() {
            "" => Ok((open, false)),
            number => scaled(number, column.decimals().unwrap_or(0)).ok_or_else(form),
        };
        let ((least, is_above), (most, _)) = (end(from, 0)?, end(to, u64::MAX)?);
        // In a column of whole numbers, `2.5..` begins at 3.
        let least = least.saturating_add(is_above.into());
        if least > most {
            return Err(Error::options(format!(
                "no value of {column} lies in {}: put the lower end first",
                excerpt(range)
            )));
        }
        Ok(Self { column, least, most })
    }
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
