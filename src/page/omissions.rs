//! What a run has left out, as the page tells it. Whoever is sent the page never saw the terminal.

use serde_json::{Value, json};

use crate::collection::{Collection, Rejection};
use crate::common_folder::CommonFolder;
use crate::options::rename_options;
use crate::wording::shortened;

/// Of each kind. The page is told how many there are in all.
const MAX_LISTED: usize = 100;
const MAX_CHARS: usize = 300;

/// What the reader has to say of the files of `boards`, with paths that start in their `folder`.
pub fn notes_on(boards: &Collection, folder: &CommonFolder) -> Vec<String> {
    let mut notes = boards.notes_naming(|source| folder.shorten(source));
    for file in boards.skipped() {
        notes.push(format!("Passed over {}: it {}.", folder.shorten(&file.source), file.reason));
    }
    notes
}

pub(super) fn stored_notes(notes: &[String]) -> Value {
    let first = notes.iter().take(MAX_LISTED).map(|note| shortened(&with_flags(note), MAX_CHARS));
    json!({ "count": notes.len(), "first": Value::from_iter(first) })
}

/// The `first` of so many rejections, whose paths are fit for a page.
pub(super) fn stored_rejections(first: impl Iterator<Item = Rejection>, count: u64) -> Value {
    let stored = |rejection: Rejection| {
        json!({
            "number": rejection.number,
            "name": rejection.name.as_ref().map(|name| shortened(name, MAX_CHARS)),
            "place": shortened(&rejection.place(), MAX_CHARS),
            "cause": with_flags(&rejection.cause),
        })
    };
    json!({ "count": count, "first": Value::from_iter(first.take(MAX_LISTED).map(stored)) })
}

fn with_flags(message: &str) -> String {
    rename_options(message, |option| format!("--{}", option.replace('_', "-")))
}
