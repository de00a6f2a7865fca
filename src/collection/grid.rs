//! A value that is meant as a grid, in a table's cell or in JSON. It is taken as it stands.

use serde_json::Value;

use super::Found;
use super::cells::symbols::Symbols;
use super::cells::words::{cells_of, leading_size};
use super::lenient::Block;
use crate::puzzle::{Board, LAYER_MARK, Size};
use crate::wording::excerpt;

/// Why a value is no board.
pub(super) struct Refusal {
    cause: String,
    /// See [`Block::draft`].
    draft: Option<String>,
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self { cause, draft: None }
    }
}

pub(super) fn found(name: Option<String>, line: u64, board: Result<Board, Refusal>) -> Found {
    match board {
        Ok(board) => Found::new(name, line, Ok(board)),
        Err(Refusal { cause, draft }) => Found { draft, ..Found::new(name, line, Err(cause)) },
    }
}

/// The board in a string, a list of row strings, or a list of lists of cells. Its `tiles` are the same.
pub(super) fn from_json(
    grid: &Value,
    tiles: Option<&Value>,
    symbols: &Symbols,
) -> Result<Board, Refusal> {
    if let (Value::String(text), None) = (grid, tiles) {
        return from_text(text, symbols);
    }
    let mut rows = json_rows(grid, &|text| symbols.apply(text).into())?;
    if let Some(tiles) = tiles {
        rows.push(LAYER_MARK.into());
        rows.extend(json_rows(tiles, &|text| symbols.apply_to_tiles(text))?);
    }
    judge(&rows, None)
}

/// Whether the value of a key `tiles` is meant as a layer, and is not a count or the like.
pub(super) fn is_layer(value: &Value) -> bool {
    let is_row = |row: &Value| row.is_string() || row.is_array();
    value.as_str().is_some_and(|text| !text.is_empty()) || value.get(0).is_some_and(is_row)
}

fn json_rows(
    layer: &Value,
    in_our_symbols: &dyn Fn(&str) -> String,
) -> Result<Vec<String>, String> {
    let cell = |cell: &Value| {
        let text = cell.as_str().map_or_else(|| cell.to_string(), String::from);
        let mapped = in_our_symbols(&text);
        let one = mapped.chars().next().filter(|_| mapped.chars().count() == 1);
        one.ok_or_else(|| {
            format!("{} is not one cell: use # . O R or B", excerpt(&cell.to_string()))
        })
    };
    let row = |row: &Value| match row {
        Value::String(cells) => Ok(cells_of(in_our_symbols(cells).trim_end_matches(['\r', '\n']))),
        Value::Array(cells) => cells.iter().map(cell).collect(),
        other => Err(format!(
            "{} is not a row: give a string or a list of cells",
            excerpt(&other.to_string())
        )),
    };
    match layer {
        Value::String(text) => Ok(rows(&in_our_symbols(text))),
        Value::Array(rows) => rows.iter().map(row).collect(),
        _ => Err("the grid is neither a string nor a list of rows".into()),
    }
}

/// The board in text that `/`, line breaks or else spaces divide into rows, or that spells a list.
pub(super) fn from_text(text: &str, symbols: &Symbols) -> Result<Board, Refusal> {
    if symbols.is_empty()
        && let Ok(board) = text.parse()
    {
        return Ok(board);
    }
    if text.trim_start().starts_with('[')
        && let Ok(list) = serde_json::from_str(&text.replace('\'', "\""))
    {
        return from_json(&list, None, symbols);
    }
    let text = text.trim_matches(['"', '\'']).replace("\\r", "").replace("\\n", "\n");
    // Where digits are symbols, two of them side by side are more likely cells.
    let header = leading_size(&text).filter(|(size, rest)| {
        symbols.is_empty() || first_layer(&symbols.apply(rest)).len() == size.rows
    });
    let cells = header.map_or(&*text, |(_, rest)| rest);
    let ours = match cells.split_once("/+/").or(cells.split_once("\n+\n")) {
        Some((first, tiles)) => symbols.apply_to_layers(first, tiles),
        None => symbols.apply(cells).into(),
    };
    judge(&rows(&ours), header.map(|(size, _)| size))
}

pub(super) fn first_layer(text: &str) -> Vec<String> {
    rows(text).into_iter().take_while(|row| row != LAYER_MARK).collect()
}

fn rows(text: &str) -> Vec<String> {
    let is_divided = text.trim().trim_end_matches(']').contains(['/', '\n', ']']);
    let is_divider = |c: char| match is_divided {
        true => matches!(c, '/' | '\n' | ']'),
        false => c.is_whitespace() || c == ',',
    };
    let bare =
        |row: &str| cells_of(row.trim_matches(|c: char| c.is_whitespace() || "[],'\"".contains(c)));
    text.split(is_divider).map(bare).filter(|row| !row.is_empty()).collect()
}

fn judge(rows: &[String], size: Option<Size>) -> Result<Board, Refusal> {
    if rows.is_empty() {
        return Err("the grid cell is empty: fill it or remove the row".to_owned().into());
    }
    let block = Block::on_line(0, rows);
    size.map_or_else(|| block.as_it_stands(0), |size| block.with_header(0, size))
        .map_err(|(_, cause)| Refusal { cause, draft: block.draft() })
}
