//! What a row is, whichever format it is written in.

use super::csv_rows::{BoardNumber, NUMBER_BYTES, cells_bytes, text_bytes};
use crate::analysis::{Column, Kind, Record, Value};
use crate::batch::Chunk;
use crate::puzzle::{Cell, Tilt, spell, spell_cells};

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

    /// Those of [`Rows::add_record`].
    pub fn of_record(columns: &[Column], carried: &[String]) -> Vec<Self> {
        let own = carried.iter().map(|name| Self::new(name, Kind::Text));
        columns.iter().map(|column| Self::new(column.name(), column.kind())).chain(own).collect()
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

/// The rows of one table in one format, on their way from a worker to the caller.
pub(crate) trait Rows: Chunk {
    fn add<R: Row>(&mut self, row: R);

    /// Adds a row of a board's `columns`, and then of its own that are `carried`.
    fn add_record(&mut self, columns: &[Column], carried: &[String], record: &Record);
}

/// Takes the fields of one row, from left to right.
pub(crate) trait RowWriter: Sized {
    fn count(self, count: Option<u64>) -> Self;
    fn flag(self, flag: bool) -> Self;
    fn text(self, text: &str) -> Self;
    fn cells(self, cells: &[Cell]) -> Self;
    fn tilts(self, tilts: &[Tilt]) -> Self;

    #[inline(always)]
    fn board(self, board: &BoardNumber) -> Self {
        self.count(Some(board.number))
    }
}

impl RowWriter for Values {
    fn count(mut self, count: Option<u64>) -> Self {
        self.push(count.map(Value::Count));
        self
    }

    fn flag(mut self, flag: bool) -> Self {
        self.push(Some(Value::Flag(flag)));
        self
    }

    fn text(mut self, text: &str) -> Self {
        self.push(Value::text(text));
        self
    }

    fn cells(self, cells: &[Cell]) -> Self {
        self.text(&spell_cells(cells))
    }

    fn tilts(self, tilts: &[Tilt]) -> Self {
        self.text(&spell(tilts))
    }
}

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
        writer.flag(self)
    }
}

impl Field for &str {
    const KIND: Kind = Kind::Text;

    fn most_csv_bytes(self) -> usize {
        text_bytes(self)
    }

    fn write<W: RowWriter>(self, writer: W) -> W {
        writer.text(self)
    }
}

impl Field for &[Cell] {
    const KIND: Kind = Kind::Text;

    #[inline(always)]
    fn most_csv_bytes(self) -> usize {
        cells_bytes(self)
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
