//! Whole boards on one line: `R.#/..O`, `2 3 R.# ..O`, `["R.#", "..O"]` or `"2 3\nR.#\n..O"`.

use super::symbols::{has_terrain, is_clean, is_row_like, is_separator, split_header, words};
use crate::puzzle::Size;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Inline {
    pub header: Option<Size>,
    /// Joined by `/`.
    pub rows: String,
}

/// The boards in a line, damaged ones too, whatever other words stand around them.
pub(super) fn find(line: &str) -> Vec<Inline> {
    let is_code = line.contains(['"', '\'', '[']) || line.contains("\\n");
    let line = line.replace("\\r", "").replace("\\n", " ").replace(" /", "/").replace("/ ", "/");
    let all: Vec<&str> =
        line.split(|c| c != '/' && is_separator(c)).filter(|word| !word.is_empty()).collect();
    let is_row = |word: &str| word.len() > 1 && !word.contains('/') && is_row_like(word);
    let (mut boards, mut at) = (Vec::new(), 0);
    for group in all.chunk_by(|one, next| is_row(one) && is_row(next)) {
        let header = (1..=3).rev().find_map(|length| {
            match split_header(all.get(usize::checked_sub(at, length)?..at)?) {
                (size, []) => size,
                _ => None,
            }
        });
        at += group.len();
        let (rows, fewest): (Vec<&str>, _) = match group {
            [word] if word.contains('/') => (words(word).collect(), 2),
            // Two bare words are more often a row with a space in it.
            _ => (group.to_vec(), if is_code { 2 } else { 3 }),
        };
        let fits_header = header.is_some_and(|size| size.rows == rows.len())
            && rows.iter().all(|row| is_row_like(row));
        if fits_header && (rows.len() > 1 || is_clean(rows[0]) && rows[0].len() > 2)
            || rows.len() >= fewest && are_rows(&rows)
        {
            boards.push(Inline { header, rows: rows.join("/") });
        }
    }
    boards
}

/// Whether these words are a grid rather than prose, a legend or a path.
fn are_rows(words: &[&str]) -> bool {
    let all = words.concat();
    2 * words.iter().filter(|word| word.len() > 1).count() > words.len()
        && is_row_like(&all)
        && has_terrain(&all)
        && all.contains(['R', 'G', 'B', 'O', 'r', 'b', 'o', '0'])
        && all.contains(['R', 'G', 'B', 'O', '#'])
}
