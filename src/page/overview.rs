//! The data of `report.html`.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;

use super::data::Data;
use super::document::document;
use super::level::{StoredLevel, Texts};
use super::omissions::{stored_notes, stored_rejections};
use super::own::StoredOwn;
use super::sample::Chosen;
use super::{Duplicates, Hardest, OutlierRows, PlayedRows, Sample, duplicates};
use crate::analysis::Totals;
use crate::batch::Rejected;
use crate::collection::Rejection;
use crate::common_folder::CommonFolder;
use crate::graph::DEFAULT_MAX_STATES;
use crate::playtests::Playtests;
use crate::tables::grouping::GroupColumn;
use crate::tables::{CollectionTotals, TableFormat};
use crate::wording::plain;

/// What the page says of the whole run.
pub struct Run<'a> {
    pub totals: &'a Totals,
    pub collections: &'a [CollectionTotals],
    /// If there are none, the collections are paths.
    pub group_by: &'a [GroupColumn],
    /// That of the inputs.
    pub folder: &'a CommonFolder,
    pub rejected: &'a Rejected,
    pub notes: &'a [String],
    pub move_limit: usize,
    pub max_states: usize,
    /// Whether the table of boards lies beside the page.
    pub has_table: bool,
    pub format: TableFormat,
    pub playtests: Option<&'a Playtests>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Overview<'a> {
    total: Value,
    group_by: Vec<String>,
    collections: Vec<Value>,
    collection_count: usize,
    rows: Vec<StoredRow<'a>>,
    own: StoredOwn<'a>,
    stride: u64,
    hardest: usize,
    duplicates: duplicates::Stored<'a>,
    rejections: Value,
    notes: Value,
    /// The highest number of a board, rejected or not.
    last_board: u64,
    has_table: bool,
    extension: &'static str,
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

pub fn report(
    run: &Run,
    sample: Sample,
    hardest: Hardest,
    outliers: OutlierRows,
    played: PlayedRows,
    duplicates: &Duplicates,
) -> Vec<u8> {
    let listed = run.listed();
    let compared = if run.collections.len() > 1 { listed.collections.len() } else { 0 };
    let outliers = outliers.of(&run.collections[..compared]);
    let Chosen { rows, stride, hardest } = sample.finish(hardest, outliers, played, listed.bytes);
    let by_place = FxHashMap::from_iter(run.collections.iter().map(|it| (it.place, it)));
    let playtests = run.playtests.map(|playtests| {
        let has_row = |board| rows.binary_search_by_key(&board, |row| row.level.number).is_ok();
        super::playtests::stored(playtests, has_row, |place| run.name_of(by_place[&place]))
    });
    let mut texts = Texts::with_paths_from(run.folder.clone());
    let (duplicates, firsts) = duplicates.stored(stride > 1, &mut texts);
    let mut own = StoredOwn::default();
    rows.iter().for_each(|row| own.add(row.level.number, &row.own));
    let rows = rows.iter().map(|row| {
        let group = firsts.get(&row.level.number).copied();
        StoredRow(
            row.level.stored(&mut texts),
            texts.place_of(&run.name_of(by_place[&row.collection])),
            row.tier,
            row.obstacle,
            group,
            &row.numbers,
        )
    });
    let rejection = |rejection: &Rejection| {
        let source = run.folder.shorten(&rejection.source).into();
        Rejection { source, ..rejection.clone() }
    };
    let overview = Overview {
        total: run.stored(run.totals, true),
        group_by: run.group_by.iter().map(|column| plain(&column.name)).collect(),
        collections: listed.collections,
        collection_count: run.collections.len(),
        rows: rows.collect(),
        own,
        stride,
        hardest,
        duplicates,
        rejections: stored_rejections(
            run.rejected.first.iter().map(rejection),
            run.totals.rejected,
        ),
        notes: stored_notes(run.notes),
        last_board: run.totals.boards + run.totals.rejected - run.totals.rejected_files,
        has_table: run.has_table,
        extension: run.format.name(),
        max_states: Some(run.max_states).filter(|&limit| limit > DEFAULT_MAX_STATES),
        playtests,
    };
    document(&Data::new(overview, texts))
}
