//! The CSV writer for the tables that grow with the boards. Sending their rows through
//! `csv::Writer` took a quarter of the whole run, and it cannot quote by column, which DuckDB needs:
//! it guesses the quoting from the first rows alone.

use super::sink::{Fields, Sink};
use crate::analysis::{Column, Reader, Record};
use crate::puzzle::{Board, Cell, Tilt};
use crate::wording::FORMULA_STARTS;

/// The digits of each number below 1000, and last their count.
static DIGITS: [[u8; 4]; 1000] = {
    let (mut table, mut number) = ([[0; 4]; 1000], 0);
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

/// The most that a number takes, with its comma.
const NUMBER_BYTES: usize = 24;
/// The most that a cell takes, with its space.
const CELL_BYTES: usize = 9;

/// A board's number as the start of a row, spelled once for all its rows.
#[derive(Clone, Copy)]
pub(crate) struct RowStart {
    bytes: [u8; NUMBER_BYTES],
    len: usize,
    /// Enough for five numbers, and for all the board's marbles twice.
    room: usize,
}

/// Rows that are not yet written.
#[derive(Default)]
pub(crate) struct Rows {
    /// Rows up to `len`, then room.
    bytes: Vec<u8>,
    len: usize,
    count: u64,
}

impl Rows {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn clear(&mut self) {
        (self.len, self.count) = (0, 0);
    }
}

impl Sink for Rows {
    type Row<'a> = Row<'a>;
    type Start = RowStart;

    fn start(number: u64, board: &Board) -> RowStart {
        let mut bytes = [0; NUMBER_BYTES];
        let digits = write_digits(&mut bytes, number);
        bytes[digits] = b',';
        let room = 5 * NUMBER_BYTES + 2 * CELL_BYTES * board.start().marbles().len();
        RowStart { bytes, len: digits + 1, room }
    }

    #[inline(always)]
    fn blank_row(&mut self, bytes: usize) -> Row<'_> {
        if self.bytes.len() < self.len + bytes {
            self.bytes.resize(self.len + bytes + (16 << 10), 0);
        }
        self.count += 1;
        Row { room: &mut self.bytes[self.len..], at: 0, table_len: &mut self.len }
    }

    #[inline(always)]
    fn row(&mut self, start: &RowStart, tilts: usize) -> Row<'_> {
        let row = self.blank_row(start.room + tilts);
        row.room[..NUMBER_BYTES].copy_from_slice(&start.bytes);
        Row { at: start.len, ..row }
    }

    fn record(&mut self, columns: &[Column], record: &Record) {
        let room = |column: &Column| match column.reader {
            Reader::Text(read) => text_bytes(read(record).unwrap_or_default()),
            Reader::Tilts(read) => read(record).len() + 1,
            Reader::Grid(read) => 2 * read(record).size().area() + 2,
            _ => NUMBER_BYTES,
        };
        let mut row = self.blank_row(columns.iter().map(room).sum::<usize>() + NUMBER_BYTES);
        for column in columns {
            row = match column.reader {
                Reader::Count(read) => row.optional(read(record)),
                Reader::Decimal(places, read) => row.decimal(read(record), places),
                Reader::Flag(read) => row.flag(read(record)),
                Reader::Text(read) => row.text(read(record).unwrap_or_default()),
                Reader::Word(read) => row.word(read(record).unwrap_or_default().as_bytes()),
                Reader::Cell(read) => row.cells(read(record).as_slice()),
                Reader::Tilts(read) => row.tilts(read(record).iter().copied()),
                Reader::Fingerprint(read) => row.word(&read(record).ascii()),
                Reader::Grid(read) => row.grid(read(record)),
            };
        }
        row.end();
    }
}

/// The most that users' text takes in a row, with room for a number beside it.
pub(crate) fn text_bytes(text: &str) -> usize {
    2 * text.len() + 2 * NUMBER_BYTES
}

/// A row being written, with a comma after each field. Fields are copied at a fixed width, which
/// needs no call and no branch, and the next one overwrites the excess.
pub(crate) struct Row<'a> {
    room: &'a mut [u8],
    at: usize,
    table_len: &'a mut usize,
}

impl Row<'_> {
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

    /// Puts `byte` in place of the last one.
    #[inline(always)]
    fn instead(self, byte: u8) -> Self {
        self.room[self.at - 1] = byte;
        self
    }

    /// `scaled` over ten to the power of `places`, with that many decimals.
    #[inline(always)]
    fn decimal(self, scaled: Option<u64>, places: u32) -> Self {
        let Some(scaled) = scaled else { return self.byte(b',') };
        let whole = self.digits(scaled / 10u64.pow(places)).byte(b'.');
        let digit = |place: u32| b'0' + (scaled / 10u64.pow(place) % 10) as u8;
        (0..places).rev().map(digit).fold(whole, Self::byte).byte(b',')
    }

    /// A field that has no comma, quote or line break.
    #[inline(always)]
    fn word(self, word: &[u8]) -> Self {
        self.bytes(word).byte(b',')
    }

    #[inline(always)]
    fn grid(self, board: &Board) -> Self {
        let rows = board.lines().fold(self.byte(b'"'), |row, cells| row.bytes(cells).byte(b'/'));
        rows.instead(b'"').byte(b',')
    }
}

impl Fields for Row<'_> {
    #[inline(always)]
    fn number(self, number: u64) -> Self {
        self.digits(number).byte(b',')
    }

    #[inline(always)]
    fn optional(self, number: Option<u64>) -> Self {
        match number {
            Some(number) => self.number(number),
            None => self.byte(b','),
        }
    }

    #[inline(always)]
    fn flag(self, flag: bool) -> Self {
        let row = self.bytes([b"false,", b"true, "][usize::from(flag)]);
        Self { at: row.at - usize::from(flag), ..row }
    }

    /// Users' text: quoted, and guarded so that no spreadsheet takes it for a formula.
    #[inline(always)]
    fn text(self, text: &str) -> Self {
        let row = self.bytes(if text.starts_with(FORMULA_STARTS) { b"\"'" } else { b"\"" });
        if text.contains('"') {
            row.bytes(text.replace('"', "\"\"").as_bytes()).bytes(b"\",")
        } else {
            row.bytes(text.as_bytes()).bytes(b"\",")
        }
    }

    #[inline(always)]
    fn cells(mut self, cells: &[Cell]) -> Self {
        for cell in cells {
            self = self.byte(b'r').digits(cell.row() as u64);
            self = self.byte(b'c').digits(cell.col() as u64).byte(b' ');
        }
        if cells.is_empty() { self.byte(b',') } else { self.instead(b',') }
    }

    #[inline(always)]
    fn tilts(self, tilts: impl Iterator<Item = Tilt>) -> Self {
        tilts.fold(self, |row, tilt| row.byte(tilt.letter() as u8)).byte(b',')
    }

    #[inline(always)]
    fn end(self) {
        let row = self.instead(b'\n');
        *row.table_len += row.at;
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
