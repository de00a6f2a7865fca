//! A notebook: JSON in which each cell's source and each text output is a text of its own.

use std::fmt;
use std::io::Cursor;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};

use super::walk::Place;
use crate::collection::bytes::lines::Lines;
use crate::collection::cells::symbols::Symbols;
use crate::collection::text::TextReader;
use crate::collection::{Found, Halt};

/// The keys that only a notebook has.
pub const MARKS: [&str; 2] = ["cell_type", "nbformat"];
/// The keys that lead to texts. Those of format 3 are among them.
pub const PARTS: [&str; 4] = ["cells", "outputs", "data", "worksheets"];
/// An output's other types, such as `text/html`, show the same again.
pub const TEXTS: [&str; 4] = ["source", "text", "text/plain", "input"];

/// A string, or a list of strings that are one text together.
pub struct Text<'a> {
    place: &'a Place,
    text: String,
    /// For each line of the text, the line of the file on which it starts.
    lines: Vec<u64>,
}

impl<'a> Text<'a> {
    pub fn new(place: &'a Place) -> Self {
        Self { place, text: String::new(), lines: Vec::new() }
    }

    fn push(&mut self, piece: &str) {
        for part in piece.replace("\r\n", "\n").replace('\r', "\n").split_inclusive('\n') {
            if self.text.is_empty() || self.text.ends_with('\n') {
                self.lines.push(self.place.line());
            }
            self.text.push_str(part);
        }
    }

    pub fn boards(self, symbols: &Symbols) -> impl Iterator<Item = Found> {
        let in_file = move |line: u64| {
            let known = self.lines.get((line as usize).saturating_sub(1)).or(self.lines.last());
            known.copied().unwrap_or(self.place.line())
        };
        let lines = Lines::new(Box::new(Cursor::new(self.text)));
        let mut reader = Some(TextReader::new(lines, symbols.clone()));
        std::iter::from_fn(move || {
            let found = reader.as_mut()?.next().unwrap_or_else(|Halt { line, cause }| {
                reader = None;
                Some(Found::new(None, line, Err(cause.to_string())))
            })?;
            Some(Found { line: in_file(found.line), ..found })
        })
    }
}

impl<'de> DeserializeSeed<'de> for Text<'_> {
    type Value = Self;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Self, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Text<'_> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string or a list of strings")
    }

    fn visit_str<E>(mut self, text: &str) -> Result<Self, E> {
        self.push(text);
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut pieces: A) -> Result<Self, A::Error> {
        while let Some(piece) = pieces.next_element::<String>()? {
            self.push(&piece);
        }
        Ok(self)
    }
}
