//! The own columns that a job has named, held against those that turn up.

use std::sync::Arc;

use super::Collection;
use crate::collection::own::{OwnColumns, is_same_name};
use crate::error::{Error, Result};
use crate::wording::{excerpt, plain, shortened};

/// How many own columns a message lists.
const MAX_LISTED: usize = 50;

#[derive(Default)]
pub(super) struct Awaited {
    /// The columns that no board has had yet.
    names: Vec<String>,
    /// The other names that the job would have taken.
    alternatives: Vec<String>,
    /// The first own columns that the boards do have; `None` before the first board.
    seen: Option<Vec<Arc<str>>>,
}

impl Awaited {
    pub fn is_met(&self) -> bool {
        self.names.is_empty()
    }

    /// Notes a board's columns, and tells whether any is still awaited.
    #[inline]
    pub fn is_unmet_after(&mut self, own: &OwnColumns) -> bool {
        if self.is_met() {
            return false;
        }
        let seen = self.seen.get_or_insert_default();
        for (name, _) in own.all() {
            self.names.retain(|awaited| !is_same_name(awaited, name));
            if seen.len() < MAX_LISTED && !seen.contains(name) {
                seen.push(name.clone());
            }
        }
        !self.names.is_empty()
    }
}

impl Collection {
    /// Has [`Collection::check_own_columns`] fail unless some board has each of these. One table shows
    /// its columns at once, so reading stops at its first row if it lacks any.
    pub(crate) fn await_own_columns(&mut self, names: Vec<String>, alternatives: Vec<String>) {
        // A job that takes its boards in batches asks before each.
        if self.awaited.seen.is_none() {
            self.awaited = Awaited { names, alternatives, seen: None };
        }
    }

    /// The column that [`Collection::check_own_columns`] would fail for.
    pub(crate) fn missing_own_column(&self) -> Option<&str> {
        self.awaited.seen.as_ref().and(self.awaited.names.first()).map(String::as_str)
    }

    /// Fails if the boards so far lack a column that is awaited.
    pub(crate) fn check_own_columns(&self) -> Result<()> {
        let Awaited { names, alternatives, seen } = &self.awaited;
        let (Some(missing), Some(seen)) = (names.first(), seen) else { return Ok(()) };
        let own = match &Vec::from_iter(seen.iter().map(|name| plain(&shortened(name, 40))))[..] {
            [] => "the boards have none of their own".into(),
            own => format!("the boards' own are {}", own.join(", ")),
        };
        let computed = match &alternatives[..] {
            [] => String::new(),
            names => format!(", and the others are {}", names.join(", ")),
        };
        Err(Error::options(format!("there is no column {}: {own}{computed}", excerpt(missing))))
    }
}
