//! A pack as CSV or TSV, with the boards' own columns after ours.
//!
//! The header must name every own column, and in JSON or a further file a new one may turn up at the
//! last board. So unless all come from one table, the rows wait in a temporary file until the end.

use std::io::{self, BufRead, BufReader, Seek, Write};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tempfile::SpooledTempFile;

use crate::batch::Chunk;
use crate::collection::{Entry, OwnValue, given};
use crate::error::Result;
use crate::tables::csv_rows::{CsvRows, header, own_cell};
use crate::tables::{Column, Record};
use crate::wording::{plain, plain_path};

/// So many bytes of rows wait in memory.
const MAX_BYTES_IN_MEMORY: usize = 4 << 20;
/// Each row is as wide as all of them, so keys that differ from board to board would take quadratic room.
const MAX_OWN_COLUMNS: usize = 1000;

pub struct PackTable {
    separator: u8,
    /// The own columns so far, and the place of each.
    own: Vec<Arc<str>>,
    places: FxHashMap<Arc<str>, usize>,
    rows: CsvRows,
    /// Each row as it would be if no further column came, ended by a zero byte and its number of own cells.
    waiting: Option<io::BufWriter<SpooledTempFile>>,
    has_header: bool,
}

impl PackTable {
    pub fn new(separator: u8) -> Self {
        Self {
            separator,
            own: Vec::new(),
            places: FxHashMap::default(),
            rows: CsvRows::default(),
            waiting: None,
            has_header: false,
        }
    }

    /// Keeps the rows back until [`PackTable::finish`], unless some have gone out.
    pub fn wait_for_all_columns(&mut self) {
        if !self.has_header && self.waiting.is_none() {
            self.waiting = Some(io::BufWriter::new(SpooledTempFile::new(MAX_BYTES_IN_MEMORY)));
        }
    }

    pub fn add(
        &mut self,
        columns: &[Column],
        record: &Record,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        if record.entry.own.may_vary {
            self.wait_for_all_columns();
        }
        let own = self.own_cells(columns, record)?;
        self.rows.clear();
        self.rows.add_with_own_cells(columns, &own, record, self.separator);
        if self.waiting.is_none() {
            self.write_header(columns, out);
        }
        let row = self.rows.text().strip_suffix(b"\n").unwrap_or_default();
        match &mut self.waiting {
            Some(waiting) => {
                let written = waiting.write_all(row);
                written
                    .and_then(|()| write!(waiting, "\0{}\0", own.len()))
                    .map_err(in_temporary_file)
            }
            None => {
                out.extend(row);
                writeln!(out)
            }
        }
    }

    /// Writes the rows that have waited.
    pub fn finish(
        mut self,
        columns: &[Column],
        out: &mut impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let Some(waiting) = self.waiting.take() else { return Ok(()) };
        let mut file = waiting.into_inner().map_err(|cause| in_temporary_file(cause.into()))?;
        let mut text = Vec::new();
        file.rewind()?;
        self.write_header(columns, &mut text);
        let mut parts = BufReader::new(file).split(0);
        while let (Some(row), Some(cells)) = (parts.next(), parts.next()) {
            let cells: usize =
                String::from_utf8_lossy(&cells?).parse().map_err(io::Error::other)?;
            text.extend(row?);
            text.extend(std::iter::repeat_n(self.separator, self.own.len() - cells));
            text.push(b'\n');
            if text.len() > MAX_BYTES_IN_MEMORY {
                out(&std::mem::take(&mut text))?;
            }
        }
        out(&text)
    }

    /// The board's cell in each own column so far, once its new ones are among them.
    fn own_cells(&mut self, columns: &[Column], record: &Record) -> io::Result<Vec<String>> {
        let mut cells = vec![String::new(); self.own.len()];
        for (name, value) in own_beside(record.entry, |title| has_column(columns, title)) {
            let place = *self.places.entry(name.clone()).or_insert(self.own.len());
            if place == self.own.len() {
                self.own.push(name);
                cells.push(String::new());
            }
            cells[place] = own_cell(value);
        }
        if self.waiting.is_some() && self.own.len() > MAX_OWN_COLUMNS {
            let cause = format!("a table takes {MAX_OWN_COLUMNS} own columns at most: write JSON");
            return Err(io::Error::other(cause));
        }
        Ok(cells)
    }

    fn write_header(&mut self, columns: &[Column], out: &mut Vec<u8>) {
        if !std::mem::replace(&mut self.has_header, true) {
            let own = Vec::from_iter(self.own.iter().map(|title| plain(title)));
            out.extend(header(&Column::headings(columns, &own), self.separator));
        }
    }
}

/// The board's own columns. One with a title that `is_ours` in this pack, such as `tweak`'s `edit`,
/// gains `_given`.
pub fn own_beside(
    entry: &Entry,
    is_ours: impl Fn(&str) -> bool,
) -> impl Iterator<Item = (Arc<str>, &OwnValue)> {
    entry.own.all().iter().map(move |(title, value)| match is_ours(title) {
        true => (given(title, |renamed| entry.own(renamed).is_some()).into(), value),
        false => (title.clone(), value),
    })
}

pub fn has_column(columns: &[Column], title: &str) -> bool {
    columns.iter().any(|column| column.name().eq_ignore_ascii_case(title))
}

/// The rows that wait take the system's folder for temporary files, which its errors do not name.
fn in_temporary_file(cause: io::Error) -> io::Error {
    let folder = plain_path(&std::env::temp_dir());
    let message = format!("cannot keep rows in {folder}, the folder for temporary files: {cause}");
    io::Error::new(cause.kind(), message)
}
