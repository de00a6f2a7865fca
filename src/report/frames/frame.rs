//! One table, filled row by row into typed columns. What CSV leaves empty is null.

use std::array::from_fn;
use std::mem::replace;
use std::slice::IterMut;
use std::sync::{Arc, LazyLock};

use arrow_array::builder::{
    ArrayBuilder, BooleanBuilder, Float64Builder, Int64Builder, StringBuilder,
};
use arrow_array::{Array, ArrayRef, RecordBatch};

use crate::analysis::{Column, Reader, Record};
use crate::output::Table;
use crate::puzzle::{Board, Cell, Tilt};
use crate::tables::Report;
use crate::tables::sink::{Fields, Sink};
use crate::wording::unguarded;

const IN_STEP: &str = "a row has the fields that its header names";

/// Most text fields are one cell of a small board, so those are spelled once.
static CELL_NAMES: LazyLock<[[String; 16]; 16]> =
    LazyLock::new(|| from_fn(|row| from_fn(|col| Cell::new(row as u8, col as u8).to_string())));

pub struct Frame {
    names: Arc<[String]>,
    series: Vec<Series>,
    rows: usize,
    /// Where a field is spelled.
    spelling: String,
}

enum Series {
    Count(Int64Builder),
    Decimal(Float64Builder),
    Flag(BooleanBuilder),
    Text(StringBuilder),
}

impl Series {
    fn of(reader: Reader) -> Self {
        match reader {
            Reader::Count(_) => Self::Count(Int64Builder::with_capacity(0)),
            Reader::Decimal(..) => Self::Decimal(Float64Builder::with_capacity(0)),
            Reader::Flag(_) => Self::Flag(BooleanBuilder::with_capacity(0)),
            _ => Self::Text(StringBuilder::with_capacity(0, 0)),
        }
    }

    /// For any table but that of the boards.
    fn named(name: &str) -> Self {
        match name.trim_end_matches("_before").trim_end_matches("_after") {
            "difficulty" => Self::Decimal(Float64Builder::with_capacity(0)),
            "entry" | "optimal" => Self::Flag(BooleanBuilder::with_capacity(0)),
            "red" | "blue" | "escape_blue" | "path" | "best_tilts" | "source" | "error"
            | "reason" | "metric" | "collection" | "name" | "change" | "tier" | "ending"
            | "verdict" => Self::Text(StringBuilder::with_capacity(0, 0)),
            _ => Self::Count(Int64Builder::with_capacity(0)),
        }
    }

    /// Takes the values, and leaves room for a few more than that, since growing would copy them.
    fn finish(&mut self) -> ArrayRef {
        let room = |len: usize| len + len / 4;
        let mut array: ArrayRef = match self {
            Self::Count(values) => {
                Arc::new(replace(values, Int64Builder::with_capacity(room(values.len()))).finish())
            }
            Self::Decimal(values) => Arc::new(values.finish()),
            Self::Flag(values) => Arc::new(values.finish()),
            Self::Text(values) => {
                let (rows, bytes) = (room(values.len()), room(values.values_slice().len()));
                Arc::new(replace(values, StringBuilder::with_capacity(rows, bytes)).finish())
            }
        };
        Arc::get_mut(&mut array).into_iter().for_each(Array::shrink_to_fit);
        array
    }
}

impl Frame {
    pub fn of(report: Report) -> Self {
        let mut frame = Self::with_columns(report.header().into());
        if report == Report::Boards {
            frame.series = Column::ALL.iter().map(|column| Series::of(column.reader)).collect();
        }
        frame
    }

    pub fn with_columns(names: Arc<[String]>) -> Self {
        let series = names.iter().map(|name| Series::named(name)).collect();
        Self { names, series, rows: 0, spelling: String::new() }
    }

    /// About what it holds.
    pub fn bytes(&self) -> usize {
        8 * self.rows * self.series.len()
    }

    /// Adds the rows of one of the small tables, which are made as text.
    pub fn extend(&mut self, table: &Table) {
        for cells in &table.0 {
            let mut row = self.blank_row(0);
            for cell in cells {
                row = match row.series.as_slice().first().expect(IN_STEP) {
                    Series::Count(_) => row.optional(cell.parse().ok()),
                    Series::Decimal(_) => row.decimal(cell.parse().ok()),
                    Series::Flag(_) => row.flag(cell == "true"),
                    Series::Text(_) => row.text(unguarded(cell)),
                };
            }
        }
    }

    /// Takes the rows so far.
    pub fn finish(&mut self) -> RecordBatch {
        self.rows = 0;
        let columns = self
            .names
            .iter()
            .zip(&mut self.series)
            .map(|(name, series)| (name, series.finish(), true));
        RecordBatch::try_from_iter_with_nullable(columns).expect(IN_STEP)
    }
}

impl Sink for Frame {
    type Row<'a> = Row<'a>;
    type Start = u64;

    fn start(number: u64, _: &Board) -> u64 {
        number
    }

    #[inline]
    fn blank_row(&mut self, _: usize) -> Row<'_> {
        self.rows += 1;
        Row { series: self.series.iter_mut(), spelling: &mut self.spelling }
    }

    #[inline]
    fn row(&mut self, start: &u64, _: usize) -> Row<'_> {
        self.blank_row(0).number(*start)
    }

    fn record(&mut self, columns: &[Column], record: &Record) {
        let mut row = self.blank_row(0);
        for column in columns {
            row = match column.reader {
                Reader::Count(read) => row.optional(read(record)),
                Reader::Decimal(..) => row.decimal(column.value(record).as_f64()),
                Reader::Flag(read) => row.flag(read(record)),
                Reader::Text(read) => row.text(read(record).unwrap_or_default()),
                Reader::Word(read) => row.text(read(record).unwrap_or_default()),
                Reader::Cell(read) => row.cells(read(record).as_slice()),
                Reader::Tilts(read) => row.tilts(read(record).iter().copied()),
                Reader::Fingerprint(read) => {
                    row.text(str::from_utf8(&read(record).ascii()).unwrap_or_default())
                }
                Reader::Grid(read) => row.spelled(|text| {
                    read(record).lines().for_each(|line| {
                        text.extend([str::from_utf8(line).unwrap_or_default(), "/"])
                    });
                    text.pop();
                }),
            };
        }
    }
}

pub struct Row<'a> {
    series: IterMut<'a, Series>,
    spelling: &'a mut String,
}

impl Row<'_> {
    fn decimal(mut self, number: Option<f64>) -> Self {
        let Some(Series::Decimal(builder)) = self.series.next() else { unreachable!("{IN_STEP}") };
        builder.append_option(number);
        self
    }

    #[inline(always)]
    fn spelled(mut self, spell: impl FnOnce(&mut String)) -> Self {
        self.spelling.clear();
        spell(self.spelling);
        append_text(self.series.next(), self.spelling);
        self
    }
}

#[inline(always)]
fn append_text(series: Option<&mut Series>, text: &str) {
    let Some(Series::Text(builder)) = series else { unreachable!("{IN_STEP}") };
    if text.is_empty() { builder.append_null() } else { builder.append_value(text) }
}

impl Fields for Row<'_> {
    #[inline]
    fn number(self, number: u64) -> Self {
        self.optional(Some(number))
    }

    #[inline(always)]
    fn optional(mut self, number: Option<u64>) -> Self {
        let Some(Series::Count(builder)) = self.series.next() else { unreachable!("{IN_STEP}") };
        match number {
            Some(number) => builder.append_value(number.try_into().unwrap_or(i64::MAX)),
            None => builder.append_null(),
        }
        self
    }

    #[inline(always)]
    fn flag(mut self, flag: bool) -> Self {
        let Some(Series::Flag(builder)) = self.series.next() else { unreachable!("{IN_STEP}") };
        builder.append_value(flag);
        self
    }

    #[inline(always)]
    fn text(mut self, text: &str) -> Self {
        append_text(self.series.next(), text);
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
            let (mut row, mut col) = (itoa::Buffer::new(), itoa::Buffer::new());
            for cell in cells {
                text.extend(["r", row.format(cell.row()), "c", col.format(cell.col()), " "]);
            }
            text.pop();
        })
    }

    #[inline]
    fn tilts(self, tilts: impl Iterator<Item = Tilt>) -> Self {
        self.spelled(|text| text.extend(tilts.map(Tilt::letter)))
    }

    fn end(self) {}
}
