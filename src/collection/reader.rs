//! Reads one input after another and numbers the boards.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::decode::{Bytes, Lines};
use super::files::{self, Listed};
use super::table::{Layout, TableReader};
use super::text::TextReader;
use super::{Entry, Found, Rejection, Unreadable};
use crate::wording::{self, plain, plain_path};

/// The boards in some files, folders or streams, read as they are asked for.
///
/// It takes text, CSV and TSV, gzipped or not. A bad board is a [`Rejection`], and reading goes on.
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
    current: Option<Source>,
    has_several_files: bool,
    boards: u64,
    passed_over: u64,
    /// Whether a file was rejected for more than just having no board.
    met_fault: bool,
    bytes_read: Arc<AtomicU64>,
}

enum Input {
    Stream(Arc<str>, Bytes),
    File { path: PathBuf, is_named: bool },
    PassedOver,
    Unreadable(PathBuf, io::Error),
}

impl Collection {
    /// The boards under `paths`, in order. A folder is read recursively, and `-` is standard input.
    ///
    /// # Errors
    /// If a path does not exist. The message names it.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<Self> {
        let (mut inputs, mut has_folder) = (Vec::new(), false);
        for path in paths {
            let path = path.as_ref();
            let named = |error: io::Error| {
                io::Error::new(error.kind(), format!("{}: {error}", plain_path(path)))
            };
            if path == Path::new("-") {
                inputs.push(Input::Stream("<stdin>".into(), Box::new(io::stdin())));
            } else if path.metadata().map_err(named)?.is_dir() {
                has_folder = true;
                inputs.extend(files::list(path).map(|listed| match listed {
                    Listed::File(path) => Input::File { path, is_named: false },
                    Listed::PassedOver => Input::PassedOver,
                    Listed::Unreadable(path, cause) => Input::Unreadable(path, cause),
                }));
            } else {
                inputs.push(Input::File { path: path.to_owned(), is_named: true });
            }
        }
        Ok(Self { has_several_files: has_folder || inputs.len() > 1, ..Self::of(inputs) })
    }

    /// The boards in a stream, with `source` standing for it in places and messages.
    pub fn from_reader(source: &str, reader: impl Read + Send + 'static) -> Self {
        Self::of(vec![Input::Stream(plain(source).into(), Box::new(reader))])
    }

    fn of(inputs: Vec<Input>) -> Self {
        Self {
            inputs: inputs.into_iter(),
            current: None,
            has_several_files: false,
            boards: 0,
            passed_over: 0,
            met_fault: false,
            bytes_read: Arc::default(),
        }
    }

    /// The files still to be read.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.inputs.as_slice().iter().filter_map(|input| match input {
            Input::File { path, .. } => Some(path.as_path()),
            _ => None,
        })
    }

    /// Leaves out a file that turned up in a folder, and tells whether there was one.
    pub(crate) fn pass_over(&mut self, file: &Path) -> bool {
        let is_it = |input: &&mut Input| matches!(input, Input::File { path, is_named: false } if path == file);
        let found = self.inputs.as_mut_slice().iter_mut().find(is_it);
        found.map(|input| *input = Input::PassedOver).is_some()
    }

    /// Whether it was opened on several paths, or on a folder.
    pub(crate) fn has_several_files(&self) -> bool {
        self.has_several_files
    }

    pub(crate) fn has_stream(&self) -> bool {
        self.inputs.as_slice().iter().any(|input| matches!(input, Input::Stream(..)))
    }

    /// A count of the bytes read that another thread may watch.
    pub(crate) fn bytes_read(&self) -> Arc<AtomicU64> {
        self.bytes_read.clone()
    }

    /// How many files in folders were not read or held no board.
    pub(crate) fn passed_over(&self) -> u64 {
        self.passed_over
    }

    /// Whether nothing like a board has turned up, in files that were read to their ends.
    pub(crate) fn is_barren(&self) -> bool {
        self.boards == 0 && !self.met_fault
    }

    /// Starts on `input`, unless it is to be passed over.
    fn start(&mut self, input: Input) -> Result<Option<Source>, Rejection> {
        let (label, stem, is_named, bytes) = match input {
            Input::PassedOver => return Ok(None),
            Input::Stream(label, bytes) => (label, None, true, Ok(bytes)),
            Input::Unreadable(path, cause) => (plain_path(&path).into(), None, false, Err(cause)),
            Input::File { path, is_named } => {
                let file = File::open(&path).map(|file| Box::new(file) as Bytes);
                (plain_path(&path).into(), stem(&path), is_named, file)
            }
        };
        let open = || -> io::Result<Option<Format>> {
            let lines = Lines::open(Box::new(Counted(bytes?, self.bytes_read.clone())))?;
            if !is_named && files::is_no_collection(lines.ahead().as_bytes()) {
                return Ok(None);
            }
            Ok(Some(match Layout::find(lines.ahead()) {
                Some(layout) => Format::Table(Box::new(TableReader::new(lines, layout)?)),
                None => Format::Text(Box::new(TextReader::new(lines))),
            }))
        };
        match open() {
            Ok(format) => Ok(format.map(|format| Source::new(label, stem, is_named, format))),
            Err(cause) => {
                self.met_fault = true;
                Err(file_rejection(label, None, format!("cannot be read: {cause}")))
            }
        }
    }
}

impl Iterator for Collection {
    type Item = Result<Entry, Rejection>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Some(file) = &mut self.current else {
                let input = self.inputs.next()?;
                match self.start(input) {
                    Ok(None) => self.passed_over += 1,
                    Ok(file) => self.current = file,
                    Err(rejection) => return Some(Err(rejection)),
                }
                continue;
            };
            let source = file.label.clone();
            match file.next() {
                Ok(Some(Found { name, line, board })) => {
                    self.boards += 1;
                    let number = self.boards;
                    return Some(match board {
                        Ok(board) => Ok(Entry { number, name, source, line, board }),
                        Err(cause) => Err(Rejection {
                            number: Some(number),
                            name,
                            source,
                            line: Some(line),
                            cause,
                        }),
                    });
                }
                Ok(None) => {
                    let Source { is_empty, is_named, .. } = self.current.take()?;
                    self.passed_over += u64::from(is_empty && !is_named);
                    if is_empty && is_named {
                        let cause = "holds no board: a board is rows of # . O R B, best under an `N M` header";
                        return Some(Err(file_rejection(source, None, cause.into())));
                    }
                }
                Err(Unreadable { line, cause }) => {
                    (self.current, self.met_fault) = (None, true);
                    let cause = format!("the rest of the file is not read: {cause}");
                    return Some(Err(file_rejection(source, Some(line), cause)));
                }
            }
        }
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collection").field("boards", &self.boards).finish_non_exhaustive()
    }
}

fn file_rejection(source: Arc<str>, line: Option<u64>, cause: String) -> Rejection {
    Rejection { number: None, name: None, source, line, cause }
}

/// `a` for `a.txt` and for `a.txt.gz`.
fn stem(path: &Path) -> Option<String> {
    let is_packed = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let path = if is_packed { Path::new(path.file_stem()?) } else { path };
    wording::name(&path.file_stem()?.to_string_lossy())
}

enum Format {
    Text(Box<TextReader>),
    Table(Box<TableReader>),
}

/// The file being read.
struct Source {
    label: Arc<str>,
    /// The name for the board if it turns out to be the only one.
    stem: Option<String>,
    /// Whether the user named it, rather than a folder that it is in.
    is_named: bool,
    is_empty: bool,
    format: Format,
    peeked: Option<Result<Option<Found>, Unreadable>>,
}

impl Source {
    fn new(label: Arc<str>, stem: Option<String>, is_named: bool, format: Format) -> Self {
        let stem = stem.filter(|_| !matches!(&format, Format::Table(table) if table.has_names()));
        Self { label, stem, is_named, is_empty: true, format, peeked: None }
    }

    fn next(&mut self) -> Result<Option<Found>, Unreadable> {
        let mut read = || match &mut self.format {
            Format::Text(reader) => reader.next(),
            Format::Table(reader) => reader.next(),
        };
        let Some(mut found) = self.peeked.take().unwrap_or_else(&mut read)? else {
            return Ok(None);
        };
        if std::mem::take(&mut self.is_empty) && matches!(self.peeked.insert(read()), Ok(None)) {
            found.name = found.name.or(self.stem.take());
        }
        Ok(Some(found))
    }
}

struct Counted(Bytes, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        self.1.fetch_add(read as u64, Relaxed);
        Ok(read)
    }
}
