//! The switch from a folder's old files to its new ones, such that it never holds some of each.
//!
//! 1. The old files move aside, to `old`. That is what fails if another program has one open.
//! 2. `old` is renamed `replaced`.
//! 3. The new files move in, from `new`.
//! 4. Where a name is a link, the link stays, and a draft takes the place of the file behind it.
//!
//! A failure undoes the steps so far. After a kill, the next run undoes step 1, or finishes steps 3
//! and 4; for the last, the new files also wait in `linked`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::draft::Draft;

const STAGING: &str = ".tiltgraph-staging";
const NEW: &str = "new";
const LINKED: &str = "linked";
const OLD: &str = "old";
const REPLACED: &str = "replaced";

/// A name in the folder that is a link, and the new file that waits beside its target.
pub(super) struct Link<'a> {
    pub name: &'a str,
    pub draft: Draft,
}

impl Link<'_> {
    /// Where the old file stays until the switch is done. After a kill it counts as a dead draft.
    fn aside(&self) -> PathBuf {
        self.draft.path().with_extension(OLD)
    }
}

/// The switch of the folder at this path.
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

    pub fn set_apart_as_linked(self, name: &str) -> io::Result<()> {
        fs::rename(self.staged(name), self.part(LINKED).join(name))
    }

    pub fn holds_old_files(self) -> bool {
        names_in(&self.part(OLD)).is_ok_and(|names| !names.is_empty())
    }

    /// Settles a switch that was cut short, and returns a fresh staging folder.
    pub fn prepare(self) -> io::Result<PathBuf> {
        let staging = self.0.join(STAGING);
        if let Ok(found) = staging.symlink_metadata() {
            if found.is_dir() && self.part(REPLACED).exists() {
                self.bring_in(NEW)?;
                self.write_through_links()?;
            } else if found.is_dir() {
                self.bring_in(OLD)?;
            }
            fs::remove_dir_all(&staging)?;
        }
        [NEW, LINKED, OLD].iter().try_for_each(|part| fs::create_dir_all(self.part(part)))?;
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

    fn write_through_links(self) -> io::Result<()> {
        for name in names_in(&self.part(LINKED)).unwrap_or_default() {
            let link = self.0.join(&name);
            if link.is_symlink() {
                copy_into(&self.part(LINKED).join(name), &File::create(link)?)?;
            }
        }
        Ok(())
    }

    /// Replaces whichever of the `old` files are there by the `new` ones, and the files behind the
    /// `links` by their drafts. An error names its file.
    pub fn run<'a>(
        self,
        old: &'a [String],
        new: &'a [String],
        links: &[Link<'a>],
    ) -> Result<(), (&'a str, io::Error)> {
        let behind_links = links.iter().flat_map(|link| {
            let target = link.draft.target().to_owned();
            let out = target.exists().then(|| (link.name, target.clone(), link.aside()));
            out.into_iter().chain([(link.name, link.draft.path().to_owned(), target)])
        });
        let present = old.iter().filter(|name| self.0.join(name).symlink_metadata().is_ok());
        let moves = present
            .map(|name| (&name[..], self.0.join(name), self.part(OLD).join(name)))
            .chain([(STAGING, self.part(OLD), self.part(REPLACED))])
            .chain(new.iter().map(|name| (&name[..], self.staged(name), self.0.join(name))))
            .chain(behind_links);
        let mut done = Vec::new();
        for (name, from, to) in moves {
            if let Err(cause) = fs::rename(&from, &to) {
                let _ = done.iter().rev().try_for_each(|(from, to)| fs::rename(to, from));
                return Err((name, cause));
            }
            done.push((from, to));
        }
        for link in links {
            let _ = fs::remove_file(link.aside());
        }
        Ok(())
    }
}

/// Copies the contents alone, so that `to` keeps its permissions.
pub(super) fn copy_into(from: &Path, mut to: &File) -> io::Result<()> {
    io::copy(&mut File::open(from)?, &mut to).map(drop)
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
            assert_eq!(Switch(folder.path()).run(&names, &names, &[]).unwrap_err().0, "b");
            assert_eq!(contents(folder.path()), ["old", "old"]);
        }
    }

    #[test]
    fn a_link_that_fails_brings_back_the_files_behind_the_others() {
        let (folder, site) = (ready(), ready());
        let links = ["a", "b"]
            .map(|name| Link { name, draft: Draft::of(&site.path().join(name)).unwrap() });
        fs::create_dir(links[1].aside()).unwrap();
        let names = ["a", "b"].map(String::from);
        assert_eq!(Switch(folder.path()).run(&names, &names, &links).unwrap_err().0, "b");
        assert_eq!([contents(folder.path()), contents(site.path())], [["old", "old"]; 2]);
    }

    #[test]
    #[cfg(unix)]
    fn a_kill_is_settled_behind_links_too() {
        for (has_turned, expected) in [(false, "old"), (true, "new")] {
            let folder = ready();
            let path = folder.path();
            let switch = Switch(folder.path());
            fs::rename(path.join("b"), path.join("target")).unwrap();
            std::os::unix::fs::symlink("target", path.join("b")).unwrap();
            switch.set_apart_as_linked("b").unwrap();
            fs::rename(path.join("a"), switch.part(OLD).join("a")).unwrap();
            if has_turned {
                fs::rename(switch.part(OLD), switch.part(REPLACED)).unwrap();
            }
            switch.prepare().unwrap();
            assert!(contents(path) == [expected; 2] && path.join("b").is_symlink());
        }
    }

    #[test]
    fn a_kill_at_any_step_is_settled_to_one_run() {
        for steps in 0..=5 {
            let folder = ready();
            let path = folder.path();
            let switch = Switch(folder.path());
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
