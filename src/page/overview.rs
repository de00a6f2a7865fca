//! The data of `report.html`.

use serde::Serialize;
use serde_json::{Value, json};

use super::data::Data;
use super::document::document;
use super::level::{StoredLevel, Texts};
use super::own::StoredOwn;
use super::sample::Chosen;
use super::{Duplicates, Hardest, Sample, duplicates};
use crate::analysis::{CollectionTotals, Totals};
use crate::batch::Rejected;
use crate::collection::Rejection;
use crate::common_folder::CommonFolder;
use crate::graph::DEFAULT_MAX_STATES;
use crate::playtests::Playtests;
use crate::tables::total_tables::metrics;
use crate::wording::shortened;

const MAX_COLLECTIONS: usize = 200;
/// Only the first so many collections are in the charts.
const MAX_CHARTED: usize = 8;
const MAX_PATH_CHARS: usize = 300;
/// Deeper states are counted, but not charted.
const MAX_DEPTHS: usize = 500;

/// What the page says of the whole run.
pub struct Run<'a> {
    pub totals: &'a Totals,
    pub collections: &'a [CollectionTotals],
    /// If not, they are the values of an own column.
    pub are_collections_paths: bool,
    /// That of the inputs.
    pub folder: &'a CommonFolder,
    pub rejected: &'a Rejected,
    pub move_limit: usize,
    pub max_states: usize,
    /// Whether `boards.csv` lies beside the page.
    pub has_table: bool,
    pub playtests: Option<&'a Playtests>,
}

impl Run<'_> {
    /// What the page calls a `collection`, which is a path or a value of the user's.
    fn name_of(&self, collection: &str) -> String {
        if self.are_collections_paths { self.folder.shorten(collection) } else { collection.into() }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Overview<'a> {
    total: Value,
    collections: Value,
    collection_count: usize,
    rows: Vec<StoredRow<'a>>,
    own: StoredOwn<'a>,
    stride: u64,
    hardest: usize,
    duplicates: duplicates::Stored<'a>,
    rejections: Value,
    has_table: bool,
    /// That of the run, if it is above the default.
    max_states: Option<usize>,
    playtests: Option<Value>,
}

/// Its level, collection, tier, obstacle, group of duplicates and numeric columns.
#[derive(Serialize)]
struct StoredRow<'a>(
    StoredLevel<'a>,
    usize,
    Option<&'static str>,
    Option<&'static str>,
    Option<u64>,
    &'a [Option<u64>],
);

pub fn report(run: &Run, sample: Sample, hardest: Hardest, duplicates: &Duplicates) -> Vec<u8> {
    let Chosen { rows, stride, hardest } = sample.finish(hardest);
    let mut texts = Texts::with_paths_from(run.folder.clone());
    let (duplicates, firsts) = duplicates.stored(stride > 1, &mut texts);
    let mut own = StoredOwn::default();
    rows.iter().for_each(|row| own.add(row.level.number, &row.own));
    let rows = rows.iter().map(|row| {
        let group = firsts.get(&row.level.number).copied();
        StoredRow(
            row.level.stored(&mut texts),
            match run.are_collections_paths {
                true => texts.place_of_path(&row.collection),
                false => texts.place_of(&row.collection),
            },
            row.tier,
            row.obstacle,
            group,
            &row.numbers,
        )
    });
    let collection = |(place, collection): (usize, &CollectionTotals)| {
        let name = run.name_of(&collection.name);
        totals(&name, &collection.totals, run.move_limit, place < MAX_CHARTED)
    };
    let rejection = |rejection: &Rejection| {
        let source = run.folder.shorten(&rejection.source).into();
        let place = shortened(&Rejection { source, ..rejection.clone() }.place(), MAX_PATH_CHARS);
        json!({ "number": rejection.number, "place": place, "cause": rejection.cause })
    };
    let overview = Overview {
        total: totals("", run.totals, run.move_limit, true),
        collections: run
            .collections
            .iter()
            .take(MAX_COLLECTIONS)
            .enumerate()
            .map(collection)
            .collect(),
        collection_count: run.collections.len(),
        rows: rows.collect(),
        own,
        stride,
        hardest,
        duplicates,
        rejections: run.rejected.first.iter().map(rejection).collect(),
        has_table: run.has_table,
        max_states: Some(run.max_states).filter(|&limit| limit > DEFAULT_MAX_STATES),
        playtests: run.playtests.map(super::playtests::stored),
    };
    document(&Data::new(overview, texts))
}

fn totals(name: &str, totals: &Totals, move_limit: usize, is_charted: bool) -> Value {
    let (depths, deeper) = totals.depths.split_at(MAX_DEPTHS.min(totals.depths.len()));
    json!({
        "name": shortened(name, MAX_PATH_CHARS),
        "metrics": Value::from_iter(metrics(totals, move_limit)),
        "lengths": Vec::from_iter(&totals.lengths),
        "depths": if is_charted { depths } else { &[] },
        "deeperStates": deeper.iter().map(|at| at.states).sum::<u64>(),
        "obstacles": totals.obstacles,
        "unsolvableTenths": totals.unsolvable_tenths,
    })
}
