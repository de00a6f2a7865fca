//! The boards in JSON, JSON Lines and notebooks.

mod notebook;
pub mod survey;
mod walk;

use std::cell::RefCell;
use std::io::{self, BufReader, Read};
use std::sync::mpsc::{Receiver, channel, sync_channel};
use std::thread::JoinHandle;

use serde_json::Value;

use self::survey::{Kind, is_fence};
use self::walk::{Fault, Met, Object, Seek, walk};
use super::bytes::lines::Lines;
use super::bytes::pipe::WithoutPauses;
use super::source::Dialect;
use super::{Bytes, Found, Halt, OwnColumns, OwnValue, grid, pass_on_panic};
use crate::wording;

/// A smaller document is parsed without a thread, which the page does not have.
const MAX_BYTES_AT_ONCE: u64 = 1 << 20;

pub(super) enum JsonReader {
    /// A value a line, so a broken line costs only itself.
    Lines { lines: Box<Lines>, dialect: Dialect, found: std::vec::IntoIter<Found> },
    /// serde pushes and we pull, so a thread parses a large file. That way it is never held whole.
    Document { receiver: Receiver<Result<Found, Halt>>, thread: Option<JoinHandle<()>> },
}

impl JsonReader {
    pub fn open(text: Bytes, kind: Kind, known_bytes: u64, dialect: Dialect) -> Self {
        if kind == Kind::Lines {
            let lines = Box::new(Lines::new(text));
            return Self::Lines { lines, dialect, found: Vec::new().into_iter() };
        }
        let parse = move |send: &dyn Fn(Result<Found, Halt>) -> bool| {
            let text = BufReader::new(WithoutPauses(text));
            if let Err(fault) = boards(text, kind, &dialect, &|found| send(Ok(found))) {
                send(Err(Halt { line: fault.line, cause: io::Error::other(fault.to_string()) }));
            }
        };
        if known_bytes <= MAX_BYTES_AT_ONCE {
            let (sender, receiver) = channel();
            parse(&|read| sender.send(read).is_ok());
            return Self::Document { receiver, thread: None };
        }
        let (sender, receiver) = sync_channel(64);
        let on_failure = sender.clone();
        let parser = move || parse(&|read| sender.send(read).is_ok());
        let thread = std::thread::Builder::new().spawn(parser);
        if let Err(cause) = &thread {
            let cause = io::Error::other(format!("JSON of this size needs a thread: {cause}"));
            let _ = on_failure.send(Err(Halt { line: 1, cause }));
        }
        Self::Document { receiver, thread: thread.ok() }
    }

    pub fn is_lines(&self) -> bool {
        matches!(self, Self::Lines { .. })
    }

    /// The lines of JSON Lines, if no board of the last one is left.
    pub fn lines(&mut self) -> Option<&mut Lines> {
        match self {
            Self::Lines { lines, found, .. } if found.len() == 0 => Some(lines),
            _ => None,
        }
    }

    /// Hands the lines that have come in to a reader of their own.
    pub fn split_off(&mut self) -> Option<Self> {
        let Self::Lines { lines, dialect, .. } = self else { return None };
        let lines = Box::new(lines.split_off(lines.ahead().len()));
        Some(Self::Lines { lines, dialect: dialect.clone(), found: Vec::new().into_iter() })
    }

    pub fn next(&mut self) -> Result<Option<Found>, Halt> {
        let (lines, dialect, found) = match self {
            Self::Document { receiver, thread } => {
                return receiver.recv().inspect_err(|_| pass_on_panic(thread)).ok().transpose();
            }
            Self::Lines { lines, dialect, found } => (lines, dialect, found),
        };
        while found.len() == 0 {
            let line = lines.number() + 1;
            let Some(text) = lines.next().map_err(|cause| Halt { line, cause })? else { break };
            if is_fence(text) {
                continue;
            }
            let objects = RefCell::new(Vec::new());
            let text = text.trim_end().trim_end_matches(',');
            let walked = boards(text.as_bytes(), Kind::Lines, dialect, &|found| {
                objects.borrow_mut().push(Found { line, ..found });
                true
            });
            let mut objects = objects.into_inner();
            if !objects.is_empty() {
                lines.found_board();
            }
            objects
                .extend(walked.err().map(|fault| Found::new(None, line, Err(fault.to_string()))));
            *found = objects.into_iter();
        }
        Ok(found.next())
    }
}

/// Gives each board to `take`, until that returns false.
fn boards(
    text: impl Read,
    kind: Kind,
    dialect: &Dialect,
    take: &dyn Fn(Found) -> bool,
) -> Result<(), Fault> {
    let seek = if kind == Kind::Notebook { Seek::Texts } else { Seek::Grids(dialect.field()) };
    walk(text, seek, &|met| match met {
        Met::Object(object) => take(board_of(object, dialect)),
        Met::Text(text) => text.boards(&dialect.symbols).all(take),
        Met::Key(_) | Met::Rows => true,
    })
}

fn board_of(Object { grid, members, line }: Object, dialect: &Dialect) -> Found {
    let member = |wanted: &str| {
        members.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    };
    let name = match member("name") {
        Some(Value::String(name)) => wording::name(name),
        Some(Value::Number(number)) => Some(number.to_string()),
        _ => None,
    };
    let tiles = member("tiles").filter(|tiles| grid::is_layer(tiles));
    let (board, has_tiles) = (grid::from_json(&grid, tiles, &dialect.symbols), tiles.is_some());
    let is_own =
        |key: &str| dialect.is_own(key) && !(has_tiles && key.eq_ignore_ascii_case("tiles"));
    let own = members.into_iter().filter(|(key, _)| is_own(key));
    let own = own.map(|(key, value)| (key.into(), OwnValue::of(value))).collect();
    Found { own: OwnColumns::new(own, true), ..grid::found(name, line, board) }
}
