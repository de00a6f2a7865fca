//! A file that any thread writes to, at places that are handed out in order.

use std::fs::File;
use std::io;
use std::sync::OnceLock;

pub(crate) struct SharedFile {
    file: File,
    failure: OnceLock<io::Error>,
}

impl SharedFile {
    pub fn new(file: File) -> Self {
        Self { file, failure: OnceLock::new() }
    }

    /// A failure is kept for the thread that can report it.
    pub fn write_at(&self, bytes: &[u8], offset: u64) {
        if let Err(cause) = write_all_at(&self.file, bytes, offset) {
            self.failure.get_or_init(|| cause);
        }
    }

    pub fn failure(&self) -> Option<&io::Error> {
        self.failure.get()
    }
}

#[cfg(unix)]
fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, offset)
}

/// Elsewhere a write moves the file's one position, so the threads take turns.
#[cfg(not(unix))]
fn write_all_at(mut file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    use std::io::{Seek, Write};
    static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    file.seek(io::SeekFrom::Start(offset))?;
    file.write_all(bytes)
}
