//! The sheets of an `.xlsx` or `.ods` workbook, each as the CSV that a spreadsheet would save.

#[cfg(any(unix, windows))]
mod cells;
#[cfg(any(unix, windows))]
mod limits;
#[cfg(any(unix, windows))]
mod ods;

use std::path::Path;

#[cfg(any(unix, windows))]
pub use self::cells::sheets_of;
use crate::extension::extension;

/// Between a workbook's path and a sheet's name, in the source of a board.
pub const SHEET_MARK: char = '#';

/// One that is not empty.
pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    pub text: Vec<u8>,
    /// The line of `text` on which each row starts, from 1.
    pub row_starts: Vec<u64>,
}

pub fn is_workbook(path: &Path) -> bool {
    matches!(&*extension(path), "xlsx" | "xlsm" | "ods")
}

/// The page's engine opens no workbook, and stays small.
#[cfg(not(any(unix, windows)))]
pub fn sheets_of(_: super::Bytes, _: &str) -> Result<Vec<Sheet>, String> {
    Err("is a workbook: save the sheet as CSV".into())
}
