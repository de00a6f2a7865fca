//! Rows as typed Arrow columns. What CSV leaves empty is null.

use std::array::from_fn;
use std::mem::replace;
use std::slice::IterMut;
use std::sync::{Arc, LazyLock};

use arrow_array::builder::{
    ArrayBuilder, BooleanBuilder, Float64Builder, Int64Builder, StringBuilder,
};
use arrow_array::{Array, ArrayRef, RecordBatch};

use super::board_tables::Rows;
use super::row::{Heading, Kind, Row, RowWriter, Value, Values, unscaled};
use super::{Column, Record};
use crate::batch::Chunk;
use crate::collection::OwnValue;
use crate::puzzle::{Board, Cell, Tilt};

const IN_STEP: &str = "a row has the fields that its headings name";

/// Most text fields are one cell of a small board, so those are spelled once.
static CELL_NAMES: LazyLock<[[String; 16]; 16]> =
    LazyLock::new(|| from_fn(|row| from_fn(|col| Cell::new(row as u8, col as u8).to_string())));

/// One table, filled row by row. It gets its columns with its first row.
#[derive(Default)]
pub struct ArrowRows {
    names: Vec<String>,
    columns: Vec<Builder>,
    rows: usize,
    /// Where a field is spelled.
    spelling: String,
}

/// The values of one column so far.
enum Builder {
    Count(Int64Builder),
    Decimal(Float64Builder),
    Flag(BooleanBuilder),
    Text(StringBuilder),
}

impl Builder {
    fn new(kind: Kind) -> Self {
        match kind {
            Kind::Count => Self::Count(Int64Builder::with_capacity(0)),
            Kind::Decimal => Self::Decimal(Float64Builder::with_capacity(0)),
            Kind::Flag => Self::Flag(BooleanBuilder::with_capacity(0)),
            Kind::Text => Self::Text(StringBuilder::with_capacity(0, 0)),
        }
    }

    fn add_null(&mut self) {
        match self {
            Self::Count(values) => values.append_null(),
            Self::Decimal(values) => values.append_null(),
            Self::Flag(values) => values.append_null(),
            Self::Text(values) => values.append_null(),
        }
    }

    #[inline(always)]
    fn add_text(&mut self, text: &str) {
        let Self::Text(values) = self else { unreachable!("{IN_STEP}") };
        if text.is_empty() { values.append_null() } else { values.append_value(text) }
    }

    #[inline(always)]
    fn add(&mut self, value: Option<Value>) {
        match (self, value) {
            (Self::Count(values), Some(Value::Count(count))) => {
                values.append_value(count.try_into().unwrap_or(i64::MAX));
            }
            (Self::Decimal(values), Some(Value::Decimal { value, .. })) => {
                values.append_value(value);
            }
            (Self::Flag(values), Some(Value::Flag(flag))) => values.append_value(flag),
            (Self::Text(values), Some(Value::Text(text))) => values.append_value(text),
            (builder, None) => builder.add_null(),
            _ => unreachable!("{IN_STEP}"),
        }
    }

    /// Takes the values, and leaves room for a few more than that, since growing would copy them.
    fn take(&mut self) -> ArrayRef {
        let room = |len: usize| len + len / 4;
        let mut array: ArrayRef = match self {
            Self::Count(values) => {
                Arc::new(replace(values, Int64Builder::with_capacity(room(values.len()))).finish())
            }
            Self::Decimal(values) => Arc::new(values.finish()),
            Self::Flag(values) => Arc::new(values.finish()),
            Self::Text(values) => {
                let rows = room(values.len());
                let bytes = room(values.values_slice().len());
                Arc::new(replace(values, StringBuilder::with_capacity(rows, bytes)).finish())
            }
        };
        Arc::get_mut(&mut array).into_iter().for_each(Array::shrink_to_fit);
        array
    }
}

impl ArrowRows {
    pub fn new(headings: Vec<Heading>) -> Self {
        let (names, columns) =
            headings.into_iter().map(|Heading { name, kind }| (name, Builder::new(kind))).unzip();
        Self { names, columns, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// Adds rows to a table that was made with its headings.
    pub fn add_values(&mut self, rows: Vec<Values>) {
        for row in rows {
            self.rows += 1;
            self.columns.iter_mut().zip(row).for_each(|(column, value)| column.add(value));
        }
    }

    /// Takes the rows so far.
    pub fn take(&mut self) -> RecordBatch {
        self.rows = 0;
        batch_of(self.names.iter().zip(self.columns.iter_mut().map(Builder::take)))
    }

    #[inline(always)]
    fn next_row(&mut self, headings: impl FnOnce() -> Vec<Heading>) -> ArrowRow<'_> {
        if self.columns.is_empty() {
            *self = Self::new(headings());
        }
        self.rows += 1;
        ArrowRow { columns: self.columns.iter_mut(), spelling: &mut self.spelling }
    }
}

/// Every column may have nulls, so that all parts of a table have one schema.
pub fn batch_of<'a>(columns: impl Iterator<Item = (&'a String, ArrayRef)>) -> RecordBatch {
    let nullable = columns.map(|(name, values)| (name, values, true));
    RecordBatch::try_from_iter_with_nullable(nullable).expect(IN_STEP)
}

impl Chunk for ArrowRows {
    /// An estimate, at 8 bytes a field.
    fn bytes(&self) -> usize {
        8 * self.rows * self.columns.len()
    }

    /// Its consumer has taken the rows.
    fn clear(&mut self) {}
}

impl Rows for ArrowRows {
    #[inline(always)]
    fn add<R: Row>(&mut self, row: R) {
        row.write(self.next_row(R::headings));
    }

    fn add_record(&mut self, columns: &[Column], carried: &[String], record: &Record) {
        let mut row = self.next_row(|| Column::headings(columns, carried));
        for column in columns {
            row = column.write(record, row);
        }
        for name in carried {
            row = row.text(record.entry.own(name).map_or("", OwnValue::text));
        }
    }
}

/// A row being written.
struct ArrowRow<'a> {
    /// Those that still lack their field.
    columns: IterMut<'a, Builder>,
    spelling: &'a mut String,
}

impl ArrowRow<'_> {
    #[inline(always)]
    fn value(mut self, value: Option<Value>) -> Self {
        self.columns.next().expect(IN_STEP).add(value);
        self
    }

    #[inline(always)]
    fn spelled(mut self, spell: impl FnOnce(&mut String)) -> Self {
        self.spelling.clear();
        spell(self.spelling);
        self.columns.next().expect(IN_STEP).add_text(self.spelling);
        self
    }
}

impl RowWriter for ArrowRow<'_> {
    #[inline(always)]
    fn count(self, count: Option<u64>) -> Self {
        self.value(count.map(Value::Count))
    }

    #[inline(always)]
    fn decimal(self, scaled: Option<u64>, places: u32) -> Self {
        self.value(scaled.map(|scaled| Value::Decimal { value: unscaled(scaled, places), places }))
    }

    #[inline(always)]
    fn flag(self, flag: Option<bool>) -> Self {
        self.value(flag.map(Value::Flag))
    }

    fn word(self, word: &[u8]) -> Self {
        self.text(str::from_utf8(word).unwrap_or_default())
    }

    fn grid(self, board: &Board) -> Self {
        self.spelled(|text| {
            for line in board.written_rows() {
                text.extend([str::from_utf8(line).unwrap_or_default(), "/"]);
            }
            text.pop();
        })
    }

    #[inline(always)]
    fn text(mut self, text: &str) -> Self {
        self.columns.next().expect(IN_STEP).add_text(text);
        self
    }

    #[inline(always)]
    fn cells(self, cells: &[Cell]) -> Self {
        if let [cell] = cells
            && let Some(name) = CELL_NAMES.get(cell.row()).and_then(|names| names.get(cell.col()))
        {
            return self.text(name);
        }
        self.spelled(|text| {
            let mut row = itoa::Buffer::new();
            let mut col = itoa::Buffer::new();
            for cell in cells {
                text.extend(["r", row.format(cell.row()), "c", col.format(cell.col()), " "]);
            }
            text.pop();
        })
    }

    #[inline]
    fn tilts(self, tilts: &[Tilt]) -> Self {
        self.spelled(|text| text.extend(tilts.iter().map(|tilt| tilt.letter())))
    }
}
