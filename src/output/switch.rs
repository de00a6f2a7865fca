//! The switch from a folder's old files to its new ones, such that it never holds some of each.
//!
//! 1. The old files move aside, to `old`. That is what fails if another program has one open.
//! 2. `old` is renamed `replaced`.
//! 3. The new files move in, from `new`.
//!
//! A failure undoes the steps so far. After a kill, the next run undoes step 1 or finishes step 3.

use std::path::{Path, PathBuf};
use std::{fs, io};

const STAGING: &str = ".tiltgraph-staging";
const NEW: &str = "new";
const OLD: &str = "old";
const REPLACED: &str = "replaced";

#[derive(Clone, Copy)]
pub(super) struct Switch<'a>(pub &'a Path);

impl Switch<'_> {
    fn part(self, part: &str) -> PathBuf {
        self.0.join(STAGING).join(part)
    }

    pub fn staged(self, name: &str) -> PathBuf {
        self.part(NEW).join(name)
    }

    pub fn new_names(self) -> io::Result<Vec<String>> {
        names_in(&self.part(NEW))
    }

    pub fn holds_old_files(self) -> bool {
        names_in(&self.part(OLD)).is_ok_and(|names| !names.is_empty())
    }

    /// Settles a switch that was cut short, and returns a fresh staging folder.
    pub fn prepare(self) -> io::Result<PathBuf> {
        let staging = self.0.join(STAGING);
        if let Ok(found) = staging.symlink_metadata() {
            if found.is_dir() {
                self.bring_in(if self.part(REPLACED).exists() { NEW } else { OLD })?;
            }
            fs::remove_dir_all(&staging)?;
        }
        [NEW, OLD].iter().try_for_each(|part| fs::create_dir_all(self.part(part)))?;
        Ok(staging)
    }

    /// Moves the files of `part` to the folder, but over none that is there.
    fn bring_in(self, part: &str) -> io::Result<()> {
        for name in names_in(&self.part(part)).unwrap_or_default() {
            if self.0.join(&name).symlink_metadata().is_err() {
                fs::rename(self.part(part).join(&name), self.0.join(&name))?;
            }
        }
        Ok(())
    }

    /// Replaces whichever of the `old` files are there by the `new` ones. An error names its file.
    pub fn run<'a>(self, old: &'a [String], new: &'a [String]) -> Result<(), (&'a str, io::Error)> {
        let present = old.iter().filter(|name| self.0.join(name).symlink_metadata().is_ok());
        let moves = present
            .map(|name| (&name[..], self.0.join(name), self.part(OLD).join(name)))
            .chain([(STAGING, self.part(OLD), self.part(REPLACED))])
            .chain(new.iter().map(|name| (&name[..], self.staged(name), self.0.join(name))));
        let mut done = Vec::new();
        for (name, from, to) in moves {
            if let Err(cause) = fs::rename(&from, &to) {
                let _ = done.iter().rev().try_for_each(|(from, to)| fs::rename(to, from));
                return Err((name, cause));
            }
            done.push((from, to));
        }
        Ok(())
    }
}

/// In natural order. No file of ours has a name that is not Unicode.
pub(super) fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    let mut names: Vec<String> =
        entries.iter().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort_by(|one, other| natord::compare(one, other));
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A folder with an old `a` and `b`, and a new one of each staged.
    fn ready() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        Switch(folder.path()).prepare().unwrap();
        for name in ["a", "b"] {
            fs::write(folder.path().join(name), "old").unwrap();
            fs::write(Switch(folder.path()).staged(name), "new").unwrap();
        }
        folder
    }

    fn contents(folder: &Path) -> [String; 2] {
        ["a", "b"].map(|name| fs::read_to_string(folder.join(name)).unwrap())
    }

    #[test]
    fn a_move_that_fails_brings_the_old_files_back() {
        let names = ["a", "b"].map(String::from);
        // The first keeps an old file from moving aside, and the second a new one from moving in.
        let faults: [fn(Switch) -> io::Result<()>; 2] = [
            |switch| fs::create_dir(switch.part(OLD).join("b")),
            |switch| fs::remove_file(switch.staged("b")),
        ];
        for fault in faults {
            let folder = ready();
            fault(Switch(folder.path())).unwrap();
            assert_eq!(Switch(folder.path()).run(&names, &names).unwrap_err().0, "b");
            assert_eq!(contents(folder.path()), ["old", "old"]);
        }
    }

    #[test]
    fn a_kill_at_any_step_is_settled_to_one_run() {
        for steps in 0..=5 {
            let folder = ready();
            let (path, switch) = (folder.path(), Switch(folder.path()));
            let moves = [
                (path.join("a"), switch.part(OLD).join("a")),
                (path.join("b"), switch.part(OLD).join("b")),
                (switch.part(OLD), switch.part(REPLACED)),
                (switch.staged("a"), path.join("a")),
                (switch.staged("b"), path.join("b")),
            ];
            moves[..steps].iter().for_each(|(from, to)| fs::rename(from, to).unwrap());
            switch.prepare().unwrap();
            assert_eq!(contents(path), [if steps < 3 { "old" } else { "new" }; 2]);
        }
    }
}
