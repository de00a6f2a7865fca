//! A workbook is read a sheet at a time, each as if it were a file in a folder.

use std::collections::VecDeque;
use std::io::Cursor;
use std::sync::Arc;

use super::Collection;
use crate::collection::files::Skipped;
use crate::collection::source::Origin;
use crate::collection::workbook::{Sheet, sheets_of};
use crate::collection::{Bytes, Dialect, Rejection};

#[derive(Default)]
pub(super) struct Sheets {
    left: VecDeque<Sheet>,
    workbook: Arc<str>,
    dialect: Dialect,
    /// If the user has named the workbook, the number of boards that came before it.
    boards_before: Option<u64>,
}

impl Sheets {
    pub fn has_more(&self) -> bool {
        !self.left.is_empty()
    }
}

impl Collection {
    pub(super) fn open_workbook(
        &mut self,
        Origin { label, extension, is_named, .. }: Origin,
        bytes: Bytes,
        dialect: Dialect,
    ) -> Result<(), Rejection> {
        let sheets = sheets_of(bytes, &extension).map_err(|cause| {
            self.so_far.met_fault = true;
            self.reject_file(label.clone(), None, cause)
        })?;
        self.sheets = Sheets {
            left: sheets.into(),
            workbook: label,
            dialect: Dialect { encoding: None, ..dialect },
            boards_before: is_named.then_some(self.so_far.boards),
        };
        Ok(())
    }

    pub(super) fn start_sheet(&mut self) -> Result<(), Rejection> {
        let Some(Sheet { name, is_hidden, text, row_starts }) = self.sheets.left.pop_front() else {
            return Ok(());
        };
        // A sheet of notes is no fault, but a workbook that the user has named must hold a board.
        let is_last = self.sheets.left.iter().all(|sheet| sheet.is_hidden);
        let must_have_board = is_last && self.sheets.boards_before == Some(self.so_far.boards);
        let origin = Origin::sheet(&self.sheets.workbook, &name, row_starts, must_have_board);
        if is_hidden {
            let reason = "is hidden".into();
            self.so_far.skipped.push(Skipped { source: origin.label, reason, was_read: false });
            return Ok(());
        }
        self.groups.has_file_yielded = false;
        self.open_source(origin, Box::new(Cursor::new(text)), &self.sheets.dialect.clone())
    }
}
