//! The tables as Parquet files. Only the row group that is being filled is in memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;

use arrow_array::RecordBatch;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;
use parquet::basic::{Compression, Encoding};
use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::properties::{EnabledStatistics, WriterProperties};

use super::report_folder::{ReportFolder, TableFiles, Written};
use super::tabulate::Findings;
use crate::error::{Error, Result};
use crate::tables::arrow_rows::ArrowRows;
use crate::tables::board_tables::RowsByReport;
use crate::tables::own_types::OwnTypes;
use crate::tables::row::Values;
use crate::tables::{Report, Schema};

/// A row group ends at so many bytes, if it has not reached the crate's million rows.
const ROW_GROUP_BYTES: usize = 16 << 20;
/// So many rows of a draft are read at a time.
const DRAFT_ROWS: usize = 256;

pub struct ParquetFiles {
    schema: Schema,
    writers: BTreeMap<Report, ArrowWriter<File>>,
}

impl TableFiles for ParquetFiles {
    type Rows = ArrowRows;

    fn create(folder: &ReportFolder, schema: &Schema) -> Result<Self> {
        let mut files = Self { schema: schema.clone(), writers: BTreeMap::new() };
        for report in folder.tables() {
            let file = match files.is_drafted(report) {
                true => tempfile::tempfile_in(folder.path())
                    .map_err(|cause| folder.cannot_write(report, &cause))?,
                false => folder.create(report)?,
            };
            let writer = writer_for(file, &files.batch(report, Vec::new()));
            files.writers.insert(report, writer.map_err(failure(folder, report))?);
        }
        Ok(files)
    }

    fn add(&mut self, folder: &ReportFolder, tables: &mut RowsByReport<ArrowRows>) -> Result<()> {
        for (&report, writer) in &mut self.writers {
            let rows = tables.of(report);
            if !rows.is_empty() {
                writer.write(&rows.take()).map_err(failure(folder, report))?;
            }
        }
        Ok(())
    }

    fn add_values(
        &mut self,
        folder: &ReportFolder,
        report: Report,
        rows: Vec<Values>,
    ) -> Result<()> {
        let rows = self.batch(report, rows);
        let Some(writer) = self.writers.get_mut(&report) else { return Ok(()) };
        writer.write(&rows).map_err(failure(folder, report))
    }

    fn finish(
        mut self,
        folder: &ReportFolder,
        found: &Findings,
    ) -> Result<BTreeMap<Report, Written>> {
        let mut written = BTreeMap::new();
        for (report, mut writer) in std::mem::take(&mut self.writers) {
            if self.is_drafted(report) {
                let typed = self.typed(report, writer, folder.create(report)?, &found.own_types);
                writer = typed.map_err(failure(folder, report))?;
            }
            let rows = writer.finish().map_err(failure(folder, report))?.file_metadata().num_rows();
            written.insert(
                report,
                Written { bytes: writer.bytes_written() as u64, rows: rows as u64 },
            );
        }
        Ok(written)
    }
}

impl ParquetFiles {
    /// Whether it has own columns. Their types are known only at the end, so until then its rows
    /// wait in a *draft*, a temporary file in which those columns are text.
    fn is_drafted(&self, report: Report) -> bool {
        match report {
            Report::Boards => !self.schema.carried.is_empty(),
            Report::Collections => self.schema.group_by.iter().any(|it| it.computed.is_none()),
            _ => false,
        }
    }

    fn batch(&self, report: Report, values: Vec<Values>) -> RecordBatch {
        let mut rows = ArrowRows::new(self.schema.headings(report));
        rows.add_values(values);
        rows.take()
    }

    /// Copies the `draft` of a report to its `file`, with the own columns typed.
    fn typed(
        &self,
        report: Report,
        draft: ArrowWriter<File>,
        file: File,
        types: &OwnTypes,
    ) -> ParquetResult<ArrowWriter<File>> {
        let mut writer = writer_for(file, &types.apply(report, &self.batch(report, Vec::new())))?;
        for rows in ParquetRecordBatchReader::try_new(draft.into_inner()?, DRAFT_ROWS)? {
            writer.write(&types.apply(report, &rows?))?;
        }
        Ok(writer)
    }
}

/// A writer of rows with the columns of `sample`.
fn writer_for(file: File, sample: &RecordBatch) -> ParquetResult<ArrowWriter<File>> {
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_max_row_group_bytes(Some(ROW_GROUP_BYTES))
        // An index of the pages would stay in memory to the end.
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true)
        // Boards' numbers rise in small steps, and would overflow a dictionary.
        .set_column_dictionary_enabled("board".into(), false)
        .set_column_encoding("board".into(), Encoding::DELTA_BINARY_PACKED);
    ArrowWriter::try_new(file, sample.schema(), Some(properties.build()))
}

/// Words a fault as the system's own where it is one, such as a full disk.
fn failure(folder: &ReportFolder, report: Report) -> impl Fn(ParquetError) -> Error {
    move |cause| {
        let cause = match cause {
            ParquetError::External(cause) => io::Error::other(cause),
            cause => cause.into(),
        };
        folder.cannot_write(report, &cause)
    }
}
