//! Text for people: counts in words, and users' text made harmless to print.

use std::fmt::Display;
use std::path::Path;

/// A longer name is cut, so that the memory of a batch of boards is bounded.
const MAX_NAME_CHARS: usize = 2000;

/// `text` on one line, with control characters and direction overrides spelled out.
pub(crate) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => plain.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                plain.extend(c.escape_unicode());
            }
            _ if c.is_control() => plain.extend(c.escape_unicode()),
            _ => plain.push(c),
        }
    }
    plain
}

pub(crate) fn plain_path(path: &Path) -> String {
    plain(&path.to_string_lossy())
}

/// The name that `text` gives a board, if any.
pub(crate) fn name(text: &str) -> Option<String> {
    Some(plain(&shortened(text.trim(), MAX_NAME_CHARS))).filter(|name| !name.is_empty())
}

/// At most `chars` characters of `text`, with an ellipsis if there are more.
pub(crate) fn shortened(text: &str, chars: usize) -> String {
    text.char_indices()
        .nth(chars)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// The start of a line, to show in a message.
pub(crate) fn excerpt(line: &str) -> String {
    format!("`{}`", plain(&shortened(line.trim(), 60)))
}

/// What is said of a file that fails with this `cause`.
pub(crate) fn unreadable(cause: impl Display) -> String {
    format!("cannot be read: {cause}")
}

/// `2,500`.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// `1 board`, `2,500 boards`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `512 B`, `1.20 MB`.
pub(crate) fn byte_size(bytes: u64) -> String {
    match (bytes.max(1).ilog10() / 3).min(4) {
        0 => format!("{bytes} B"),
        power => {
            let unit = ["kB", "MB", "GB", "TB"][power as usize - 1];
            format!("{:.2} {unit}", bytes as f64 / 1000u64.pow(power) as f64)
        }
    }
}

/// In a table, text that starts with one of these is written behind a `'`, or a spreadsheet would run it.
pub(crate) const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '\'', '\t', '\r', '\n'];

/// Users' text as a table holds it.
pub(crate) fn guarded(text: &str) -> String {
    format!("{}{text}", if text.starts_with(FORMULA_STARTS) { "'" } else { "" })
}

pub(crate) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text)
}
