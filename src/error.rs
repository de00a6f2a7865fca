//! Why a job could not be done. A bad board is no such case: that is a `Rejection`.

use std::fmt;
use std::io;
use std::path::Path;

use crate::wording::plain_path;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. It displays as the cause and, where there is one, the remedy.
/// If the system failed, its [`source`](std::error::Error::source) is the [`io::Error`].
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    source: Option<io::Error>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The options ask for what cannot be.
    Options,
    /// The input has nothing like a board.
    NoBoards,
    /// The input has not exactly one board that is the one asked for.
    Choice,
    /// A file is in the way of the output.
    InTheWay,
    /// The output would cost one of the inputs.
    OutputIsInput,
    /// Another run is writing to the folder.
    Locked,
    /// The parts of a census are not whole and sound.
    Census,
    /// [`Observer::must_stop`](crate::Observer::must_stop) ended the job.
    Stopped,
    /// Reading, writing or starting a program failed.
    Io(io::ErrorKind),
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), source: None }
    }

    pub(crate) fn options(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Options, message)
    }

    pub(crate) fn stopped() -> Self {
        Self::new(ErrorKind::Stopped, "the job was stopped")
    }

    /// A failure of the system, while it was trying to do `what`.
    pub(crate) fn cannot(what: &str, cause: &io::Error) -> Self {
        // An `io::Error` cannot be cloned, and some callers keep theirs.
        let copy = match cause.raw_os_error() {
            Some(code) => io::Error::from_raw_os_error(code),
            None => io::Error::new(cause.kind(), cause.to_string()),
        };
        Self { message: format!("cannot {what}: {cause}"), ..copy.into() }
    }

    pub(crate) fn cannot_write(path: &Path, cause: &io::Error) -> Self {
        Self::cannot(&format!("write {}", plain_path(path)), cause)
    }

    /// What went wrong, for a program to tell.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.source.as_ref()?)
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let error = Self::new(ErrorKind::Io(cause.kind()), cause.to_string());
        Self { source: Some(cause), ..error }
    }
}
