//! The user's own columns, as far as the page's table shows them.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::collection::{Entry, is_same_name};
use crate::wording::{plain, shortened};

const MAX_COLUMNS: usize = 12;
const MAX_CHARS: usize = 80;
/// What a board's number and brackets take in the page, if it has own columns.
const BOARD_BYTES: usize = 16;

/// The first own columns of one board.
pub struct OwnCells {
    cells: Box<[OwnCell]>,
    has_more: bool,
}

struct OwnCell {
    column: String,
    text: String,
    /// What it sorts by, as in `select --sort`.
    number: Option<f64>,
}

impl OwnCells {
    /// Only the columns that were `named`, since people send the page on and others may be private.
    pub fn of(entry: &Entry, named: &[String]) -> Self {
        let shown = |text: &str| plain(&shortened(text.trim(), MAX_CHARS));
        let is_named = |column: &str| named.iter().any(|name| is_same_name(name.trim(), column));
        let mut columns = entry.own_columns().filter(|(column, _)| is_named(column));
        let cells = columns.by_ref().take(MAX_COLUMNS).map(|(name, value)| OwnCell {
            column: shown(name),
            text: shown(value.text()),
            number: value.number().and_then(|number| number.to_float()),
        });
        Self { cells: cells.collect(), has_more: columns.next().is_some() }
    }

    /// At most what they take in the page.
    pub fn bytes(&self) -> usize {
        let filled = self.cells.iter().filter(|cell| !cell.text.is_empty());
        let bytes = |cell: &OwnCell| {
            // The page writes `<` as `\u003c`, and a comma after each cell.
            let json = serde_json::json!([MAX_COLUMNS, cell.text, cell.number]).to_string();
            json.len() + 5 * json.matches('<').count() + 1
        };
        filled.map(bytes).reduce(|sum, bytes| sum + bytes).map_or(0, |sum| BOARD_BYTES + sum)
    }
}

/// The own columns of all the table's rows.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredOwn<'a> {
    /// In the order in which they turn up.
    names: Vec<&'a str>,
    has_more: bool,
    /// By the board's number, its cells that are not empty.
    cells: BTreeMap<u64, Vec<StoredCell<'a>>>,
}

/// Its column's place in the names, its text and its number.
type StoredCell<'a> = (usize, &'a str, Option<f64>);

impl<'a> StoredOwn<'a> {
    pub fn add(&mut self, board: u64, own: &'a OwnCells) {
        self.has_more |= own.has_more;
        for OwnCell { column, text, number } in &own.cells {
            if self.names.len() < MAX_COLUMNS && !self.names.contains(&column.as_str()) {
                self.names.push(column);
            }
            match self.names.iter().position(|name| name == column) {
                Some(_) if text.is_empty() => {}
                Some(place) => self.cells.entry(board).or_default().push((place, text, *number)),
                None => self.has_more = true,
            }
        }
    }
}
