//! A file that takes its name only once it is whole, and how a live one is told from what a killed
//! run has left.

use std::fs::{self, File, Metadata, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use same_file::Handle;
use xxhash_rust::xxh3::xxh3_64;

use super::place::Place;
use super::scratch::Scratch;
use crate::error::{Error, Result};

/// A draft is named `.tiltgraph-draft-MACHINE@RANDOM`.
const PREFIX: &str = ".tiltgraph-draft-";
/// Another machine's draft counts as dead once nothing has been written to it for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Tells the nodes of a Linux cluster apart. On other systems it is the same everywhere.
static MACHINE: LazyLock<String> = LazyLock::new(|| {
    let host_name = fs::read("/proc/sys/kernel/hostname").unwrap_or_default();
    format!("{:016x}", xxh3_64(&host_name))
});

pub(super) struct Draft {
    /// Locked, so that no other run takes it for a dead one.
    file: Handle,
    path: PathBuf,
    target: PathBuf,
    scratch: Scratch,
}

impl Draft {
    pub fn of(target: &Path) -> io::Result<Self> {
        let folder = target.parent().unwrap_or(target);
        let scratch = Scratch::new();
        let (file, path) = scratch.uninterrupted(|litter| -> io::Result<_> {
            litter.make_folder(folder)?;
            loop {
                let random = RandomState::new().hash_one(());
                let path = folder.join(format!("{PREFIX}{}@{random:016x}", *MACHINE));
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
            inherit_access(file.as_file(), &replaced)?;
        }
        Ok(Self { file, path, target: target.to_owned(), scratch })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Syncs it if it is to replace a file. Where there was none, a power cut costs nothing old.
    pub fn secure(&self) -> io::Result<()> {
        if self.target.exists() { sync(self.file()) } else { Ok(()) }
    }

    pub fn finish(self) -> io::Result<()> {
        self.secure()?;
        self.scratch.uninterrupted(|_| fs::rename(&self.path, &self.target))
    }
}

/// Lets the same people at `file` as at the one that it replaces.
pub(super) fn inherit_access(file: &File, replaced: &Metadata) -> io::Result<()> {
    // Only a member of the group may give a file to it.
    #[cfg(unix)]
    let _ =
        std::os::unix::fs::fchown(file, None, Some(std::os::unix::fs::MetadataExt::gid(replaced)));
    file.set_permissions(replaced.permissions())
}

/// Waits until the contents are on disk, if the file system can say. A rename may get there before
/// them, and a power cut would then leave an empty file in place of the old one.
pub(super) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(cause) if matches!(cause.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {
            Ok(())
        }
        synced => synced,
    }
}

pub(super) fn draft_behind_links(path: &Path) -> io::Result<Draft> {
    match Place::of(path)? {
        Place::File(target) => Draft::of(&target),
        Place::Stdout | Place::Open(_) => Err(io::Error::other("that is not an ordinary file")),
    }
}

/// Puts `bytes` in place of a file whose name says that it is ours.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let draft = draft_behind_links(path)?;
        draft.file().write_all(bytes)?;
        draft.finish()
    };
    write().map_err(|cause| Error::cannot_write(path, &cause))
}

/// Fails if [`write_whole`] would, before the long wait for what is to be written.
pub(crate) fn try_writing(path: &Path) -> Result<()> {
    draft_behind_links(path).map(drop).map_err(|cause| Error::cannot_write(path, &cause))
}

/// Removes the drafts that killed runs have left in `folder`, as far as it can.
pub(crate) fn clear_dead_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if let Some(name) = entry.file_name().to_string_lossy().strip_prefix(PREFIX)
            && entry
                .metadata()
                .is_ok_and(|found| found.is_file() && !may_live_elsewhere(name, &found))
            && let Ok(file) = File::options().read(true).write(true).open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// On a cluster's file system a lock may hold on one node only, so a free lock proves nothing about
/// a draft that another node has made.
fn may_live_elsewhere(name: &str, draft: &Metadata) -> bool {
    let is_foreign = name.split_once('@').is_some_and(|(machine, _)| machine != *MACHINE);
    let idle = draft.modified().ok().and_then(|written| written.elapsed().ok());
    is_foreign && idle.is_none_or(|idle| idle < ABANDONED_AFTER)
}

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
