//! `changes.csv`: what became of each named board between two versions of a pack.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::LazyLock;

use super::row::{Heading, Values};
use super::{Column, Kind, Record, Value};
use crate::batch::Context;
use crate::collection::Rejection;
use crate::error::{Error, Result};
use crate::puzzle::Board;
use crate::wording::counted;

/// The columns of `boards.csv` that the table has twice, as `moves_before` and `moves_after`.
static COMPARED: LazyLock<[Column; 9]> = LazyLock::new(|| {
    Column::named([
        "board",
        "moves",
        "optimal_solutions",
        "states",
        "unsolvable_states",
        "moves_to_strand",
        "moves_without_blue",
        "difficulty",
        "tier",
    ])
});

/// A named board, as one of the two collections has it.
struct Version {
    name: String,
    /// The place of its collection.
    collection: usize,
    /// `None` if it was rejected.
    board: Option<Board>,
    /// Those of the compared columns. A rejected board has only the first, its number.
    values: Values,
}

/// The two versions of a name. At most one is missing.
struct Pair<'a> {
    name: &'a str,
    before: Option<&'a Version>,
    after: Option<&'a Version>,
}

#[derive(Default)]
pub struct Changes {
    by_number: BTreeMap<u64, Version>,
    unnamed: u64,
}

impl Changes {
    pub fn headings() -> Vec<Heading> {
        let both_sides = |column: &Column| {
            ["before", "after"].map(|side| Heading::new(format!("{column}_{side}"), column.kind()))
        };
        let first = ["name", "change"].map(|name| Heading::new(name, Kind::Text));
        first.into_iter().chain(COMPARED.iter().flat_map(both_sides)).collect()
    }

    pub fn add(&mut self, record: &Record) {
        let entry = record.entry;
        let Some(name) = entry.name.clone() else {
            self.unnamed += 1;
            return;
        };
        let version = Version {
            name,
            collection: record.collection.place,
            board: Some(entry.board.clone()),
            values: COMPARED.iter().map(|column| column.read(record)).collect(),
        };
        self.by_number.insert(entry.number, version);
    }

    /// A board that has gone bad is changed, not removed.
    pub fn add_rejection(&mut self, rejection: &Rejection, collection: usize) {
        if let (Some(number), Some(name)) = (rejection.number, rejection.name.clone()) {
            let values = vec![Some(Value::Count(number))];
            self.by_number.insert(number, Version { name, collection, board: None, values });
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.by_number.extend(other.by_number);
        self.unnamed += other.unnamed;
    }

    /// `before` is the place of the collection with the old versions.
    pub fn rows(&self, before: usize, context: &Context) -> Vec<Values> {
        if self.unnamed > 0 {
            let unnamed = counted(self.unnamed, "board");
            let note = format!("changes.csv goes by name, and leaves out {unnamed} with none.");
            context.observer.note(&note);
        }
        self.pairs(before).iter().filter_map(Pair::row).collect()
    }

    /// In the order of the first collection, then the added ones. Boards of one name are paired in order.
    fn pairs(&self, before: usize) -> Vec<Pair<'_>> {
        let mut pairs = Vec::new();
        // For each name, the places of its pairs that still lack their second version.
        let mut unpaired = HashMap::<&str, VecDeque<usize>>::new();
        for version in self.by_number.values() {
            let name = version.name.as_str();
            let places = unpaired.entry(name).or_default();
            if version.collection == before {
                places.push_back(pairs.len());
                pairs.push(Pair { name, before: Some(version), after: None });
            } else if let Some(place) = places.pop_front() {
                pairs[place].after = Some(version);
            } else {
                pairs.push(Pair { name, before: None, after: Some(version) });
            }
        }
        pairs
    }
}

impl Pair<'_> {
    /// `None` if the board is known to be the same, which a rejected one never is.
    fn row(&self) -> Option<Values> {
        let change = match (self.before, self.after) {
            (Some(old), Some(new)) if old.board.is_some() && old.board == new.board => return None,
            (Some(_), Some(_)) => "changed",
            (Some(_), None) => "removed",
            (None, _) => "added",
        };
        let mut row = vec![Value::text(self.name), Value::text(change)];
        for place in 0..COMPARED.len() {
            row.extend([self.before, self.after].map(|side| side?.values.get(place)?.clone()));
        }
        Some(row)
    }
}

pub fn check_two(collections: usize) -> Result<()> {
    if collections == 2 {
        return Ok(());
    }
    let found = counted(collections as u64, "collection");
    let remedy = "give the old version and the new one as two paths";
    Err(Error::options(format!("changes.csv cannot compare {found}: {remedy}")))
}
