//! The file formats of a pack.

use std::path::Path;

use crate::error::Error;
use crate::extension::{FileKind, extension};
use crate::wording::plain_path;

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
    /// As CSV, with tabs between the fields.
    Tsv,
}

impl PackFormat {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Text, Self::Csv, Self::Json, Self::Jsonl, Self::Html, Self::Tsv];

    /// Its name in `--format`.
    pub fn name(self) -> &'static str {
        ["text", "csv", "json", "jsonl", "html", "tsv"][self as usize]
    }

    /// The format that the extension of `file` stands for, before any `.gz`. One that stands for no
    /// format, such as `.in` or `.lvl`, is text.
    ///
    /// # Errors
    /// If it stands for a format that a pack cannot have, such as `.parquet`. The message says how to get that.
    pub fn try_of_file(file: &Path) -> Result<Self, Error> {
        let name =
            if is_gzipped(file) { extension(&file.with_extension("")) } else { extension(file) };
        let own = match &*name {
            "htm" => Some(Self::Html),
            "ndjson" => Some(Self::Jsonl),
            name => Self::ALL.iter().copied().find(|format| format.name() == name),
        };
        let remedy = match (own, FileKind::of(&name)) {
            (Some(format), _) => return Ok(format),
            (None, None) => return Ok(Self::Text),
            (None, Some(FileKind::Data)) => {
                "write a .csv or .json, and convert it with pandas, DuckDB or a spreadsheet"
            }
            (None, Some(FileKind::Graph)) => {
                "write a .txt, and export a board's state graph with tiltgraph graph"
            }
            (None, Some(FileKind::Picture)) => {
                "write an .html and print it, or draw a board's states with tiltgraph graph"
            }
            (None, Some(FileKind::Archive)) => {
                "write a .txt.gz, or a .txt and compress it afterwards"
            }
        };
        Err(Error::options(format!(
            "{}: boards are not written as .{name}: {remedy}",
            plain_path(file)
        )))
    }
}

pub(super) fn is_gzipped(file: &Path) -> bool {
    extension(file) == "gz"
}
