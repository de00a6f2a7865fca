//! A pack in one file, written a board at a time.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serializer;

use super::format::is_gzipped;
use super::table::{PackTable, has_column, own_beside};
use super::{Item, PackFormat};
use crate::collection::write_board;
use crate::error::Result;
use crate::output::Stream;
use crate::page::PackPage;
use crate::tables::{Column, Record};
use crate::wording::counted;

pub struct PackFile<'a> {
    stream: Stream<'a>,
    pub format: PackFormat,
    columns: Vec<Column>,
    /// What is not yet written.
    text: Vec<u8>,
    gzip: Option<GzEncoder<Vec<u8>>>,
    pub table: PackTable,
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
            table: PackTable::new(if format == PackFormat::Tsv { b'\t' } else { b',' }),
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
                self.table.add(&self.columns, &record, &mut self.text)?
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
        let rows = |layer: &[u8]| layer.chunks(board.cols()).map(String::from_utf8_lossy).collect();
        let layers = [("tiles", board.second_layer()), ("thin_walls", board.third_layer())];
        let layers = layers.into_iter().filter_map(|(key, layer)| Some((key, layer?)));
        let members = self.columns.iter().flat_map(|column| {
            let beside = layers.clone().filter(|_| column.name() == "grid");
            [(column.name(), column.json(record))]
                .into_iter()
                .chain(beside.map(|(key, layer)| (key, rows(layer))))
        });
        serde_json::Serializer::new(&mut self.text).collect_map(members)?;
        // An own value is JSON already, so it goes in before the closing brace.
        self.text.pop();
        let is_ours = |title: &str| {
            has_column(&self.columns, title)
                || layers.clone().any(|(key, _)| title.eq_ignore_ascii_case(key))
        };
        for (name, value) in own_beside(record.entry, is_ours) {
            self.text.push(b',');
            serde_json::to_writer(&mut self.text, &*name)?;
            self.text.extend([b":", value.to_json().as_bytes()].concat());
        }
        self.text.push(b'}');
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        write_out(&mut self.stream, &mut self.gzip, &self.text)?;
        self.text.clear();
        Ok(())
    }

    /// What to say if play-testers would get boards that they cannot win.
    pub fn warning(&self) -> Option<String> {
        const MOST_NAMED: usize = 10;
        let count = self.page.unsolvable().count();
        let named: Vec<_> =
            self.page.unsolvable().take(MOST_NAMED).map(|it| it.to_string()).collect();
        let more = if count > MOST_NAMED { ", …" } else { "" };
        (count > 0).then(|| {
            format!(
                "The page has {} (number {}{more}), and does not tell its players. The condition solvable=true leaves such boards out.",
                counted(count as u64, "unsolvable board"),
                named.join(", ")
            )
        })
    }

    /// Returns the file, unless the pack went to a stream.
    pub fn finish(mut self) -> Result<Option<&'a Path>> {
        match self.format {
            PackFormat::Json => self.text.extend(b"\n]\n"),
            PackFormat::Html => self.text = self.page.document(),
            _ => {}
        }
        self.flush()?;
        if matches!(self.format, PackFormat::Csv | PackFormat::Tsv) {
            self.table.finish(&self.columns, &mut |text| {
                write_out(&mut self.stream, &mut self.gzip, text)
            })?;
        }
        if let Some(gzip) = self.gzip {
            self.stream.write(|out| out.write_all(&gzip.finish()?))?;
        }
        let file = self.stream.file();
        self.stream.finish().map(|()| file)
    }
}

/// Writes `text`, through `gzip` if the pack is compressed.
fn write_out(
    stream: &mut Stream,
    gzip: &mut Option<GzEncoder<Vec<u8>>>,
    text: &[u8],
) -> Result<()> {
    stream.write(|out| match gzip {
        Some(gzip) => {
            gzip.write_all(text).and_then(|()| out.write_all(&std::mem::take(gzip.get_mut())))
        }
        None => out.write_all(text),
    })
}
