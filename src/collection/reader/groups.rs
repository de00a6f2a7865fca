//! The collections that the boards of one run fall into.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::collection::entry::Group;
use crate::collection::own::OwnColumns;
use crate::wording;

/// What makes a collection.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// Each path as it was typed.
    #[default]
    Path,
    /// Each file.
    File,
    /// Each value of this own column. The boards with none are a collection with an empty name.
    Column(String),
}

impl Grouping {
    /// From `path`, `file`, or the name of a column.
    pub fn named(name: &str) -> Self {
        match name {
            "path" => Self::Path,
            "file" => Self::File,
            column => Self::Column(column.into()),
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.column().unwrap_or(if *self == Self::File { "file" } else { "path" })
    }

    pub(crate) fn column(&self) -> Option<&str> {
        if let Self::Column(column) = self { Some(column) } else { None }
    }
}

#[derive(Default)]
pub(super) struct Groups {
    pub by: Grouping,
    /// In the order in which they turn up.
    pub names: Vec<Arc<str>>,
    places: FxHashMap<Arc<str>, usize>,
    /// Whether the current file has given a board or a rejection.
    pub has_file_yielded: bool,
}

impl Groups {
    pub fn start_path(&mut self, name: Arc<str>) {
        if matches!(self.by, Grouping::Path) {
            self.names.push(name);
        }
    }

    /// The collection of a board from `source`. A file that gives nothing is no collection of its own.
    pub fn of(&mut self, source: &Arc<str>, own: &OwnColumns) -> Group {
        let is_first_of_file = !std::mem::replace(&mut self.has_file_yielded, true);
        let place = match &self.by {
            Grouping::Column(column) => {
                let name = own.get(column).and_then(|value| wording::name(value.text()));
                *self.places.entry(name.unwrap_or_default().into()).or_insert_with_key(|name| {
                    self.names.push(name.clone());
                    self.names.len() - 1
                })
            }
            by => {
                if is_first_of_file && matches!(by, Grouping::File) {
                    self.names.push(source.clone());
                }
                self.names.len() - 1
            }
        };
        Group { place, name: self.names[place].clone() }
    }
}
