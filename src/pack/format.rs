//! The file formats of a pack.

use std::path::Path;

/// A file format for a pack of boards. All but HTML can be read back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackFormat {
    /// The plain form: names, headers and rows.
    #[default]
    Text,
    /// A row a board, with its name, grid, solution and measures.
    Csv,
    /// A list of objects with the same, and the grid as a list of rows.
    Json,
    /// Such an object a line.
    Jsonl,
    /// A page for play-testers, and a sheet of puzzles when it is printed.
    Html,
}

impl PackFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Text, Self::Csv, Self::Json, Self::Jsonl, Self::Html];

    /// Its name in `--format`.
    pub fn name(self) -> &'static str {
        ["text", "csv", "json", "jsonl", "html"][self as usize]
    }

    /// The format that the extension of `file` stands for, before any `.gz`. An unknown one is text.
    pub fn of_file(file: &Path) -> Self {
        let unpacked = if is_gzipped(file) { file.with_extension("") } else { file.to_owned() };
        match &*unpacked.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "htm" => Self::Html,
            "ndjson" => Self::Jsonl,
            name => {
                Self::ALL.iter().copied().find(|format| format.name() == name).unwrap_or_default()
            }
        }
    }
}

pub(super) fn is_gzipped(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
