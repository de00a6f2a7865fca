//! Where `generate` and `select` put their boards.

mod file;
mod format;
mod own_file;
mod table;
mod test_folder;
mod writer;

pub use format::PackFormat;
pub(crate) use test_folder::TestFolder;
pub(crate) use writer::{Item, PackWriter};

use crate::collection::{Collection, Entry, Rejection};
use crate::error::Result;
use crate::judge::Judge;
use crate::output::{Output, spare_inputs};

/// Where [`generate`](crate::generate) and [`select`](crate::select) put their boards.
/// If there are none, files that are there stay as they are.
#[derive(Debug)]
#[non_exhaustive]
pub enum Pack<'a> {
    /// One file, or standard output. A file whose name ends in `.gz` is compressed.
    File(&'a Output, PackFormat),
    /// The first input, which must not be a folder, with just what the job changes: levels are dropped,
    /// moved, added or edited, and every other byte stays. A level that is rejected stays too.
    Same(&'a Output),
    /// The same, written over that file unless it has changed meanwhile.
    InPlace,
    /// A folder of judge tests, `1.in`, `2.in` and so on; with a judge, `1.out` and so on too.
    Tests(&'a Output, Option<Judge>),
    /// The end of this list.
    Memory(&'a mut Vec<Entry>),
}

/// A test for any thread to run, of whether a pack can take a board.
pub(crate) type Admission = Box<dyn Fn(&Entry) -> Result<(), Rejection> + Sync>;

impl Pack<'_> {
    /// Fails if the pack would replace any of these further inputs.
    pub(crate) fn spare(&self, inputs: &Collection) -> Result<()> {
        match self {
            Self::File(output, _) | Self::Same(output) => {
                spare_inputs(output.path.as_slice(), inputs)
            }
            Self::Tests(output, _) => TestFolder::spare(output, inputs),
            Self::InPlace | Self::Memory(_) => Ok(()),
        }
    }

    /// Whether it needs each board's analysis.
    pub(crate) fn wants_measures(&self) -> bool {
        matches!(self, Self::File(_, format) if *format != PackFormat::Text)
    }

    /// Whether it can hold columns of the user's own.
    pub(crate) fn has_columns(&self) -> bool {
        !matches!(self, Self::File(_, PackFormat::Text | PackFormat::Html) | Self::Tests(..))
    }

    pub(crate) fn admission(&self) -> Admission {
        let tests = if let Self::Tests(_, judge) = self { Some(*judge) } else { None };
        Box::new(move |entry| {
            tests.map_or(Ok(()), |judge| TestFolder::admit(entry, judge).map(drop))
        })
    }
}
