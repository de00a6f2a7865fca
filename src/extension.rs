//! What the extension of a file's name promises, so that no job writes one format under the name
//! of another.

use std::path::Path;

/// A family of well-known formats.
#[derive(Clone, Copy)]
pub(crate) enum FileKind {
    /// Tables and other structured data.
    Data,
    Graph,
    /// Pictures, and documents to print.
    Picture,
    /// Archives and compressed files.
    Archive,
}

impl FileKind {
    /// `None` for an extension that promises no format, such as `in`, `lvl` or `txt`.
    pub fn of(extension: &str) -> Option<Self> {
        let families = [
            (Self::Data, "csv tsv jsonl ndjson xml yaml yml toml xls xlsx xlsm xlsb ods numbers"),
            (Self::Data, "parquet pq arrow feather ipc orc avro db sqlite sqlite3 duckdb"),
            (Self::Data, "h5 hdf5 npy npz pkl pickle rds"),
            (Self::Graph, "dot gv graphml gexf gml"),
            (Self::Picture, "svg svgz png jpg jpeg gif webp bmp tif tiff pdf ps eps doc docx odt"),
            (Self::Archive, "gz tgz tar zip 7z rar bz2 xz zst lz4"),
        ];
        let has_it = |(_, names): &(Self, &str)| names.split(' ').any(|name| name == extension);
        families.into_iter().find(has_it).map(|(kind, _)| kind)
    }
}

/// In lower case, and empty if there is none.
pub(crate) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
