//! The collections of a run, as the page lists and charts them.

use serde_json::{Value as Json, json};

use super::Run;
use crate::analysis::Totals;
use crate::collection::Number;
use crate::tables::collections::figures;
use crate::tables::grouping::group_name;
use crate::tables::total_tables::metrics;
use crate::tables::{CollectionTotals, Value};
use crate::wording::shortened;

const MAX_COLLECTIONS: usize = 1000;
/// They take this from the room for the table's rows.
const BUDGET_BYTES: usize = 2_000_000;
/// Only the first so many collections are in every chart.
const MAX_CHARTED: usize = 8;
pub const MAX_NAME_CHARS: usize = 300;
/// Deeper states are counted, but not charted.
const MAX_DEPTHS: usize = 500;

/// The first collections, and what they take in the page.
pub struct Listed {
    pub collections: Vec<Json>,
    pub bytes: usize,
}

impl Run<'_> {
    pub(super) fn listed(&self) -> Listed {
        let mut listed = Listed { collections: Vec::new(), bytes: 0 };
        for (place, collection) in self.collections.iter().take(MAX_COLLECTIONS).enumerate() {
            let mut stored = self.stored(&collection.totals, place < MAX_CHARTED);
            stored["name"] = shortened(&self.name_of(collection), MAX_NAME_CHARS).into();
            stored["by"] = self.texts_of(collection).map(|text| group_value(&text)).collect();
            let text = stored.to_string();
            // The page writes `<` as `\u003c`.
            let bytes = text.len() + 5 * text.matches('<').count();
            if listed.bytes + bytes > BUDGET_BYTES {
                break;
            }
            listed.bytes += bytes;
            listed.collections.push(stored);
        }
        listed
    }

    /// What the page calls a `collection`. Any path in that starts in the inputs' folder.
    pub(super) fn name_of(&self, collection: &CollectionTotals) -> String {
        match self.group_by {
            [] => self.folder.shorten(&collection.name),
            columns => group_name(columns, self.texts_of(collection)),
        }
    }

    fn texts_of(&self, collection: &CollectionTotals) -> impl Iterator<Item = String> {
        self.group_by.iter().zip(&collection.by).map(|(column, value)| match column.has_paths() {
            true => self.folder.shorten(&value.text()),
            false => value.text(),
        })
    }

    pub(super) fn stored(&self, totals: &Totals, is_charted: bool) -> Json {
        let (depths, deeper) = totals.depths.split_at(MAX_DEPTHS.min(totals.depths.len()));
        let figures =
            figures(totals).into_iter().map(|it| (it.name, it.value.map(Value::into_json)));
        json!({
            "name": "",
            "by": [],
            "metrics": Json::from_iter(metrics(totals, self.move_limit)),
            "figures": Json::from_iter(figures),
            "lengths": Vec::from_iter(&totals.lengths),
            "depths": if is_charted { depths } else { &[] },
            "statesByDepth": Vec::from_iter(depths.iter().map(|at| at.states)),
            "deeperStates": deeper.iter().map(|at| at.states).sum::<u64>(),
            "obstacles": totals.obstacles,
            "unsolvableTenths": totals.unsolvable_tenths,
        })
    }
}

fn group_value(text: &str) -> Json {
    let number = Number::parse(text).and_then(|number| number.to_float());
    json!({ "text": shortened(text, MAX_NAME_CHARS), "number": number })
}
