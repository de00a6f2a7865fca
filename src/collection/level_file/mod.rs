//! A designer's whole file, to edit in the page and to write again in the form that it came in.
//!
//! Unlike a [`Collection`], it keeps unfinished boards and every column.

mod form;
mod write;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) use self::form::Form;
use super::cells::Span;
use super::cells::symbols::Symbols;
use super::dialect::Dialect;
use super::formats::{Detected, Format, Place, detect, text_of};
use super::source::Origin;
use super::stream::decode::mend_line_breaks;
use super::verdict::{Found, Judge};
use super::{Entry, OwnColumns};
use crate::wording::counted;

/// The page analyzes each level for its list, and keeps them all in the browser's storage.
pub(crate) const MAX_LEVELS: usize = 2000;

#[derive(Serialize)]
pub(crate) struct LevelFile {
    /// Without its folder, since pages get shared.
    pub name: String,
    pub form: Form,
    pub levels: Vec<FileLevel>,
    /// What is no level, not even an unfinished one, and so would be missing from a download.
    pub unread: Vec<Unread>,
    /// What else a download would not have as it was.
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FileLevel {
    pub name: String,
    /// In one string. It need not be a legal board.
    pub grid: String,
    /// Its other columns, each with its value as JSON.
    #[serde(default)]
    pub own: Vec<(String, String)>,
}

#[derive(Serialize)]
pub(crate) struct Unread {
    pub line: u64,
    pub cause: String,
}

impl FileLevel {
    fn new(name: Option<String>, grid: String, own: &OwnColumns) -> Self {
        let own = own.all().iter().map(|(column, value)| (column.to_string(), value.to_json()));
        Self { name: name.unwrap_or_default(), grid, own: own.collect() }
    }
}

impl LevelFile {
    /// The levels in `text`, which is the file of that `name`. One that was opened before is read
    /// in the same symbols and from the same column, if its form is given as `like`.
    pub fn open(name: &str, text: &str, like: Option<&Form>) -> Result<Self, String> {
        let symbols = like.map(|form| Symbols::parse(&form.symbols)).transpose()?;
        let grid_field = like.and_then(|form| form.grid_field.clone());
        let mut bytes = text.as_bytes().to_vec();
        mend_line_breaks(&mut bytes);
        Self::open_as(
            name,
            &bytes,
            Dialect { symbols: symbols.unwrap_or_default(), grid_field, ..Dialect::default() },
        )
    }

    pub(super) fn open_as(name: &str, bytes: &[u8], dialect: Dialect) -> Result<Self, String> {
        let dialect = Dialect { is_for_editing: true, ..dialect };
        let text = text_of(bytes);
        let format =
            match detect(&text, true, &Origin::file(Path::new(name), true).extension, &dialect) {
                Detected::Format(format) => format,
                Detected::Lacking(cause) => return Err(cause),
                Detected::OtherJson | Detected::Unknown => Format::Text,
            };
        let mut judge = Judge::new(bytes, &text, &dialect);
        let mut levels = Vec::new();
        let mut unread = Vec::new();
        let mut spans = Vec::new();
        let outcome = format.parse(&text, &Place::default(), &dialect, &mut |level| {
            if levels.len() + unread.len() > MAX_LEVELS {
                return;
            }
            spans.extend(level.name.as_ref().map(|name| name.span.clone()));
            spans.push(level.span.clone());
            let draft = judge.draft(&level);
            let Found { name, line, board, own, .. } = judge.judge(level, false);
            match board.map(|board| board.one_line()).or_else(|cause| draft.ok_or(cause)) {
                Ok(grid) => levels.push(FileLevel::new(name, grid, &own)),
                Err(cause) => unread.push(Unread { line, cause }),
            }
        });
        if let Err(flaw) = outcome {
            let cause = format!("the rest of the file is not read: {}", flaw.cause);
            unread.push(Unread { line: judge.line_at(flaw.at), cause });
        }
        if levels.len() + unread.len() > MAX_LEVELS {
            return Err(too_many_levels());
        }
        let (form, notes) = Form::of(&format, &text, has_text_outside(&text, &spans), &dialect);
        let name =
            if name.is_empty() { format!("levels.{}", form.extension()) } else { name.into() };
        Ok(Self { name, form, levels, unread, notes })
    }

    pub fn reword(&mut self, reworded: fn(&str) -> String) {
        self.unread.iter_mut().for_each(|unread| unread.cause = reworded(&unread.cause));
    }

    /// A new file of these boards: text, or JSON Lines if they have columns of their own.
    pub fn of(entries: &[Entry]) -> Self {
        let level = |it: &Entry| FileLevel::new(it.name.clone(), it.board.one_line(), &it.own);
        let levels = Vec::from_iter(entries.iter().map(level));
        let has_own = levels.iter().any(|level| !level.own.is_empty());
        let form = if has_own { Form::json_lines() } else { Form::default() };
        Self {
            name: format!("levels.{}", form.extension()),
            form,
            levels,
            unread: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// Whether `text` has anything outside these `spans` but white space and the marks before names.
fn has_text_outside(text: &str, spans: &[Span]) -> bool {
    let starts = spans.iter().map(|span| span.start).chain([text.len()]);
    let ends = [0].into_iter().chain(spans.iter().map(|span| span.end));
    let mut gaps = ends.zip(starts).filter_map(|(end, start)| text.get(end..start));
    gaps.any(|gap| gap.contains(|c: char| !c.is_whitespace() && c != ';' && c != ','))
}

pub(crate) fn too_many_levels() -> String {
    format!(
        "has more than {}, which is the editor's limit: split it, or pick one",
        counted(MAX_LEVELS as u64, "board")
    )
}
