//! The types of a user's own columns, in Arrow.
//!
//! The last board may show that a column is text after all. So such columns are filled as text, and
//! get their types afterwards. None gets a type that would lose a value: `007` keeps its column
//! text, and so does a level `1.10` beside a `1.9`.

use std::collections::BTreeMap;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, StringArray};
use serde::{Deserialize, Serialize};

use super::arrow_rows::batch_of;
use super::{Kind, Report};
use crate::collection::{Form, Number, OwnColumns, OwnValue};
use crate::wording::plain;

/// A float holds any number of up to so many digits.
const EXACT_DIGITS: usize = 15;

/// What all the values of a column fit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Fit {
    flags: bool,
    wholes: bool,
    /// A float would give each back: as it is spelled or, from JSON, as large as it is.
    floats: bool,
    /// The decimals that each has, as `2.50` and `3.25` have two.
    places: Option<usize>,
}

impl Fit {
    fn of(value: &OwnValue) -> Self {
        if value.form() == Form::Text {
            return Self::default();
        }
        let text = value.text().trim();
        let Some(float) = text.parse::<f64>().ok().filter(|float| float.is_finite()) else {
            return Self { flags: flag(text).is_some(), ..Self::default() };
        };
        let shortest = float.to_string();
        let is_as_large = value.form() == Form::Json && Number::parse(&shortest) == value.number();
        let places = text.split_once('.').map(|(_, decimals)| decimals.len());
        Self {
            flags: false,
            wholes: text.parse::<i64>().is_ok_and(|whole| whole.to_string() == text),
            floats: is_as_large || text == shortest || text == format!("{float:?}"),
            places: places.filter(|&places| {
                text.len() <= EXACT_DIGITS && text == format!("{float:.places$}")
            }),
        }
    }

    fn and(self, other: Self) -> Self {
        Self {
            flags: self.flags && other.flags,
            wholes: self.wholes && other.wholes,
            floats: self.floats && other.floats,
            places: self.places.filter(|_| self.places == other.places),
        }
    }

    fn kind(self) -> Kind {
        match self {
            Self { flags: true, .. } => Kind::Flag,
            Self { wholes: true, .. } => Kind::Count,
            Self { floats: true, .. } | Self { places: Some(_), .. } => Kind::Decimal,
            _ => Kind::Text,
        }
    }
}

fn flag(text: &str) -> Option<bool> {
    [false, true].into_iter().find(|flag| text.eq_ignore_ascii_case(&flag.to_string()))
}

/// What some own columns have held so far. One with no value yet is text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct OwnTypes(BTreeMap<String, Fit>);

impl OwnTypes {
    /// Notes what one board has in the `columns`.
    pub fn see(&mut self, columns: &[String], own: &OwnColumns) {
        for column in columns {
            if let Some(value) = own.get(column).filter(|value| !value.text().trim().is_empty()) {
                self.narrow(column, Fit::of(value));
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(column, &fit)| self.narrow(column, fit));
    }

    /// Keeps those of the `columns` that have had no value as text, whatever they get.
    pub fn settle(&mut self, columns: &[String]) {
        for column in columns {
            self.0.entry(column.clone()).or_default();
        }
    }

    fn narrow(&mut self, column: &str, fit: Fit) {
        match self.0.get_mut(column) {
            Some(so_far) => *so_far = so_far.and(fit),
            None => drop(self.0.insert(column.into(), fit)),
        }
    }

    /// Some `rows` of a report, all of whose boards have been seen, with the own columns typed.
    pub fn apply(&self, report: Report, rows: &RecordBatch) -> RecordBatch {
        let fit_of = |heading: &str| match report {
            Report::Boards => self.0.get(heading),
            Report::Collections => {
                let name = heading.strip_prefix("by_")?;
                self.0.iter().find(|(column, _)| plain(column) == name).map(|(_, fit)| fit)
            }
            _ => None,
        };
        let fields = rows.schema_ref().fields().iter();
        batch_of(fields.zip(rows.columns()).map(|(field, values)| {
            let typed =
                fit_of(field.name()).and_then(|fit| typed(values.as_string_opt()?, fit.kind()));
            (field.name(), typed.unwrap_or_else(|| values.clone()))
        }))
    }
}

/// `None` if they stay text.
fn typed(texts: &StringArray, kind: Kind) -> Option<ArrayRef> {
    let texts = texts.iter().map(|text| text.unwrap_or_default().trim());
    Some(match kind {
        Kind::Flag => Arc::new(BooleanArray::from_iter(texts.map(flag))),
        Kind::Count => Arc::new(Int64Array::from_iter(texts.map(|text| text.parse().ok()))),
        Kind::Decimal => Arc::new(Float64Array::from_iter(texts.map(|text| text.parse().ok()))),
        Kind::Text => return None,
    })
}
