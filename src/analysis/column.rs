//! What a column of `boards.csv` is. `columns` lists them.

use std::cell::OnceCell;
use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use super::columns::{COLUMNS, EDIT_COLUMNS};
use super::{Analysis, Challenge};
use crate::collection::Entry;
use crate::error::Error;
use crate::puzzle::{Board, Cell, Fingerprint, Tilt, spell};
use crate::wording::excerpt;

/// Everything that a board's columns are read from.
pub(crate) struct Record<'a> {
    pub entry: &'a Entry,
    pub analysis: &'a Analysis,
    pub move_limit: usize,
    fingerprint: OnceCell<Fingerprint>,
}

impl<'a> Record<'a> {
    /// The judges' limit.
    pub const DEFAULT_MOVE_LIMIT: usize = 10;

    pub fn new(entry: &'a Entry, analysis: &'a Analysis, move_limit: usize) -> Self {
        Self { entry, analysis, move_limit, fingerprint: OnceCell::new() }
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
pub(crate) enum Reader {
    Count(fn(&Record) -> Option<u64>),
    /// A number with that many decimals, read as a whole number of its last place.
    Decimal(u32, fn(&Record) -> Option<u64>),
    Flag(fn(&Record) -> bool),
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
/// let column: tiltgraph::Column = "luck_bits".parse()?;
/// assert!(column.is_numeric());
/// # Ok::<(), tiltgraph::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Column {
    pub(super) name: &'static str,
    pub(super) meaning: &'static str,
    pub(crate) reader: Reader,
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

    /// The columns that are neither a board's name, grid or origin, nor depend on an option.
    pub(crate) fn measures() -> impl Iterator<Item = Self> {
        const OTHERS: [&str; 7] =
            ["name", "grid", "board", "source", "line", "collection", "within_limit"];
        Self::ALL.iter().copied().filter(|column| !OTHERS.contains(&column.name))
    }

    /// The columns with these names, which are known to exist.
    pub(crate) fn named<const N: usize>(names: [&str; N]) -> [Self; N] {
        names.map(|name| name.parse().expect("the table has these columns"))
    }

    /// Its value as JSON has it.
    pub(crate) fn value(&self, record: &Record) -> Value {
        match self.reader {
            Reader::Count(read) => read(record).into(),
            Reader::Decimal(places, read) => {
                read(record).map(|scaled| scaled as f64 / 10u64.pow(places) as f64).into()
            }
            Reader::Flag(read) => read(record).into(),
            Reader::Text(read) => read(record).into(),
            Reader::Word(read) => read(record).into(),
            Reader::Cell(read) => read(record).map(|cell| cell.to_string()).into(),
            Reader::Tilts(read) => {
                Some(spell(read(record))).filter(|tilts| !tilts.is_empty()).into()
            }
            Reader::Fingerprint(read) => read(record).to_string().into(),
            Reader::Grid(read) => read(record).draw(&read(record).start()).into(),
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
