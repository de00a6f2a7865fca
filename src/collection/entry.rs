//! What a collection yields: boards with their places, and rejections with their causes.

use std::fmt;
use std::sync::Arc;

use super::{OwnColumns, OwnValue};
use crate::puzzle::{Board, Edit};
use crate::wording::{self, shortened};

/// Which of the collections of a run a board is in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    /// From 0, in the order given.
    pub place: usize,
    pub name: Arc<str>,
}

/// A board of a collection.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its number, from 1 across all inputs. Rejected boards take numbers too.
    pub number: u64,
    /// The name that the file gives, else the file's stem if it holds one board.
    /// Control characters are spelled out.
    pub name: Option<String>,
    /// The file that it came from, as printable text.
    pub source: Arc<str>,
    /// The line of its header or first row, from 1.
    pub line: u64,
    /// The board.
    pub board: Board,
    /// The number in the `board` column of its table.
    pub(crate) listed_as: Option<u64>,
    pub(crate) collection: Group,
    /// The edit that made it of another board.
    pub(crate) edit: Option<Edit>,
    pub(crate) own: OwnColumns,
}

impl Entry {
    /// An entry for a board that came from no file: no name, an empty `source`, and line 0.
    pub fn new(number: u64, board: Board) -> Self {
        Self {
            number,
            name: None,
            source: Arc::default(),
            line: 0,
            board,
            listed_as: None,
            collection: Group::default(),
            edit: None,
            own: OwnColumns::default(),
        }
    }

    /// The same entry under `name`, which is trimmed and made printable as a file's names are.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: wording::name(name), ..self }
    }

    /// What it has in a column or key of its file that tiltgraph does not compute, such as `id`.
    pub fn own(&self, column: &str) -> Option<&OwnValue> {
        self.own.get(column)
    }

    /// All such columns with their values, in the order of its file.
    pub fn own_columns(&self) -> impl Iterator<Item = (&str, &OwnValue)> {
        self.own.all().iter().map(|(name, value)| (&**name, value))
    }

    /// The same entry with `value` in an own column. One of a name that tiltgraph computes
    /// gains `_given`.
    #[must_use]
    pub fn with_own(self, column: &str, value: OwnValue) -> Self {
        Self { own: self.own.with(column, value), ..self }
    }

    /// The entry after one of its board's edits, which is added to its name.
    pub(crate) fn edited(&self, edit: Edit) -> Self {
        let name = self.name.as_ref().map_or(edit.to_string(), |name| format!("{name}, {edit}"));
        Self { name: Some(name), board: self.board.edited(edit), edit: Some(edit), ..self.clone() }
    }

    /// Its name, or failing that its place.
    pub(crate) fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.rejected(String::new()).place())
    }

    pub(crate) fn rejected(&self, cause: String) -> Rejection {
        Rejection {
            number: Some(self.number),
            // A message cuts a long name short, and the edit is at its end.
            name: self.edit.map(|edit| edit.to_string()).or_else(|| self.name.clone()),
            source: self.source.clone(),
            line: Some(self.line).filter(|&line| line > 0),
            cause,
            details: Box::new(Details {
                listed_as: self.listed_as,
                collection: self.collection.clone(),
                own: self.own.clone(),
            }),
        }
    }
}

/// A board or a file that could not be taken. It displays as `file:line: cause`, and with `{:#}`
/// as `file:line (name): cause` if the board has a name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rejection {
    /// The board's number, or `None` if the fault is the file's.
    pub number: Option<u64>,
    /// The board's name, if it has one.
    pub name: Option<String>,
    /// The file, as printable text.
    pub source: Arc<str>,
    /// The line at fault, from 1, if there is one.
    pub line: Option<u64>,
    /// What is wrong and how to mend it, for people to read. The wording may change.
    pub cause: String,
    /// Boxed, since every `Result` of a board has room for a rejection.
    pub(crate) details: Box<Details>,
}

/// What a rejected board would have had as an [`Entry`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub listed_as: Option<u64>,
    pub collection: Group,
    pub own: OwnColumns,
}

impl Rejection {
    /// Stands for a bad board that came from no file, so that it keeps its place among those of
    /// [`Collection::from_entries`](crate::Collection::from_entries).
    pub fn new(number: u64, cause: &str) -> Self {
        Self {
            number: Some(number),
            name: None,
            source: Arc::default(),
            line: None,
            cause: wording::plain(cause),
            details: Box::default(),
        }
    }

    /// `file:line`, or the file alone.
    pub(crate) fn place(&self) -> String {
        match self.line {
            _ if self.source.is_empty() => format!("board {}", self.number.unwrap_or(0)),
            Some(line) => format!("{}:{line}", self.source),
            None => self.source.to_string(),
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.as_ref().filter(|_| f.alternate()) {
            Some(name) => write!(f, "{} ({}): {}", self.place(), shortened(name, 40), self.cause),
            None => write!(f, "{}: {}", self.place(), self.cause),
        }
    }
}

impl std::error::Error for Rejection {}
