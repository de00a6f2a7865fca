//! The inputs as whole texts, for small files that hold something other than boards.

use std::io;
use std::sync::Arc;

use super::{Collection, Input, open_file};
use crate::collection::Bytes;
use crate::collection::files::{Listed, Skipped, why_no_collection};
use crate::collection::stream::decode::{decode, mend_line_breaks, read_at_most};
use crate::wording::{plain_path, unreadable};

/// A larger text is refused.
const MAX_BYTES: usize = 16 << 20;

/// A file's name for messages, and its text or the reason why it has none.
type Text = (Arc<str>, Result<String, String>);

impl Collection {
    /// Each input decoded as a file of boards would be, with `\n` for every line break, and then
    /// the files in folders that were passed over.
    pub(crate) fn into_texts(self) -> (Vec<Text>, Vec<Skipped>) {
        let mut texts = Vec::new();
        let mut skipped = Vec::new();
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
                    (plain_path(&path).into(), open_file(&path))
                }
                Input::Listed(Listed::Unreadable(path, cause)) => {
                    (plain_path(&path).into(), Err(cause))
                }
            };
            let text = text_of(bytes);
            let listed = text.as_ref().ok().filter(|_| is_listed);
            match listed.and_then(|text| why_no_collection(text.as_bytes())) {
                Some(reason) => {
                    skipped.push(Skipped { source, reason: reason.into(), was_read: false })
                }
                None => texts.push((source, text)),
            }
        }
        (texts, skipped)
    }
}

fn text_of(bytes: io::Result<Bytes>) -> Result<String, String> {
    let mut text = read_at_most(decode(bytes.map_err(unreadable)?, None)?, MAX_BYTES)?
        .ok_or_else(|| format!("is too large: the limit is {} MiB", MAX_BYTES >> 20))?;
    mend_line_breaks(&mut text);
    Ok(String::from_utf8_lossy(&text).replace('\r', ""))
}
