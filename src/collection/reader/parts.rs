//! A collection taken in parts, whose boards keep the numbers that they have in the whole.

use std::ops::Range;

use super::{Collection, Input};
use crate::collection::Skipped;

impl Collection {
    /// How many files are still to be read or passed over.
    pub fn file_count(&self) -> usize {
        self.inputs.len() - self.paths()
    }

    /// Leaves only the files at these places, from 0 up to [`Collection::file_count`], so that
    /// several processes can each take a part of the same paths. Each lists the folders for itself,
    /// so where those may change meanwhile, use [`Collection::split`].
    pub fn keep_files(&mut self, files: Range<usize>) {
        let mut places = 0..;
        let is_kept = |input: &Input| {
            matches!(input, Input::Group(_))
                || places.next().is_some_and(|place| files.contains(&place))
        };
        self.inputs = Vec::from_iter(self.inputs.by_ref().filter(is_kept)).into_iter();
    }

    /// Numbers the next board as if that many had come before, such as those of the earlier parts.
    pub fn number_after(&mut self, boards: u64) {
        self.boards = boards;
    }

    /// The files that were passed over since the last call.
    pub(crate) fn take_skipped(&mut self) -> Vec<Skipped> {
        std::mem::take(&mut self.skipped)
    }
}
