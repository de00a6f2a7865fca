//! Reads one input after another and numbers the boards.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Collection, Grouping, Input, WHY_A_GUESS, open_file};
use crate::collection::bytes::decode::decode;
use crate::collection::bytes::pipe::{PausingPipe, is_pause};
use crate::collection::entry::Group;
use crate::collection::files::{Listed, Skipped};
use crate::collection::source::{Origin, Source};
use crate::collection::{Bytes, Entry, Found, Halt, OwnColumns, Rejection, UnparsedBoards};

/// The notes of further files are left out.
const MAX_NOTES: usize = 5;

/// What comes next from a collection.
#[allow(clippy::large_enum_variant, reason = "a box would cost an allocation a board")]
pub(crate) enum Step {
    Read(Result<Entry, Rejection>),
    Unparsed(Box<UnparsedBoards>),
    /// A pipe has nothing more for now. The next step waits for it.
    Pause,
}

impl Collection {
    /// Many boards at once if they can stay unparsed, for a caller that has threads; or else one step.
    pub(crate) fn step_in_bulk(&mut self) -> Option<Step> {
        let is_in_step = self.due.is_empty() && self.given_early.count() == 0;
        let Some(file) = self.current.as_mut().filter(|_| is_in_step) else { return self.step() };
        let Some(unparsed) = file.unparsed() else { return self.step() };
        let (after_board, source) = (self.boards, file.origin.label.clone());
        self.boards += unparsed.boards;
        let collection = self.groups.of(&source, &OwnColumns::default());
        Some(Step::Unparsed(Box::new(UnparsedBoards {
            after_board,
            source,
            collection,
            ..unparsed
        })))
    }

    /// Reads all the rest into memory, and shows its boards. They still come in their turn.
    pub(crate) fn read_ahead(&mut self) -> impl Iterator<Item = &Entry> {
        self.due = self.by_ref().map(Step::Read).collect();
        self.due.iter().filter_map(|step| match step {
            Step::Read(read) => read.as_ref().ok(),
            _ => None,
        })
    }

    pub(super) fn step(&mut self) -> Option<Step> {
        loop {
            if let Some(step) = self.due.pop_front() {
                return Some(step);
            }
            if let Some(entries) = &mut self.in_memory {
                return entries.next().map(|read| Step::Read(self.renumber(read)));
            }
            let outcome = match self.current.as_mut().map(|file| file.next(self.searchers)) {
                None => self.inputs.next().map(|input| self.start(input))?,
                Some(Ok(Some(found))) => {
                    let is_lacking = self.awaited.is_unmet_after(&found.own);
                    if is_lacking && self.is_one_file() && !found.own.may_vary {
                        self.current = None;
                        return None;
                    }
                    let found = self.weigh(found);
                    let Some(found) = self.given_early.settle(found) else { continue };
                    return Some(Step::Read(self.number(found)));
                }
                Some(Ok(None)) => self.end_file(),
                Some(Err(Halt { cause, .. })) if is_pause(&cause) => {
                    self.pause();
                    continue;
                }
                Some(Err(Halt { line, cause })) => {
                    self.met_fault = true;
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

    /// Counts a guess, or rejects it if only certain boards are taken.
    fn weigh(&mut self, found: Found) -> Found {
        if found.is_guess && self.is_strict {
            let cause = format!("the board is a guess, which ‹strict› rejects: {WHY_A_GUESS}");
            return Found { board: Err(cause), ..found };
        }
        if let Some(file) = self.current.as_ref().filter(|_| found.is_guess) {
            self.guesses += 1;
            self.first_guess.get_or_insert_with(|| format!("{}:{}", file.origin.label, found.line));
        }
        found
    }

    /// Gives the boards that look whole, if their writer may be waiting for answers.
    fn pause(&mut self) {
        let file = self.current.as_ref().filter(|_| self.is_prompt);
        let whole = file.map(|file| file.whole_so_far(self.given_early.count(), self.is_strict));
        for found in whole.unwrap_or_default() {
            self.given_early.add(&found);
            let read = self.number(found);
            self.due.push_back(Step::Read(read));
        }
        self.due.push_back(Step::Pause);
    }

    /// Makes `input` the current file, unless it is passed over or rejected.
    fn start(&mut self, input: Input) -> Result<(), Rejection> {
        (self.groups.has_file_yielded, self.given_early) = Default::default();
        let (origin, is_pipe, bytes) = match input {
            Input::Group(name) => {
                self.groups.start_path(name);
                return Ok(());
            }
            Input::Stream(label, bytes) => (Origin::stream(label), true, Ok(bytes)),
            Input::Named(path) => {
                let place = self.folder.join(&path);
                (Origin::file(&path, true), !place.is_file(), open_file(&place))
            }
            Input::Listed(Listed::File(path)) => {
                (Origin::file(&path, false), false, open_file(&self.folder.join(&path)))
            }
            Input::Listed(Listed::Unreadable(path, cause)) => {
                (Origin::file(&path, false), false, Err(cause))
            }
            Input::Listed(Listed::Skipped(skipped)) => {
                self.skipped.push(skipped);
                return Ok(());
            }
        };
        let bytes = bytes.and_then(|bytes| {
            let bytes = Box::new(Counted(bytes, self.bytes_read.clone()));
            Ok(if is_pipe && self.is_prompt {
                Box::new(PausingPipe::new(bytes)?)
            } else {
                bytes as Bytes
            })
        });
        let (label, is_named) = (origin.label.clone(), origin.is_named);
        let bytes = bytes.map_err(|cause| {
            self.met_fault = true;
            self.reject_file(label.clone(), None, format!("cannot be read: {cause}"))
        })?;
        let decoded = decode(bytes, self.dialect.encoding);
        match decoded.and_then(|text| Source::open(origin, text, &self.dialect)) {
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
        self.skipped.push(Skipped { source, reason });
        Ok(())
    }

    fn reject_file(&mut self, source: Arc<str>, line: Option<u64>, cause: String) -> Rejection {
        let collection = self.groups.of(&source, &OwnColumns::default());
        Rejection { number: None, name: None, source, line, cause, listed_as: None, collection }
    }

    fn renumber(&mut self, read: Result<Entry, Rejection>) -> Result<Entry, Rejection> {
        let is_board = !matches!(read, Err(Rejection { number: None, .. }));
        self.boards += u64::from(is_board);
        let own = read.as_ref().map(|entry| entry.own.clone()).unwrap_or_default();
        self.awaited.is_unmet_after(&own);
        let collection = match self.groups.by {
            Grouping::Column(_) => self.groups.of(&Arc::default(), &own),
            _ => Group::default(),
        };
        let number = self.boards;
        match read {
            Ok(entry) => Ok(Entry { number, collection, ..entry }),
            Err(rejection) => {
                Err(Rejection { number: is_board.then_some(number), collection, ..rejection })
            }
        }
    }

    fn number(
        &mut self,
        Found { name, line, listed_as, board, is_guess, own, .. }: Found,
    ) -> Result<Entry, Rejection> {
        let file = self.current.as_mut().expect("a board comes from the current file");
        let (source, number) = (file.origin.label.clone(), self.boards + 1);
        self.boards = number;
        if name.as_ref().is_some_and(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
            file.notes.push("has a name that does not fit its encoding: give ‹encoding›".into());
        }
        while let Some(note) = file.notes.pop().map(|note| format!("{source} {note}.")) {
            if self.notes.len() < MAX_NOTES && !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        let collection = self.groups.of(&source, &own);
        match board {
            Ok(board) => Ok(Entry {
                number,
                name,
                source,
                line,
                board,
                is_guess,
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
                listed_as,
                collection,
            }),
        }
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
