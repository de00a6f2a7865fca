//! Work that the editor of release 0.3 stored in a browser. It has the levels and a description of
//! their file, but not the file. So this makes one of that form, with a sample level to model them on.

use serde::Deserialize;
use serde_json::Value;

use super::{FileLevel, LevelFile};
use crate::collection::cells::Content;
use crate::collection::dialect::Dialect;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct OldForm {
    format: Format,
    symbols: String,
    grid_field: Option<String>,
    has_crlf: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    #[default]
    Text,
    Table(Table),
    Json(Json),
}

#[derive(Deserialize)]
struct Table {
    /// The lines above the header.
    title_lines: Vec<String>,
    separator: u8,
    titles: Vec<String>,
    grid: usize,
}

#[derive(Deserialize)]
struct Json {
    /// `None` for JSON Lines.
    document: Option<Document>,
    grid_key: Option<String>,
    name_key: Option<String>,
    spelling: Spelling,
}

/// JSON text that lacks its list of levels.
#[derive(Deserialize)]
struct Document {
    before: String,
    after: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Spelling {
    OneString,
    Rows,
    Cells,
    Numbers,
}

impl OldForm {
    /// A file of that `name` for these `levels`, none of which is in it yet.
    pub fn sample(&self, name: &str, levels: &[FileLevel]) -> Result<LevelFile, String> {
        let dialect = Dialect::of(None, &self.symbols, self.grid_field.clone())?;
        let symbol = |content: Content| dialect.symbols.listed_for(content).map(String::from);
        let floor = symbol(Content::Floor).unwrap_or(".".into());
        // A game with digits may have none for a wall.
        let is_digit = floor.parse::<u64>().is_ok();
        let wall =
            symbol(Content::Wall).unwrap_or(if is_digit { floor.clone() } else { "#".into() });
        let cells = [[&*wall; 3], [&wall, &floor, &wall], [&*wall; 3]];
        let rows = cells.map(|row| row.concat());
        let text = match &self.format {
            Format::Text => format!("3 3\n{}\n", rows.join("\n")),
            Format::Table(table) => table.with(&rows.join("/"), levels)?,
            Format::Json(json) => json.with(cells, levels),
        };
        let text = if self.has_crlf { text.replace('\n', "\r\n") } else { text };
        LevelFile::open(name, text.into(), &dialect)
    }
}

impl Table {
    fn with(&self, grid: &str, levels: &[FileLevel]) -> Result<String, String> {
        let mut records = vec![Vec::from_iter(self.titles.iter().map(String::as_str))];
        let is_markdown =
            self.separator == b'|' && self.titles.first().is_some_and(|it| it.trim().is_empty());
        if is_markdown {
            records.push(
                self.titles
                    .iter()
                    .map(|it| if it.trim().is_empty() { "" } else { "---" })
                    .collect(),
            );
        }
        records.push(
            (0..self.titles.len()).map(|it| if it == self.grid { grid } else { "" }).collect(),
        );
        let mut table =
            Vec::from(String::from_iter(self.title_lines.iter().map(|it| format!("{it}\n"))));
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.separator).from_writer(&mut table);
        records
            .iter()
            .try_for_each(|record| writer.write_record(record))
            .map_err(|it| it.to_string())?;
        drop(writer);
        // Without this mark, Excel takes the file for one in its own encoding.
        let is_ascii =
            |it: &FileLevel| it.name.is_ascii() && it.own.iter().all(|(_, json)| json.is_ascii());
        let mark = if table.is_ascii() && levels.iter().all(is_ascii) { "" } else { "\u{feff}" };
        Ok(format!("{mark}{}", String::from_utf8_lossy(&table)))
    }
}

impl Json {
    fn with(&self, cells: [[&str; 3]; 3], levels: &[FileLevel]) -> String {
        let rows = cells.map(|row| row.concat());
        let number = |cell: &str| cell.parse::<u64>().map_or(Value::from(cell), Value::from);
        let grid = match self.spelling {
            Spelling::OneString => Value::from(rows.join("/")),
            Spelling::Rows => Value::from(rows),
            Spelling::Cells => Value::from(cells),
            Spelling::Numbers => Value::from(cells.map(|row| row.map(number))),
        };
        let name = self.name_key.iter().map(|key| (&**key, "\"\"".into()));
        let grid = (self.grid_key.as_deref().unwrap_or("grid"), grid.to_string());
        // By these keys it shows whether the records are ours.
        let own =
            levels.iter().take(1).flat_map(|it| &it.own).map(|(key, json)| (&**key, json.clone()));
        let members = name
            .chain([grid])
            .chain(own)
            .map(|(key, json)| format!("{}: {json}", Value::from(key)));
        let object = format!("{{{}}}", Vec::from_iter(members).join(", "));
        match &self.document {
            None => format!("{object}\n"),
            Some(Document { before, after }) => format!("{before}[\n  {object}\n]{after}\n"),
        }
    }
}
