//! The collections that the boards of one run come in: each path as it was typed, or each file.

use std::sync::Arc;

use crate::collection::entry::Group;

#[derive(Default)]
pub(super) struct Groups {
    pub are_files: bool,
    /// In the order in which they turn up.
    pub names: Vec<Arc<str>>,
    /// Whether the current file has given a board or a rejection.
    pub has_file_yielded: bool,
}

impl Groups {
    pub fn start_path(&mut self, name: Arc<str>) {
        if !self.are_files {
            self.names.push(name);
        }
    }

    /// The collection of a board from `source`. A file that gives nothing is no collection of its own.
    pub fn of(&mut self, source: &Arc<str>) -> Group {
        let is_first_of_file = !std::mem::replace(&mut self.has_file_yielded, true);
        if is_first_of_file && self.are_files {
            self.names.push(source.clone());
        }
        let place = self.names.len() - 1;
        Group { place, name: self.names[place].clone() }
    }
}
