//! Files to boards, and back. `docs/input.md` states the rules that the reader follows.
//!
//! ```text
//! bytes --stream--> stretches of text --formats--> levels --verdict--> boards --reader--> entries
//! ```
//!
//! `stream` decodes a file and cuts it, `formats` has a parser for each format, and `cells` knows
//! how symbols are spelled in all of them. `source` is one file on its way through these.

mod cells;
mod dialect;
mod entry;
mod files;
mod formats;
mod level;
mod level_file;
mod manifest;
mod own;
mod reader;
mod source;
mod stream;
mod verdict;

pub use entry::{Entry, Rejection};
pub(crate) use files::{EXPORT_MARK, Skipped, is_export};
pub(crate) use formats::table::records::{OPEN_QUOTE, Records, SEPARATORS};
pub(crate) use formats::write_board;
pub(crate) use level_file::{FileLevel, Form, LevelFile, MAX_LEVELS, too_many_levels};
pub(crate) use manifest::Manifest;
pub use own::OwnValue;
pub(crate) use own::{OwnColumns, is_computed};
pub use reader::Collection;
#[cfg(any(unix, windows))]
pub use reader::CollectionPart;
pub(crate) use reader::{Grouping, Step};
pub(crate) use stream::stretch::{JOB_WEIGHT, weight};

/// How much of a file may pass without a board before the rest is given up.
const MAX_BYTES_WITHOUT_BOARD: usize = 16 << 20;

type Bytes = Box<dyn std::io::Read + Send>;
