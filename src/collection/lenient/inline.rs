//! Whole boards on one line: `R.#/..O`, `2 3 R.# ..O`, `["R.#", "..O"]` or `"2 3\nR.#\n..O"`.

use crate::collection::cells::likeness::{has_piece, has_terrain, is_clean, is_row_like};
use crate::collection::cells::words::{Word, is_number, size};
use crate::puzzle::Size;

pub struct Inline {
    pub header: Option<Size>,
    pub rows: Vec<String>,
    /// Whether `/` or line breaks hold the rows together, so that they go on in no other line.
    pub is_joined: bool,
}

/// The boards among the words of a line, damaged ones too, whatever stands around them.
pub fn find(words: &[Word]) -> Vec<Inline> {
    let is_row = |word: &Word| word.text.len() > 1 && is_row_like(&word.text);
    let is_joined = |one: &Word, next: &Word| {
        let is_tight = next.gap == "/" && !is_number(&one.text) && !is_number(&next.text);
        is_tight || next.is_joined() && is_row(one) && is_row(next)
    };
    let has_joints = words.windows(2).any(|pair| is_joined(&pair[0], &pair[1]) && is_row(&pair[1]));
    let goes_on = |one: &Word, next: &Word| match has_joints {
        true => is_joined(one, next),
        false => is_row(one) && is_row(next) && next.follows(one),
    };
    let (mut boards, mut at) = (Vec::new(), 0usize);
    for group in words.chunk_by(goes_on) {
        let header = (1..=3).rev().find_map(|length| size(&words[at.checked_sub(length)?..at]));
        at += group.len();
        let rows: Vec<String> = group.iter().map(|word| word.text.clone()).collect();
        let fits_header = header.is_some_and(|size| size.rows == rows.len())
            && rows.iter().all(|row| is_row_like(row))
            && (rows.len() > 1 || is_clean(&rows[0]) && rows[0].len() > 2);
        // Two bare words are more often a row with a space in it.
        let fewest =
            if has_joints || group[0].is_literal() || group[0].gap.contains('[') { 2 } else { 3 };
        if fits_header || rows.len() >= fewest && are_rows(&rows) {
            boards.push(Inline { header, rows, is_joined: has_joints });
        }
    }
    boards
}

/// Whether these words are a grid rather than prose, a legend or a path.
fn are_rows(words: &[String]) -> bool {
    let all = words.concat();
    2 * words.iter().filter(|word| word.len() > 1).count() > words.len()
        && is_row_like(&all)
        && (has_terrain(&all) || is_clean(&all) && all.contains('O'))
        && (has_piece(&all) || all.contains(['r', 'b', 'o', '0']))
        && (has_piece(&all) || all.contains('#'))
}
