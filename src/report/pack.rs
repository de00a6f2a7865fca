//! Where `generate` and `select` put their boards.

use crate::batch::{Context, Rejected};
use crate::collection::{Collection, Entry, Rejection, write_board};
use crate::error::Result;
use crate::judge::{Judge, TestFolder};
use crate::output::{Guard, Output, Stream, spare_inputs};
use crate::wording::{counted, plain_path};

/// Where [`generate`](crate::generate) and [`select`](crate::select) put their boards.
/// If there are none, files that are there stay as they are.
#[derive(Debug)]
#[non_exhaustive]
pub enum Pack<'a> {
    /// A collection in one file, or on standard output.
    File(&'a Output),
    /// A folder of judge tests, `1.in`, `2.in` and so on; with a judge, `1.out` and so on too.
    Tests(&'a Output, Option<Judge>),
    /// The end of this list.
    Memory(&'a mut Vec<Entry>),
}

impl Pack<'_> {
    /// Fails if the pack would replace any of these further inputs.
    pub(crate) fn spare(&self, inputs: &Collection) -> Result<()> {
        match self {
            Self::File(output) => spare_inputs(output.path.as_slice(), inputs),
            Self::Tests(output, _) => TestFolder::spare(output, inputs),
            Self::Memory(_) => Ok(()),
        }
    }

    /// A test for any thread to run, of whether the pack can take a board.
    pub(crate) fn admission(&self) -> impl Fn(&Entry) -> Result<(), Rejection> + Sync + use<> {
        let tests = if let Self::Tests(_, judge) = self { Some(*judge) } else { None };
        move |entry| tests.map_or(Ok(()), |judge| TestFolder::admit(entry, judge).map(drop))
    }
}

pub(crate) struct PackWriter<'a> {
    sink: Sink<'a>,
    context: &'a Context<'a>,
    boards: u64,
    rejected: Rejected,
}

enum Sink<'a> {
    /// With the text that is not yet written.
    File(Stream<'a>, Vec<u8>),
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
        let sink = match pack {
            Pack::File(output) => Sink::File(
                Stream::open(output, Guard::against_all(), inputs, context.observer)?,
                Vec::new(),
            ),
            Pack::Tests(output, judge) => {
                Sink::Tests(Box::new(TestFolder::open(output, judge, inputs.as_deref(), context)?))
            }
            Pack::Memory(entries) => Sink::Memory(entries),
        };
        Ok(Self { sink, context, boards: 0, rejected: Rejected::default() })
    }

    pub fn put(&mut self, entry: Entry) -> Result<()> {
        match &mut self.sink {
            Sink::File(_, text) => write_board(text, entry.name.as_deref(), &entry.board),
            Sink::Tests(tests) => {
                if let Err(rejection) = tests.add(&entry)? {
                    self.rejected.add(&rejection, self.context);
                    return Ok(());
                }
            }
            Sink::Memory(entries) => entries.push(entry),
        }
        self.boards += 1;
        if self.boards.is_multiple_of(1024) { self.flush() } else { Ok(()) }
    }

    /// Passes on the boards so far, for a reader who is waiting for them.
    pub fn flush(&mut self) -> Result<()> {
        let Sink::File(stream, text) = &mut self.sink else { return Ok(()) };
        stream.write(|out| out.write_all(text))?;
        text.clear();
        Ok(())
    }

    /// How many boards it has taken.
    pub fn boards(&self) -> u64 {
        self.boards
    }

    /// Puts the pack in place, and returns the boards that it could not take.
    pub fn finish(mut self) -> Result<Rejected> {
        self.flush()?;
        match self.sink {
            Sink::File(stream, _) if self.boards > 0 => {
                let (file, boards) = (stream.file(), counted(self.boards, "board"));
                stream.finish()?;
                if let Some(file) = file {
                    self.context.observer.note(&format!("Wrote {boards} to {}.", plain_path(file)));
                }
            }
            Sink::Tests(tests) if self.boards > 0 => tests.finish()?,
            _ => {}
        }
        Ok(self.rejected)
    }
}
