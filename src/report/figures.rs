//! Rows of the tables that have many a board. They hold only numbers, cells and tilts, which need
//! no quoting, and sending them through `csv::Writer` took a quarter of the whole run.

use super::{Report, Rows};
use crate::puzzle::{Cell, Tilt};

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

/// The most that a row takes besides a path: three lists of cells and a few numbers.
const ROW_BYTES: usize = 320;

/// A board's number as the start of a row, spelled once for all its rows.
#[derive(Clone, Copy)]
pub(super) struct RowStart {
    bytes: [u8; 24],
    len: usize,
}

impl RowStart {
    pub fn new(board: u64) -> Self {
        let mut bytes = [0; 24];
        let len = write_digits(&mut bytes, board);
        Self { bytes, len }
    }
}

#[derive(Default)]
pub(super) struct Figures {
    /// Rows up to `len`, then room.
    bytes: Vec<u8>,
    len: usize,
    rows: u64,
}

impl Figures {
    #[inline(always)]
    pub fn row(&mut self, start: RowStart) -> Row<'_> {
        self.row_with_room(start, 0)
    }

    /// Starts a row that may hold `extra` bytes more than a usual one.
    #[inline(always)]
    pub fn row_with_room(&mut self, start: RowStart, extra: usize) -> Row<'_> {
        if self.bytes.len() < self.len + ROW_BYTES + extra {
            self.bytes.resize(self.len + extra + (16 << 10), 0);
        }
        let room = &mut self.bytes[self.len..];
        room[..start.bytes.len()].copy_from_slice(&start.bytes);
        self.rows += 1;
        Row { room, at: start.len, table_len: &mut self.len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Hands over the rows so far.
    pub fn take(&mut self, report: Report) -> Rows {
        let bytes = self.bytes[..std::mem::take(&mut self.len)].to_vec();
        Rows { report, bytes, count: std::mem::take(&mut self.rows) }
    }
}

/// A row being written. Fields are copied at a fixed width, which needs no call and no branch, and
/// the next one overwrites the excess.
#[must_use]
pub(super) struct Row<'a> {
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
    fn digits(mut self, number: u64) -> Self {
        self.at += write_digits(&mut self.room[self.at..], number);
        self
    }

    #[inline(always)]
    pub fn number(self, number: u64) -> Self {
        self.byte(b',').digits(number)
    }

    pub fn optional(self, number: Option<usize>) -> Self {
        match number {
            Some(number) => self.number(number as u64),
            None => self.byte(b','),
        }
    }

    #[inline(always)]
    pub fn flag(mut self, flag: bool) -> Self {
        self.room[self.at..][..6].copy_from_slice([b",false", b",true "][usize::from(flag)]);
        self.at += 6 - usize::from(flag);
        self
    }

    #[inline(always)]
    pub fn cells(self, cells: &[Cell]) -> Self {
        let spell = |row: Self, cell: &Cell| {
            row.byte(b'r').digits(cell.row() as u64).byte(b'c').digits(cell.col() as u64)
        };
        match cells {
            [] => self.byte(b','),
            [first, rest @ ..] => rest
                .iter()
                .fold(spell(self.byte(b','), first), |row, cell| spell(row.byte(b' '), cell)),
        }
    }

    pub fn tilts(self, tilts: &[Tilt]) -> Self {
        tilts.iter().fold(self.byte(b','), |row, tilt| row.byte(tilt.letter() as u8))
    }

    #[inline(always)]
    pub fn end(self) {
        let row = self.byte(b'\n');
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
