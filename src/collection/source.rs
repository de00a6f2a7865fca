//! One file being read, by the parser that suits it.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::decode::{Decoded, Previewed};
use super::files::why_no_collection;
use super::json::{JsonReader, NotJson};
use super::lines::Lines;
use super::symbols::Symbols;
use super::table::{Layout, TableReader};
use super::text::TextReader;
use super::{Bytes, Found, Halt, UnparsedBoards};
use crate::puzzle::Board;
use crate::wording;

/// How the user says that the files are written.
#[derive(Clone, Default)]
pub(super) struct Dialect {
    pub encoding: Option<&'static Encoding>,
    pub symbols: Symbols,
    pub grid_field: Option<String>,
}

/// Where a file's bytes come from.
pub(super) struct Origin {
    pub label: Arc<str>,
    /// The name for the board if it turns out to be the only one.
    stem: Option<String>,
    is_json: bool,
    /// Whether the user named it, rather than a folder that it is in.
    pub is_named: bool,
}

impl Origin {
    pub fn stream(label: Arc<str>) -> Self {
        Self { label, stem: None, is_json: false, is_named: true }
    }

    pub fn file(path: &Path, is_named: bool) -> Self {
        let has = |path: &Path, wanted: &str| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
        };
        let unpacked = if has(path, "gz") { path.with_extension("") } else { path.to_owned() };
        let stem = unpacked.file_stem().and_then(|stem| wording::name(&stem.to_string_lossy()));
        let is_json = has(&unpacked, "json") || has(&unpacked, "jsonl");
        Self { label: wording::plain_path(path).into(), stem, is_json, is_named }
    }
}

enum Parser {
    Text(Box<TextReader>),
    Table(Box<TableReader>),
    Json(JsonReader),
}

pub(super) struct Source {
    pub origin: Origin,
    pub is_empty: bool,
    /// What the user should know if the file turns out to hold a board.
    pub notes: Vec<String>,
    parser: Parser,
    peeked: Option<Result<Option<Found>, Halt>>,
}

impl Source {
    /// The error says what the file is, if it is nothing to read boards from.
    pub fn open(
        mut origin: Origin,
        Decoded { text, guess }: Decoded,
        dialect: &Dialect,
    ) -> Result<Self, String> {
        if let Some(reason) = why_no_collection(&text.head).filter(|_| !origin.is_named) {
            return Err(reason.into());
        }
        let guessed = |guess: &'static Encoding| {
            format!(
                "is not UTF-8, and was read as {}: if that is wrong, give ‹encoding›",
                guess.name()
            )
        };
        let (mut notes, symbols) = (Vec::from_iter(guess.map(guessed)), dialect.symbols.clone());
        let as_text = |bytes: Bytes| {
            Parser::Text(Box::new(TextReader::new(Lines::new(bytes), dialect.symbols.clone())))
        };
        let parser = if origin.is_json || looks_like_json(&text.head) {
            JsonReader::open(text, symbols).map(Parser::Json).unwrap_or_else(
                |NotJson(bytes, fault)| {
                    notes.extend(fault.map(|fault| {
                        format!("is not sound JSON ({fault}), and was read as text, without names")
                    }));
                    as_text(bytes)
                },
            )
        } else if let Some(layout) = Layout::find(&text.head, &symbols) {
            let table = TableReader::new(Lines::new(text.into_bytes()), layout, symbols);
            let table = table.map_err(|cause| format!("cannot be read: {cause}"))?;
            origin.stem.take_if(|_| table.has_names());
            Parser::Table(Box::new(table))
        } else {
            as_text(text.into_bytes())
        };
        Ok(Self { origin, is_empty: true, notes, parser, peeked: None })
    }

    /// The first board comes through [`Source::next`], since it may be named after the file.
    pub fn unparsed(&mut self) -> Option<UnparsedBoards> {
        match &mut self.parser {
            Parser::Text(reader) if !self.is_empty && self.peeked.is_none() => reader.unparsed(),
            _ => None,
        }
    }

    /// See [`TextReader::whole_so_far`]. The other parsers need no look past a board.
    pub fn whole_so_far(&self, skipped: usize, must_be_certain: bool) -> Vec<Found> {
        match &self.parser {
            Parser::Text(reader) => reader.whole_so_far(skipped, must_be_certain),
            _ => Vec::new(),
        }
    }

    pub fn next(&mut self) -> Result<Option<Found>, Halt> {
        let mut read = || match &mut self.parser {
            Parser::Text(reader) => reader.next(),
            Parser::Table(reader) => reader.next(),
            Parser::Json(reader) => reader.next(),
        };
        let Some(mut found) = self.peeked.take().unwrap_or_else(&mut read)? else {
            return Ok(None);
        };
        self.is_empty = false;
        // A file's only board is named after the file, so after the first we look for a second.
        if let Some(stem) = self.origin.stem.take()
            && matches!(self.peeked.insert(read()), Ok(None))
        {
            found.name.get_or_insert(stem);
        }
        Ok(Some(found))
    }
}

/// For text with no file name to go by, as from a pipe.
fn looks_like_json(head: &[u8]) -> bool {
    let mut start =
        head.iter().filter(|byte| !byte.is_ascii_whitespace()).skip_while(|&&byte| byte == b'[');
    start.next() == Some(&b'{') && start.next() == Some(&b'"')
}

/// A board that is pasted into the page.
pub(crate) struct Pasted {
    pub name: Option<String>,
    pub board: Board,
    pub is_guess: bool,
    /// Whether further boards follow it.
    pub has_more: bool,
}

/// The first board in `text`, or why there is none. It is text already, so the page needs no decoder.
pub(crate) fn pasted(text: String) -> Result<Pasted, String> {
    let decoded = Decoded { text: Previewed::of(Box::new(Cursor::new(text))), guess: None };
    let mut source = Source::open(Origin::stream("".into()), decoded, &Dialect::default())?;
    let first = source.next().map_err(|Halt { line, cause }| format!("line {line}: {cause}"))?;
    let Found { name, line, board, is_guess, .. } =
        first.ok_or("the text holds no board: a board is rows of # . O R B")?;
    let board = board.map_err(|cause| format!("line {line}: {cause}"))?;
    Ok(Pasted { name, board, is_guess, has_more: matches!(source.next(), Ok(Some(_))) })
}
