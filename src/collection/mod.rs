//! Files to boards, and back. `docs/input.md` states the rules that the reader follows.
//!
//! `decode` turns bytes into text, and `source` picks its parser: `json`, `table`, or `strict` for
//! the plain form. Whatever `strict` does not recognize goes to `lenient`.

mod decode;
mod entry;
mod files;
mod grid;
mod json;
mod lenient;
mod lines;
mod manifest;
mod pasted;
mod reader;
mod records;
mod source;
mod stretch;
mod strict;
mod symbols;
mod table;
mod trickle;
mod write;

pub use entry::{Entry, Rejection};
pub(crate) use files::{EXPORT_MARK, Skipped, is_export};
pub(crate) use manifest::Manifest;
pub(crate) use pasted::{Pasted, pasted};
pub use reader::Collection;
pub(crate) use reader::Step;
pub(crate) use stretch::Stretch;
pub(crate) use write::write_board;

use std::io::{self, Read};

use crate::puzzle::Board;

/// How much of a file may pass without a board before the rest is given up.
const MAX_BARREN_BYTES: u64 = 16 << 20;

type Bytes = Box<dyn Read + Send>;

/// What a parser finds, before it is numbered.
struct Found {
    name: Option<String>,
    /// The line of the board, or of its fault.
    line: u64,
    /// The number in the `board` column of its table.
    listed_as: Option<u64>,
    board: Result<Board, String>,
}

impl Found {
    fn new(name: Option<String>, line: u64, board: Result<Board, String>) -> Self {
        Self { name, line, listed_as: None, board }
    }
}

/// Why a parser cannot go on, and from which line. [`io::ErrorKind::WouldBlock`] is only a pause.
struct Halt {
    line: u64,
    cause: io::Error,
}

fn barren() -> io::Error {
    io::Error::other(format!("{} MiB of text without a board is the limit", MAX_BARREN_BYTES >> 20))
}
