//! Which files of a folder are read, and in what order.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::{Manifest, SETTINGS_FILE};
use crate::wording::plain_path;

/// Stands near the start of every graph and page that this program exports.
pub(crate) const EXPORT_MARK: &str = "Exported by tiltgraph";
/// How much of a file tells what it is.
const START_BYTES: usize = 1024;

pub(super) enum Listed {
    File(PathBuf),
    Skipped(Skipped),
    Unreadable(PathBuf, io::Error),
}

impl Listed {
    pub fn skipped(path: &Path, reason: &str) -> Self {
        Self::Skipped(Skipped {
            source: plain_path(path).into(),
            reason: reason.into(),
            was_read: false,
        })
    }
}

/// A file in a folder that was passed over.
pub(crate) struct Skipped {
    pub source: Arc<str>,
    pub reason: String,
    /// Whether it was opened, and then showed no board.
    pub was_read: bool,
}

/// Everything under `root` in natural order. Passed over are hidden files and folders, this
/// program's reports, whatever is not a regular file, and links to what was listed already.
pub(super) fn list(root: &Path) -> impl Iterator<Item = Listed> + use<> {
    let name = |entry: &DirEntry| entry.file_name().to_string_lossy().into_owned();
    let mut walk = WalkDir::new(root)
        .follow_links(true)
        .sort_by(move |a, b| {
            natord::compare(&name(a), &name(b)).then(a.file_name().cmp(b.file_name()))
        })
        .into_iter();
    let mut seen = HashSet::new();
    let mut manifests = HashMap::new();
    let root = root.to_owned();
    std::iter::from_fn(move || {
        loop {
            let entry = match walk.next()? {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(&root).to_owned();
                    let is_bad_link = path.is_symlink() && !path.exists();
                    return Some(match error.into_io_error() {
                        Some(cause) if !is_bad_link => Listed::Unreadable(path, cause),
                        _ => Listed::skipped(&path, "is a link that leads nowhere new"),
                    });
                }
            };
            let real = entry.path().canonicalize().unwrap_or_else(|_| entry.path().to_owned());
            let kind = entry.file_type();
            let reason = if entry.depth() > 0 && name(&entry).starts_with('.') {
                "is hidden"
            } else if entry.file_name() == SETTINGS_FILE {
                "holds the settings of tiltgraph"
            } else if name(&entry).starts_with("~$") && super::is_workbook(entry.path()) {
                "is the lock of an open workbook"
            } else if is_report(&real, &mut manifests) {
                "is a report of tiltgraph"
            } else if !seen.insert(real) {
                "is a link to what was read already"
            } else if kind.is_dir() {
                continue;
            } else if kind.is_file() {
                return Some(Listed::File(entry.into_path()));
            } else {
                "is not a regular file"
            };
            if kind.is_dir() {
                walk.skip_current_dir();
            }
            // A run's own unfinished files are among the hidden ones, and not worth a word.
            if !name(&entry).starts_with(".tiltgraph") {
                return Some(Listed::skipped(entry.path(), reason));
            }
        }
    })
}

fn is_report(path: &Path, manifests: &mut HashMap<PathBuf, Option<Manifest>>) -> bool {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return false };
    let manifest = manifests.entry(folder.to_owned()).or_insert_with(|| Manifest::of(folder));
    manifest.as_ref().is_some_and(|manifest| manifest.covers(&name.to_string_lossy()))
}

/// Why a file in a folder that starts with `head` is not read, if it is not.
pub(super) fn why_no_collection(head: &[u8]) -> Option<&'static str> {
    let start = &head[..head.len().min(START_BYTES)];
    let controls = start.iter().filter(|&&byte| byte < 9 || (14..27).contains(&byte)).count();
    if controls > 3 + start.len() / 50 {
        return Some("is a picture or other binary data");
    }
    has_mark(start).then_some("is an export of tiltgraph")
}

/// Whether `path` is a graph or a page that this program wrote.
pub(crate) fn is_export(path: &Path) -> bool {
    let mut start = Vec::new();
    let mut read = || File::open(path)?.take(START_BYTES as u64).read_to_end(&mut start);
    path.is_file() && read().is_ok() && has_mark(&start)
}

fn has_mark(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    let is_marked = |opening: &str| start.contains(&format!("{opening}{EXPORT_MARK}"));
    start.starts_with("// ") && is_marked("// ") && start.contains("digraph")
        || is_marked("<!-- ")
        || is_marked("{\"comment\": \"")
        || is_marked("{\"comment\":\"")
}
