//! A collection: its inputs, how they are written, and what is known of them so far.

mod groups;
#[cfg(any(unix, windows))]
mod listing;
mod own_columns;
mod sheets;
mod steps;
mod texts;
mod ways;
mod whole;

#[cfg(any(unix, windows))]
pub use listing::CollectionPart;
pub(crate) use steps::Step;

use std::collections::VecDeque;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use self::groups::Groups;
use self::own_columns::Awaited;
use self::sheets::Sheets;
use self::ways::Ways;
use super::files::{self, Listed, Skipped};
use super::source::Source;
use super::workbook::is_workbook;
use super::{Bytes, Entry, Rejection};
use crate::wording::{plain, plain_path};

/// The boards in some files, folders or streams, read as they are asked for.
///
/// It takes text, CSV, TSV and JSON, gzipped or not, and workbooks. A bad board is a [`Rejection`], and reading goes on.
///
/// ```
/// use tiltgraph::Collection;
///
/// let text = "; first\n1 4\nBR.O\n\n; no hole\n1 4\nBR..\n";
/// let mut boards = Collection::from_reader("levels", text.as_bytes());
/// assert_eq!(boards.next().unwrap()?.name.as_deref(), Some("first"));
/// assert_eq!(boards.next().unwrap().unwrap_err().line, Some(6));
/// # Ok::<(), tiltgraph::Rejection>(())
/// ```
pub struct Collection {
    inputs: std::vec::IntoIter<Input>,
    settings: Settings,
    /// What has been read ahead, and is still to be given.
    due: VecDeque<Result<Entry, Rejection>>,
    current: Option<Source>,
    /// The sheets of the current workbook that are still to be read.
    sheets: Sheets,
    /// Boards that come from no file.
    in_memory: Option<Box<dyn Iterator<Item = Result<Entry, Rejection>> + Send>>,
    groups: Groups,
    awaited: Awaited,
    so_far: SoFar,
}

/// What holds for all the inputs.
#[derive(Default)]
struct Settings {
    /// Where relative paths start, if not in the working directory.
    folder: PathBuf,
    has_several_files: bool,
    has_workbook: bool,
    ways: Ways,
    is_prompt: bool,
}

/// What has been met in the inputs that have been read.
#[derive(Default)]
struct SoFar {
    boards: u64,
    skipped: Vec<Skipped>,
    /// Each is a file, and the rest of a sentence about it.
    notes: Vec<(Arc<str>, &'static str)>,
    /// Whether a file was rejected for more than just having no board.
    met_fault: bool,
    bytes_read: Arc<AtomicU64>,
}

enum Input {
    /// The inputs from here on were found under the path that was typed like this.
    Group(Arc<str>),
    Stream(Arc<str>, Bytes),
    Named(PathBuf),
    Listed(Listed),
}

impl Collection {
    /// The boards under `paths`, in order. A folder is read recursively, and `-` is standard input.
    ///
    /// # Errors
    /// If a path does not exist. The message names it.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<Self> {
        let mut inputs = Vec::new();
        let mut has_folder = false;
        for path in paths {
            let path = path.as_ref();
            let named = |error: io::Error| {
                io::Error::new(error.kind(), format!("{}: {error}", plain_path(path)))
            };
            inputs.push(Input::Group(plain_path(path).into()));
            if path == Path::new("-") {
                inputs.push(Input::Stream("<stdin>".into(), Box::new(io::stdin())));
            } else if path.metadata().map_err(named)?.is_dir() {
                has_folder = true;
                inputs.extend(files::list(path).map(Input::Listed));
            } else {
                inputs.push(Input::Named(path.to_owned()));
            }
        }
        let paths = inputs.iter().filter(|input| matches!(input, Input::Group(_))).count();
        let has_several_files = has_folder || paths > 1;
        let has_workbook =
            inputs.iter().any(|it| matches!(it, Input::Named(it) if is_workbook(it)));
        let settings = Settings { has_several_files, has_workbook, ..Settings::default() };
        Ok(Self { settings, ..Self::of(inputs) })
    }

    /// The boards in a stream, with `source` standing for it in places and messages.
    pub fn from_reader(source: &str, reader: impl Read + Send + 'static) -> Self {
        let source: Arc<str> = plain(source).into();
        Self::of(vec![Input::Group(source.clone()), Input::Stream(source, Box::new(reader))])
    }

    /// Boards that are in memory or are made as they are asked for, numbered anew from 1.
    pub fn from_entries<I>(entries: I) -> Self
    where
        I: IntoIterator<Item = Result<Entry, Rejection>, IntoIter: Send + 'static>,
    {
        let entries = Box::new(entries.into_iter());
        let mut boards = Self { in_memory: Some(entries), ..Self::of(Vec::new()) };
        boards.groups.start_path(Arc::default());
        boards
    }

    /// Numbers the next board as if that many had come before, such as those of the earlier parts.
    pub fn number_after(&mut self, boards: u64) {
        self.so_far.boards = boards;
    }

    fn of(inputs: Vec<Input>) -> Self {
        Self {
            inputs: inputs.into_iter(),
            settings: Settings::default(),
            due: VecDeque::new(),
            current: None,
            sheets: Sheets::default(),
            in_memory: None,
            groups: Groups::default(),
            awaited: Awaited::default(),
            so_far: SoFar::default(),
        }
    }

    /// Has a pipe's board come out as soon as it is whole, without a look at the line after it.
    pub(crate) fn yield_boards_at_once(&mut self) {
        self.settings.is_prompt = true;
    }

    /// Makes each file a collection, in place of each path.
    pub(crate) fn group_by_file(&mut self) {
        self.groups.are_files = true;
    }

    /// The names of the collections that have been read.
    pub(crate) fn groups(&self) -> &[Arc<str>] {
        &self.groups.names
    }

    /// How many paths are still to be read.
    pub(crate) fn paths(&self) -> usize {
        self.inputs.as_slice().iter().filter(|input| matches!(input, Input::Group(_))).count()
    }

    /// The boards under other paths, which are written in the same way as these.
    pub(crate) fn open_alike(&self, paths: &[PathBuf]) -> io::Result<Self> {
        let mut others = Self::open(paths)?;
        others.settings.ways = self.settings.ways.clone();
        Ok(others)
    }

    /// The files still to be read.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.inputs.as_slice().iter().filter_map(|input| match input {
            Input::Named(path) | Input::Listed(Listed::File(path)) => Some(path.as_path()),
            _ => None,
        })
    }

    /// What the walk through the folders has passed over, such as links and hidden files.
    pub(crate) fn passed_over(&self) -> impl Iterator<Item = &Path> {
        self.inputs.as_slice().iter().filter_map(|input| match input {
            Input::Listed(Listed::Skipped(file)) => Some(Path::new(&*file.source)),
            _ => None,
        })
    }

    /// Of [`Self::files`] and [`Self::passed_over`], reads those that are wanted and forgets the rest.
    pub(crate) fn read_only(&mut self, is_wanted: impl Fn(&Path) -> bool) {
        let kept = self.inputs.by_ref().filter_map(|input| match &input {
            Input::Named(path) | Input::Listed(Listed::File(path)) => {
                is_wanted(path).then_some(input)
            }
            Input::Listed(Listed::Skipped(file)) => {
                let path = PathBuf::from(&*file.source);
                is_wanted(&path).then_some(Input::Listed(Listed::File(path)))
            }
            _ => Some(input),
        });
        self.inputs = Vec::from_iter(kept).into_iter();
    }

    /// Leaves out the run's own output if it turned up in a folder, and tells whether it did.
    pub(crate) fn pass_over_output(&mut self, file: &Path) -> bool {
        let is_it =
            |input: &&mut Input| matches!(input, Input::Listed(Listed::File(path)) if path == file);
        let found = self.inputs.as_mut_slice().iter_mut().find(is_it);
        found
            .map(|input| *input = Input::Listed(Listed::skipped(file, "is this run's output")))
            .is_some()
    }

    /// Whether it was opened on several paths, or on a folder.
    pub(crate) fn has_several_files(&self) -> bool {
        self.settings.has_several_files
    }

    /// Whether its boards come from one file, which is read one way from end to end.
    pub(crate) fn is_one_file(&self) -> bool {
        !self.settings.has_several_files && !self.settings.has_workbook && self.in_memory.is_none()
    }

    pub(crate) fn has_stream(&self) -> bool {
        self.inputs.as_slice().iter().any(|input| matches!(input, Input::Stream(..)))
    }

    /// How many boards are still to come from memory, if that is known.
    pub(crate) fn boards_in_memory(&self) -> Option<u64> {
        self.in_memory.as_ref()?.size_hint().1.map(|boards| boards as u64)
    }

    /// A count of the bytes read that another thread may watch.
    pub(crate) fn bytes_read(&self) -> Arc<AtomicU64> {
        self.so_far.bytes_read.clone()
    }

    /// The files in folders that were not read or held no board.
    pub(crate) fn skipped(&self) -> &[Skipped] {
        &self.so_far.skipped
    }

    /// The same since the last call, for a job that takes its boards in batches.
    pub(crate) fn take_skipped(&mut self) -> Vec<Skipped> {
        std::mem::take(&mut self.so_far.skipped)
    }

    /// What the user should know of how the files were read so far, such as that some JSON had no
    /// `grid`. A job tells these to its [`Observer`](crate::Observer).
    pub fn notes(&self) -> Vec<String> {
        self.notes_naming(str::to_owned)
    }

    /// The same, where `name` spells each file.
    pub(crate) fn notes_naming(&self, name: impl Fn(&str) -> String) -> Vec<String> {
        self.so_far.notes.iter().map(|(source, note)| format!("{} {note}.", name(source))).collect()
    }

    /// Whether nothing like a board has turned up, in files that were read to their ends.
    pub(crate) fn found_nothing(&self) -> bool {
        self.so_far.boards == 0 && !self.so_far.met_fault && self.in_memory.is_none()
    }
}

fn open_file(path: &Path) -> io::Result<Bytes> {
    Ok(Box::new(File::open(path)?))
}

impl Iterator for Collection {
    type Item = Result<Entry, Rejection>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Step::Read(read) = self.step(None)? {
                return Some(read);
            }
        }
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collection").field("boards", &self.so_far.boards).finish_non_exhaustive()
    }
}
