//! The tables as CSV files. Rows get their places in order, and are written on any thread.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::report_folder::{ReportFolder, TableFiles, Written};
use super::tabulate::Findings;
use crate::error::Result;
use crate::output::SharedFile;
use crate::tables::board_tables::RowsByReport;
use crate::tables::csv_rows::{self, CsvRows};
use crate::tables::row::Values;
use crate::tables::{Report, Schema};

pub struct CsvFiles(BTreeMap<Report, (Arc<SharedFile>, Written)>);

impl TableFiles for CsvFiles {
    type Rows = CsvRows;

    fn create(folder: &ReportFolder, schema: &Schema) -> Result<Self> {
        let mut files = Self(BTreeMap::new());
        for report in folder.tables() {
            let file = SharedFile::new(folder.create(report)?);
            files.0.insert(report, (Arc::new(file), Written::default()));
            files.append(report, &csv_rows::header(&schema.headings(report), b','), 0);
        }
        files.check(folder).map(|()| files)
    }

    /// Gives the rows their places. The batch loop then has them written.
    fn add(&mut self, folder: &ReportFolder, tables: &mut RowsByReport<CsvRows>) -> Result<()> {
        for &report in Report::ALL {
            let rows = tables.of(report);
            if rows.count() > 0 {
                rows.destination = self.place_for(report, rows.text(), rows.count());
            }
        }
        self.check(folder)
    }

    fn add_values(
        &mut self,
        folder: &ReportFolder,
        report: Report,
        rows: Vec<Values>,
    ) -> Result<()> {
        self.append(report, &csv_rows::small_table(&rows), rows.len() as u64);
        self.check(folder)
    }

    fn finish(self, folder: &ReportFolder, _: &Findings) -> Result<BTreeMap<Report, Written>> {
        self.check(folder)?;
        Ok(self.0.into_iter().map(|(report, (_, written))| (report, written)).collect())
    }
}

impl CsvFiles {
    fn append(&mut self, report: Report, bytes: &[u8], rows: u64) {
        if let Some((file, offset)) = self.place_for(report, bytes, rows) {
            file.write_at(bytes, offset);
        }
    }

    /// Reserves the next bytes of a report, and tells in which file and where they start.
    fn place_for(
        &mut self,
        report: Report,
        bytes: &[u8],
        rows: u64,
    ) -> Option<(Arc<SharedFile>, u64)> {
        let (file, written) = self.0.get_mut(&report)?;
        let offset = written.bytes;
        *written = Written { bytes: offset + bytes.len() as u64, rows: written.rows + rows };
        Some((file.clone(), offset))
    }

    /// Fails if a write has, on any thread.
    fn check(&self, folder: &ReportFolder) -> Result<()> {
        let failure =
            self.0.iter().find_map(|(&report, (file, _))| Some((report, file.failure()?)));
        failure.map_or(Ok(()), |(report, cause)| Err(folder.cannot_write(report, cause)))
    }
}
