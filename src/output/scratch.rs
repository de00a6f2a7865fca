//! What a run has put on the disk for the time being. It goes however the run ends.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockWriteGuard};
use std::{fs, io};

static PENDING: RwLock<BTreeMap<u64, Litter>> = RwLock::new(BTreeMap::new());

#[derive(Default)]
pub(super) struct Litter {
    /// Files and whole folders, in the order that they were made.
    pub paths: Vec<PathBuf>,
    /// Folders made for the run, innermost first. They go only if they are empty.
    folders: Vec<PathBuf>,
}

impl Litter {
    pub fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        self.folders.extend(missing.map(Path::to_owned));
        fs::create_dir_all(folder)
    }

    fn clear(&self) {
        // What cannot be removed now, the next run clears.
        for path in self.paths.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
        }
        let _ = self.folders.iter().try_for_each(fs::remove_dir);
    }
}

/// One output's share of the litter. Dropping it clears that.
pub(super) struct Scratch(u64);

impl Scratch {
    pub fn new() -> Self {
        let mut pending = pending();
        let key = pending.last_key_value().map_or(0, |(last, _)| last + 1);
        pending.insert(key, Litter::default());
        Self(key)
    }

    /// Runs `change` to its end even if [`abandon_outputs`] is called meanwhile.
    pub fn uninterrupted<T>(&self, change: impl FnOnce(&mut Litter) -> T) -> T {
        change(pending().entry(self.0).or_default())
    }

    /// The same for a change inside a folder that is litter already. Many may run at once.
    pub fn uninterrupted_inside<T>(&self, change: impl FnOnce() -> T) -> T {
        let _not_yet_abandoned = PENDING.read().unwrap_or_else(PoisonError::into_inner);
        change()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        pending().remove(&self.0).inspect(Litter::clear);
    }
}

fn pending() -> RwLockWriteGuard<'static, BTreeMap<u64, Litter>> {
    PENDING.write().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the unfinished files of every job under way, for a process that is about to end on a
/// signal. A job that is switching to its new files finishes that first.
///
/// Afterwards no job can write or return, so end the process. It is not for use inside a signal
/// handler: call it from a thread that the handler wakes.
pub fn abandon_outputs() {
    let pending = pending();
    pending.values().rev().for_each(Litter::clear);
    std::mem::forget(pending);
}
