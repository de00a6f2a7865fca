//! A set of files in a folder: checked first, locked, filled out of sight, and switched over at the end.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::draft::{Draft, clear_dead_drafts, inherit_access, lock, sync};
use super::guard::spare_inputs;
use super::place::Place;
use super::scratch::Scratch;
use super::switch::{Link, Switch, copy_into, names_in};
use super::{Guard, Output};
use crate::collection::Collection;
use crate::error::{Error, ErrorKind, Result};
use crate::wording::plain_path;

const LOCK: &str = ".tiltgraph-lock";

/// Unless it is committed, the folder stays as it was.
pub(crate) struct Folder {
    path: PathBuf,
    force: bool,
    guard: Guard,
    // The lock file is removed while it is still locked, so the order of these two matters.
    scratch: Scratch,
    _lock: Handle,
}

impl Folder {
    /// Locks the folder, and mends what a killed run has left in it.
    pub fn open(output: &Output, guard: Guard) -> Result<Self> {
        let no_folder = || Error::options("this writes several files: name a folder with -o DIR");
        let path = output.path.as_deref().ok_or_else(no_folder)?;
        let scratch = Scratch::new();
        let locked = scratch.uninterrupted(|litter| -> io::Result<_> {
            litter.make_folder(path)?;
            let Some(lock) = lock(&path.join(LOCK))? else { return Ok(None) };
            litter.paths.push(path.join(LOCK));
            litter.paths.push(Switch(path).prepare()?);
            Ok(Some(lock))
        });
        let Some(lock) = locked.map_err(|cause| Error::cannot_write(path, &cause))? else {
            let remedy = "wait for it, or choose another folder";
            let message = format!("another run is writing to {}: {remedy}", plain_path(path));
            return Err(Error::new(ErrorKind::Locked, message));
        };
        clear_dead_drafts(path);
        Ok(Self { path: path.to_owned(), force: output.force, guard, scratch, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The names in the folder that pass `is_wanted`, in natural order.
    pub fn present(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<String>> {
        let names =
            names_in(&self.path).map_err(|cause| Error::cannot_write(&self.path, &cause))?;
        Ok(names.into_iter().filter(|name| is_wanted(name)).collect())
    }

    /// Fails unless the files with these names may be replaced, and are none of the `inputs`.
    pub fn check(&self, names: &[impl AsRef<str>], inputs: Option<&Collection>) -> Result<()> {
        let paths: Vec<PathBuf> = names.iter().map(|name| self.path.join(name.as_ref())).collect();
        inputs.map_or(Ok(()), |inputs| spare_inputs(&paths, inputs))?;
        paths.iter().try_for_each(|path| self.guard.check(path, self.force))
    }

    /// Starts a new file, which must be closed before the commit.
    pub fn create(&self, name: &str) -> Result<File> {
        let create = || {
            let file = self
                .scratch
                .uninterrupted_inside(|| File::create(Switch(&self.path).staged(name)))?;
            // A private file is private from its first byte. A read-only one becomes so at the commit.
            let old = self.path.join(name).metadata().ok();
            if let Some(old) = old.filter(|old| old.is_file() && !old.permissions().readonly()) {
                inherit_access(&file, &old)?;
            }
            Ok(file)
        };
        create().map_err(|cause| self.cannot_write(name, &cause))
    }

    /// Writes a whole new file.
    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut file = BufWriter::new(self.create(name)?);
        fill(&mut file).and_then(|()| file.flush()).map_err(|cause| self.cannot_write(name, &cause))
    }

    pub fn cannot_write(&self, name: &str, cause: &io::Error) -> Error {
        Error::cannot_write(&self.path.join(name), cause)
    }

    /// Those of the `earlier` files that no new one will replace.
    pub fn outliving(&self, mut earlier: Vec<String>) -> Vec<String> {
        earlier.retain(|name| fs::symlink_metadata(Switch(&self.path).staged(name)).is_err());
        earlier
    }

    /// Puts all the new files in place and takes away the `removed` ones, or else changes nothing.
    pub fn commit(self, removed: &[String]) -> Result<()> {
        let switch = Switch(&self.path);
        let new = switch.new_names().map_err(|cause| Error::cannot_write(&self.path, &cause))?;
        // Checked again: a long run leaves time to put a file there.
        self.check(&[&new, removed].concat(), None)?;
        let (linked, plain): (Vec<_>, Vec<_>) =
            new.into_iter().partition(|name| self.path.join(name).is_symlink());
        for name in &plain {
            self.secure(name).map_err(|cause| self.cannot_write(name, &cause))?;
        }
        let old = [&plain, removed].concat();
        let links = self.follow(&linked, &old)?;
        self.scratch.uninterrupted(|litter| {
            let switched = switch.run(&old, &plain, &links);
            if switch.holds_old_files() {
                // Not even the way back worked, so they wait in the staging folder for the next run.
                litter.paths.pop();
            }
            switched.map_err(|(name, cause)| self.cannot_write(name, &cause))
        })
    }

    /// If the new file replaces one, gives it that one's permissions and syncs it.
    fn secure(&self, name: &str) -> io::Result<()> {
        let Ok(old) = self.path.join(name).metadata() else { return Ok(()) };
        let file = File::options().write(true).open(Switch(&self.path).staged(name))?;
        inherit_access(&file, &old)?;
        sync(&file)
    }

    /// Takes the new files whose names are links to where those lead. No two may end in one place,
    /// nor on one of the `others` that the switch moves.
    fn follow<'a>(&self, linked: &'a [String], others: &[String]) -> Result<Vec<Link<'a>>> {
        let mut links = Vec::new();
        if linked.is_empty() {
            return Ok(links);
        }
        let folder =
            self.path.canonicalize().map_err(|cause| Error::cannot_write(&self.path, &cause))?;
        let mut taken: HashSet<PathBuf> = others.iter().map(|name| folder.join(name)).collect();
        for name in linked {
            let draft = self.copy_behind_link(name, &mut taken);
            let draft = draft.map_err(|cause| self.cannot_write(name, &cause))?;
            links.extend(draft.map(|draft| Link { name, draft }));
        }
        Ok(links)
    }

    /// Copies a new file to a draft beside its link's target, which may be on another disk.
    /// A device or a pipe is written at once, and has no draft.
    fn copy_behind_link(
        &self,
        name: &str,
        taken: &mut HashSet<PathBuf>,
    ) -> io::Result<Option<Draft>> {
        let link = self.path.join(name);
        let switch = Switch(&self.path);
        let Place::File(target) = Place::of(&link)? else {
            copy_into(&switch.staged(name), &File::options().append(true).open(link)?)?;
            return fs::remove_file(switch.staged(name)).map(|()| None);
        };
        let folder = target.parent().unwrap_or(&target);
        clear_dead_drafts(folder);
        let draft = Draft::of(&target)?;
        if !taken.insert(folder.canonicalize()?.join(target.file_name().unwrap_or_default())) {
            let cause = "it is a link to another file of this run: remove the link";
            return Err(io::Error::other(cause));
        }
        copy_into(&switch.staged(name), draft.file())?;
        draft.secure()?;
        switch.set_apart_as_linked(name)?;
        Ok(Some(draft))
    }
}
