//! The files of one `analyze`, and the manifest that tells the next run which they are.

use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

use super::tabulate::Findings;
use crate::collection::{Collection, Manifest};
use crate::error::{Error, Result};
use crate::output::{Folder, Guard, Output};
use crate::tables::board_tables::{Rows, RowsByReport};
use crate::tables::row::Values;
use crate::tables::{Report, Schema, TableFormat};

/// The tables of a run in one format, while they are written. Rows of a report that is not among
/// the run's are dropped. The files must be closed before their folder is.
pub trait TableFiles: Sized {
    type Rows: Rows;

    fn create(folder: &ReportFolder, schema: &Schema) -> Result<Self>;

    /// Takes the rows of the next few boards.
    fn add(&mut self, folder: &ReportFolder, rows: &mut RowsByReport<Self::Rows>) -> Result<()>;

    fn add_values(
        &mut self,
        folder: &ReportFolder,
        report: Report,
        rows: Vec<Values>,
    ) -> Result<()>;

    fn finish(self, folder: &ReportFolder, found: &Findings) -> Result<BTreeMap<Report, Written>>;
}

pub struct ReportFolder {
    folder: Folder,
    reports: Vec<Report>,
    format: TableFormat,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Written {
    pub bytes: u64,
    pub rows: u64,
}

#[derive(Clone, Debug)]
pub struct Committed {
    pub files: BTreeMap<Report, Written>,
    pub format: TableFormat,
    /// Files of the previous run that this one has no successor for.
    pub removed: Vec<String>,
}

impl ReportFolder {
    /// Claims the folder for a run's reports, unless that would cost a user's file or one of the `inputs`.
    pub fn open(
        output: &Output,
        schema: &Schema,
        format: TableFormat,
        inputs: &Collection,
    ) -> Result<Self> {
        let objection = "is not from an earlier analyze, or has been edited since";
        let guard = Guard::new(objection, |file| is_listed(file) && !is_edited(file));
        let folder = Folder::open(output, guard)?;
        let this = Self { folder, reports: schema.reports.clone(), format };
        let touched = [this.names(), this.outdated(), vec![Manifest::FILE.into()]].concat();
        this.folder.check(&touched, Some(inputs))?;
        Ok(this)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The run's reports, less the page.
    pub fn tables(&self) -> impl Iterator<Item = Report> {
        self.reports.iter().copied().filter(|&report| report != Report::Html)
    }

    pub fn create(&self, report: Report) -> Result<File> {
        self.folder.create(&report.file_in(self.format))
    }

    pub fn cannot_write(&self, report: Report, cause: &io::Error) -> Error {
        self.folder.cannot_write(&report.file_in(self.format), cause)
    }

    /// Replaces the previous run with the tables' `files` and any `page`. `options` are those that
    /// shaped the results.
    pub fn commit(
        self,
        mut files: BTreeMap<Report, Written>,
        page: Option<Vec<u8>>,
        options: serde_json::Value,
    ) -> Result<Committed> {
        if let Some(page) = page {
            self.folder.write(Report::Html.file(), |out| out.write_all(&page))?;
            files.insert(Report::Html, Written { bytes: page.len() as u64, rows: 0 });
        }
        let format = self.format;
        let sizes = files.iter().map(|(report, written)| (report.file_in(format), written.bytes));
        let manifest = Manifest::new(options, sizes.collect());
        let removed = self.outdated();
        self.folder.write(Manifest::FILE, |out| {
            serde_json::to_writer_pretty(&mut *out, &manifest)?;
            writeln!(out)
        })?;
        self.folder.commit(&removed)?;
        Ok(Committed { files, format, removed })
    }

    fn names(&self) -> Vec<String> {
        self.reports.iter().map(|report| report.file_in(self.format)).collect()
    }

    /// The previous run's files that this one does not write. Only the names of reports count, so
    /// a manifest cannot point at anything else.
    fn outdated(&self) -> Vec<String> {
        let in_each_format =
            |&report: &Report| TableFormat::ALL.iter().map(move |&format| report.file_in(format));
        let mut others = Vec::from_iter(Report::ALL.iter().flat_map(in_each_format));
        // The page has one name in all formats.
        others.dedup();
        let written = self.names();
        others.retain(|name| {
            let path = self.path().join(name);
            let is_file = path.symlink_metadata().is_ok_and(|found| !found.is_dir());
            !written.contains(name) && is_file && is_listed(&path)
        });
        others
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
