//! JSON and JSON Lines: every object, at any depth, that has a `grid`.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};
use std::sync::mpsc::{Receiver, channel, sync_channel};
use std::thread::JoinHandle;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::decode::Previewed;
use super::lines::Lines;
use super::pipe::WithoutPauses;
use super::symbols::Symbols;
use super::{
    Bytes, Found, Halt, MAX_BYTES_WITHOUT_BOARD, grid, pass_on_panic, too_long_without_board,
};
use crate::wording;

/// A smaller document is parsed without a thread, which the page does not have.
const MAX_BYTES_AT_ONCE: usize = 1 << 20;

pub(super) enum JsonReader {
    /// A value a line, so a broken line costs only itself.
    Lines { lines: Box<Lines>, symbols: Symbols, found: std::vec::IntoIter<Found> },
    /// serde pushes and we pull, so a thread parses a large file. That way it is never held whole.
    Document { receiver: Receiver<Result<Found, Halt>>, thread: Option<JoinHandle<()>> },
}

/// Text that is to be read as such after all, and why if it was nearly JSON.
pub(super) struct NotJson(pub Bytes, pub Option<serde_json::Error>);

impl JsonReader {
    pub fn open(text: Previewed, symbols: Symbols) -> Result<Self, NotJson> {
        let first_line =
            text.head.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
        if let (true, None) = try_out(first_line) {
            let lines = Box::new(Lines::new(text.into_bytes()));
            return Ok(Self::Lines { lines, symbols, found: Vec::new().into_iter() });
        }
        let text = Previewed::new(text.into_bytes(), MAX_BYTES_WITHOUT_BOARD, |_| false);
        let (has_grid, fault) = try_out(&text.head);
        if !has_grid || fault.as_ref().is_some_and(|fault| !fault.is_eof()) {
            let is_near = memchr::memmem::find(&text.head, b"\"grid\"").is_some();
            return Err(NotJson(text.into_bytes(), fault.filter(|_| is_near)));
        }
        let is_small = text.head.len() <= MAX_BYTES_AT_ONCE;
        let parse = move |send: &dyn Fn(Result<Found, Halt>) -> bool| {
            let text = BufReader::new(WithoutPauses(text.into_bytes()));
            if let Err((line, cause)) = walk(text, &|object| send(Ok(object.read(&symbols)))) {
                send(Err(Halt { line, cause: io::Error::other(unsound(&cause)) }));
            }
        };
        if is_small {
            let (sender, receiver) = channel();
            parse(&|read| sender.send(read).is_ok());
            return Ok(Self::Document { receiver, thread: None });
        }
        let (sender, receiver) = sync_channel(64);
        let on_failure = sender.clone();
        let parser = move || parse(&|read| sender.send(read).is_ok());
        let thread = std::thread::Builder::new().spawn(parser);
        if let Err(cause) = &thread {
            let cause = io::Error::other(format!("JSON of this size needs a thread: {cause}"));
            let _ = on_failure.send(Err(Halt { line: 1, cause }));
        }
        Ok(Self::Document { receiver, thread: thread.ok() })
    }

    pub fn next(&mut self) -> Result<Option<Found>, Halt> {
        let (lines, symbols, found) = match self {
            Self::Document { receiver, thread } => {
                return receiver.recv().inspect_err(|_| pass_on_panic(thread)).ok().transpose();
            }
            Self::Lines { lines, symbols, found } => (lines, symbols, found),
        };
        while found.len() == 0 {
            let line = lines.number() + 1;
            let Some(text) = lines.next().map_err(|cause| Halt { line, cause })? else { break };
            let objects = std::cell::RefCell::new(Vec::new());
            let walked = walk(text.as_bytes(), &|object| {
                objects.borrow_mut().push(Found { line, ..object.read(symbols) });
                true
            });
            let mut objects = objects.into_inner();
            if !objects.is_empty() {
                lines.found_board();
            }
            objects.extend(
                walked.err().map(|(_, cause)| Found::new(None, line, Err(unsound(&cause)))),
            );
            *found = objects.into_iter();
        }
        Ok(found.next())
    }
}

fn unsound(cause: &serde_json::Error) -> String {
    if cause.is_io() {
        return cause.to_string();
    }
    let message = cause.to_string();
    let what = message.rsplit_once(" at line ").map_or(&message[..], |(what, _)| what);
    format!("the JSON is broken at column {} ({what}): mend it", cause.column())
}

/// Whether `text` has a grid before it ends or goes wrong, and how it goes wrong.
fn try_out(text: &[u8]) -> (bool, Option<serde_json::Error>) {
    let has_grid = Cell::new(false);
    let walked = walk(text, &|object| {
        has_grid.set(has_grid.get() || object.grid.is_string() || object.grid.is_array());
        true
    });
    (has_grid.get(), walked.err().map(|(_, cause)| cause))
}

struct Object {
    name: Option<Value>,
    grid: Value,
    line: u64,
}

impl Object {
    fn read(self, symbols: &Symbols) -> Found {
        let name = match self.name {
            Some(Value::String(name)) => wording::name(&name),
            Some(Value::Number(number)) => Some(number.to_string()),
            _ => None,
        };
        Found::new(name, self.line, grid::from_json(&self.grid, symbols))
    }
}

/// Gives each object with a grid to `take`, until that returns false. An error comes with its line.
fn walk(text: impl Read, take: &dyn Fn(Object) -> bool) -> Result<(), (u64, serde_json::Error)> {
    let place = Place { line: Cell::new(1), bytes_without_board: Cell::new(0) };
    let mut parser = serde_json::Deserializer::from_reader(Tracked { text, place: &place });
    // `end` fails while more than white space is left.
    while let Err(cause) = parser.end() {
        let walked = if cause.is_io() {
            Err(cause)
        } else {
            Walk { place: &place, take }.deserialize(&mut parser)
        };
        walked.map_err(|cause| (place.line.get(), cause))?;
    }
    Ok(())
}

struct Place {
    line: Cell<u64>,
    bytes_without_board: Cell<u64>,
}

/// serde_json reads a byte at a time, so this knows where it is.
struct Tracked<'a, R> {
    text: R,
    place: &'a Place,
}

impl<R: Read> Read for Tracked<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Place { line, bytes_without_board }, read) = (self.place, self.text.read(buffer)?);
        line.set(line.get() + buffer[..read].iter().filter(|&&byte| byte == b'\n').count() as u64);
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
    take: &'a dyn Fn(Object) -> bool,
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = Option<Value>;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_any(self)
    }
}

/// It keeps only what could be a name.
impl<'de> Visitor<'de> for Walk<'_> {
    type Value = Option<Value>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let (mut name, mut grids) = (None, Vec::new());
        while let Some(key) = members.next_key::<String>()? {
            if key.eq_ignore_ascii_case("grid") {
                grids.push((self.place.line.get(), members.next_value()?));
            } else if let Some(value) = members.next_value_seed(self)?
                && key.eq_ignore_ascii_case("name")
            {
                name = Some(value);
            }
        }
        for (line, grid) in grids {
            self.place.bytes_without_board.set(0);
            if !(self.take)(Object { name: name.clone(), grid, line }) {
                return Err(de::Error::custom("nobody wants more"));
            }
        }
        Ok(None)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        Ok(None)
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

    fn visit_bool<E>(self, _: bool) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }
}
