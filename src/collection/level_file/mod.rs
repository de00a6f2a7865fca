//! A designer's whole file, to edit in the page and to write again in the form that it came in.
//!
//! Unlike a [`Collection`], it keeps unfinished boards and every column.

mod form;
mod write;

use std::io::Cursor;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) use self::form::Form;
pub(super) use self::form::TableForm;
use super::bytes::decode::Decoded;
use super::cells::symbols::Symbols;
use super::source::{Dialect, Origin, Source};
use super::{Entry, Found, Halt, OwnColumns};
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
    #[serde(default)]
    pub is_guess: bool,
}

#[derive(Serialize)]
pub(crate) struct Unread {
    pub line: u64,
    pub cause: String,
}

impl FileLevel {
    fn new(name: Option<String>, grid: String, own: &OwnColumns, is_guess: bool) -> Self {
        let own = own.all().iter().map(|(column, value)| (column.to_string(), value.to_json()));
        Self { name: name.unwrap_or_default(), grid, own: own.collect(), is_guess }
    }
}

impl LevelFile {
    /// The levels in `text`, which is the file of that `name`. One that was opened before is read
    /// in the same symbols and from the same column, if its form is given as `like`.
    pub fn open(name: &str, text: &str, like: Option<&Form>) -> Result<Self, String> {
        let symbols = like.map(|form| Symbols::parse(&form.symbols)).transpose()?;
        let grid_field = like.and_then(|form| form.grid_field.clone());
        Self::open_as(
            name,
            text,
            Dialect { symbols: symbols.unwrap_or_default(), grid_field, ..Dialect::default() },
        )
    }

    pub(super) fn open_as(name: &str, text: &str, dialect: Dialect) -> Result<Self, String> {
        let dialect = Dialect { keeps_every_column: true, ..dialect };
        // It is text already, so the page needs no decoder.
        let decoded =
            Decoded { text: Box::new(Cursor::new(text.to_owned())), guess: Default::default() };
        let mut source =
            Source::open(Origin::file(Path::new(name), true).unnamed(), decoded, &dialect)?;
        let (mut levels, mut unread) = (Vec::new(), Vec::new());
        while levels.len() + unread.len() <= MAX_LEVELS {
            match source.next(1) {
                Ok(Some(Found { name, line, board, draft, own, is_guess, .. })) => {
                    match board.map(|board| board.one_line()).or_else(|cause| draft.ok_or(cause)) {
                        Ok(grid) => levels.push(FileLevel::new(name, grid, &own, is_guess)),
                        Err(cause) => unread.push(Unread { line, cause }),
                    }
                }
                Ok(None) => break,
                Err(Halt { line, cause }) => {
                    unread.push(Unread {
                        line,
                        cause: format!("the rest of the file is not read: {cause}"),
                    });
                    break;
                }
            }
        }
        if levels.len() + unread.len() > MAX_LEVELS {
            return Err(too_many_levels());
        }
        let (form, notes) = Form::of(&source, text, &dialect);
        let name =
            if name.is_empty() { format!("levels.{}", form.extension()) } else { name.into() };
        Ok(Self { name, form, levels, unread, notes })
    }

    pub fn reword(&mut self, reworded: fn(&str) -> String) {
        self.unread.iter_mut().for_each(|unread| unread.cause = reworded(&unread.cause));
    }

    /// A new file of these boards: text, or JSON Lines if they have columns of their own.
    pub fn of(entries: &[Entry]) -> Self {
        let level =
            |it: &Entry| FileLevel::new(it.name.clone(), it.board.one_line(), &it.own, it.is_guess);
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

pub(crate) fn too_many_levels() -> String {
    format!(
        "has more than {}, which is the editor's limit: split it, or pick one",
        counted(MAX_LEVELS as u64, "board")
    )
}
