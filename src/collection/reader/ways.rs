//! How each file of a collection is written: as the caller says, or else as its game's settings do.

use std::path::Path;

use super::Collection;
use crate::collection::dialect::{Dialect, Said};
use crate::collection::level_paths::LevelPaths;
use crate::error::Error;

#[derive(Clone, Default)]
pub(super) struct Ways {
    given: Said,
    /// What holds for the `levels` where nothing is `given`.
    of_levels: Said,
    levels: LevelPaths,
}

impl Ways {
    /// That of a file, or with no `path` of a stream.
    pub fn dialect(&self, path: Option<&Path>) -> Dialect {
        let is_level = path.is_some_and(|path| self.levels.cover(path));
        self.given.dialect(is_level.then_some(&self.of_levels))
    }
}

impl Collection {
    /// Reads the files in this encoding, given as a WHATWG label such as `euc-kr`.
    /// A byte order mark still wins.
    ///
    /// # Errors
    /// If there is no such encoding.
    pub fn with_encoding(mut self, label: &str) -> Result<Self, Error> {
        self.settings.ways.given.set_encoding(label).map_err(Error::options)?;
        Ok(self)
    }

    /// Reads cells in other symbols, given as in `X=#,_=.,🔴=R`. Names and headers stay as they are.
    ///
    /// # Errors
    /// If the list is not of that form.
    pub fn with_symbols(mut self, symbols: &str) -> Result<Self, Error> {
        self.settings.ways.given.set_symbols(symbols).map_err(Error::options)?;
        Ok(self)
    }

    /// Takes the boards of a table or of JSON from this column or key, in place of `grid`.
    #[must_use]
    pub fn with_grid_field(mut self, name: &str) -> Self {
        self.settings.ways.given.grid_field = Some(name.into());
        self
    }

    /// Says how those of its files are written that are among a game's `levels`.
    pub(crate) fn with_levels(mut self, levels: &LevelPaths, said: &Said) -> Self {
        self.settings.ways.levels = levels.clone();
        self.settings.ways.of_levels = said.clone();
        self
    }
}
