//! Rows as CSV.
//!
//! The small tables go through `csv::Writer`. Those that grow with the boards have a writer of
//! their own: `csv::Writer` would take a quarter of the whole run, and it cannot quote by column,
//! which DuckDB needs, since it guesses the quoting from the first rows alone.

use std::sync::Arc;

use super::board_tables::Rows;
use super::row::{BoardNumber, Heading, NUMBER_BYTES, Row, RowWriter, Value, Values};
use super::{Column, Record};
use crate::batch::Chunk;
use crate::collection::OwnValue;
use crate::output::SharedFile;
use crate::puzzle::{Board, Cell, Tilt};
use crate::wording::{FORMULA_STARTS, guarded};

pub fn header(headings: &[Heading], separator: u8) -> Vec<u8> {
    separated(&[headings.iter().map(|heading| Value::text(&heading.name)).collect()], separator)
}

/// The rows, without a header.
pub fn small_table(rows: &[Values]) -> Vec<u8> {
    separated(rows, b',')
}

fn separated(rows: &[Values], separator: u8) -> Vec<u8> {
    const IN_MEMORY: &str = "rows of equal length can always be written to memory";
    let spelled = |value: &Option<Value>| match value {
        Some(Value::Text(text)) => guarded(text),
        Some(value) => value.to_string(),
        None => String::new(),
    };
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row.iter().map(spelled)).expect(IN_MEMORY));
    writer.into_inner().expect(IN_MEMORY)
}

/// A user's own value as a cell. Tabs and line breaks stay, and other control characters are spelled out.
pub fn own_cell(value: &OwnValue) -> String {
    let text = value.guarded();
    let harmless = |c: char| match c {
        '"' => "\"\"".into(),
        '\t' | '\n' | '\r' => c.to_string(),
        _ if c.is_control() => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    if text.is_empty() {
        text
    } else {
        format!("\"{}\"", text.chars().map(harmless).collect::<String>())
    }
}

/// The digits of each number below 1000, and last their count: 42 is `[b'4', b'2', 0, 2]`.
static DIGITS: [[u8; 4]; 1000] = {
    let mut table = [[0; 4]; 1000];
    let mut number = 0;
    while number < table.len() {
        let [a, b, c] = [
            b'0' + (number / 100) as u8,
            b'0' + (number / 10 % 10) as u8,
            b'0' + (number % 10) as u8,
        ];
        table[number] = match number {
            0..10 => [c, 0, 0, 1],
            10..100 => [b, c, 0, 2],
            _ => [a, b, c, 3],
        };
        number += 1;
    }
    table
};

/// By how much more than one row the buffer grows.
const GROWTH_BYTES: usize = 16 << 10;

/// Rows that are not yet written.
#[derive(Default)]
pub struct CsvRows {
    /// Rows up to `len`, then room.
    buffer: Vec<u8>,
    len: usize,
    count: u64,
    /// The file and the offset at which they are due, once that is known.
    pub destination: Option<(Arc<SharedFile>, u64)>,
}

impl CsvRows {
    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// Adds a row of a board's `columns`, and then of cells that [`own_cell`] has spelled.
    pub fn add_with_own_cells(
        &mut self,
        columns: &[Column],
        own: &[String],
        record: &Record,
        separator: u8,
    ) {
        let our_bytes: usize = columns.iter().map(|column| column.most_csv_bytes(record)).sum();
        let own_bytes: usize = own.iter().map(|cell| cell.len() + 1).sum();
        let mut row = self.next_row(our_bytes + own_bytes + NUMBER_BYTES, separator);
        for column in columns {
            row = column.write(record, row);
        }
        own.iter().fold(row, |row, cell| row.bytes(cell.as_bytes()).end_field()).end();
    }

    #[inline(always)]
    fn next_row(&mut self, most_bytes: usize, separator: u8) -> CsvRow<'_> {
        if self.buffer.len() < self.len + most_bytes {
            self.buffer.resize(self.len + most_bytes + GROWTH_BYTES, 0);
        }
        self.count += 1;
        CsvRow { room: &mut self.buffer[self.len..], at: 0, separator, table_len: &mut self.len }
    }
}

impl Chunk for CsvRows {
    fn bytes(&self) -> usize {
        self.len
    }

    fn write(&mut self) {
        if let Some((file, offset)) = self.destination.take() {
            file.write_at(self.text(), offset);
        }
    }

    fn clear(&mut self) {
        self.len = 0;
        self.count = 0;
    }
}

impl Rows for CsvRows {
    #[inline(always)]
    fn add<R: Row>(&mut self, row: R) {
        row.write(self.next_row(row.most_csv_bytes(), b',')).end();
    }

    fn add_record(&mut self, columns: &[Column], carried: &[String], record: &Record) {
        let own =
            carried.iter().map(|name| record.entry.own(name).map(own_cell).unwrap_or_default());
        self.add_with_own_cells(columns, &Vec::from_iter(own), record, b',');
    }
}

/// A row being written, with a separator after each field. Fields are copied at a fixed width, which
/// needs no call and no branch, and the next one overwrites the excess: `true` is copied as
/// `true `, as wide as `false`, and the separator goes on the space.
struct CsvRow<'a> {
    room: &'a mut [u8],
    at: usize,
    separator: u8,
    table_len: &'a mut usize,
}

impl CsvRow<'_> {
    #[inline(always)]
    fn end(self) {
        let row = self.replace_last(b'\n');
        *row.table_len += row.at;
    }

    #[inline(always)]
    fn byte(mut self, byte: u8) -> Self {
        self.room[self.at] = byte;
        self.at += 1;
        self
    }

    #[inline(always)]
    fn bytes(mut self, bytes: &[u8]) -> Self {
        self.room[self.at..][..bytes.len()].copy_from_slice(bytes);
        self.at += bytes.len();
        self
    }

    #[inline(always)]
    fn digits(mut self, number: u64) -> Self {
        self.at += write_digits(&mut self.room[self.at..], number);
        self
    }

    #[inline(always)]
    fn replace_last(self, byte: u8) -> Self {
        self.room[self.at - 1] = byte;
        self
    }

    #[inline(always)]
    fn end_field(self) -> Self {
        let separator = self.separator;
        self.byte(separator)
    }
}

impl RowWriter for CsvRow<'_> {
    #[inline(always)]
    fn board(self, board: &BoardNumber) -> Self {
        let at = self.at + board.len;
        Self { at, ..self.bytes(&board.spelled) }.end_field()
    }

    #[inline(always)]
    fn count(self, count: Option<u64>) -> Self {
        match count {
            Some(count) => self.digits(count).end_field(),
            None => self.end_field(),
        }
    }

    #[inline(always)]
    fn decimal(self, scaled: Option<u64>, places: u32) -> Self {
        let Some(scaled) = scaled else { return self.end_field() };
        let whole = self.digits(scaled / 10u64.pow(places)).byte(b'.');
        let digit = |place: u32| b'0' + (scaled / 10u64.pow(place) % 10) as u8;
        (0..places).rev().map(digit).fold(whole, Self::byte).end_field()
    }

    #[inline(always)]
    fn flag(self, flag: Option<bool>) -> Self {
        let Some(flag) = flag else { return self.end_field() };
        let row = self.bytes([b"false", b"true "][usize::from(flag)]);
        Self { at: row.at - usize::from(flag), ..row }.end_field()
    }

    /// Quoted, and guarded so that no spreadsheet takes it for a formula.
    #[inline(always)]
    fn text(self, text: &str) -> Self {
        let row = self.bytes(if text.starts_with(FORMULA_STARTS) { b"\"'" } else { b"\"" });
        if text.contains('"') {
            row.bytes(text.replace('"', "\"\"").as_bytes()).byte(b'"').end_field()
        } else {
            row.bytes(text.as_bytes()).byte(b'"').end_field()
        }
    }

    #[inline(always)]
    fn word(self, word: &[u8]) -> Self {
        self.bytes(word).end_field()
    }

    #[inline(always)]
    fn cells(mut self, cells: &[Cell]) -> Self {
        for cell in cells {
            self = self.byte(b'r').digits(cell.row() as u64);
            self = self.byte(b'c').digits(cell.col() as u64).byte(b' ');
        }
        // The separator takes the place of the last space.
        Self { at: self.at - usize::from(!cells.is_empty()), ..self }.end_field()
    }

    #[inline(always)]
    fn tilts(self, tilts: &[Tilt]) -> Self {
        tilts.iter().fold(self, |row, tilt| row.byte(tilt.letter() as u8)).end_field()
    }

    #[inline(always)]
    fn grid(self, board: &Board) -> Self {
        let rows =
            board.written_rows().fold(self.byte(b'"'), |row, cells| row.bytes(cells).byte(b'/'));
        rows.replace_last(b'"').end_field()
    }
}

/// Writes a number at the start of `room`, perhaps with some excess, and returns its length.
#[inline(always)]
fn write_digits(room: &mut [u8], number: u64) -> usize {
    if number >= DIGITS.len() as u64 {
        return write_many_digits(room, number);
    }
    room[..4].copy_from_slice(&DIGITS[number as usize]);
    DIGITS[number as usize][3].into()
}

#[inline(never)]
fn write_many_digits(room: &mut [u8], number: u64) -> usize {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    room[..digits.len()].copy_from_slice(digits);
    digits.len()
}
