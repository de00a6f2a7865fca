//! Files that are listed once, and read in parts by other processes.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::{Collection, Input, Settings};
use crate::collection::files::{Listed, Skipped};
use crate::error::{Error, ErrorKind};
use crate::wording::plain_path;

/// Some files of a [`Collection`], as they were when it was split.
///
/// It opens the same files in any working directory, whatever their folders have gained since.
///
/// ```
/// use tiltgraph::{Collection, CollectionPart};
///
/// let mut boards = 0;
/// for part in Collection::open(["data"])?.split(3)? {
///     let sent = part.to_bytes();
///     boards += CollectionPart::from_bytes(&sent)?.open()?.count();
/// }
/// assert_eq!(boards, Collection::open(["data"])?.count());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CollectionPart {
    /// Where relative paths start. They stay relative, since the tables show them.
    folder: OsString,
    items: Vec<Item>,
}

/// An [`Input`] in a form that can be sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum Item {
    Group(String),
    File { path: OsString, is_named: bool, stamp: Option<Stamp> },
    Skipped { source: String, reason: String },
    Unreadable { path: OsString, cause: String },
}

/// A file's size, and when it was last written.
type Stamp = (u64, Option<Duration>);

fn stamp_of(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok()?;
    let written = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some((file.len(), written))
}

impl Item {
    fn of(input: Input, folder: &Path) -> Result<Self, Error> {
        let is_pipe = |name: &str| Error::options(format!("{name} is a pipe: save it as a file"));
        let file = |path: PathBuf, is_named| {
            let stamp = stamp_of(&folder.join(&path));
            Self::File { path: path.into(), is_named, stamp }
        };
        Ok(match input {
            Input::Group(name) => Self::Group(name.to_string()),
            Input::Stream(name, _) => return Err(is_pipe(&name)),
            Input::Named(path) if folder.join(&path).metadata().is_ok_and(|it| !it.is_file()) => {
                return Err(is_pipe(&plain_path(&path)));
            }
            Input::Named(path) => file(path, true),
            Input::Listed(Listed::File(path)) => file(path, false),
            Input::Listed(Listed::Skipped(Skipped { source, reason, .. })) => {
                Self::Skipped { source: source.to_string(), reason }
            }
            Input::Listed(Listed::Unreadable(path, cause)) => {
                Self::Unreadable { path: path.into(), cause: cause.to_string() }
            }
        })
    }

    fn input(self) -> Input {
        match self {
            Self::Group(name) => Input::Group(name.into()),
            Self::File { path, is_named: true, .. } => Input::Named(path.into()),
            Self::File { path, .. } => Input::Listed(Listed::File(path.into())),
            Self::Skipped { source, reason } => Input::Listed(Listed::Skipped(Skipped {
                source: source.into(),
                reason,
                was_read: false,
            })),
            Self::Unreadable { path, cause } => {
                Input::Listed(Listed::Unreadable(path.into(), io::Error::other(cause)))
            }
        }
    }

    fn group(&self) -> Option<&str> {
        if let Self::Group(name) = self { Some(name) } else { None }
    }
}

impl Collection {
    /// Deals the files that are still to be read into at least one and at most `most` parts, in order.
    /// How they are written, such as their encoding, must be said again for each part.
    ///
    /// # Errors
    /// If any boards come from a pipe or from memory.
    pub fn split(self, most: usize) -> Result<Vec<CollectionPart>, Error> {
        if self.in_memory.is_some() {
            return Err(Error::options("only boards in files can be split"));
        }
        let here = std::env::current_dir()
            .map_err(|cause| Error::cannot("find the working directory", &cause))?;
        let files = (self.inputs.len() - self.paths()).max(1);
        let count = most.clamp(1, files);
        let folder = here.join(&self.settings.folder);
        let items = self.inputs.map(|it| Item::of(it, &folder)).collect::<Result<Vec<_>, _>>()?;
        // A part starts with the path that its first file is under. If a path was given twice, it
        // needs all the earlier ones too, so that its totals can tell which of the two they are.
        let mut names = HashSet::new();
        let has_twins = !items.iter().filter_map(Item::group).all(|name| names.insert(name));
        let mut parts = vec![Vec::new()];
        let mut paths = Vec::new();
        let mut files_dealt = 0;
        for item in items {
            if item.group().is_some() {
                paths.retain(|_| has_twins);
                paths.push(item.clone());
            } else {
                let is_part_full = files_dealt * count / files == parts.len();
                if is_part_full {
                    parts.push(paths.clone());
                }
                files_dealt += 1;
            }
            parts.last_mut().expect("there is a first part").push(item);
        }
        let folder = folder.into_os_string();
        Ok(parts
            .into_iter()
            .map(|items| CollectionPart { folder: folder.clone(), items })
            .collect())
    }
}

impl CollectionPart {
    /// Its boards, numbered from 1 but for [`Collection::number_after`].
    ///
    /// # Errors
    /// If a file has changed or gone. To learn whether one did while it was read, open the part again.
    pub fn open(&self) -> Result<Collection, Error> {
        let folder = PathBuf::from(&self.folder);
        for item in &self.items {
            let Item::File { path, stamp, .. } = item else { continue };
            let path = folder.join(path);
            let (kind, what) = match stamp_of(&path) {
                now if now == *stamp => continue,
                Some(_) => (io::ErrorKind::Other, "has changed since the files were listed"),
                None => (io::ErrorKind::NotFound, "was listed, but cannot be found from here"),
            };
            return Err(Error::new(ErrorKind::Io(kind), format!("{} {what}", plain_path(&path))));
        }
        let inputs = self.items.iter().cloned().map(Item::input).collect();
        let settings = Settings { folder, has_several_files: true, ..Settings::default() };
        Ok(Collection { settings, ..Collection::of(inputs) })
    }

    /// The working directory in which the files were listed.
    pub fn folder(&self) -> &Path {
        Path::new(&self.folder)
    }

    /// The part in a form to send to another process, which must run the same release.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(&(&self.folder, &self.items)).expect("JSON can hold paths as numbers")
    }

    /// Reads what [`CollectionPart::to_bytes`] has made.
    ///
    /// # Errors
    /// If `bytes` are something else.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (folder, items) = serde_json::from_slice(bytes)
            .map_err(|cause| Error::options(format!("this is no part of a collection: {cause}")))?;
        Ok(Self { folder, items })
    }
}
