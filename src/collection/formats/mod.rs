//! One parser for each format, and the choice between them.
//!
//! The parsers import none of each other, and know nothing of threads or pipes. Each turns a text
//! into [`Level`]s, and can say where a text may be cut so that its parts are parsed apart.

mod detect;
pub mod json;
pub mod table;
#[cfg(test)]
mod tests;
mod text;

use std::borrow::Cow;

pub use self::detect::{Detected, detect};
use self::json::Bracket;
use self::table::{Layout, records};
pub(crate) use self::text::write_board;
use super::cells::signs::UNDECODED;
use super::cells::value::Unescaped;
use super::dialect::Dialect;
use super::level::{Flaw, Grid, Level, Sink};

pub enum Format {
    Text,
    Table(Layout),
    Json,
    JsonLines,
    Notebook,
}

/// Where in its file a text stands. By default it is the whole file.
#[derive(Clone, Default)]
pub struct Place {
    pub has_text_before: bool,
    pub has_text_after: bool,
    /// The brackets of JSON that are open at its start.
    pub open: Vec<Bracket>,
}

impl Format {
    /// Gives `sink` the levels in `text`. A fault that leaves the rest of the file unread is returned.
    pub fn parse(
        &self,
        text: &str,
        place: &Place,
        dialect: &Dialect,
        sink: Sink,
    ) -> Result<(), Flaw> {
        match self {
            Self::Text => text::parse(text, dialect, sink),
            Self::Table(layout) => layout.parse(text, first_row(layout, place), dialect, sink)?,
            Self::JsonLines => json::parse_lines(text, dialect, sink),
            Self::Json => json::parse(text, &place.open, place.has_text_after, dialect, sink)?,
            Self::Notebook => json::notebook_texts(text, |cell| {
                text::parse(&cell.text, dialect, &mut |level| sink(moved_to_file(level, &cell)));
            })?,
        }
        Ok(())
    }

    /// The last place at which these first `bytes` of more can be cut, and where the rest then stands.
    pub fn last_end(
        &self,
        bytes: &[u8],
        place: &Place,
        dialect: &Dialect,
    ) -> Option<(usize, Place)> {
        let mut open = Vec::new();
        let end = match self {
            Self::Text => text::cuts::last_end(&text_of(bytes), dialect)?,
            Self::Table(layout) => {
                records::last_end(bytes, first_row(layout, place), layout.separator)?
            }
            Self::JsonLines => memchr::memrchr(b'\n', bytes)? + 1,
            Self::Json => {
                let (end, still_open) = json::last_end(&text_of(bytes), &place.open, dialect)?;
                open = still_open;
                end
            }
            Self::Notebook => return None,
        };
        Some((end, Place { has_text_before: true, has_text_after: false, open }))
    }

    /// Whether the next board may have other own columns than this one.
    pub fn may_own_vary(&self) -> bool {
        match self {
            Self::Json | Self::JsonLines => true,
            Self::Table(layout) => layout.has_untitled_column(),
            Self::Text | Self::Notebook => false,
        }
    }
}

fn first_row(layout: &Layout, place: &Place) -> usize {
    if place.has_text_before { 0 } else { layout.header.end }
}

/// A `level` that was found in a `value`, with its spans in the file.
fn moved_to_file(mut level: Level, value: &Unescaped) -> Level {
    let moved = |at: usize| value.in_file(&(at..at)).start;
    level.span = value.in_file(&level.span);
    level.start = moved(level.start);
    if let Some(name) = &mut level.name {
        name.span = value.in_file(&name.span);
    }
    match &mut level.grid {
        Grid::Plain(_) => {}
        Grid::Cells(rows) => value.move_rows_to_file(rows),
        Grid::Flawed(flaw) => flaw.at = moved(flaw.at),
    }
    level
}

/// `bytes` as text of the same length, so that a span means the same in both. A byte that is not
/// UTF-8 does no harm in prose, and anywhere else the verdict notices it.
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|_| UNDECODED));
    }
    text.into()
}
