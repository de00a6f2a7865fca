//! The files of one `analyze`, and the manifest that tells the next run which they are.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::Path;
use std::sync::Arc;

use crate::collection::{Collection, Manifest};
use crate::error::Result;
use crate::output::{Folder, Guard, Output, SharedFile};
use crate::tables::board_tables::RowsByReport;
use crate::tables::csv_rows::{self, CsvRows};
use crate::tables::{Report, Schema};

pub struct ReportFolder {
    // The files are closed before the folder clears them away.
    files: BTreeMap<Report, (Arc<SharedFile>, Written)>,
    folder: Folder,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Written {
    pub bytes: u64,
    pub rows: u64,
}

#[derive(Clone, Debug)]
pub struct Committed {
    pub files: Vec<(Report, Written)>,
    /// Files of the previous run that this one has no successor for.
    pub removed: Vec<String>,
}

impl ReportFolder {
    /// Claims the folder for a run's reports, unless that would cost a user's file or one of the `inputs`.
    pub fn open(output: &Output, schema: &Schema, inputs: &Collection) -> Result<Self> {
        let objection = "is not from an earlier analyze, or has been edited since";
        let guard = Guard::new(objection, |file| is_listed(file) && !is_edited(file));
        let folder = Folder::open(output, guard)?;
        let mut this = Self { files: BTreeMap::new(), folder };
        for &report in &schema.reports {
            let file = SharedFile::new(this.folder.create(report.file())?);
            this.files.insert(report, (Arc::new(file), Written::default()));
        }
        this.folder.check(
            &[this.names(), this.outdated(), vec![Manifest::FILE.into()]].concat(),
            Some(inputs),
        )?;
        for &report in schema.reports.iter().filter(|&&report| report != Report::Html) {
            this.append(report, &csv_rows::header(&schema.headings(report), b','), 0)?;
        }
        Ok(this)
    }

    /// Appends that many rows to a report, if it is among the run's.
    pub fn append(&mut self, report: Report, bytes: &[u8], rows: u64) -> Result<()> {
        if let Some((file, offset)) = self.place_for(report, bytes, rows) {
            file.write_at(bytes, offset);
        }
        self.check()
    }

    /// Gives the rows their places in the files. The batch loop then has them written.
    pub fn make_room(&mut self, tables: &mut RowsByReport<CsvRows>) -> Result<()> {
        for &report in Report::ALL {
            let rows = tables.of(report);
            if rows.count() > 0 {
                rows.destination = self.place_for(report, rows.text(), rows.count());
            }
        }
        self.check()
    }

    /// Reserves the next bytes of a report, and tells in which file and where they start.
    fn place_for(
        &mut self,
        report: Report,
        bytes: &[u8],
        rows: u64,
    ) -> Option<(Arc<SharedFile>, u64)> {
        let (file, written) = self.files.get_mut(&report)?;
        let offset = written.bytes;
        *written = Written { bytes: offset + bytes.len() as u64, rows: written.rows + rows };
        Some((file.clone(), offset))
    }

    /// Fails if a write has, on any thread.
    fn check(&self) -> Result<()> {
        let failure =
            self.files.iter().find_map(|(report, (file, _))| Some((report, file.failure()?)));
        failure
            .map_or(Ok(()), |(report, cause)| Err(self.folder.cannot_write(report.file(), cause)))
    }

    /// Replaces the previous run. `options` are those that shaped the results.
    pub fn commit(self, options: serde_json::Value) -> Result<Committed> {
        self.check()?;
        let sizes = self.files.iter().map(|(report, (_, it))| (report.file().into(), it.bytes));
        let manifest = Manifest::new(options, sizes.collect());
        let removed = self.outdated();
        let files =
            self.files.into_iter().map(|(report, (_, written))| (report, written)).collect();
        self.folder.write(Manifest::FILE, |out| {
            serde_json::to_writer_pretty(&mut *out, &manifest)?;
            writeln!(out)
        })?;
        self.folder.commit(&removed)?;
        Ok(Committed { files, removed })
    }

    fn names(&self) -> Vec<String> {
        self.files.keys().map(|report| report.file().into()).collect()
    }

    /// The previous run's files that this one does not write. Only the names of reports count, so
    /// a manifest cannot point at anything else.
    fn outdated(&self) -> Vec<String> {
        let others = Report::ALL.iter().filter(|report| !self.files.contains_key(report));
        let is_present = |name: &&str| {
            let path = self.folder.path().join(name);
            path.symlink_metadata().is_ok_and(|found| !found.is_dir()) && is_listed(&path)
        };
        others.map(|report| report.file()).filter(is_present).map(String::from).collect()
    }
}

fn is_edited(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    // A link may lead to a device, which keeps nothing.
    let Some(found) = file.metadata().ok().filter(Metadata::is_file) else { return false };
    file.parent().and_then(Manifest::of).is_some_and(|it| it.shows_edit(&name, found.len()))
}

fn is_listed(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    file.parent().and_then(Manifest::of).is_some_and(|manifest| manifest.covers(&name))
}
