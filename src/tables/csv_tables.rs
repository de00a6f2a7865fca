//! CSV rows on their way from a worker to the files of a report.

use std::sync::Arc;

use super::Report;
use super::rows::Rows;
use super::sink::Tables;
use crate::batch::Piece;
use crate::output::SharedFile;

#[derive(Default)]
pub struct CsvTables {
    rows: [Rows; Report::ALL.len()],
    /// Where in which file each report's rows are due.
    pub places: Vec<(Report, Arc<SharedFile>, u64)>,
}

impl Piece for CsvTables {
    fn bytes(&self) -> usize {
        self.rows.iter().map(|rows| rows.bytes().len()).sum()
    }

    fn write(&mut self) {
        for (report, file, offset) in self.places.drain(..) {
            file.write_at(self.rows[report as usize].bytes(), offset);
        }
    }

    fn clear(&mut self) {
        self.rows.iter_mut().for_each(Rows::clear);
    }
}

impl Tables for CsvTables {
    type Sink = Rows;

    #[inline(always)]
    fn sink(&mut self, report: Report) -> &mut Rows {
        &mut self.rows[report as usize]
    }
}
