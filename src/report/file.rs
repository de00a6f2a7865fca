//! Single output files, written so that no failure costs what was there before.

use std::collections::HashSet;
use std::fs::{self, DirEntry, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;
use tempfile::TempPath;

use crate::collection::{Collection, plain_path};

const DRAFT_PREFIX: &str = ".tiltgraph-draft-";

/// A file that takes its name only once it is whole.
pub struct WholeFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which is written directly.
    draft: Option<TempPath>,
}

impl WholeFile {
    pub fn create(path: &Path) -> Result<Self> {
        let open = || -> io::Result<Self> {
            if path.exists() && !path.is_file() {
                return Ok(Self {
                    path: path.to_owned(),
                    file: BufWriter::new(File::create(path)?),
                    draft: None,
                });
            }
            // Through a link, it is the target that is replaced.
            let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let folder = path.parent().unwrap_or(&path);
            fs::create_dir_all(folder)?;
            // Created by hand, because a temporary file would be readable by its owner alone.
            let draft = tempfile::Builder::new()
                .prefix(DRAFT_PREFIX)
                .make_in(folder, |path| File::create_new(path))?;
            let (file, draft) = draft.into_parts();
            if let Ok(replaced) = path.metadata() {
                file.set_permissions(replaced.permissions())?;
            }
            Ok(Self { path, file: BufWriter::new(file), draft: Some(draft) })
        };
        open().with_context(|| format!("cannot write {}", plain_path(path)))
    }

    /// Where it is until it is finished.
    pub fn draft(&self) -> Option<PathBuf> {
        self.draft.as_deref().map(Path::to_owned)
    }

    pub fn write(&mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        fill(&mut self.file).with_context(|| format!("cannot write {}", plain_path(&self.path)))
    }

    pub fn finish(mut self) -> Result<()> {
        self.write(|file| file.flush())?;
        let Some(draft) = self.draft else { return Ok(()) };
        drop(self.file);
        draft
            .persist(&self.path)
            .with_context(|| format!("cannot write {}", plain_path(&self.path)))
    }
}

pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut file = WholeFile::create(path)?;
    file.write(fill)?;
    file.finish()
}

/// What an output folder holds already. It is made if it is missing.
pub fn present_in(folder: &Path) -> Result<impl Iterator<Item = DirEntry>> {
    let listing = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    Ok(listing.with_context(|| format!("cannot write to {}", plain_path(folder)))?.flatten())
}

/// Removes a folder that holds nothing but drafts that a killed run left.
pub fn remove_with_drafts(folder: &Path) -> io::Result<()> {
    for file in fs::read_dir(folder)?.flatten() {
        if file.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) {
            fs::remove_file(file.path())?;
        }
    }
    fs::remove_dir(folder)
}

/// Fails if any of the files about to be replaced is one of the `inputs`.
pub fn refuse_inputs(replaced: &[PathBuf], inputs: &Collection) -> Result<()> {
    let real = |path: &Path| {
        path.canonicalize().with_context(|| format!("cannot look at {}", plain_path(path)))
    };
    let mut files = replaced.iter().filter(|path| path.is_file()).peekable();
    if files.peek().is_none() {
        return Ok(());
    }
    let named: HashSet<PathBuf> =
        inputs.files().filter(|path| path.is_file()).map(real).collect::<Result<_>>()?;
    let stdin = Handle::stdin().ok().filter(|_| inputs.has_stream());
    for path in files {
        if named.contains(&real(path)?) || stdin.is_some() && Handle::from_path(path).ok() == stdin
        {
            bail!(
                "{} is an input of this run and would be lost: write somewhere else",
                plain_path(path)
            );
        }
    }
    Ok(())
}
