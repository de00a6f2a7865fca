//! Whether a file is JSON, and of what kind.

use std::cell::{Cell, RefCell};
use std::io::{BufReader, Read};

use super::notebook;
use super::walk::{Fault, Met, Seek, walk};
use crate::collection::MAX_BYTES_WITHOUT_BOARD;
use crate::collection::bytes::decode::HEAD_BYTES;
use crate::collection::bytes::start::Start;
use crate::collection::source::{Dialect, MAX_LISTED_FIELDS};

/// What a file's name or its start says that it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Lines,
    Document,
    Notebook,
}

pub enum Verdict {
    /// With the number of bytes that its parser is known to need.
    Json(Kind, u64),
    /// Free text, with a note for the user.
    NearlyJson(String),
    Other,
}

/// It is an error if the user named a key and the file is JSON without it.
pub fn judge(start: &Start, named_as: Option<Kind>, dialect: &Dialect) -> Result<Verdict, String> {
    let (field, is_named_lines) = (dialect.field(), named_as == Some(Kind::Lines));
    let broken_lines = lines_before_a_grid(start, field, is_named_lines);
    if broken_lines == Some(0) {
        return Ok(Verdict::Json(Kind::Lines, 0));
    }
    let starts_like_json = matches!(opening(start), Some(b'{' | b'/'));
    if named_as.is_none() && broken_lines.is_none() && !starts_like_json {
        return Ok(Verdict::Other);
    }
    let mut text = start.bytes(MAX_BYTES_WITHOUT_BOARD);
    let Survey { has_grid, is_notebook, keys, fault } =
        Survey::of(BufReader::new(&mut text), field);
    let json = |kind: Kind| Ok(Verdict::Json(kind, MAX_BYTES_WITHOUT_BOARD - text.limit()));
    let as_text = |why: String| {
        let remedy = "in JSON, ‹grid_field› names the key of the boards";
        Ok(Verdict::NearlyJson(format!("{why}, and was read as text, without names: {remedy}")))
    };
    match fault {
        _ if is_notebook => json(Kind::Notebook),
        Some(_) if broken_lines.is_some() => json(Kind::Lines),
        Some(fault) if fault.is_code || !has_grid => {
            // `{'grid': …}` fails before its first key.
            if keys.is_empty() && !(fault.is_code && opening(start) == Some(b'{')) {
                return Ok(Verdict::Other);
            }
            as_text(format!("is not sound JSON ({})", fault.cause))
        }
        Some(_) if is_named_lines => json(Kind::Lines),
        _ if has_grid => json(Kind::Document),
        _ if keys.is_empty() => Ok(Verdict::Other),
        _ if dialect.grid_field.is_some() => Err(dialect.lacks("key", keys)),
        _ => as_text("is JSON with no `grid`".into()),
    }
}

/// If the file has an object a line up to a sound one with a grid, how many before that are broken.
fn lines_before_a_grid(start: &Start, field: &str, is_named_lines: bool) -> Option<usize> {
    let (mut lines, mut broken) = (start.lines(), 0);
    while let Some(line) = lines.next().ok()?.map(str::trim) {
        if line.is_empty() || is_fence(line) {
            continue;
        }
        // A line may have lost its start or its end.
        let is_object = line.starts_with(['{', '[']) || line.ends_with('}');
        let is_cut = line.starts_with("{\"") && line.matches('"').count() < 3;
        if !(is_named_lines || is_object && line.contains(':') || is_cut) {
            break;
        }
        match Survey::of(line.as_bytes(), field) {
            Survey { is_notebook: true, .. } => break,
            Survey { fault: Some(_), .. } => broken += 1,
            Survey { has_grid: true, .. } => return Some(broken),
            _ => {}
        }
    }
    None
}

/// Whether it opens or closes a block of code in Markdown, as around JSON from a chat.
pub fn is_fence(line: &str) -> bool {
    line.starts_with("```")
}

/// The first byte that is neither white space nor the start of a list.
fn opening(start: &Start) -> Option<u8> {
    let mut bytes = BufReader::new(start.bytes(HEAD_BYTES)).bytes().map_while(Result::ok);
    bytes.find(|&byte| !byte.is_ascii_whitespace() && byte != b'[')
}

/// What a text has before it ends or stops being JSON.
struct Survey {
    has_grid: bool,
    is_notebook: bool,
    keys: Vec<String>,
    fault: Option<Fault>,
}

impl Survey {
    fn of(text: impl Read, field: &str) -> Self {
        let (has_grid, is_notebook) = (Cell::new(false), Cell::new(false));
        let keys = RefCell::new(Vec::<String>::new());
        let walked = walk(text, Seek::Grids(field), &|met| {
            match met {
                Met::Key(key) => {
                    let is_mark = notebook::MARKS.contains(&key) && !has_grid.get();
                    is_notebook.set(is_notebook.get() || is_mark);
                    let mut keys = keys.borrow_mut();
                    if keys.len() < MAX_LISTED_FIELDS && !keys.iter().any(|known| known == key) {
                        keys.push(key.into());
                    }
                }
                Met::Rows => has_grid.set(true),
                Met::Object(_) | Met::Text(_) => {}
            }
            true
        });
        let (has_grid, is_notebook) = (has_grid.get(), is_notebook.get());
        Self { has_grid, is_notebook, keys: keys.into_inner(), fault: walked.err() }
    }
}
