//! The inputs as whole texts, for small files that hold something other than boards.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use super::{Collection, Input};
use crate::collection::Bytes;
use crate::collection::bytes::decode::decode;
use crate::collection::files::{Listed, Skipped, why_no_collection};
use crate::wording::plain_path;

const MAX_BYTES: u64 = 16 << 20;

/// A file's name for messages, and its text or the reason why it has none.
type Text = (Arc<str>, Result<String, String>);

impl Collection {
    /// Each input decoded as a file of boards would be, with `\n` for every line break, and then
    /// the files in folders that were passed over.
    pub(crate) fn into_texts(self) -> (Vec<Text>, Vec<Skipped>) {
        let (mut texts, mut skipped) = (Vec::new(), Vec::new());
        let open = |path| File::open(path).map(|file| Box::new(file) as Bytes);
        for input in self.inputs {
            let is_listed = matches!(input, Input::Listed(_));
            let (source, bytes) = match input {
                Input::Group(_) => continue,
                Input::Listed(Listed::Skipped(file)) => {
                    skipped.push(file);
                    continue;
                }
                Input::Stream(source, bytes) => (source, Ok(bytes)),
                Input::Named(path) | Input::Listed(Listed::File(path)) => {
                    (plain_path(&path).into(), open(path))
                }
                Input::Listed(Listed::Unreadable(path, cause)) => {
                    (plain_path(&path).into(), Err(cause))
                }
            };
            let text = text_of(bytes);
            let listed = text.as_ref().ok().filter(|_| is_listed);
            match listed.and_then(|text| why_no_collection(text.as_bytes())) {
                Some(reason) => skipped.push(Skipped { source, reason: reason.into() }),
                None => texts.push((source, text)),
            }
        }
        (texts, skipped)
    }
}

fn text_of(bytes: io::Result<Bytes>) -> Result<String, String> {
    let unreadable = |cause| format!("cannot be read: {cause}");
    let (decoded, mut text) = (decode(bytes.map_err(unreadable)?, None)?, Vec::new());
    if decoded.text.take(MAX_BYTES).read_to_end(&mut text).map_err(unreadable)? as u64 == MAX_BYTES
    {
        return Err(format!("is too large: the limit is {} MiB", MAX_BYTES >> 20));
    }
    Ok(String::from_utf8_lossy(&text).replace("\r\n", "\n").replace('\r', "\n"))
}
