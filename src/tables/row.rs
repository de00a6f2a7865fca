//! What a row is, whichever format it is written in.

use std::fmt;

use crate::puzzle::{Board, Cell, Tilt, spell, spell_cells};

/// The most that a number takes in CSV, with its separator.
pub const NUMBER_BYTES: usize = 24;

/// What one cell of a table holds. It displays as in the CSV file, but without quotes or a leading `'`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "arrow", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Count(u64),
    /// A rounded number, such as 5.40.
    Decimal {
        /// The number.
        value: f64,
        /// How many decimals it has.
        places: u32,
    },
    /// True or false.
    Flag(bool),
    /// Anything else, such as a name, a tier, a solution or a grid. It is never empty.
    Text(String),
}

impl Value {
    /// `value`, rounded to so many `places`.
    pub(crate) fn rounded(value: f64, places: u32) -> Self {
        let scaled = (value * f64::from(10u32.pow(places))).round() as u64;
        Self::Decimal { value: unscaled(scaled, places), places }
    }

    pub(crate) fn into_json(self) -> serde_json::Value {
        match self {
            Self::Count(count) => count.into(),
            Self::Decimal { value, .. } => value.into(),
            Self::Flag(flag) => flag.into(),
            Self::Text(text) => text.into(),
        }
    }

    /// Empty text is no value.
    pub(crate) fn text(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| Self::Text(text.into()))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Decimal { value, places } => write!(f, "{value:.*}", *places as usize),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// Which sort of [`Value`] a column holds.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Count,
    Decimal,
    Flag,
    Text,
}

/// The name and the type of a column.
pub(crate) struct Heading {
    pub name: String,
    #[cfg_attr(not(feature = "arrow"), expect(dead_code, reason = "a CSV header has no types"))]
    pub kind: Kind,
}

impl Heading {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self { name: name.into(), kind }
    }
}

/// A row of one of the small tables, which are made at the end of a run. `None` is an empty cell.
pub(crate) type Values = Vec<Option<Value>>;

/// Declares a table by the struct of its rows. Each field is a column of that name and type, so
/// `struct Length { moves: Option<u64>, boards: u64, }` has the header `moves,boards` and two
/// columns of whole numbers. Programs rely on the order: add at the end.
macro_rules! row {
    ($(#[$doc:meta])* struct $row:ident $(<$life:lifetime>)? { $($column:ident: $type:ty,)+ }) => {
        $(#[$doc])*
        pub(crate) struct $row $(<$life>)? {
            $($column: $type,)+
        }

        const _: () = {
            use $crate::tables::row::{Field, Heading, Row, RowWriter};

            impl $(<$life>)? Row for $row $(<$life>)? {
                fn headings() -> Vec<Heading> {
                    vec![$(Heading::new(stringify!($column), <$type>::KIND)),+]
                }

                #[inline(always)]
                fn most_csv_bytes(&self) -> usize {
                    0 $(+ self.$column.most_csv_bytes())+
                }

                #[inline(always)]
                fn write<W: RowWriter>(&self, writer: W) -> W {
                    $(let writer = self.$column.write(writer);)+
                    writer
                }
            }
        };
    };
}
pub(crate) use row;

/// A struct that `row!` has declared.
pub(crate) trait Row {
    fn headings() -> Vec<Heading>;

    fn most_csv_bytes(&self) -> usize;

    fn write<W: RowWriter>(&self, writer: W) -> W;

    fn values(&self) -> Values {
        self.write(Values::new())
    }
}

/// Takes the fields of one row, from left to right.
pub(crate) trait RowWriter: Sized {
    fn count(self, count: Option<u64>) -> Self;
    /// `scaled` over ten to the power of `places`.
    fn decimal(self, scaled: Option<u64>, places: u32) -> Self;
    fn flag(self, flag: Option<bool>) -> Self;
    /// Users' text, which each format must guard.
    fn text(self, text: &str) -> Self;
    /// One of our own words, in ASCII and with nothing to quote.
    fn word(self, word: &[u8]) -> Self;
    fn cells(self, cells: &[Cell]) -> Self;
    fn tilts(self, tilts: &[Tilt]) -> Self;
    fn grid(self, board: &Board) -> Self;

    #[inline(always)]
    fn board(self, board: &BoardNumber) -> Self {
        self.count(Some(board.number))
    }
}

/// A list of values, such as [`Values`].
impl<List: Extend<Option<Value>>> RowWriter for List {
    fn count(self, count: Option<u64>) -> Self {
        with(self, count.map(Value::Count))
    }

    fn decimal(self, scaled: Option<u64>, places: u32) -> Self {
        with(self, scaled.map(|scaled| Value::Decimal { value: unscaled(scaled, places), places }))
    }

    fn flag(self, flag: Option<bool>) -> Self {
        with(self, flag.map(Value::Flag))
    }

    fn text(self, text: &str) -> Self {
        with(self, Value::text(text))
    }

    fn word(self, word: &[u8]) -> Self {
        self.text(&String::from_utf8_lossy(word))
    }

    fn cells(self, cells: &[Cell]) -> Self {
        self.text(&spell_cells(cells))
    }

    fn tilts(self, tilts: &[Tilt]) -> Self {
        self.text(&spell(tilts))
    }

    fn grid(self, board: &Board) -> Self {
        self.text(&board.one_line())
    }
}

fn with<List: Extend<Option<Value>>>(mut list: List, value: Option<Value>) -> List {
    list.extend([value]);
    list
}

pub fn unscaled(scaled: u64, places: u32) -> f64 {
    scaled as f64 / 10u64.pow(places) as f64
}

/// A board's number, spelled once for all its rows.
pub struct BoardNumber {
    pub number: u64,
    /// The digits, up to `len`.
    pub spelled: [u8; NUMBER_BYTES],
    pub len: usize,
}

impl BoardNumber {
    pub fn new(number: u64) -> Self {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number).as_bytes();
        let mut spelled = [0; NUMBER_BYTES];
        spelled[..digits.len()].copy_from_slice(digits);
        Self { number, spelled, len: digits.len() }
    }
}

/// A number that is written with so many decimals.
#[derive(Clone, Copy, Default)]
pub(crate) struct Decimal<const PLACES: u32>(pub Option<f64>);

/// A type that a column can have.
pub(crate) trait Field: Copy {
    const KIND: Kind;

    /// With its comma. The default is enough for any number or flag.
    #[inline(always)]
    fn most_csv_bytes(self) -> usize {
        NUMBER_BYTES
    }

    fn write<W: RowWriter>(self, writer: W) -> W;
}

impl Field for u64 {
    const KIND: Kind = Kind::Count;

    #[inline(always)]
    fn write<W: RowWriter>(self, writer: W) -> W {
        writer.count(Some(self))
    }
}

impl Field for Option<u64> {
    const KIND: Kind = Kind::Count;

    #[inline(always)]
    fn write<W: RowWriter>(self, writer: W) -> W {
        writer.count(self)
    }
}

impl<const PLACES: u32> Field for Decimal<PLACES> {
    const KIND: Kind = Kind::Decimal;

    fn write<W: RowWriter>(self, writer: W) -> W {
        let scaled = |value: f64| (value * f64::from(10u32.pow(PLACES))).round() as u64;
        writer.decimal(self.0.map(scaled), PLACES)
    }
}

impl Field for &BoardNumber {
    const KIND: Kind = Kind::Count;

    #[inline(always)]
    fn write<W: RowWriter>(self, writer: W) -> W {
        writer.board(self)
    }
}

impl Field for bool {
    const KIND: Kind = Kind::Flag;

    #[inline(always)]
    fn write<W: RowWriter>(self, writer: W) -> W {
        writer.flag(Some(self))
    }
}

impl Field for &str {
    const KIND: Kind = Kind::Text;

    /// Every byte may be a quote, which is doubled.
    fn most_csv_bytes(self) -> usize {
        2 * self.len() + "\"'\",".len()
    }

    fn write<W: RowWriter>(self, writer: W) -> W {
        writer.text(self)
    }
}

impl Field for &[Cell] {
    const KIND: Kind = Kind::Text;

    #[inline(always)]
    fn most_csv_bytes(self) -> usize {
        self.len() * "r255c255 ".len() + 1
    }

    #[inline(always)]
    fn write<W: RowWriter>(self, writer: W) -> W {
        writer.cells(self)
    }
}

impl Field for &[Tilt] {
    const KIND: Kind = Kind::Text;

    #[inline(always)]
    fn most_csv_bytes(self) -> usize {
        self.len() + 1
    }

    #[inline(always)]
    fn write<W: RowWriter>(self, writer: W) -> W {
        writer.tilts(self)
    }
}
