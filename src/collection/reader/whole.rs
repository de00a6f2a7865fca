//! A collection as one file for the editor.

use super::{Collection, Input, open_file};
use crate::collection::stream::decode::decode_whole;
use crate::collection::{LevelFile, MAX_BYTES_WITHOUT_BOARD};
use crate::wording::plain_path;

impl Collection {
    /// If it is one file or stream: its place in messages, and it as a [`LevelFile`] or why it is none.
    pub(crate) fn take_level_file(&mut self) -> Option<(String, Result<LevelFile, String>)> {
        if !self.is_one_file() {
            return None;
        }
        let (place, name, bytes) = match self.inputs.next_back()? {
            Input::Stream(label, bytes) => (label.to_string(), String::new(), Ok(bytes)),
            Input::Named(path) => {
                let name =
                    path.file_name().map(|name| plain_path(name.as_ref())).unwrap_or_default();
                (plain_path(&path), name, open_file(&path))
            }
            _ => return None,
        };
        let read = || {
            let Some(text) = decode_whole(bytes, self.dialect.encoding, MAX_BYTES_WITHOUT_BOARD)?
            else {
                return Err(format!(
                    "has more than {} MiB, which is the editor's limit",
                    MAX_BYTES_WITHOUT_BOARD >> 20
                ));
            };
            // The download is not compressed.
            let name = name.strip_suffix(".gz").unwrap_or(&name);
            LevelFile::open_as(name, &text, self.dialect.clone())
        };
        Some((place, read()))
    }
}
