//! A user's own file, which is replaced only if it is still as it was when it was read.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use super::draft::{clear_dead_drafts, draft_behind_links, try_writing};
use crate::error::{Error, ErrorKind, Result};
use crate::wording::plain_path;

pub(crate) struct Original {
    path: PathBuf,
    /// Of its bytes. A size and a time would miss a quick change of one cell.
    hash: u128,
}

impl Original {
    /// Notes the file as it is now. It fails at once if the file could not be replaced.
    pub fn of(path: &Path) -> Result<Self> {
        let failed = |cause: io::Error| Error::cannot_write(path, &cause);
        // A new file could take its name all the same, but the user has said to leave it alone.
        if path.metadata().map_err(failed)?.permissions().readonly() {
            return Err(failed(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only")));
        }
        path.canonicalize().map_err(failed)?.parent().inspect(|folder| clear_dead_drafts(folder));
        try_writing(path)?;
        Ok(Self { path: path.to_owned(), hash: hash_of(path).map_err(failed)? })
    }

    /// Unless this succeeds, the file stays as it is.
    pub fn replace(&self, bytes: &[u8]) -> Result<()> {
        let failed = |cause: io::Error| Error::cannot_write(&self.path, &cause);
        let draft = draft_behind_links(&self.path).map_err(failed)?;
        draft.file().write_all(bytes).and_then(|()| draft.secure()).map_err(failed)?;
        if hash_of(&self.path).ok() != Some(self.hash) {
            let path = plain_path(&self.path);
            let message = format!(
                "{path} has changed since it was read, and stays as it is now: run this again"
            );
            return Err(Error::new(ErrorKind::InTheWay, message));
        }
        draft.finish().map_err(failed)
    }
}

fn hash_of(path: &Path) -> io::Result<u128> {
    let mut hash = Xxh3::new();
    io::copy(&mut File::open(path)?, &mut hash)?;
    Ok(hash.digest128())
}
