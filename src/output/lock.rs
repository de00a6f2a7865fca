//! Locks that tell the files of a live run from those that a killed one left.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

use same_file::Handle;

/// Opens or makes the file, and locks it until the handle is dropped. `None` if another run has it.
/// Where the file system has no locks, the run goes on without one.
pub(super) fn lock(path: &Path) -> io::Result<Option<Handle>> {
    loop {
        // Windows cannot lock a file that is open only for appending.
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // The previous holder may have removed the file between the opening and the locking.
        let handle = Handle::from_file(file)?;
        if Handle::from_path(path).is_ok_and(|current| current == handle) {
            return Ok(Some(handle));
        }
    }
}
