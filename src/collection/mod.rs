//! Files to boards, and back. `docs/input.md` states the rules that the reader follows.
//!
//! `bytes` turns a file into lines, and `source` picks its parser: `json`, `table` or `text`. In
//! text, `strict` takes the plain form, and whatever it does not recognize goes to `lenient`.

mod ahead;
mod bytes;
mod cells;
mod entry;
mod files;
mod grid;
mod json;
mod lenient;
mod level_file;
mod manifest;
mod own;
mod reader;
mod source;
mod strict;
mod table;
mod text;
mod unparsed;

pub use entry::{Entry, Rejection};
pub(crate) use files::{EXPORT_MARK, Skipped, is_export};
pub(crate) use level_file::{FileLevel, Form, LevelFile, MAX_LEVELS, too_many_levels};
pub(crate) use manifest::Manifest;
pub use own::OwnValue;
pub(crate) use own::{OwnColumns, is_computed};
pub use reader::Collection;
#[cfg(any(unix, windows))]
pub use reader::CollectionPart;
pub(crate) use reader::{Grouping, Step};
pub(crate) use strict::write_board;
pub(crate) use unparsed::{UnparsedBoards, weight};

use std::io::{self, Read};
use std::thread::JoinHandle;

use crate::puzzle::Board;

/// How much of a file may pass without a board before the rest is given up.
const MAX_BYTES_WITHOUT_BOARD: u64 = 16 << 20;

type Bytes = Box<dyn Read + Send>;

/// What a parser finds, before it is numbered.
#[derive(Clone)]
struct Found {
    name: Option<String>,
    /// The line of the board, or of its fault.
    line: u64,
    /// The number in the `board` column of its table.
    listed_as: Option<u64>,
    board: Result<Board, String>,
    /// Whether nothing in the file says where the board ends.
    is_guess: bool,
    own: OwnColumns,
    /// The grid in one string, if it is a grid and only breaks a rule, such as by having no hole.
    draft: Option<String>,
}

impl Found {
    fn new(name: Option<String>, line: u64, board: Result<Board, String>) -> Self {
        Self {
            name,
            line,
            listed_as: None,
            board,
            is_guess: false,
            own: OwnColumns::default(),
            draft: None,
        }
    }
}

/// Why a parser cannot go on, and from which line. [`io::ErrorKind::WouldBlock`] is only a pause.
struct Halt {
    line: u64,
    cause: io::Error,
}

fn too_long_without_board() -> io::Error {
    io::Error::other(format!(
        "{} MiB of text without a board is the limit",
        MAX_BYTES_WITHOUT_BOARD >> 20
    ))
}

/// To be called once a reading thread's channel has closed. A panic closes it too, and must not pass
/// for the end of the file, so it goes on in this thread.
fn pass_on_panic(thread: &mut Option<JoinHandle<()>>) {
    if let Some(Err(panic)) = thread.take().map(JoinHandle::join) {
        std::panic::resume_unwind(panic);
    }
}
