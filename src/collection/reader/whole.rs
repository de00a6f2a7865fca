//! A collection as one file for the editor.

use std::fs::File;
use std::io::Read;

use super::{Collection, Input, WHY_A_GUESS};
use crate::collection::bytes::decode::decode;
use crate::collection::{Bytes, LevelFile, MAX_BYTES_WITHOUT_BOARD};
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
                (plain_path(&path), name, File::open(path).map(|file| Box::new(file) as Bytes))
            }
            _ => return None,
        };
        let read = || {
            let cannot = |cause| format!("cannot be read: {cause}");
            let (decoded, mut text) =
                (decode(bytes.map_err(cannot)?, self.dialect.encoding)?, Vec::new());
            decoded
                .text
                .take(MAX_BYTES_WITHOUT_BOARD + 1)
                .read_to_end(&mut text)
                .map_err(cannot)?;
            if text.len() as u64 > MAX_BYTES_WITHOUT_BOARD {
                return Err(format!(
                    "has more than {} MiB, which is the editor's limit",
                    MAX_BYTES_WITHOUT_BOARD >> 20
                ));
            }
            // The download is not compressed.
            let name = name.strip_suffix(".gz").unwrap_or(&name);
            let file =
                LevelFile::open_as(name, &String::from_utf8_lossy(&text), self.dialect.clone())?;
            if self.is_strict && file.levels.iter().any(|level| level.is_guess) {
                return Err(format!(
                    "has a board that is a guess, which ‹strict› rejects: {WHY_A_GUESS}"
                ));
            }
            Ok(file)
        };
        Some((place, read()))
    }
}
