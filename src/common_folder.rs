//! Paths for pages and pictures. People send those on, and the folders above their files are private.

use std::path::{Path, PathBuf, absolute};

use crate::wording::plain_path;

/// The deepest folder that holds some files. The default holds none.
#[derive(Clone, Default)]
pub(crate) struct CommonFolder(Option<PathBuf>);

impl CommonFolder {
    pub fn of<'a>(files: impl Iterator<Item = &'a Path>) -> Self {
        // Paths come back as messages spell them.
        let folder_of = |file| Some(absolute(plain_path(file)).ok()?.parent()?.to_owned());
        Self(files.filter_map(folder_of).reduce(|common, folder| {
            let shared = common.components().zip(folder.components());
            shared.take_while(|(one, other)| one == other).map(|(part, _)| part).collect()
        }))
    }

    /// `path` from this folder on, or just its last part if it is not inside.
    pub fn shorten(&self, path: &str) -> String {
        let is_stream = path == "-" || path.starts_with('<');
        let Some(whole) = absolute(path).ok().filter(|_| !is_stream) else { return path.into() };
        let inside = self.0.as_ref().and_then(|folder| whole.strip_prefix(folder).ok());
        let inside = inside.filter(|rest| rest.is_relative() && rest.file_name().is_some());
        inside.or(whole.file_name().map(Path::new)).map_or(path.into(), plain_path)
    }
}
