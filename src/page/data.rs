//! The data that every page has. `web/data.js` turns it into the shapes in `web/types.d.ts`.

use serde::Serialize;
use serde_json::{Value, json};

use super::document::document;
use super::file::PageFile;
use super::level::{Level, StoredLevel, Texts};
use crate::analysis::Tier;
use crate::collection::Entry;
use crate::puzzle::{ThinWall, Tile};
use crate::tables::Column;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Data<'a, O> {
    pub columns: Value,
    pub tiers: Value,
    pub tiles: Value,
    pub texts: Texts,
    pub overview: O,
    pub levels: Vec<StoredLevel<'a>>,
    pub pack: Option<Value>,
    pub hides_spoilers: bool,
    /// What the page opens, if it is the editor.
    pub file: Option<PageFile>,
}

impl<O> Data<'_, O> {
    pub fn new(overview: O, texts: Texts) -> Self {
        let columns = Column::ALL.iter().map(|column| {
            let (name, meaning) = (column.name(), column.meaning());
            json!({ "name": name, "meaning": meaning, "decimals": column.decimals() })
        });
        let tiers = Tier::ALL
            .map(|tier| json!({ "name": tier.name(), "floor": f64::from(tier.floor()) / 100.0 }));
        let tiles = Tile::ALL.iter().map(|tile| {
            json!({
                "symbol": tile.symbol(),
                "label": tile.label(),
                "rule": tile.rule(),
                "isTarget": tile.is_target(),
                "bearsMarble": tile.bears_a_marble(),
            })
        });
        // It is no tile, but has a place in the legend as they do.
        let thin_wall = json!({ "symbol": "|", "label": "thin wall", "rule": ThinWall::RULE });
        Self {
            columns: columns.collect(),
            tiers: tiers.into_iter().collect(),
            tiles: tiles.chain([thin_wall]).collect(),
            texts,
            overview,
            levels: Vec::new(),
            pack: None,
            hides_spoilers: false,
            file: None,
        }
    }
}

/// The page for one board.
pub fn explorer(entry: &Entry, hides_spoilers: bool) -> Vec<u8> {
    let level = Level::of(entry);
    let mut texts = Texts::default();
    let levels = vec![level.stored(&mut texts)];
    document(&Data { levels, hides_spoilers, ..Data::new((), texts) })
}

/// The editor, open on a whole file.
pub fn editor(file: PageFile) -> Vec<u8> {
    document(&Data { file: Some(file), ..Data::new((), Texts::default()) })
}
