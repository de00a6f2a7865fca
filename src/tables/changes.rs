//! `changes.csv`: what became of each named board between two versions of a pack.

use std::collections::{BTreeMap, HashMap, VecDeque};

use serde_json::Value;

use crate::analysis::{Column, Record};
use crate::batch::Context;
use crate::collection::Rejection;
use crate::error::{Error, Result};
use crate::output::Table;
use crate::puzzle::Board;
use crate::wording::{counted, guarded};

const MEASURES: [&str; 8] = [
    "moves",
    "optimal_solutions",
    "states",
    "unsolvable_states",
    "moves_to_strand",
    "moves_without_blue",
    "difficulty",
    "tier",
];

struct Version {
    name: String,
    is_after: bool,
    /// `None` if it was rejected, and then it has no measures.
    board: Option<Board>,
    measures: Vec<Value>,
}

#[derive(Default)]
pub struct Changes {
    by_number: BTreeMap<u64, Version>,
    unnamed: u64,
}

impl Changes {
    pub fn header() -> Vec<String> {
        let sides = ["board"]
            .iter()
            .chain(&MEASURES)
            .flat_map(|name| [format!("{name}_before"), format!("{name}_after")]);
        ["name".into(), "change".into()].into_iter().chain(sides).collect()
    }

    pub fn add(&mut self, record: &Record) {
        let (entry, measures) =
            (record.entry, Column::named(MEASURES).map(|column| column.value(record)).into());
        let Some(name) = entry.name.clone() else { return self.unnamed += 1 };
        let version = Version {
            name,
            is_after: entry.collection.place > 0,
            board: Some(entry.board.clone()),
            measures,
        };
        self.by_number.insert(entry.number, version);
    }

    /// A board that has gone bad is changed, not removed.
    pub fn add_rejection(&mut self, rejection: &Rejection) {
        if let (Some(number), Some(name)) = (rejection.number, rejection.name.clone()) {
            let is_after = rejection.collection.place > 0;
            self.by_number
                .insert(number, Version { name, is_after, board: None, measures: Vec::new() });
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.by_number.extend(other.by_number);
        self.unnamed += other.unnamed;
    }

    /// In the order of the first collection, then the added ones. Boards of one name are paired in order.
    pub fn table(&self, context: &Context) -> Table {
        if self.unnamed > 0 {
            let unnamed = counted(self.unnamed, "board");
            context
                .observer
                .note(&format!("changes.csv goes by name, and leaves out {unnamed} with none."));
        }
        let (mut pairs, mut waiting) = (Vec::new(), HashMap::<&str, VecDeque<usize>>::new());
        for side @ (_, version) in &self.by_number {
            let earlier = waiting.entry(&version.name).or_default();
            if !version.is_after {
                earlier.push_back(pairs.len());
                pairs.push((&version.name, [Some(side), None]));
            } else if let Some(place) = earlier.pop_front() {
                pairs[place].1[1] = Some(side);
            } else {
                pairs.push((&version.name, [None, Some(side)]));
            }
        }
        let mut table = Table::default();
        for (name, sides) in pairs {
            let change = match sides {
                [Some((_, before)), Some((_, after))] if before.board == after.board => continue,
                [Some(_), Some(_)] => "changed",
                [Some(_), None] => "removed",
                [None, _] => "added",
            };
            let numbers =
                sides.map(|side| side.map_or(String::new(), |(number, _)| number.to_string()));
            let measure = |place: usize| {
                sides.map(|side| cell(side.and_then(|(_, version)| version.measures.get(place))))
            };
            table.push(
                [guarded(name), change.into()]
                    .into_iter()
                    .chain(numbers)
                    .chain((0..MEASURES.len()).flat_map(measure)),
            );
        }
        table
    }
}

fn cell(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(word)) => word.clone(),
        Some(number) => number.to_string(),
    }
}

pub fn check_two(collections: usize) -> Result<()> {
    let found = counted(collections as u64, "collection");
    let remedy = "give the old version and the new one as two paths";
    if collections == 2 {
        Ok(())
    } else {
        Err(Error::options(format!("changes.csv cannot compare {found}: {remedy}")))
    }
}
