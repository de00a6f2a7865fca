//! A file that takes its name only once it is whole.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::lock::lock;
use super::scratch::Scratch;
use crate::error::{Error, Result};

const PREFIX: &str = ".tiltgraph-draft-";

pub(super) struct Draft {
    /// Locked, so that no other run takes it for a dead one.
    file: Handle,
    path: PathBuf,
    target: PathBuf,
    scratch: Scratch,
}

impl Draft {
    pub fn of(target: &Path) -> io::Result<Self> {
        let (folder, scratch) = (target.parent().unwrap_or(target), Scratch::new());
        let (file, path) = scratch.uninterrupted(|litter| -> io::Result<_> {
            litter.make_folder(folder)?;
            loop {
                let path = folder.join(format!("{PREFIX}{:016x}", RandomState::new().hash_one(())));
                match lock(&path) {
                    Ok(Some(file)) => {
                        litter.paths.push(path.clone());
                        return Ok((file, path));
                    }
                    Ok(None) => {}
                    // Another run has just cleared the empty folder away.
                    Err(_) if !folder.exists() => litter.make_folder(folder)?,
                    Err(cause) => return Err(cause),
                }
            }
        })?;
        if let Ok(replaced) = target.metadata() {
            file.as_file().set_permissions(replaced.permissions())?;
        }
        Ok(Self { file, path, target: target.to_owned(), scratch })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn finish(self) -> io::Result<()> {
        self.scratch.uninterrupted(|_| fs::rename(&self.path, &self.target))
    }
}

/// Puts `bytes` in place of a file whose name says that it is ours.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let draft = Draft::of(path)?;
        draft.file().write_all(bytes)?;
        draft.finish()
    };
    write().map_err(|cause| Error::cannot_write(path, &cause))
}

/// Fails if [`write_whole`] would, before the long wait for what is to be written.
pub(crate) fn try_writing(path: &Path) -> Result<()> {
    Draft::of(path).map(drop).map_err(|cause| Error::cannot_write(path, &cause))
}

/// Removes the drafts that killed runs have left in `folder`, as far as it can.
pub(crate) fn clear_dead_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().read(true).write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
