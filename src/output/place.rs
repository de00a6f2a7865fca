//! What a path that is to be written really leads to.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf, is_separator};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub(super) enum Place {
    Stdout,
    /// A device, a pipe, or a file that is open in this process. It is written directly.
    Open(PathBuf),
    /// An ordinary file, or none yet, behind any links. It is replaced as a whole.
    File(PathBuf),
}

impl Place {
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if names_a_folder(&path) {
                let remedy = "that is a folder: give the name of a file";
                return Err(io::Error::new(ErrorKind::IsADirectory, remedy));
            }
            path = std::path::absolute(&path)?;
            if is_descriptor(&path) {
                return Ok(if path.ends_with("1") { Self::Stdout } else { Self::Open(path) });
            }
            match path.symlink_metadata() {
                Ok(found) if found.is_symlink() => path = path.with_file_name(path.read_link()?),
                Ok(found) if !found.is_file() => return Ok(Self::Open(path)),
                Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
                _ => return Ok(Self::File(path)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

fn names_a_folder(path: &Path) -> bool {
    let text = path.to_string_lossy();
    matches!(text.rsplit(is_separator).next(), Some("" | "." | "..")) || path.is_dir()
}

/// Whether it is one of `/dev/fd/N`, which `/dev/stdout` leads to. Following it further would find
/// the file that the shell has opened, and replace that.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let is_listed = |listing: &&str| Path::new(listing).canonicalize().ok() == folder;
    folder.is_some() && ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"].iter().any(is_listed)
}
