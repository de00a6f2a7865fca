//! One file being read, by the parser that suits it.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::ahead::ParsedAhead;
use super::bytes::decode::Decoded;
use super::bytes::guess::Guess;
use super::bytes::lines::Lines;
use super::bytes::start::Start;
use super::cells::symbols::Symbols;
use super::files::{START_BYTES, why_no_collection};
use super::json::JsonReader;
use super::json::survey::{self, Kind, Verdict};
use super::table::TableReader;
use super::table::header::Layout;
use super::text::TextReader;
use super::{Found, Halt, UnparsedBoards, is_computed};
use crate::wording;

/// How many of a file's columns or keys a message lists.
pub(super) const MAX_LISTED_FIELDS: usize = 20;

/// How the user says that the files are written.
#[derive(Clone, Default)]
pub(super) struct Dialect {
    pub encoding: Option<&'static Encoding>,
    pub symbols: Symbols,
    pub grid_field: Option<String>,
    /// Whether the columns that tiltgraph computes count as the boards' own too.
    pub keeps_every_column: bool,
}

impl Dialect {
    /// The column or key that holds the boards.
    pub fn field(&self) -> &str {
        self.grid_field.as_deref().unwrap_or("grid")
    }

    /// Whether a column with this title, which is not the grid's, stays with its board.
    pub fn is_own(&self, title: &str) -> bool {
        if self.keeps_every_column {
            !title.eq_ignore_ascii_case("name")
        } else {
            !title.is_empty() && !is_computed(title)
        }
    }

    /// What is wrong with a file whose columns or keys are these `others`.
    pub fn lacks(&self, what: &str, others: Vec<impl AsRef<str>>) -> String {
        let others = others.iter().map(|other| other.as_ref().trim().trim_matches('"'));
        let others = others.filter(|other| !other.is_empty()).take(MAX_LISTED_FIELDS);
        let others = Vec::from_iter(others.map(wording::excerpt)).join(", ");
        let field = wording::excerpt(self.field());
        format!("has no {what} {field} with boards: give ‹grid_field› one of {others}")
    }
}

/// Where a file's bytes come from.
pub(super) struct Origin {
    pub label: Arc<str>,
    /// The name for the board if it turns out to be the only one.
    stem: Option<String>,
    /// The kind of JSON that its extension promises.
    json: Option<Kind>,
    /// Whether the user named it, rather than a folder that it is in.
    pub is_named: bool,
}

impl Origin {
    pub fn stream(label: Arc<str>) -> Self {
        Self { label, stem: None, json: None, is_named: true }
    }

    /// The same, but its only board is not named after it.
    pub fn unnamed(self) -> Self {
        Self { stem: None, ..self }
    }

    pub fn file(path: &Path, is_named: bool) -> Self {
        let has = |path: &Path, wanted: &str| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted))
        };
        let unpacked = if has(path, "gz") { path.with_extension("") } else { path.to_owned() };
        let stem = unpacked.file_stem().and_then(|stem| wording::name(&stem.to_string_lossy()));
        let kinds = [("json", Kind::Document), ("jsonl", Kind::Lines), ("ipynb", Kind::Notebook)];
        let json = kinds.into_iter().find_map(|(name, kind)| has(&unpacked, name).then_some(kind));
        Self { label: wording::plain_path(path).into(), stem, json, is_named }
    }
}

pub(super) enum Parser {
    Text(Box<TextReader>),
    Table(Box<TableReader>),
    Json(JsonReader),
}

impl Parser {
    fn text(start: Start, dialect: &Dialect) -> Self {
        let lines = Lines::new(start.into_bytes());
        Self::Text(Box::new(TextReader::new(lines, dialect.symbols.clone())))
    }

    pub fn next(&mut self) -> Result<Option<Found>, Halt> {
        match self {
            Self::Text(reader) => reader.next(),
            Self::Table(reader) => reader.next(),
            Self::Json(reader) => reader.next(),
        }
    }

    /// The lines of a table or of JSON Lines, if it stands between two records.
    pub fn lines(&mut self) -> Option<&mut Lines> {
        match self {
            Self::Text(_) => None,
            Self::Table(reader) => reader.lines(),
            Self::Json(reader) => reader.lines(),
        }
    }

    /// Hands the next records to a parser of their own, if they are enough to be worth a thread.
    pub fn split_off(&mut self) -> Option<Self> {
        const MIN_BYTES: usize = 16 << 10;
        let lines = self.lines()?;
        lines.read_ahead();
        if lines.ahead().len() < MIN_BYTES {
            return None;
        }
        match self {
            Self::Text(_) => None,
            Self::Table(reader) => reader.split_off().map(Box::new).map(Self::Table),
            Self::Json(reader) => reader.split_off().map(Self::Json),
        }
    }
}

pub(super) struct Source {
    pub origin: Origin,
    pub is_empty: bool,
    /// What the user should know if the file turns out to hold a board.
    pub notes: Vec<String>,
    /// The guess of its encoding, until that is among the notes.
    guess: Option<Guess>,
    pub parser: Parser,
    ahead: ParsedAhead,
    peeked: Option<Result<Option<Found>, Halt>>,
}

impl Source {
    /// The error says what the file is, if it is nothing to read boards from.
    pub fn open(
        mut origin: Origin,
        Decoded { text, guess }: Decoded,
        dialect: &Dialect,
    ) -> Result<Self, String> {
        let (start, mut notes) = (Start::of(text), Vec::new());
        if !origin.is_named {
            let mut head = Vec::new();
            let read = start.bytes(START_BYTES as u64).read_to_end(&mut head);
            if let Some(reason) = read.ok().and_then(|_| why_no_collection(&head)) {
                return Err(reason.into());
            }
        }
        let parser = match survey::judge(&start, origin.json, dialect)? {
            Verdict::Json(kind, known_bytes) => Parser::Json(JsonReader::open(
                start.into_bytes(),
                kind,
                known_bytes,
                dialect.clone(),
            )),
            Verdict::NearlyJson(note) => {
                notes.push(note);
                Parser::text(start, dialect)
            }
            Verdict::Other => match Layout::find(&start, dialect)? {
                Some(layout) => {
                    let table =
                        TableReader::new(Lines::new(start.into_bytes()), layout, dialect.clone());
                    let table = table.map_err(|cause| format!("cannot be read: {cause}"))?;
                    origin.stem.take_if(|_| table.has_names());
                    Parser::Table(Box::new(table))
                }
                None => Parser::text(start, dialect),
            },
        };
        let ahead = ParsedAhead::default();
        Ok(Self { origin, is_empty: true, notes, guess: Some(guess), parser, ahead, peeked: None })
    }

    /// The first board comes through [`Source::next`], since it may be named after the file.
    pub fn unparsed(&mut self) -> Option<UnparsedBoards> {
        // So does the first after a guess of the encoding, which brings the note.
        if self.guess.as_ref().is_some_and(|guess| guess.get().is_some()) {
            return None;
        }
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

    /// Where there are many `searchers`, several threads parse for them.
    pub fn next(&mut self, searchers: usize) -> Result<Option<Found>, Halt> {
        let mut read = || self.ahead.next(&mut self.parser, searchers);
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
        if let Some(guess) = self.guess.as_ref().and_then(|guess| guess.get()) {
            let (name, remedy) = (guess.name(), "if that is wrong, give ‹encoding›");
            self.notes.push(format!("is not UTF-8, and was read as {name}: {remedy}"));
            self.guess = None;
        }
        Ok(Some(found))
    }
}
