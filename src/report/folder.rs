//! The folder of a run: checked first, locked, filled out of sight, and switched over at the end.
//!
//! The switch removes the old files, then moves the new manifest in, then the new files. Wherever
//! it is cut short, the files present are of one run and the manifest present lists them, so the
//! next run knows them for its own.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::{Report, Rows, refuse_inputs};
use crate::collection::{Collection, Manifest, plain_path};

const LOCK: &str = ".tiltgraph-lock";
const STAGING: &str = ".tiltgraph-staging";

pub struct Folder {
    path: PathBuf,
    force: bool,
    staged: BTreeMap<Report, (File, Written)>,
    claim: Arc<Mutex<Option<Claim>>>,
}

#[derive(Clone, Copy, Default)]
pub struct Written {
    pub bytes: u64,
    pub rows: u64,
}

pub struct Committed {
    pub files: Vec<(Report, Written)>,
    /// Files of the previous run that this one has no successor for.
    pub removed: Vec<&'static str>,
}

impl Folder {
    /// Claims `path` for `reports`, unless that would cost a user's file or one of the `inputs`.
    pub fn open(path: &Path, reports: &[Report], force: bool, inputs: &Collection) -> Result<Self> {
        let claim = Arc::new(Mutex::new(Some(Claim::take(path)?)));
        let mut folder = Self { path: path.to_owned(), force, staged: BTreeMap::new(), claim };
        for &report in reports {
            let file = File::create(folder.staging(report.file()))
                .with_context(|| folder.cannot_write(report.file()))?;
            folder.staged.insert(report, (file, Written::default()));
            if let Some(header) = report.header() {
                folder.write(&Rows {
                    report,
                    bytes: format!("{header}\n").into_bytes(),
                    count: 0,
                })?;
            }
        }
        folder.spare_inputs(inputs)?;
        Ok(folder)
    }

    /// A way for another thread to clear the staged files away. It waits for a switch under way.
    pub fn abandon_handle(&self) -> impl FnOnce() + Send + 'static {
        let claim = Arc::downgrade(&self.claim);
        move || {
            if let Some(claim) = claim.upgrade() {
                claim.lock().unwrap_or_else(PoisonError::into_inner).take();
            }
        }
    }

    /// Appends rows to their file, if it is among the run's reports.
    pub fn write(&mut self, rows: &Rows) -> Result<()> {
        let Some((file, written)) = self.staged.get_mut(&rows.report) else { return Ok(()) };
        written.bytes += rows.bytes.len() as u64;
        written.rows += rows.count;
        file.write_all(&rows.bytes).with_context(|| self.cannot_write(rows.report.file()))
    }

    /// Replaces the previous run. `options` are those that shaped the results.
    pub fn commit(mut self, options: serde_json::Value) -> Result<Committed> {
        let names: Vec<&str> = self.staged.keys().map(|report| report.file()).collect();
        let manifest = Manifest::new(options, names.iter().map(|&name| name.into()).collect());
        let text = serde_json::to_string_pretty(&manifest)? + "\n";
        fs::write(self.staging(Manifest::FILE), text)
            .with_context(|| self.cannot_write(Manifest::FILE))?;
        // Checked again: a long run leaves time to put a file there.
        let doomed = self.doomed()?;
        let files = std::mem::take(&mut self.staged)
            .into_iter()
            .map(|(report, (_, written))| (report, written))
            .collect();

        let claim = self.claim.lock().unwrap_or_else(PoisonError::into_inner);
        claim.as_ref().context("interrupted")?;
        for name in doomed.iter().filter(|&&name| name != Manifest::FILE) {
            fs::remove_file(self.path.join(name)).with_context(|| self.cannot_write(name))?;
        }
        for name in [Manifest::FILE].iter().chain(&names) {
            fs::rename(self.staging(name), self.path.join(name))
                .with_context(|| self.cannot_write(name))?;
        }
        let removed = doomed.into_iter().filter(|name| !manifest.covers(name)).collect();
        Ok(Committed { files, removed })
    }

    /// The files present that the switch replaces or removes. Only the names of reports count, so
    /// a manifest cannot point at anything else.
    fn doomed(&self) -> Result<Vec<&'static str>> {
        let previous = Manifest::of(&self.path);
        let reports = Report::ALL.map(|report| (report.file(), self.staged.contains_key(&report)));
        let mut doomed = Vec::new();
        for (name, is_written) in reports.into_iter().chain([(Manifest::FILE, true)]) {
            let path = self.path.join(name);
            let Ok(found) = path.symlink_metadata() else { continue };
            let is_ours =
                !found.is_dir() && previous.as_ref().is_some_and(|manifest| manifest.covers(name));
            if is_written && found.is_dir() {
                bail!(
                    "{} is a folder: move it, or choose another place with -o",
                    plain_path(&path)
                );
            }
            if is_written && !is_ours && !self.force {
                bail!(
                    "{} is not from an earlier analyze: choose another folder with -o, or overwrite it with --force",
                    plain_path(&path)
                );
            }
            if is_written || is_ours {
                doomed.push(name);
            }
        }
        Ok(doomed)
    }

    fn spare_inputs(&self, inputs: &Collection) -> Result<()> {
        let doomed = self.doomed()?.into_iter().map(|name| self.path.join(name));
        refuse_inputs(&doomed.collect::<Vec<_>>(), inputs)
    }

    fn staging(&self, name: &str) -> PathBuf {
        self.path.join(STAGING).join(name)
    }

    fn cannot_write(&self, name: &str) -> String {
        format!("cannot write {}", plain_path(&self.path.join(name)))
    }
}

/// The lock on a folder and the staging folder in it. Dropping it removes both.
struct Claim {
    path: PathBuf,
    /// Folders made for the run, innermost first. They go again if they stay empty.
    created: Vec<PathBuf>,
    _lock: Handle,
}

impl Claim {
    fn take(path: &Path) -> Result<Self> {
        let cannot_use = || format!("cannot write reports to {}", plain_path(path));
        let missing = path.ancestors().take_while(|folder| !folder.exists());
        let created = missing.map(Path::to_owned).collect();
        fs::create_dir_all(path).with_context(cannot_use)?;
        let lock = loop {
            let file = File::options()
                .append(true)
                .create(true)
                .open(path.join(LOCK))
                .with_context(cannot_use)?;
            // Where the file system has no locks, the run goes on without one.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!(
                    "another run is writing to {}: wait for it, or choose another folder with -o",
                    plain_path(path)
                );
            }
            // The previous holder may have removed the file between the opening and the locking.
            let lock = Handle::from_file(file).with_context(cannot_use)?;
            if Handle::from_path(path.join(LOCK)).is_ok_and(|current| current == lock) {
                break lock;
            }
        };
        let claim = Self { path: path.to_owned(), created, _lock: lock };
        match fs::remove_dir_all(path.join(STAGING)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => fs::create_dir(path.join(STAGING)),
        }
        .with_context(cannot_use)?;
        Ok(claim)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // What cannot be removed now, the next run clears.
        let _ = fs::remove_dir_all(self.path.join(STAGING));
        let _ = fs::remove_file(self.path.join(LOCK));
        let _ = self.created.iter().try_for_each(fs::remove_dir);
    }
}
