//! A board as the page stores it. `web/data.js` reads it back.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use crate::collection::Entry;
use crate::common_folder::CommonFolder;
use crate::puzzle::{Board, WALL};
use crate::wording::shortened;

const MAX_NAME_CHARS: usize = 100;
const MAX_PATH_CHARS: usize = 300;

/// A 10x10 board fits without an allocation, which counts, since a run keeps 100,000.
type PackedGrid = SmallVec<[u8; 24]>;

pub struct Level {
    pub number: u64,
    name: Option<Box<str>>,
    source: Arc<str>,
    line: u64,
    packed: PackedGrid,
}

impl Level {
    pub fn of(entry: &Entry) -> Self {
        let name = entry.name.as_ref().map(|name| shortened(name, MAX_NAME_CHARS).into());
        Self {
            number: entry.number,
            name,
            source: entry.source.clone(),
            line: entry.line,
            packed: pack(&entry.board),
        }
    }

    /// At least what it takes in the page, with its file's name if it is the first board there.
    pub fn bytes(&self) -> usize {
        let source =
            if self.line <= 2 { json_bytes(&shortened(&self.source, MAX_PATH_CHARS)) } else { 0 };
        40 + self.name.as_deref().map_or(0, json_bytes) + source + self.packed.len().div_ceil(3) * 4
    }

    pub fn stored<'a>(&'a self, texts: &mut Texts) -> StoredLevel<'a> {
        StoredLevel(
            self.number,
            self.name.as_deref(),
            texts.place_of_path(&self.source),
            self.line,
            &self.packed,
        )
    }
}

fn json_bytes(text: &str) -> usize {
    text.len() + 5 * text.matches(['<', '"', '\\']).count()
}

/// Its number, name, source, line and packed grid.
#[derive(Serialize)]
pub struct StoredLevel<'a>(
    u64,
    Option<&'a str>,
    usize,
    u64,
    #[serde(serialize_with = "base64")] &'a [u8],
);

fn base64<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
}

/// The last row and column, the numbers of reds and blues, the cells of the hole and the marbles,
/// and then a bit a cell for the walls. Any but a plain board goes on with the symbol and the cell of
/// each tile, holes too, and of each thin wall, as `|` or `_`. Its place for the hole means nothing.
fn pack(board: &Board) -> PackedGrid {
    let (start, cells) = (board.start(), board.symbols());
    let mut bytes =
        PackedGrid::with_capacity(6 + 2 * start.marbles().len() + cells.len().div_ceil(8));
    bytes.extend(
        [board.rows() - 1, board.cols() - 1, start.reds().len(), start.blues().len()]
            .map(|count| count as u8),
    );
    for cell in [&board.goal()].into_iter().chain(start.marbles()) {
        bytes.extend([cell.row() as u8, cell.col() as u8]);
    }
    let walls =
        |cells: &[u8]| cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u8::from(cell == WALL));
    let (whole, rest) = cells.as_chunks::<8>();
    bytes.extend(whole.iter().map(|cells| walls(cells)));
    bytes.extend((!rest.is_empty()).then(|| walls(rest)));
    if !board.is_plain() {
        for (cell, tile) in board.tiles() {
            bytes.extend([tile.byte(), cell.row() as u8, cell.col() as u8]);
        }
        for wall in board.thin_walls() {
            let symbol = if wall.is_below() { b'_' } else { b'|' };
            bytes.extend([symbol, wall.cell().row() as u8, wall.cell().col() as u8]);
        }
    }
    bytes
}

/// Paths and the names of collections, which many boards share, stored once each.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Texts {
    list: Vec<String>,
    #[serde(skip)]
    places: FxHashMap<String, usize>,
    #[serde(skip)]
    paths: FxHashMap<Arc<str>, usize>,
    #[serde(skip)]
    folder: CommonFolder,
}

impl Texts {
    /// With paths that start in this `folder`. By default they are just the files' names.
    pub fn with_paths_from(folder: CommonFolder) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn place_of(&mut self, text: &str) -> usize {
        *self.places.entry(shortened(text, MAX_PATH_CHARS)).or_insert_with_key(|text| {
            self.list.push(text.clone());
            self.list.len() - 1
        })
    }

    pub fn place_of_path(&mut self, path: &Arc<str>) -> usize {
        self.paths.get(path).copied().unwrap_or_else(|| {
            let place = self.place_of(&self.folder.shorten(path));
            *self.paths.entry(path.clone()).or_insert(place)
        })
    }
}
