//! Reads one input after another and numbers the boards.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::ThreadPool;

use super::{Collection, Input, open_file};
use crate::collection::entry::{Details, Group};
use crate::collection::files::{Listed, Skipped};
use crate::collection::source::{Event, Origin, Source};
use crate::collection::stream::pipe::PausingPipe;
use crate::collection::verdict::Found;
use crate::collection::{Bytes, Dialect, Entry, Rejection, is_workbook};
use crate::wording::unreadable;

/// The notes of further files are left out.
const MAX_NOTES: usize = 5;

/// What comes next from a collection.
#[allow(clippy::large_enum_variant, reason = "a box would cost an allocation a board")]
pub(crate) enum Step {
    Read(Result<Entry, Rejection>),
    /// All the boards of a stretch, so that the one thread that reads need not touch each.
    Many(Many),
    /// A pipe has nothing more for now. The next step waits for it.
    Pause,
}

pub(crate) struct Many {
    found: Vec<Found>,
    /// The sum of their [`weight`](crate::collection::weight)s.
    pub weight: usize,
    first: Position,
}

/// Where a board is in its collection.
struct Position {
    number: u64,
    source: Arc<str>,
    /// How many lines of the file stand above its stretch.
    lines_above: u64,
    collection: Group,
}

impl Many {
    pub fn len(&self) -> usize {
        self.found.len()
    }

    pub fn into_reads(self) -> impl Iterator<Item = Result<Entry, Rejection>> {
        let Position { number, source, lines_above, collection } = self.first;
        // Copies, because threads that count references to the same text slow one another down.
        let source = Arc::<str>::from(&*source);
        let collection = Group { name: collection.name[..].into(), ..collection };
        (number..).zip(self.found).map(move |(number, found)| {
            Position { number, source: source.clone(), lines_above, collection: collection.clone() }
                .read(found)
        })
    }
}

impl Position {
    #[inline]
    fn read(self, Found { name, line, listed_as, board, own }: Found) -> Result<Entry, Rejection> {
        let Self { number, source, lines_above, collection } = self;
        let line = lines_above + line;
        match board {
            Ok(board) => Ok(Entry {
                number,
                name,
                source,
                line,
                board,
                listed_as,
                collection,
                edit: None,
                own,
            }),
            Err(cause) => Err(Rejection {
                number: Some(number),
                name,
                source,
                line: Some(line),
                cause,
                details: Box::new(Details { listed_as, collection, own }),
            }),
        }
    }
}

impl Collection {
    /// Reads all the rest into memory, and shows its boards. They still come in their turn.
    pub(crate) fn read_ahead(&mut self) -> impl Iterator<Item = &Entry> {
        self.due = self.by_ref().collect();
        self.due.iter().flatten()
    }

    /// For a caller with `workers`, those parse ahead, and light boards come many at once.
    pub(crate) fn step(&mut self, workers: Option<&ThreadPool>) -> Option<Step> {
        if let Some(read) = self.due.pop_front() {
            return Some(Step::Read(read));
        }
        if let Some(entries) = &mut self.in_memory {
            return entries.next().map(|read| Step::Read(self.renumber(read)));
        }
        let is_alike = self.awaited.is_met();
        loop {
            let outcome = match self.current.as_mut().map(|file| file.next(workers, is_alike)) {
                None if self.sheets.has_more() => self.start_sheet(),
                None => self.inputs.next().map(|input| self.start(input))?,
                Some(Event::One(found)) => return self.number(found).map(Step::Read),
                Some(Event::Many { found, weight }) => {
                    let first = self.advance(found.len());
                    return Some(Step::Many(Many { found, weight, first }));
                }
                Some(Event::Pause) => return Some(Step::Pause),
                Some(Event::End) => self.end_file(),
                Some(Event::Refusal(reason)) => {
                    let Origin { label, is_named, .. } = self.current.take()?.origin;
                    self.give_up(label, is_named, reason)
                }
                Some(Event::Halt { line, cause }) => {
                    self.so_far.met_fault = true;
                    let cause = format!("the rest of the file is not read: {cause}");
                    let source = self.current.take()?.origin.label;
                    Err(self.reject_file(source, Some(line), cause))
                }
            };
            if let Err(rejection) = outcome {
                return Some(Step::Read(Err(rejection)));
            }
        }
    }

    /// Makes `input` the current file, unless it is passed over or rejected.
    fn start(&mut self, input: Input) -> Result<(), Rejection> {
        self.groups.has_file_yielded = false;
        let place = match &input {
            Input::Named(path) | Input::Listed(Listed::File(path)) => {
                Some(self.settings.folder.join(path))
            }
            _ => None,
        };
        let dialect = self.settings.ways.dialect(place.as_deref());
        let is_workbook = place.as_deref().is_some_and(is_workbook);
        let (origin, is_pipe, bytes) = match input {
            Input::Group(name) => {
                self.groups.start_path(name);
                return Ok(());
            }
            Input::Stream(label, bytes) => (Origin::stream(label), true, Ok(bytes)),
            Input::Named(path) => {
                let place = self.settings.folder.join(&path);
                (Origin::file(&path, true), !place.is_file(), open_file(&place))
            }
            Input::Listed(Listed::File(path)) => {
                (Origin::file(&path, false), false, open_file(&self.settings.folder.join(&path)))
            }
            Input::Listed(Listed::Unreadable(path, cause)) => {
                (Origin::file(&path, false), false, Err(cause))
            }
            Input::Listed(Listed::Skipped(skipped)) => {
                self.so_far.skipped.push(skipped);
                return Ok(());
            }
        };
        let bytes = bytes.and_then(|bytes| {
            let bytes = Box::new(Counted(bytes, self.so_far.bytes_read.clone()));
            Ok(if is_pipe && self.settings.is_prompt && !is_workbook {
                Box::new(PausingPipe::new(bytes)?)
            } else {
                bytes as Bytes
            })
        });
        let label = origin.label.clone();
        let bytes = bytes.map_err(|cause| {
            self.so_far.met_fault = true;
            self.reject_file(label.clone(), None, unreadable(cause))
        })?;
        if is_workbook {
            return self.open_workbook(origin, bytes, dialect);
        }
        self.open_source(origin, bytes, &dialect)
    }

    pub(super) fn open_source(
        &mut self,
        origin: Origin,
        bytes: Bytes,
        dialect: &Dialect,
    ) -> Result<(), Rejection> {
        let (label, is_named) = (origin.label.clone(), origin.is_named);
        match Source::open(origin, bytes, dialect, self.settings.is_prompt) {
            Ok(source) => self.current = Some(source),
            Err(reason) => self.give_up(label, is_named, reason)?,
        }
        Ok(())
    }

    fn end_file(&mut self) -> Result<(), Rejection> {
        let Some(Source { origin, is_empty: true, .. }) = self.current.take() else {
            return Ok(());
        };
        let remedy = ": a board is rows of # . O R B, best under an `N M` header; ‹symbols› maps other symbols";
        let reason = format!("holds no board{}", if origin.is_named { remedy } else { "" });
        self.give_up(origin.label, origin.is_named, reason)
    }

    /// A file without a board is an error only if the user named it.
    fn give_up(
        &mut self,
        source: Arc<str>,
        is_named: bool,
        reason: String,
    ) -> Result<(), Rejection> {
        if is_named {
            return Err(self.reject_file(source, None, reason));
        }
        self.so_far.skipped.push(Skipped { source, reason, was_read: true });
        Ok(())
    }

    pub(super) fn reject_file(
        &mut self,
        source: Arc<str>,
        line: Option<u64>,
        cause: String,
    ) -> Rejection {
        let collection = self.groups.of(&source);
        let details = Box::new(Details { collection, ..Details::default() });
        Rejection { number: None, name: None, source, line, cause, details }
    }

    fn renumber(&mut self, read: Result<Entry, Rejection>) -> Result<Entry, Rejection> {
        let is_board = !matches!(read, Err(Rejection { number: None, .. }));
        self.so_far.boards += u64::from(is_board);
        let own = read.as_ref().map(|entry| entry.own.clone()).unwrap_or_default();
        self.awaited.is_unmet_after(&own);
        let collection = Group::default();
        let number = self.so_far.boards;
        match read {
            Ok(entry) => Ok(Entry { number, collection, ..entry }),
            Err(mut rejection) => {
                rejection.details.collection = collection;
                Err(Rejection { number: is_board.then_some(number), ..rejection })
            }
        }
    }

    /// `None` if the only file lacks a column that is awaited, so that reading on is of no use.
    fn number(&mut self, found: Found) -> Option<Result<Entry, Rejection>> {
        if self.awaited.is_unmet_after(&found.own) && self.is_one_file() && !found.own.may_vary {
            self.current = None;
            return None;
        }
        Some(self.advance(1).read(found))
    }

    /// Counts that many `boards` of the current file, and tells where the first is.
    fn advance(&mut self, boards: usize) -> Position {
        let file = self.current.as_mut().expect("a board comes from the current file");
        let source = file.origin.label.clone();
        if let Some(note) = file.take_note().filter(|_| self.so_far.notes.len() < MAX_NOTES) {
            self.so_far.notes.push((source.clone(), note));
        }
        let number = self.so_far.boards + 1;
        self.so_far.boards += boards as u64;
        let collection = self.groups.of(&source);
        Position { number, source, lines_above: file.lines_above(), collection }
    }
}

/// Adds up the bytes that are read, for the progress bar.
struct Counted(Bytes, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        self.1.fetch_add(read as u64, Relaxed);
        Ok(read)
    }
}
