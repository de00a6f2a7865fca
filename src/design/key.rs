//! A column that boards are filtered or sorted by, and the order of its values.

use std::cmp::Ordering;

use crate::analysis::{Column, Record};
use crate::collection::OwnValue;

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
        let computed =
            Column::ALL.iter().find(|column| column.name().eq_ignore_ascii_case(name.trim()));
        computed.map_or_else(|| Self::Own(name.trim().into()), |&column| Self::Computed(column))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Computed(column) => column.name(),
            Self::Own(name) => name,
        }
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

    pub fn sorted(&self, record: &Record) -> Option<Sorted> {
        match self {
            Self::Computed(column) if column.name() == "tier" => {
                Some(Sorted::Scaled(record.challenge()?.tier() as u64))
            }
            Self::Computed(column) if column.is_numeric() => {
                column.number(record).map(Sorted::Scaled)
            }
            _ => self.value(record).map(|value| match value.number() {
                Some(number) => Sorted::Number(Number(number)),
                None => Sorted::Text(NaturalText(value.text().trim().into())),
            }),
        }
    }
}

/// A finite number.
#[derive(Clone, PartialEq)]
pub(super) struct Number(f64);

impl Eq for Number {}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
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
