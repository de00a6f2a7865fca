//! A user's own file, kept byte for byte, and the same file with its levels changed.
//!
//! Nothing is rebuilt from what the parsers understood. A change is a set of [`Patch`]es on the spans
//! that they found: `change` gathers those of one level from `grid` and `fields`, and `order`
//! moves the records that `records` finds. `rewrite` joins them, and reads the result back.

mod change;
mod encoding;
mod fields;
mod grid;
mod json_lists;
mod maze;
mod old_form;
mod order;
mod pen;
mod picture;
mod records;
mod rewrite;

use std::io::Cursor;
use std::path::Path;

use serde::{Deserialize, Serialize};

use self::encoding::Encoded;
pub(crate) use self::old_form::OldForm;
use self::picture::Picture;
pub(crate) use self::rewrite::Rewritten;
use super::cells::Span;
use super::cells::value::Rows;
use super::dialect::Dialect;
use super::formats::{Detected, Format, Place, detect, text_of};
use super::level::{Field, Grid, Level, Role};
use super::source::Origin;
use super::stream::decode::{mend_line_breaks, read_at_most, unpack};
use super::titles::{GIVEN, is_shaping_title};
use super::verdict::Judge;
use super::{Bytes, Entry};
use crate::puzzle::Board;

/// Each cell has its span, which takes some 30 times the room of the file.
const MAX_BYTES: usize = 16 << 20;

pub(crate) struct LevelFile {
    /// Without its folder or `.gz`. A stream has none.
    name: String,
    pub was_gzipped: bool,
    encoded: Encoded,
    /// The same length as the decoded bytes, with a lone `\r` as `\n`.
    text: String,
    format: Format,
    dialect: Dialect,
    slots: Vec<Slot>,
    /// Where a fault leaves the rest of the file unread.
    halt: Option<Unread>,
}

/// A level as the file has it, be it a board or not.
struct Slot {
    level: Level,
    line: u64,
    name: String,
    /// In one string, if it can be opened.
    grid: Option<String>,
    /// Why it is no board.
    fault: Option<String>,
    /// Whether the grid does not show that fault, since it is only as much as could be read.
    is_damaged: bool,
}

/// A level as it is, or as it is wanted.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct FileLevel {
    /// The place of the file's level that it is, or was copied from.
    pub origin: Option<usize>,
    pub name: String,
    /// In one string. It need not be a legal board.
    pub grid: String,
    /// Whether the user has drawn on it. A damaged level is then mended, even to its first draft.
    pub is_redrawn: bool,
    /// Its own columns, each with its value as JSON.
    pub own: Vec<(String, String)>,
}

/// A part of the file that is no board.
#[derive(Clone, Serialize)]
pub(crate) struct Unread {
    pub line: u64,
    pub cause: String,
    /// The place of the level, if it opens as a draft all the same.
    pub origin: Option<usize>,
}

/// New bytes for a span of the decoded file.
struct Patch {
    span: Span,
    bytes: Vec<u8>,
}

impl FileLevel {
    /// A level that is new to the file.
    pub fn of(entry: &Entry) -> Self {
        let own = entry.own_columns().map(|(title, value)| (title.into(), value.to_json()));
        let name = entry.name.clone().unwrap_or_default();
        Self { name, grid: entry.board.one_line(), own: own.collect(), ..Self::default() }
    }
}

impl LevelFile {
    /// The file of that `name`. An error is said of the file, as in "has no column".
    pub fn open(name: &str, bytes: Vec<u8>, dialect: &Dialect) -> Result<Self, String> {
        Self::read(name, Box::new(Cursor::new(bytes)), dialect)
    }

    pub(super) fn read(name: &str, bytes: Bytes, dialect: &Dialect) -> Result<Self, String> {
        let too_large = format!("has more than {} MiB, which is too much to edit", MAX_BYTES >> 20);
        let (unpacked, was_gzipped) = unpack(bytes, dialect.encoding)?;
        let bytes = read_at_most(unpacked, MAX_BYTES)?.ok_or(too_large)?;
        let encoded = Encoded::new(bytes, dialect.encoding);
        let mut mended = encoded.decoded().to_vec();
        mend_line_breaks(&mut mended);
        let text = text_of(&mended).into_owned();
        let dialect = Dialect { is_for_editing: true, ..dialect.clone() };
        let extension = Origin::file(Path::new(name), true).extension;
        let format = match detect(&text, true, &extension, &dialect) {
            Detected::Format(format) => format,
            Detected::Lacking(cause) => return Err(cause),
            Detected::OtherJson | Detected::Unknown => Format::Text,
        };
        let mut judge = Judge::new(&mended, &text, &dialect);
        let mut slots = Vec::new();
        let outcome = format.parse(&text, &Place::default(), &dialect, &mut |level| {
            slots.push(Slot::of(level, &mut judge));
        });
        let halt = outcome.err().map(|flaw| Unread {
            line: judge.line_at(flaw.at),
            cause: format!("the rest of the file is not read: {}", flaw.cause),
            origin: None,
        });
        let name = name.strip_suffix(".gz").unwrap_or(name).into();
        Ok(Self { name, was_gzipped, encoded, text, format, dialect, slots, halt })
    }

    /// A new file of these levels: text, or JSON Lines if they have columns of their own.
    pub fn of(levels: &[FileLevel]) -> Result<Self, String> {
        let (name, sample) = match levels.iter().all(|level| level.own.is_empty()) {
            true => ("levels.txt", "2 2\n..\n..\n"),
            false => ("levels.jsonl", "{\"name\": \"\", \"grid\": [\"..\", \"..\"]}\n"),
        };
        let sample = Self::open(name, sample.into(), &Dialect::default())?;
        let mut levels = levels.to_vec();
        for level in &mut levels {
            level.origin = None;
            let titles = level.own.iter_mut().map(|(title, _)| title);
            let is_read = |title: &str| {
                ["name", "grid", "tiles", "thin_walls", "width"]
                    .iter()
                    .any(|it| is_shaping_title(title, it))
            };
            titles.filter(|title| is_read(title)).for_each(|title| *title += GIVEN);
        }
        let written = sample.rewritten(&levels, &|_| false, &mut |_| Vec::new())?;
        Self::open(name, written.bytes, &Dialect::default())
    }

    pub fn is_json(&self) -> bool {
        matches!(self.format, Format::Json | Format::JsonLines)
    }

    /// Its own name, or for a stream one that suits its format.
    pub fn name(&self) -> &str {
        match &self.format {
            _ if !self.name.is_empty() => &self.name,
            Format::Text => "levels.txt",
            Format::Table(_) => "levels.csv",
            Format::Json => "levels.json",
            Format::JsonLines => "levels.jsonl",
            Format::Notebook => "levels.ipynb",
        }
    }

    /// As they were read, but not compressed.
    pub fn bytes(&self) -> &[u8] {
        self.encoded.bytes()
    }

    pub fn dialect(&self) -> &Dialect {
        &self.dialect
    }

    /// The levels that can be opened, finished or not.
    pub fn levels(&self) -> impl Iterator<Item = FileLevel> {
        (0..self.slots.len()).filter_map(|place| self.level(place))
    }

    pub fn level(&self, place: usize) -> Option<FileLevel> {
        let Slot { level, name, grid, .. } = self.slots.get(place)?;
        let own = level
            .fields
            .iter()
            .filter_map(|field| Some((field.label()?.into(), level.value_of(field)?.to_json())));
        Some(FileLevel {
            origin: Some(place),
            name: name.clone(),
            grid: grid.clone()?,
            is_redrawn: false,
            own: own.collect(),
        })
    }

    /// The place of the level with this `number`, as a [`Collection`](super::Collection) that starts
    /// with the file counts, if that is on this `line`.
    pub fn place_of(&self, number: u64, line: u64) -> Option<usize> {
        let place = usize::try_from(number.checked_sub(1)?).ok()?;
        (self.slots.get(place)?.line == line).then_some(place)
    }

    pub fn is_rejected(&self, place: usize) -> bool {
        self.slots[place].fault.is_some()
    }

    /// What [`LevelFile::levels`] lacks, or has only in part.
    pub fn unread(&self) -> impl Iterator<Item = Unread> {
        let damaged = self.slots.iter().enumerate().filter(|(_, slot)| slot.is_damaged);
        let damaged = damaged.filter_map(|(place, slot)| {
            let origin = slot.grid.as_ref().map(|_| place);
            Some(Unread { line: slot.line, cause: slot.fault.clone()?, origin })
        });
        damaged.chain(self.halt.clone())
    }

    /// `text` for a `span`, with the file's own line breaks.
    fn patch(&self, span: Span, text: &str) -> Patch {
        let text = text.replace("\r\n", "\n").replace('\n', self.encoded.line_break());
        Patch { span, bytes: text.into() }
    }

    /// What stands in a `span` once these `patches` are made, which lie inside it.
    fn patched(&self, span: Span, mut patches: Vec<Patch>) -> Vec<u8> {
        patches.sort_by_key(|patch| (patch.span.start, patch.span.end));
        let old = self.encoded.decoded();
        let mut new = Vec::with_capacity(span.len());
        let mut at = span.start;
        for patch in patches {
            new.extend(&old[at..patch.span.start.max(at)]);
            new.extend(patch.bytes);
            at = patch.span.end.max(at);
        }
        new.extend(&old[at..span.end.max(at)]);
        new
    }
}

impl Slot {
    fn of(level: Level, judge: &mut Judge) -> Self {
        let is_garbled = judge.has_garbled_text(&level);
        let found = judge.judge(level.clone(), false);
        let name = found.name.unwrap_or_default();
        let mut slot =
            Self { level, line: found.line, name, grid: None, fault: None, is_damaged: false };
        match found.board {
            Ok(board) => slot.grid = Some(board.one_line()),
            Err(fault) => {
                let picture = slot.rows().and_then(Picture::of);
                let picture = picture.or_else(|| slot.field(&Role::Grid).map(|_| Picture::blank()));
                slot.grid = picture.filter(|_| !is_garbled).map(|picture| picture.to_string());
                let is_unfinished = |grid: &String| grid.parse::<Board>().is_err();
                slot.is_damaged = !slot.rows().is_some_and(Picture::has_all_of)
                    || !slot.grid.as_ref().is_some_and(is_unfinished);
                slot.fault = Some(fault);
            }
        }
        slot
    }

    fn rows(&self) -> Option<&Rows> {
        match &self.level.grid {
            Grid::Cells(rows) if rows.first.iter().any(|row| row.width() > 0) => Some(rows),
            _ => None,
        }
    }

    fn field(&self, role: &Role) -> Option<&Field> {
        self.level.fields.iter().find(|field| field.role == *role)
    }
}

/// Before the line break.
fn line_end(text: &str, place: usize) -> usize {
    text[place..].find(['\r', '\n']).map_or(text.len(), |end| place + end)
}
