//! One pass over JSON, which holds no more of it than a board or a notebook's text.

use std::cell::Cell;
use std::fmt;
use std::io::{self, Read};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json_lenient::{Deserializer, Error};

use super::notebook::{self, Text};
use crate::collection::table::is_title;
use crate::collection::{MAX_BYTES_WITHOUT_BOARD, too_long_without_board};

#[derive(Clone, Copy)]
pub enum Seek<'a> {
    /// Every object, at any depth, that has this key.
    Grids(&'a str),
    /// The sources and outputs of a notebook.
    Texts,
}

/// What the walk comes upon.
pub enum Met<'a> {
    Key(&'a str),
    /// The key that is sought, with a string, a list or a broken value. Its object may never end.
    Rows,
    Object(Object),
    Text(Text<'a>),
}

pub struct Object {
    pub grid: Value,
    /// Its other members, in order, less any that hold boards of their own.
    pub members: Vec<(String, Value)>,
    pub line: u64,
}

/// Where and why a text stops being JSON.
pub struct Fault {
    pub line: u64,
    pub cause: Error,
    /// Whether it goes on as Python or JavaScript would, as with `True`, `'a'` or `{a: 1}`.
    pub is_code: bool,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let message = self.cause.to_string();
        let what = message.rsplit_once(" at line ").map_or(&message[..], |(what, _)| what);
        if self.cause.is_io() {
            return f.write_str(what);
        }
        write!(f, "the JSON is broken at column {} ({what}): mend it", self.cause.column())
    }
}

/// Gives what it meets to `take`, until that returns false.
pub fn walk(text: impl Read, seek: Seek, take: &dyn Fn(Met) -> bool) -> Result<(), Fault> {
    let place = Place { line: Cell::new(1), ..Place::default() };
    let mut parser = Deserializer::from_reader(Tracked { text, place: &place });
    parser.set_allow_comments(true);
    parser.set_ignore_trailing_commas(true);
    // `end` fails while more than white space is left.
    while let Err(cause) = parser.end() {
        let is_other_text = !b"{}[]".contains(&place.last_byte.get());
        let walked = if cause.is_io() {
            Err(cause)
        } else {
            Walk { place: &place, seek, take }.deserialize(&mut parser)
        };
        walked.map_err(|cause| {
            let byte = place.last_byte.get();
            let is_bare_key = byte.is_ascii_alphabetic() && cause.to_string().starts_with("key");
            let is_code = is_other_text || is_bare_key || b"TFN'(#+".contains(&byte);
            Fault { line: place.line(), is_code: is_code && cause.is_syntax(), cause }
        })?;
    }
    Ok(())
}

#[derive(Default)]
pub struct Place {
    line: Cell<u64>,
    last_byte: Cell<u8>,
    bytes_without_board: Cell<u64>,
}

impl Place {
    pub fn line(&self) -> u64 {
        self.line.get()
    }
}

/// The parser reads a byte at a time, so this knows where it is.
struct Tracked<'a, R> {
    text: R,
    place: &'a Place,
}

impl<R: Read> Read for Tracked<'_, R> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Place { line, last_byte, bytes_without_board } = self.place;
        let Some(place_for_byte) = buffer.first_mut() else { return Ok(0) };
        let mut byte = [0];
        let read = self.text.read(&mut byte)?;
        *place_for_byte = byte[0];
        last_byte.set(byte[0]);
        line.set(line.get() + u64::from(byte[0] == b'\n'));
        bytes_without_board.set(bytes_without_board.get() + read as u64);
        if bytes_without_board.get() > MAX_BYTES_WITHOUT_BOARD {
            Err(too_long_without_board())
        } else {
            Ok(read)
        }
    }
}

#[derive(Clone, Copy)]
struct Walk<'a> {
    place: &'a Place,
    seek: Seek<'a>,
    take: &'a dyn Fn(Met) -> bool,
}

impl Walk<'_> {
    fn give<E: de::Error>(self, met: Met) -> Result<(), E> {
        if matches!(met, Met::Object(_) | Met::Text(_)) {
            self.place.bytes_without_board.set(0);
        }
        if (self.take)(met) { Ok(()) } else { Err(E::custom("nobody wants more")) }
    }

    fn grids<'de, A: MapAccess<'de>>(
        self,
        mut object: A,
        field: &str,
    ) -> Result<Option<Value>, A::Error> {
        let (mut members, mut grids, mut holds_boards) = (Vec::new(), Vec::new(), false);
        while let Some(key) = object.next_key::<String>()? {
            self.give(Met::Key(&key))?;
            if is_title(&key, field) {
                let (line, grid) = (self.place.line(), object.next_value::<Value>());
                if grid.as_ref().map_or(true, |grid| grid.is_string() || grid.is_array()) {
                    self.give(Met::Rows)?;
                }
                grids.push((line, grid?));
            } else if let Some(value) = object.next_value_seed(self)? {
                members.push((key, value));
            } else {
                holds_boards = true;
            }
        }
        if grids.is_empty() {
            return Ok((!holds_boards).then(|| members.into_iter().collect()));
        }
        let copies = std::iter::repeat_n(members, grids.len());
        for ((line, grid), members) in grids.into_iter().zip(copies) {
            self.give(Met::Object(Object { grid, members, line }))?;
        }
        Ok(None)
    }

    fn texts<'de, A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some(key) = members.next_key::<String>()? {
            if notebook::TEXTS.contains(&&*key) {
                self.give(Met::Text(members.next_value_seed(Text::new(self.place))?))?;
            } else if notebook::PARTS.contains(&&*key) {
                members.next_value_seed(self)?;
            } else {
                members.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = Option<Value>;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_any(self)
    }
}

/// It keeps a value only if no board is in it, so it never holds more than the text between two.
impl<'de> Visitor<'de> for Walk<'_> {
    type Value = Option<Value>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Self::Value, A::Error> {
        match self.seek {
            Seek::Grids(field) => self.grids(members, field),
            Seek::Texts => self.texts(members).map(|()| None),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut list = Some(Vec::new());
        while let Some(item) = items.next_element_seed(self)? {
            match (&mut list, item) {
                (Some(list), Some(item)) => list.push(item),
                _ => list = None,
            }
        }
        Ok(list.map(Value::Array))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Some(text.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(Some(number.into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Some(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(Some(number.into()))
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(Some(flag.into()))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Some(Value::Null))
    }
}
