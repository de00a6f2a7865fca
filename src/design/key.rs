//! A column that boards are filtered or sorted by, and the order of its values.

use std::cmp::Ordering;

use crate::collection::{Entry, Number, OwnValue, Rejection, has_two_readings};
use crate::tables::{Column, Record};
use crate::wording::excerpt;

/// A column that tiltgraph computes, or one that the boards bring along.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Key {
    Computed(Column),
    Own(String),
}

/// A cell that is not empty, as it sorts: numbers by size, and then text in natural order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sorted {
    /// A computed number, as a whole number of its last decimal place.
    Scaled(u64),
    Number(Number),
    Text(NaturalText),
}

impl Key {
    pub fn named(name: &str) -> Self {
        Column::typed_as(name).map_or_else(|| Self::Own(name.trim().into()), Self::Computed)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Computed(column) => column.name(),
            Self::Own(name) => name,
        }
    }

    /// Whether it is a computed column of numbers.
    pub fn is_measure(&self) -> bool {
        matches!(self, Self::Computed(column) if column.is_numeric())
    }

    /// `None` where its cell is empty.
    pub fn value(&self, record: &Record) -> Option<OwnValue> {
        match self {
            Self::Computed(column) => Some(OwnValue::from_text(&column.read(record)?.to_string())),
            Self::Own(name) => {
                record.entry.own(name).filter(|own| !own.text().trim().is_empty()).cloned()
            }
        }
    }

    /// Rejects a board whose cell is to be taken as a number, but may be either of two.
    pub fn check_number(&self, entry: &Entry) -> Result<(), Rejection> {
        let Self::Own(name) = self else { return Ok(()) };
        let text = entry.own(name).map_or("", |value| value.text().trim());
        if !has_two_readings(text) {
            return Ok(());
        }
        let [whole, decimal] = ["", "."].map(|mark| text.replace(',', mark));
        let name = excerpt(name);
        Err(entry.rejected(format!(
            "{name} is {text}, which has two readings: write {whole} or {decimal}"
        )))
    }

    pub fn sorted(&self, record: &Record) -> Option<Sorted> {
        match self {
            Self::Computed(column) if column.is_numeric() || column.name() == "tier" => {
                column.rank(record).map(Sorted::Scaled)
            }
            _ => self.value(record).map(|value| match value.number() {
                Some(number) => Sorted::Number(number),
                None => Sorted::Text(NaturalText(value.text().trim().into())),
            }),
        }
    }
}

/// Text in which `world 2` comes before `World 10`.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct NaturalText(String);

impl Ord for NaturalText {
    fn cmp(&self, other: &Self) -> Ordering {
        natord::compare_ignore_case(&self.0, &other.0).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for NaturalText {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
