//! Levels as the text of a file of some [`Form`].

use serde_json::Value;

use super::FileLevel;
use super::form::{Document, Form, Format, JsonForm, Spelling, TableForm};
use crate::collection::OwnValue;
use crate::collection::cells::symbols::Symbols;
use crate::puzzle::LAYER_MARK;
use crate::wording;

impl Form {
    /// The file, and a note if a level has a cell that the user's symbols lack.
    pub(crate) fn write(&self, levels: &[FileLevel]) -> Result<(String, Option<String>), String> {
        let symbols = Symbols::parse(&self.symbols)?;
        let theirs: Option<Vec<_>> =
            levels.iter().map(|level| symbols.spell(&level.grid)).collect();
        let note = theirs.is_none().then(|| {
            "Your symbols lack a cell that a level has, so the file is in tiltgraph's.".into()
        });
        let ours = |level: &FileLevel| Symbols::default().spell(&level.grid).unwrap_or_default();
        let grids = theirs.unwrap_or_else(|| levels.iter().map(ours).collect());
        let levels = levels.iter().zip(grids);
        let text = match &self.format {
            Format::Text => {
                Vec::from_iter(levels.map(|(level, rows)| as_text(level, &rows))).join("\n")
            }
            Format::Table(form) => as_table(form, levels).map_err(|cause| cause.to_string())?,
            Format::Json(form) => as_json(form, levels),
        };
        Ok((if self.has_crlf { text.replace('\n', "\r\n") } else { text }, note))
    }
}

/// The cells of each row, in one layer or in two with a row `+` between them.
type Rows = Vec<Vec<String>>;

fn layers(rows: &Rows) -> (&[Vec<String>], Option<&[Vec<String>]>) {
    let mark = Some(rows.len() / 2).filter(|&middle| middle > 0 && rows[middle] == [LAYER_MARK]);
    mark.map_or((rows, None), |mark| (&rows[..mark], Some(&rows[mark + 1..])))
}

fn joined(rows: &[Vec<String>], joint: &str) -> String {
    Vec::from_iter(rows.iter().map(|cells| cells.concat())).join(joint)
}

fn as_text(level: &FileLevel, rows: &Rows) -> String {
    let name = wording::name(&level.name).map(|name| format!("; {name}\n")).unwrap_or_default();
    let (first, _) = layers(rows);
    let cols = first.first().map_or(0, Vec::len);
    format!("{name}{} {cols}\n{}\n", first.len(), joined(rows, "\n"))
}

fn as_table<'a>(
    form: &TableForm,
    levels: impl Iterator<Item = (&'a FileLevel, Rows)> + Clone,
) -> csv::Result<String> {
    let mut titles = form.titles.clone();
    let mut name = form.name;
    if name.is_none() && levels.clone().any(|(level, _)| !level.name.is_empty()) {
        name = Some(titles.len());
        titles.push("name".into());
    }
    let above: String = form.title_lines.iter().map(|line| format!("{line}\n")).collect();
    let mut writer =
        csv::WriterBuilder::new().delimiter(form.separator).from_writer(above.into_bytes());
    writer.write_record(&titles)?;
    // Markdown has a rule under its header.
    if form.separator == b'|' && titles[0].trim().is_empty() {
        writer.write_record(
            titles.iter().map(|title| if title.trim().is_empty() { "" } else { "---" }),
        )?;
    }
    for (level, rows) in levels {
        let mut cells = vec![String::new(); titles.len()];
        let own = form.own.iter().filter_map(|(place, column)| {
            let (_, json) = level.own.iter().find(|(own, _)| own == column)?;
            Some((*place, OwnValue::from_json(json).ok()?.guarded()))
        });
        let name = name.map(|place| (place, wording::guarded(&level.name)));
        // A lone row ends in `/`, so that the next cell is not taken for a second.
        let grid = joined(&rows, "/") + if rows.len() == 1 { "/" } else { "" };
        for (place, text) in own.chain(name).chain([(form.grid, grid)]) {
            cells.get_mut(place).into_iter().for_each(|cell| cell.clone_from(&text));
        }
        writer.write_record(cells)?;
    }
    let text = String::from_utf8_lossy(&writer.into_inner().map_err(|cause| cause.into_error())?)
        .into_owned();
    // Without this mark, Excel takes the file for one in its own encoding.
    Ok(if text.is_ascii() { text } else { format!("\u{feff}{text}") })
}

fn as_json<'a>(form: &JsonForm, levels: impl Iterator<Item = (&'a FileLevel, Rows)>) -> String {
    let objects = Vec::from_iter(levels.map(|(level, rows)| as_object(form, level, &rows)));
    match &form.document {
        None => objects.iter().map(|object| format!("{object}\n")).collect(),
        Some(Document { before, after }) => {
            format!("{before}[\n  {}\n]{after}\n", objects.join(",\n  "))
        }
    }
}

fn as_object(form: &JsonForm, level: &FileLevel, rows: &Rows) -> String {
    let cell = |cell: &String| match (form.spelling, cell.parse::<u64>()) {
        (Spelling::Numbers, Ok(number)) => Value::from(number),
        _ => Value::from(&**cell),
    };
    let layer = |rows: &[Vec<String>]| -> Value {
        match form.spelling {
            Spelling::OneString => joined(rows, "/").into(),
            Spelling::Rows => rows.iter().map(|cells| cells.concat()).collect(),
            Spelling::Cells | Spelling::Numbers => {
                rows.iter().map(|cells| cells.iter().map(cell).collect::<Value>()).collect()
            }
        }
    };
    let (first, tiles) = layers(rows);
    let name = (!level.name.is_empty())
        .then(|| (form.name_key.as_deref().unwrap_or("name"), Value::from(&*level.name)));
    let grid = (form.grid_key.as_deref().unwrap_or("grid"), layer(first));
    let ours = name.into_iter().chain([grid]).chain(tiles.map(|tiles| ("tiles", layer(tiles))));
    let own =
        level.own.iter().filter(|(key, _)| tiles.is_none() || !key.eq_ignore_ascii_case("tiles"));
    let members = ours
        .map(|(key, value)| (key, value.to_string()))
        .chain(own.map(|(key, json)| (&**key, json.clone())));
    format!(
        "{{{}}}",
        Vec::from_iter(members.map(|(key, json)| format!("{}: {json}", Value::from(key))))
            .join(", ")
    )
}
