//! Takes a job's boards to whichever kind of pack it has.

use super::file::PackFile;
use super::own_file::OwnFile;
use super::{Pack, PackFormat, TestFolder};
use crate::analysis::Analysis;
use crate::batch::{Context, Rejected};
use crate::collection::{Collection, Entry, Rejection};
use crate::error::{Error, Result};
use crate::output::{Guard, Stream};
use crate::wording::{counted, plain_path};

/// A board for a pack.
pub(crate) struct Item {
    pub entry: Entry,
    /// It is there if [`Pack::wants_measures`].
    pub analysis: Option<Box<Analysis>>,
}

pub(crate) struct PackWriter<'a> {
    sink: Sink<'a>,
    context: &'a Context<'a>,
    boards: u64,
    rejected: Rejected,
}

enum Sink<'a> {
    File(Box<PackFile<'a>>),
    Own(Box<OwnFile<'a>>),
    Tests(Box<TestFolder<'a>>),
    Memory(&'a mut Vec<Entry>),
}

impl<'a> PackWriter<'a> {
    /// Checks the destination before any work is done.
    pub fn open(
        pack: Pack<'a>,
        inputs: Option<&mut Collection>,
        context: &'a Context,
    ) -> Result<Self> {
        let has_several_sources = inputs.as_ref().is_some_and(|inputs| !inputs.is_one_file());
        let sink = match pack {
            Pack::File(output, format) => {
                let stream = Stream::open(output, Guard::against_all(), inputs, context.observer)?;
                Sink::File(Box::new(PackFile::new(stream, format, output.path.as_deref())))
            }
            Pack::Same(output) => {
                Sink::Own(Box::new(OwnFile::open(Some(output), inputs, context)?))
            }
            Pack::InPlace => Sink::Own(Box::new(OwnFile::open(None, inputs, context)?)),
            Pack::Tests(output, judge) => {
                Sink::Tests(Box::new(TestFolder::open(output, judge, inputs.as_deref(), context)?))
            }
            Pack::Memory(entries) => Sink::Memory(entries),
        };
        let mut writer = Self { sink, context, boards: 0, rejected: Rejected::default() };
        if has_several_sources {
            writer.expect_other_columns();
        }
        Ok(writer)
    }

    /// Says that later boards may have other own columns than the first.
    pub fn expect_other_columns(&mut self) {
        if let Sink::File(file) = &mut self.sink {
            file.table.wait_for_all_columns();
        }
    }

    /// Says that the boards to come are edits of this one.
    pub fn expect_edits_of(&mut self, entry: &Entry) -> Result<()> {
        if let Sink::Own(file) = &mut self.sink { file.expect_edits_of(entry) } else { Ok(()) }
    }

    /// Says that the boards to come are none of the input's.
    pub fn expect_new_boards(&mut self) {
        if let Sink::Own(file) = &mut self.sink {
            file.has_new_boards = true;
        }
    }

    /// Says that each board will have its value under this own `key`, which only JSON can hold.
    pub fn expect_json_under(&mut self, key: &'static str) -> Result<()> {
        let is_json = match &mut self.sink {
            Sink::File(file) => matches!(file.format, PackFormat::Json | PackFormat::Jsonl),
            Sink::Own(file) => file.renew(key),
            Sink::Tests(_) => false,
            Sink::Memory(_) => true,
        };
        let refusal =
            || Error::options(format!("{key} need JSON or JSON Lines: write a .json or a .jsonl"));
        is_json.then_some(()).ok_or_else(refusal)
    }

    /// Tells of a board that the job has rejected. It is not dropped from the user's own file.
    pub fn spare(&mut self, rejection: &Rejection) {
        if let Sink::Own(file) = &mut self.sink {
            file.keep(rejection);
        }
    }

    pub fn put(&mut self, item: Item) -> Result<()> {
        match &mut self.sink {
            Sink::File(file) => file.put(&item)?,
            Sink::Own(file) => file.put(item.entry),
            Sink::Tests(tests) => {
                if let Err(rejection) = tests.add(&item.entry)? {
                    self.reject(&rejection);
                    return Ok(());
                }
            }
            Sink::Memory(entries) => entries.push(item.entry),
        }
        self.boards += 1;
        if self.boards.is_multiple_of(1024) { self.flush() } else { Ok(()) }
    }

    fn reject(&mut self, rejection: &Rejection) {
        self.rejected.add(rejection, self.context);
    }

    /// Passes on the boards so far, for a reader who is waiting for them.
    pub fn flush(&mut self) -> Result<()> {
        if let Sink::File(file) = &mut self.sink { file.flush() } else { Ok(()) }
    }

    /// How many boards it has taken.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    /// Puts the pack in place, and returns the boards that it could not take.
    pub fn finish(self) -> Result<Rejected> {
        match self.sink {
            Sink::File(file) if self.boards > 0 => {
                if let Some(warning) = file.warning() {
                    self.context.observer.note(&warning);
                }
                if let Some(path) = file.finish()? {
                    let boards = counted(self.boards, "board");
                    self.context.observer.note(&format!("Wrote {boards} to {}.", plain_path(path)));
                }
            }
            Sink::Own(file) if self.boards > 0 => file.finish(self.context)?,
            Sink::Tests(tests) if self.boards > 0 => tests.finish()?,
            _ => {}
        }
        Ok(self.rejected)
    }
}
