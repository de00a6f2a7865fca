//! Which files are a game's levels.

use std::path::{Component, Path, PathBuf};

pub const SETTINGS_FILE: &str = "tiltgraph.toml";

/// Files and folders, each as it is spelled and as it is once links are followed.
#[derive(Clone, Default)]
pub struct LevelPaths(Vec<PathBuf>);

impl LevelPaths {
    #[cfg(any(unix, windows))]
    pub fn new(paths: &[PathBuf]) -> Self {
        Self(paths.iter().flat_map(|path| spellings(path)).collect())
    }

    /// Whether `path` is one of them, or lies under one.
    pub fn cover(&self, path: &Path) -> bool {
        !self.0.is_empty()
            && spellings(path).any(|it| self.0.iter().any(|ours| it.starts_with(ours)))
    }
}

/// A link in a folder of levels counts as a level, and so does a link to a level.
fn spellings(path: &Path) -> impl Iterator<Item = PathBuf> {
    let stays_inside = |path: &PathBuf| path.components().all(|it| it != Component::ParentDir);
    let spelled = std::path::absolute(path).ok().filter(stays_inside);
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    [spelled, in_real_folder(), path.canonicalize().ok()].into_iter().flatten()
}
