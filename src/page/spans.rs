//! Where each collection lies among a run's boards, so that the page can say how to select it.
//!
//! `--where collection=NAME` cannot do that: read from `boards.csv`, every board is in the one
//! collection "boards.csv". But the boards keep their numbers there.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Run;
use crate::collection::{Entry, Number};

/// A longer value is not worth its room in the page.
const MAX_CONDITION_BYTES: usize = 300;

/// By the place of the collection.
#[derive(Default)]
pub struct Spans(BTreeMap<usize, Span>);

#[derive(Clone, Copy)]
struct Span {
    first: u64,
    last: u64,
    /// Whether each board's cell in the grouping column is the collection's name as it stands.
    is_spelled_alike: bool,
}

/// What takes just one collection from `boards.csv`.
#[derive(Serialize)]
pub(super) struct Choice<'a> {
    #[serde(rename = "where")]
    conditions: Vec<String>,
    /// The column that they need, if `boards.csv` lacks it.
    carry: Option<&'a str>,
}

impl Spans {
    pub fn add(&mut self, entry: &Entry, group_column: Option<&str>) {
        let cell = group_column.and_then(|column| entry.own.get(column));
        let is_spelled_alike =
            cell.is_none_or(|cell| cell.text().trim() == &*entry.collection.name);
        let span = Span { first: entry.number, last: entry.number, is_spelled_alike };
        self.widen(entry.collection.place, span);
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(place, span)| self.widen(place, span));
    }

    fn widen(&mut self, place: usize, more: Span) {
        let span = self.0.entry(place).or_insert(more);
        span.first = span.first.min(more.first);
        span.last = span.last.max(more.last);
        span.is_spelled_alike &= more.is_spelled_alike;
    }

    /// `None` if no conditions are sure to take all of that collection and nothing else.
    pub(super) fn choice<'a>(&self, place: usize, run: &Run<'a>) -> Option<Choice<'a>> {
        let span = self.0.get(&place)?;
        let mut conditions = vec![format!("board={}..{}", span.first, span.last)];
        let mingled: Vec<_> = (self.0.iter())
            .filter(|&(&at, other)| {
                at != place && other.first < span.last && span.first < other.last
            })
            .collect();
        if mingled.is_empty() {
            return Some(Choice { conditions, carry: None });
        }
        let (column, name) = (run.group_column?.trim(), &run.collections[place].name);
        let condition = format!("{column}={name}");
        let is_exact = span.is_spelled_alike
            && !name.contains("..")
            && !column.contains('=')
            && condition.len() <= MAX_CONDITION_BYTES
            && !mingled.iter().any(|&(&at, _)| may_be_equal(name, &run.collections[at].name));
        conditions.push(condition);
        let is_carried = run.carried.iter().any(|carried| carried == column);
        is_exact.then_some(Choice { conditions, carry: (!is_carried).then_some(column) })
    }
}

/// Whether a condition might take one for the other, as it does `Ice` for `ice` and `2.0` for `2`.
fn may_be_equal(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
        || Number::parse(one).is_some() && Number::parse(one) == Number::parse(other)
}
