//! A game's folder, whose `tiltgraph.toml` says once how its files are written and what they must be.

#[cfg(any(unix, windows))]
mod file;

use std::fmt;
use std::path::{Path, PathBuf};

use crate::collection::{Collection, LevelPaths, Said};
use crate::design::{Condition, Constraints};
use crate::error::Error;

/// What a `tiltgraph.toml` says. It holds for the files under its `levels`, and for no others.
#[derive(Clone)]
pub struct Project {
    file: PathBuf,
    levels: Vec<PathBuf>,
    level_paths: LevelPaths,
    said: Said,
    max_states: Option<usize>,
    /// Its table `[lint]`.
    pub(super) constraints: Constraints,
    pub(super) require: Vec<Condition>,
    pub(super) exclude: Vec<PathBuf>,
}

impl Project {
    /// Where the settings are.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The files and folders of the game's levels.
    pub fn levels(&self) -> &[PathBuf] {
        &self.levels
    }

    /// Whether `path` is one of those, or lies under one.
    pub fn covers(&self, path: &Path) -> bool {
        self.level_paths.cover(path)
    }

    /// Its key `max-states`, for [`Context::max_states`](crate::Context::max_states).
    pub fn max_states(&self) -> Option<usize> {
        self.max_states
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Project").field("file", &self.file).finish_non_exhaustive()
    }
}

/// How files are written. What is given here wins over the settings of the `project`.
///
/// ```
/// use tiltgraph::{Collection, Project, Reading};
///
/// let mut reading = Reading::default();
/// reading.project = Project::find(".")?;
/// let boards = reading.apply(Collection::open(["data/lessons.txt"])?)?;
/// assert_eq!(boards.count(), 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// As for [`Collection::with_encoding`].
    pub encoding: Option<String>,
    /// As for [`Collection::with_symbols`].
    pub symbols: Option<String>,
    /// As for [`Collection::with_grid_field`].
    pub grid_field: Option<String>,
    /// The settings for those files that are among its levels.
    pub project: Option<Project>,
}

impl Reading {
    /// Has the `boards` read in this way.
    ///
    /// # Errors
    /// If there is no such encoding, or the symbols are no list of them.
    pub fn apply(&self, mut boards: Collection) -> Result<Collection, Error> {
        if let Some(label) = &self.encoding {
            boards = boards.with_encoding(label)?;
        }
        if let Some(symbols) = &self.symbols {
            boards = boards.with_symbols(symbols)?;
        }
        if let Some(name) = &self.grid_field {
            boards = boards.with_grid_field(name);
        }
        if let Some(project) = &self.project {
            boards = boards.with_levels(&project.level_paths, &project.said);
        }
        Ok(boards)
    }
}
