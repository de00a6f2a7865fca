//! The one way that files are staged, locked and replaced.
//!
//! A job checks its destination against a [`Guard`] before it works, writes out of sight, and
//! switches over at the end: one file through [`Stream`], a set of files through [`Folder`], and
//! the job's own input through [`Original`].

mod draft;
mod folder;
mod guard;
mod original;
mod place;
mod scratch;
mod shared;
mod stream;
mod switch;

use std::path::PathBuf;

pub(crate) use draft::{clear_dead_drafts, try_writing, write_whole};
pub(crate) use folder::Folder;
pub(crate) use guard::{Guard, spare_inputs};
pub(crate) use original::Original;
pub use scratch::abandon_outputs;
pub(crate) use shared::SharedFile;
pub(crate) use stream::Stream;

/// Where a job writes. The default is standard output, by way of
/// [`Observer::print`](crate::Observer::print).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    /// The file or, for a job that writes several, the folder. Missing folders are made.
    pub path: Option<PathBuf>,
    /// Whether to overwrite files that no earlier run is known to have written.
    /// The job's own inputs are never overwritten.
    pub force: bool,
}

impl Output {
    /// Output to this file or folder.
    pub fn to(path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), force: false }
    }
}
