//! One file of results, or standard output.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use same_file::Handle;

use super::draft::{Draft, clear_dead_drafts};
use super::guard::{spare_inputs, spare_inputs_from};
use super::place::Place;
use super::{Guard, Output};
use crate::batch::Observer;
use crate::collection::Collection;
use crate::error::{Error, Result};
use crate::wording::plain_path;

/// Unless it is finished, a file that was there before stays as it was.
pub(crate) struct Stream<'a> {
    sink: BufWriter<Sink<'a>>,
    output: &'a Output,
    guard: Guard,
}

enum Sink<'a> {
    Printed(&'a dyn Observer),
    Open(Handle),
    Draft(Draft),
}

impl<'a> Stream<'a> {
    /// Checks the destination, and makes sure that it can be written.
    pub fn open(
        output: &'a Output,
        guard: Guard,
        inputs: Option<&mut Collection>,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let failed = |cause: io::Error| failure(output, &cause);
        let sink =
            match output.path.as_deref().map_or(Ok(Place::Stdout), Place::of).map_err(failed)? {
                Place::Stdout => {
                    if let (Some(inputs), Ok(stdout)) = (inputs, Handle::stdout()) {
                        spare_inputs_from(&stdout, inputs)?;
                    }
                    Sink::Printed(observer)
                }
                Place::Open(path) => {
                    let file = File::options().append(true).open(path);
                    let file = file.and_then(Handle::from_file).map_err(failed)?;
                    inputs.map_or(Ok(()), |inputs| spare_inputs_from(&file, inputs))?;
                    Sink::Open(file)
                }
                Place::File(target) => {
                    inputs.map_or(Ok(()), |inputs| spare_inputs(output.path.as_slice(), inputs))?;
                    check(&guard, output)?;
                    target.parent().inspect(|folder| clear_dead_drafts(folder));
                    Sink::Draft(Draft::of(&target).map_err(failed)?)
                }
            };
        Ok(Self { sink: BufWriter::with_capacity(64 << 10, sink), output, guard })
    }

    /// Writes what `fill` gives it, and passes that on at once.
    pub fn write(&mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = fill(&mut self.sink).and_then(|()| self.sink.flush());
        written.map_err(|cause| failure(self.output, &cause))
    }

    /// The file as the user named it, unless the results go to a stream.
    pub fn file(&self) -> Option<&'a Path> {
        self.output.path.as_deref().filter(|_| matches!(self.sink.get_ref(), Sink::Draft(_)))
    }

    pub fn finish(self) -> Result<()> {
        let (Sink::Draft(draft), _) = self.sink.into_parts() else { return Ok(()) };
        // A long run leaves time to put a file there.
        check(&self.guard, self.output)?;
        draft.finish().map_err(|cause| failure(self.output, &cause))
    }
}

/// Guards the file behind any links, but speaks of it as the user did.
fn check(guard: &Guard, output: &Output) -> Result<()> {
    output.path.as_deref().map_or(Ok(()), |path| guard.check(path, output.force))
}

fn failure(output: &Output, cause: &io::Error) -> Error {
    let place = output.path.as_deref().map_or("to standard output".into(), plain_path);
    Error::cannot(&format!("write {place}"), cause)
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Printed(observer) => observer.print(bytes).map(|()| bytes.len()),
            Self::Open(file) => file.as_file().write(bytes),
            Self::Draft(draft) => draft.file().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
