//! How a file was written, as far as it takes to write it that way again.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::collection::dialect::{Dialect, is_title};
use crate::collection::formats::{self, table::Layout};

/// The page stores it with a designer's work, so a new field needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Form {
    pub(super) format: Format,
    /// The user's own symbols, as they were given.
    pub(super) symbols: String,
    pub(super) grid_field: Option<String>,
    /// Whether its lines end as on Windows.
    pub(super) has_crlf: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Format {
    #[default]
    Text,
    Table(TableForm),
    Json(JsonForm),
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct TableForm {
    /// The lines above the header.
    pub title_lines: Vec<String>,
    pub separator: u8,
    /// The header's cells as they stand.
    pub titles: Vec<String>,
    pub grid: usize,
    pub name: Option<usize>,
    /// The place of each other column, with its name among a level's own.
    pub own: Vec<(usize, String)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct JsonForm {
    /// The document around the levels; `None` for JSON Lines.
    pub document: Option<Document>,
    /// The keys of the grid and the name, in the file's letter case.
    pub grid_key: Option<String>,
    pub name_key: Option<String>,
    pub spelling: Spelling,
}

/// JSON text that lacks its list of levels.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Document {
    pub before: String,
    pub after: String,
}

/// How JSON holds a grid.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Spelling {
    OneString,
    #[default]
    Rows,
    Cells,
    /// Lists of cells that are numbers, where the user's symbols are digits.
    Numbers,
}

impl TableForm {
    fn of(layout: &Layout, text: &str) -> Self {
        Self {
            title_lines: text[..layout.header.start].lines().map(String::from).collect(),
            separator: layout.separator,
            titles: layout.titles.clone(),
            grid: layout.grid,
            name: layout.name,
            own: layout.own.iter().map(|(place, name)| (*place, name.to_string())).collect(),
        }
    }
}

impl Form {
    pub(super) fn json_lines() -> Self {
        Self { format: Format::Json(JsonForm::default()), ..Self::default() }
    }

    pub(super) fn extension(&self) -> &'static str {
        match &self.format {
            Format::Text => "txt",
            Format::Table(_) => "csv",
            Format::Json(form) => form.document.as_ref().map_or("jsonl", |_| "json"),
        }
    }

    /// The form of `text`, which has been `parsed_as` some format, and what of it would not be written again.
    pub(super) fn of(
        parsed_as: &formats::Format,
        text: &str,
        has_other_text: bool,
        dialect: &Dialect,
    ) -> (Self, Vec<String>) {
        let (format, loss) = match parsed_as {
            formats::Format::Text | formats::Format::Notebook => {
                let loss =
                    "A download has the levels and their names, but not the file's other text.";
                (Format::Text, has_other_text.then_some(loss))
            }
            formats::Format::Table(layout) => (Format::Table(TableForm::of(layout, text)), None),
            formats::Format::Json => json_format(text, dialect.field(), false),
            formats::Format::JsonLines => json_format(text, dialect.field(), true),
        };
        let (symbols, grid_field) = (dialect.symbols.list().into(), dialect.grid_field.clone());
        (
            Self { format, symbols, grid_field, has_crlf: text.contains("\r\n") },
            Vec::from_iter(loss.map(String::from)),
        )
    }
}

fn json_format(text: &str, field: &str, is_lines: bool) -> (Format, Option<&'static str>) {
    let parse = |text: &str| {
        jsonc_parser::parse_to_serde_value::<Option<Value>>(text, &Default::default()).ok()?
    };
    let whole = parse(text);
    let mut values =
        whole.clone().map_or_else(|| text.lines().filter_map(parse).collect(), |whole| vec![whole]);
    let mut form = values.iter().find_map(|value| first_level(value, field)).unwrap_or_default();
    // A list on one line is read as JSON Lines.
    let is_level = |value: &Value| grid_of(value, field).is_some();
    if is_lines && (whole.is_none() || values.iter().all(is_level)) {
        let loss = "A download has a level a line, and none of the file's other lines.";
        return (Format::Json(form), (!values.iter().all(is_level)).then_some(loss));
    }
    const GAP: &str = "\u{0}levels";
    let mut lists = Vec::new();
    values.iter_mut().for_each(|value| find_lists(value, field, &mut lists));
    let is_whole = matches!(&lists[..], [list] if list.as_array().is_some_and(|list| list.iter().all(is_level)));
    lists.into_iter().for_each(|list| *list = GAP.into());
    let around =
        values.first().filter(|_| is_whole).map(|value| format!("{value:#}")).unwrap_or_default();
    let (before, after) = around.split_once(&Value::from(GAP).to_string()).unwrap_or_default();
    form.document = Some(Document { before: before.into(), after: after.into() });
    let loss = "A download has the levels in one list, without the rest of the document.";
    (Format::Json(form), (!is_whole).then_some(loss))
}

/// The key and the value of an object's grid.
fn grid_of<'a>(value: &'a Value, field: &str) -> Option<(&'a String, &'a Value)> {
    value.as_object()?.iter().find(|(key, _)| is_title(key, field))
}

/// The form of the first level in `value`.
fn first_level(value: &Value, field: &str) -> Option<JsonForm> {
    let Some((grid_key, grid)) = grid_of(value, field) else {
        let members = value.as_object().into_iter().flat_map(|object| object.values());
        let mut parts = members.chain(value.as_array().into_iter().flatten());
        return parts.find_map(|part| first_level(part, field));
    };
    let spelling = match (grid, &grid[0][0]) {
        (Value::String(_), _) => Spelling::OneString,
        (_, Value::Null) => Spelling::Rows,
        (_, Value::Number(_)) => Spelling::Numbers,
        _ => Spelling::Cells,
    };
    let name_key = grid_of(value, "name").map(|(key, _)| key.clone());
    Some(JsonForm { document: None, grid_key: Some(grid_key.clone()), name_key, spelling })
}

/// Adds each list of levels in `value`, and each level that stands in no list.
fn find_lists<'a>(value: &'a mut Value, field: &str, lists: &mut Vec<&'a mut Value>) {
    let is_level = |value: &Value| grid_of(value, field).is_some();
    if is_level(value) || value.as_array().is_some_and(|list| list.iter().any(is_level)) {
        return lists.push(value);
    }
    match value {
        Value::Array(parts) => parts.iter_mut().for_each(|part| find_lists(part, field, lists)),
        Value::Object(parts) => parts.values_mut().for_each(|part| find_lists(part, field, lists)),
        _ => {}
    }
}
