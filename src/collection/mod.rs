//! Files to boards, and back. `docs/input.md` states the rules that the reader follows.
//!
//! Bytes pass through `decode` to lines. A table goes to `table`; in any other text `line` tells
//! what each line is, `text` groups the lines into blocks, and `block` makes a board of each.

mod block;
mod decode;
mod entry;
mod files;
mod inline;
mod line;
mod manifest;
mod reader;
mod records;
mod symbols;
mod table;
mod text;
mod write;

pub use entry::{Entry, Rejection};
pub(crate) use files::{EXPORT_MARK, is_export};
pub(crate) use manifest::Manifest;
pub use reader::Collection;
pub(crate) use table::FORMULA_STARTS;
pub(crate) use write::write_board;

use crate::puzzle::Board;

/// How much of a file may pass without a board before the rest is given up.
const MAX_BARREN_BYTES: u64 = 16 << 20;

/// What the readers of text and tables find, before it is numbered.
struct Found {
    name: Option<String>,
    /// The line of the board, or of its fault.
    line: u64,
    board: Result<Board, String>,
}

/// Why the rest of a file cannot be read, and from which line on.
struct Unreadable {
    line: u64,
    cause: std::io::Error,
}
