//! A pack in one file, written a board at a time.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serializer;

use super::format::is_gzipped;
use super::{Item, PackFormat};
use crate::analysis::{Column, Record};
use crate::batch::Chunk;
use crate::collection::write_board;
use crate::error::Result;
use crate::output::Stream;
use crate::page::PackPage;
use crate::tables::csv_rows::CsvRows;
use crate::tables::row::Rows;

pub struct PackFile<'a> {
    stream: Stream<'a>,
    format: PackFormat,
    columns: Vec<Column>,
    /// What is not yet written.
    text: Vec<u8>,
    gzip: Option<GzEncoder<Vec<u8>>>,
    rows: CsvRows,
    page: PackPage,
    is_empty: bool,
}

impl<'a> PackFile<'a> {
    pub fn new(stream: Stream<'a>, format: PackFormat, path: Option<&Path>) -> Self {
        let columns =
            Column::named(["name", "grid"]).into_iter().chain(Column::measures()).collect();
        let gzip = path
            .is_some_and(is_gzipped)
            .then(|| GzEncoder::new(Vec::new(), Compression::default()));
        let page = PackPage::new(path.and_then(Path::file_stem));
        Self {
            stream,
            format,
            columns,
            text: Vec::new(),
            gzip,
            rows: CsvRows::default(),
            page,
            is_empty: true,
        }
    }

    pub fn put(&mut self, Item { entry, analysis }: &Item) -> io::Result<()> {
        let is_first = std::mem::take(&mut self.is_empty);
        if is_first && entry.edit.is_some() {
            self.columns.splice(..0, Column::OF_EDIT.iter().copied());
        }
        let record = analysis
            .as_deref()
            .map(|analysis| Record::new(entry, analysis, Record::DEFAULT_MOVE_LIMIT));
        match (self.format, record) {
            (PackFormat::Text, _) | (_, None) => {
                write_board(&mut self.text, entry.name.as_deref(), &entry.board)
            }
            (PackFormat::Csv | PackFormat::Tsv, Some(record)) => {
                let start = self.text.len();
                if is_first {
                    writeln!(
                        self.text,
                        "{}",
                        self.columns.iter().map(Column::name).collect::<Vec<_>>().join(",")
                    )?;
                }
                self.rows.clear();
                self.rows.add_record(&self.columns, &record);
                self.text.extend(self.rows.text());
                if self.format == PackFormat::Tsv {
                    separate_by_tabs(&mut self.text[start..]);
                }
            }
            (PackFormat::Json, Some(record)) => {
                self.text.extend(if is_first { b"[\n" } else { b",\n" });
                self.put_object(&record)?;
            }
            (PackFormat::Jsonl, Some(record)) => {
                self.put_object(&record)?;
                self.text.push(b'\n');
            }
            (PackFormat::Html, Some(record)) => self.page.add(&record),
        }
        Ok(())
    }

    fn put_object(&mut self, record: &Record) -> serde_json::Result<()> {
        let board = &record.entry.board;
        let tiles = board.second_layer().map(|layer| {
            ("tiles", layer.chunks(board.cols()).map(String::from_utf8_lossy).collect())
        });
        let members = self.columns.iter().flat_map(|column| {
            let beside = (column.name() == "grid").then(|| tiles.clone()).flatten();
            [(column.name(), column.json(record))].into_iter().chain(beside)
        });
        serde_json::Serializer::new(&mut self.text).collect_map(members)
    }

    pub fn flush(&mut self) -> Result<()> {
        let Self { stream, text, gzip, .. } = self;
        stream.write(|out| match gzip {
            Some(gzip) => {
                gzip.write_all(text).and_then(|()| out.write_all(&std::mem::take(gzip.get_mut())))
            }
            None => out.write_all(text),
        })?;
        text.clear();
        Ok(())
    }

    /// Returns the file, unless the pack went to a stream.
    pub fn finish(mut self) -> Result<Option<&'a Path>> {
        match self.format {
            PackFormat::Json => self.text.extend(b"\n]\n"),
            PackFormat::Html => self.text = self.page.document(),
            _ => {}
        }
        self.flush()?;
        if let Some(gzip) = self.gzip {
            self.stream.write(|out| out.write_all(&gzip.finish()?))?;
        }
        let file = self.stream.file();
        self.stream.finish().map(|()| file)
    }
}

/// Turns whole rows of CSV into TSV. Text keeps its quotes and the commas within them:
/// `"a,b",7` becomes `"a,b"⇥7`.
fn separate_by_tabs(rows: &mut [u8]) {
    let mut is_quoted = false;
    for byte in rows {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b',' if !is_quoted => *byte = b'\t',
            _ => {}
        }
    }
}
