//! Files to boards, and back. `docs/input.md` states the rules that the reader follows.
//!
//! ```text
//! bytes --stream--> stretches of text --formats--> levels --verdict--> boards --reader--> entries
//! ```
//!
//! `stream` decodes a file and cuts it, `formats` has a parser for each format, and `cells` knows
//! how symbols are spelled in all of them. `source` is one file on its way through these.
//! `workbook` turns each sheet into such a file.
//! `titles` tells the user's columns from ours, and `level_file` is the way back.

mod cells;
mod dialect;
mod entry;
mod files;
mod formats;
mod level;
mod level_file;
mod level_paths;
mod manifest;
mod number;
mod own;
mod reader;
mod source;
mod stream;
mod titles;
mod verdict;
mod workbook;

pub(crate) use dialect::{Dialect, Said};
pub(crate) use entry::Group;
pub use entry::{Entry, Rejection};
pub(crate) use files::{EXPORT_MARK, Skipped, is_export};
pub(crate) use formats::table::records::{OPEN_QUOTE, Records, SEPARATORS};
pub(crate) use formats::write_board;
pub(crate) use level_file::{FileLevel, LevelFile, OldForm, Rewritten, Unread};
pub(crate) use level_paths::{LevelPaths, SETTINGS_FILE};
pub(crate) use manifest::Manifest;
pub(crate) use number::{Number, has_two_readings};
#[cfg(feature = "arrow")]
pub(crate) use own::Form;
pub use own::OwnValue;
pub(crate) use own::{OwnColumns, is_same_name};
pub use reader::Collection;
#[cfg(any(unix, windows))]
pub use reader::CollectionPart;
pub(crate) use reader::Step;
pub(crate) use stream::stretch::{JOB_WEIGHT, weight};
pub use titles::own_titles;
pub(crate) use titles::{given, is_computed};
pub(crate) use workbook::{SHEET_MARK, is_workbook};

/// How much of a file may pass without a board before the rest is given up.
const MAX_BYTES_WITHOUT_BOARD: usize = 16 << 20;

type Bytes = Box<dyn std::io::Read + Send>;
