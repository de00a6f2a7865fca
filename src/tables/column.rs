//! What a column of `boards.csv` is. `columns` lists them.

use std::cell::OnceCell;
use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use super::columns::{COLUMNS, EDIT_COLUMNS};
use super::row::{Field, Heading, Kind, NUMBER_BYTES, RowWriter, Value};
use crate::analysis::{Analysis, Analyzer, Challenge};
use crate::collection::{Entry, Group, OwnValue};
use crate::error::Error;
use crate::puzzle::{Board, Cell, Fingerprint, Tilt};
use crate::wording::excerpt;

/// Everything that a board's columns are read from.
pub(crate) struct Record<'a> {
    pub entry: &'a Entry,
    pub analysis: &'a Analysis,
    pub move_limit: usize,
    /// That of the entry, unless columns make the collections.
    pub collection: &'a Group,
    fingerprint: OnceCell<Fingerprint>,
}

impl<'a> Record<'a> {
    /// The judges' limit.
    pub const DEFAULT_MOVE_LIMIT: usize = 10;

    pub fn new(entry: &'a Entry, analysis: &'a Analysis, move_limit: usize) -> Self {
        Self {
            entry,
            analysis,
            move_limit,
            collection: &entry.collection,
            fingerprint: OnceCell::new(),
        }
    }

    pub fn challenge(&self) -> Option<&Challenge> {
        self.analysis.challenge.as_ref()
    }

    pub fn fingerprint(&self) -> Fingerprint {
        *self.fingerprint.get_or_init(|| self.entry.board.fingerprint())
    }
}

/// A column's type, and how to read it. `None` is a value that does not exist.
#[derive(Clone, Copy)]
pub(super) enum Reader {
    Count(fn(&Record) -> Option<u64>),
    /// A number with that many decimals, read as a whole number of its last place.
    Decimal(u32, fn(&Record) -> Option<u64>),
    Flag(fn(&Record) -> Option<bool>),
    /// Users' text, which each format must guard.
    Text(for<'a> fn(&'a Record) -> Option<&'a str>),
    /// One of our own words.
    Word(fn(&Record) -> Option<&'static str>),
    Cell(fn(&Record) -> Option<Cell>),
    Tilts(for<'a> fn(&'a Record) -> &'a [Tilt]),
    Fingerprint(fn(&Record) -> Fingerprint),
    Grid(for<'a> fn(&'a Record) -> &'a Board),
}

/// A column of `boards.csv`. It parses from its name, and displays as that.
///
/// ```
/// use tiltgraph::{Analysis, Column, Entry, StateGraph, Value};
///
/// let entry = Entry::new(1, "R.#B/..O#".parse()?);
/// let analysis = Analysis::of(&StateGraph::new(&entry.board)?);
/// let column: Column = "moves".parse()?;
/// assert!(column.is_numeric());
/// assert_eq!(column.value(&entry, &analysis), Some(Value::Count(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Column {
    pub(super) name: &'static str,
    pub(super) meaning: &'static str,
    pub(super) reader: Reader,
}

impl Column {
    /// Every column, in the order of the file.
    pub const ALL: &[Self] = COLUMNS;
    /// The columns that `tweak` puts in front of a pack's.
    pub(crate) const OF_EDIT: &[Self] = EDIT_COLUMNS;

    /// Its name in the header.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it holds, in the words of the manual.
    pub fn meaning(&self) -> &'static str {
        self.meaning
    }

    /// Whether boards can be sorted and filtered by it.
    pub fn is_numeric(&self) -> bool {
        self.decimals().is_some()
    }

    /// `None` unless it is numeric.
    pub(crate) fn decimals(&self) -> Option<u32> {
        match self.reader {
            Reader::Count(_) => Some(0),
            Reader::Decimal(places, _) => Some(places),
            _ => None,
        }
    }

    pub(crate) fn kind(&self) -> Kind {
        match self.reader {
            Reader::Count(_) => Kind::Count,
            Reader::Decimal(..) => Kind::Decimal,
            Reader::Flag(_) => Kind::Flag,
            _ => Kind::Text,
        }
    }

    /// Those of some `columns`, and then of the boards' own that are `carried`.
    pub(crate) fn headings(columns: &[Self], carried: &[String]) -> Vec<Heading> {
        let own = carried.iter().map(|name| Heading::new(name, Kind::Text));
        columns.iter().map(|column| Heading::new(column.name, column.kind())).chain(own).collect()
    }

    /// The columns that describe the board itself: not its name, grid or origin, nor `within_limit`.
    pub fn measures() -> impl Iterator<Item = Self> {
        const OTHERS: [&str; 7] =
            ["name", "grid", "board", "source", "line", "collection", "within_limit"];
        Self::ALL.iter().copied().filter(|column| !OTHERS.contains(&column.name))
    }

    /// The column of a name that a user has typed, in any letter case.
    pub(crate) fn typed_as(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|column| column.name.eq_ignore_ascii_case(name.trim()))
    }

    /// The columns with these names, which are known to exist.
    pub(crate) fn named<const N: usize>(names: [&str; N]) -> [Self; N] {
        names.map(|name| name.parse().expect("the table has these columns"))
    }

    /// What it holds for a board with this `analysis`, or `None` where its cell is empty.
    /// `within_limit` goes by the default limit of 10 tilts.
    pub fn value(&self, entry: &Entry, analysis: &Analysis) -> Option<Value> {
        self.read(&Record::new(entry, analysis, Record::DEFAULT_MOVE_LIMIT))
    }

    pub(crate) fn read(&self, record: &Record) -> Option<Value> {
        self.write(record, SmallVec::<[_; 1]>::new()).pop().flatten()
    }

    #[inline(always)]
    pub(super) fn write<W: RowWriter>(&self, record: &Record, writer: W) -> W {
        match self.reader {
            Reader::Count(read) => writer.count(read(record)),
            Reader::Decimal(places, read) => writer.decimal(read(record), places),
            Reader::Flag(read) => writer.flag(read(record)),
            Reader::Text(read) => writer.text(read(record).unwrap_or_default()),
            Reader::Word(read) => writer.word(read(record).unwrap_or_default().as_bytes()),
            Reader::Cell(read) => writer.cells(read(record).as_slice()),
            Reader::Tilts(read) => writer.tilts(read(record)),
            Reader::Fingerprint(read) => writer.word(&read(record).ascii()),
            Reader::Grid(read) => writer.grid(read(record)),
        }
    }

    /// As [`Field::most_csv_bytes`].
    #[inline(always)]
    pub(super) fn most_csv_bytes(&self, record: &Record) -> usize {
        match self.reader {
            Reader::Text(read) => read(record).unwrap_or_default().most_csv_bytes(),
            Reader::Tilts(read) => read(record).most_csv_bytes(),
            // Three layers, and a `/` for each cell at most.
            Reader::Grid(read) => 3 * 2 * read(record).size().area() + NUMBER_BYTES,
            _ => NUMBER_BYTES,
        }
    }

    /// Its value as JSON has it, where a grid is a list of rows.
    pub(crate) fn json(&self, record: &Record) -> serde_json::Value {
        if let Reader::Grid(read) = self.reader {
            let board = read(record);
            return board.draw(&board.start()).into();
        }
        self.read(record).map(Value::into_json).into()
    }

    /// A whole number that sorts as its numbers or its tiers do.
    pub(crate) fn rank(&self, record: &Record) -> Option<u64> {
        if self.name == "tier" {
            Some(record.challenge()?.tier() as u64)
        } else {
            self.number(record)
        }
    }

    /// A whole number that sorts as the column does; `None` where its cell holds no number.
    pub(crate) fn number(&self, record: &Record) -> Option<u64> {
        match self.reader {
            Reader::Count(read) | Reader::Decimal(_, read) => read(record),
            _ => None,
        }
    }
}

/// The values of a `grid` in the columns that change with it. All are empty if it is no board, or too large.
pub(crate) fn measures_of(grid: &str, analyzer: &mut Analyzer) -> Vec<(&'static str, OwnValue)> {
    let entry = grid.parse().ok().map(|board| Entry::new(1, board));
    let record = entry.as_ref().and_then(|entry| {
        let analysis = analyzer.analyze(&entry.board).ok()?.analysis;
        Some(Record::new(entry, analysis, Record::DEFAULT_MOVE_LIMIT))
    });
    let value = |column: Column| match record.as_ref().and_then(|record| column.read(record)) {
        Some(Value::Text(text)) => OwnValue::from_text(&text),
        Some(other) => OwnValue::spelled(&other.to_string()),
        None => OwnValue::spelled("null"),
    };
    let columns = Column::measures().chain(Column::named(["within_limit"]));
    columns.map(|column| (column.name, value(column))).collect()
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let column = Self::ALL.iter().find(|column| column.name == name).copied();
        column.ok_or_else(|| Error::options(format!("boards.csv has no column {}", excerpt(name))))
    }
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Column").field(&self.name).finish()
    }
}
