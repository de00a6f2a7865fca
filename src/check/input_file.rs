//! A solver's standard input: a regular file, as judges give it, so that `fstat` and `mmap` work.

use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

/// A file without a name, which is gone once it is closed.
pub struct InputFile {
    file: File,
    accessed: Option<SystemTime>,
}

impl InputFile {
    pub fn new(text: &str) -> io::Result<Self> {
        let mut file = nameless_file()?;
        file.write_all(text.as_bytes())?;
        file.rewind()?;
        // Most systems record an access only if the last one is older than the last change.
        // If the time cannot be set, the offset is left to go by.
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        let _ = file.set_times(FileTimes::new().set_accessed(long_ago));
        let accessed = file.metadata()?.accessed().ok();
        Ok(Self { file, accessed })
    }

    pub fn stdin(&self) -> io::Result<Stdio> {
        self.file.try_clone().map(Stdio::from)
    }

    /// A plain read moves the offset, which the solver shares with us. `mmap`, `pread` and opening
    /// `/dev/stdin` anew leave it where it is, but change the time of access.
    pub fn was_read(mut self) -> io::Result<bool> {
        Ok(self.file.stream_position()? > 0
            || self.file.metadata()?.accessed().ok() != self.accessed)
    }
}

fn nameless_file() -> io::Result<File> {
    // A file in memory has a time of access even where the disks are mounted with `noatime`.
    #[cfg(target_os = "linux")]
    if let Ok(file) = rustix::fs::memfd_create("board", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(file.into());
    }
    tempfile::tempfile().map_err(|cause| {
        let folder = crate::wording::plain_path(&std::env::temp_dir());
        io::Error::other(format!(
            "no temporary file for its input can be made in {folder}: {cause}"
        ))
    })
}
