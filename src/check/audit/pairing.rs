//! Finding the answers to a test on the disk. Each folder is listed once, however many tests ask.

use std::collections::{BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::{contents, names};

#[derive(Default)]
pub struct Pairing {
    /// What each folder holds, by the name in lower case.
    listings: HashMap<PathBuf, HashMap<String, Vec<OsString>>>,
    answer_folders: HashMap<PathBuf, Vec<PathBuf>>,
}

impl Pairing {
    /// The answers beside `test` or, if it has none there, in a folder of answers.
    pub fn answers(&mut self, test: &Path) -> Vec<PathBuf> {
        let folder = folder_of(test);
        let name = names::of(test);
        for wanted in names::answers_beside(&name) {
            let beside = self.files(folder, &wanted, test);
            if !beside.is_empty() {
                return beside;
            }
        }
        let wanted = names::answers_apart(&name);
        let folders = self.answer_folders(test);
        folders.iter().flat_map(|folder| self.files(folder, &wanted, test)).collect()
    }

    /// Such as `out` for `in/1.txt`, and `output/easy` for `input/easy/1.txt`.
    pub fn answer_folders(&mut self, test: &Path) -> Vec<PathBuf> {
        let folder = folder_of(test);
        if let Some(known) = self.answer_folders.get(folder) {
            return known.clone();
        }
        let mut found = self.counterparts(folder);
        if found.is_empty() {
            // The path as it was typed may be just `.`.
            found = self.counterparts(&real(folder));
        }
        self.answer_folders.insert(folder.to_owned(), found.clone());
        found
    }

    /// Everything in the folders of answers that were found.
    pub fn in_answer_folders(&mut self) -> BTreeSet<PathBuf> {
        let folders: BTreeSet<_> = self.answer_folders.values().flatten().cloned().collect();
        let mut files = BTreeSet::new();
        for folder in folders {
            files.extend(self.listing(&folder).values().flatten().map(|name| folder.join(name)));
        }
        files
    }

    /// The folders whose paths are that of `folder` with words for answers, changed as near to the
    /// end as can be: `my_inputs/input` has `my_inputs/output` rather than `my_outputs/output`.
    fn counterparts(&mut self, folder: &Path) -> Vec<PathBuf> {
        let (Some(parent), Some(name)) = (folder.parent(), folder.file_name()) else {
            return Vec::new();
        };
        let mut wanted = names::reworded(&names::lower(name));
        let mut found = self.entries(parent, &wanted, name);
        found.retain(|path| path.is_dir());
        if found.is_empty() {
            wanted.push(names::lower(name));
            for parent in self.counterparts(parent) {
                found.extend(self.entries(&parent, &wanted, name));
            }
            found.retain(|path| path.is_dir());
        }
        found
    }

    /// Broken links are among them, so that they are reported.
    fn files(&mut self, folder: &Path, wanted: &[String], test: &Path) -> Vec<PathBuf> {
        let mut found = self.entries(folder, wanted, test.file_name().unwrap_or_default());
        found.retain(|path| !path.is_dir() && !contents::is_compiled(path));
        found
    }

    /// Of names that differ only in case, such as `A.out` and `a.out`, it takes the most `like`.
    fn entries(&mut self, folder: &Path, wanted: &[String], like: &OsStr) -> Vec<PathBuf> {
        let likeness = |name: &&OsString| {
            let pairs = name.as_encoded_bytes().iter().zip(like.as_encoded_bytes());
            pairs.filter(|(one, other)| one == other).count()
        };
        let listing = self.listing(folder);
        let found: BTreeSet<_> = wanted
            .iter()
            .filter_map(|name| listing.get(name)?.iter().max_by_key(likeness))
            .collect();
        found.into_iter().map(|name| folder.join(name)).collect()
    }

    fn listing(&mut self, folder: &Path) -> &HashMap<String, Vec<OsString>> {
        self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
            let mut listing = HashMap::<_, Vec<_>>::new();
            for name in entries.map(|entry| entry.file_name()).collect::<BTreeSet<_>>() {
                listing.entry(names::lower(&name)).or_default().push(name);
            }
            listing
        })
    }
}

/// One path for a file, however its folder is reached. A link stays apart from what it leads to.
pub fn place(file: &Path) -> PathBuf {
    real(folder_of(file)).join(file.file_name().unwrap_or_default())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// The folder of a bare name is empty, which the system does not take for `.`.
fn real(folder: &Path) -> PathBuf {
    Path::new(".").join(folder).canonicalize().unwrap_or_else(|_| folder.to_owned())
}
