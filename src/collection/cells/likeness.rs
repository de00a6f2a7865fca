//! Tests on pieces of text: how much like a row they are.

use super::tile_cells::{is_code, meaning};
use crate::puzzle::{RED, Tile, symbol};

/// Lower case and zeros are too common in prose to count.
pub fn is_sure_symbol(c: char) -> bool {
    matches!(c, '#' | '.' | 'O' | 'R' | 'B' | 'G') || is_code(c)
}

pub fn is_symbol(c: char) -> bool {
    c.is_ascii() && symbol(c as u8).is_some() || is_code(c)
}

#[inline]
pub fn is_clean(text: &str) -> bool {
    static IS_SYMBOL: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < table.len() {
            table[byte] = symbol(byte as u8).is_some() || is_code(byte as u8 as char);
            byte += 1;
        }
        table
    };
    !text.is_empty() && text.bytes().fold(true, |all, byte| all & IS_SYMBOL[usize::from(byte)])
}

pub fn has_terrain(text: &str) -> bool {
    text.contains(['#', '.']) || text.contains(is_code)
}

/// Whether `text` is a row, perhaps with typos: one stray character, or at least half symbols.
pub fn is_row_like(text: &str) -> bool {
    let length = text.chars().count();
    let strays = text.chars().filter(|&c| !is_symbol(c)).count();
    if strays == 0 {
        return length > 0;
    }
    let is_answer = text.bytes().all(|byte| byte.is_ascii_digit())
        || text.bytes().all(|byte| b"DLRU".contains(&byte));
    let is_word = |word: &str| {
        word.chars().all(char::is_alphabetic) && word.chars().filter(|&c| !is_symbol(c)).count() > 1
    };
    let sure_symbols = text.chars().filter(|&c| is_sure_symbol(c)).count();
    let is_mostly_symbols = 2 * sure_symbols >= length && !text.split_whitespace().any(is_word);
    !is_answer && length > 1 && (strays == 1 || is_mostly_symbols)
}

/// Whether a line of that many characters could be a damaged row of `width` cells.
pub fn is_near(length: usize, width: usize) -> bool {
    length.abs_diff(width) <= if length <= 3 { 1 } else { 2 }
}

/// Whether `text` could be a row of `width` cells with one typo.
pub fn is_one_typo_from_row(text: &str, width: usize) -> bool {
    text.chars().count().abs_diff(width) <= 1
        && text.chars().filter(|&c| !is_symbol(c)).count() <= 1
}

/// Whether other text has what can only be a row in it, as a line of a log or of markup may.
pub fn embedded_row(text: &str) -> bool {
    let is_row =
        |run: &str| run.len() > 4 && run.contains('#') && run.contains(['.', 'R', 'B', 'O']);
    text.split(|c| !"#.ORB".contains(c)).any(is_row)
}

/// Whether `text` is a row of emoji or the like, which want `--symbols`.
pub fn is_pictures(text: &str) -> bool {
    let is_picture = |c: char| matches!(c, '\u{2580}'..='\u{2bff}' | '\u{fe0f}' | '\u{1f000}'..);
    text.chars().nth(1).is_some() && text.chars().all(is_picture)
}

/// Whether it has a hole, or a target in its place.
pub fn has_hole(text: &str) -> bool {
    let is_goal = |(_, tile): (u8, Tile)| tile == Tile::Hole || tile.is_target();
    text.contains(['O', 'o', '0']) || text.chars().filter_map(meaning).any(is_goal)
}

pub fn has_piece(text: &str) -> bool {
    text.contains(['R', 'G', 'B', 'O']) || text.contains(is_code)
}

pub fn has_red(text: &str) -> bool {
    text.contains(['R', 'r', 'G']) || text.chars().filter_map(meaning).any(|(on, _)| on == RED)
}

/// Whether `word` is all symbols, and no ordinary word or number such as `or`, `Bob` and `00`.
pub fn is_surely_cells(word: &str) -> bool {
    let is_capitalized = word.len() > 1 && word.bytes().skip(1).all(|c| c.is_ascii_lowercase());
    is_clean(word) && word.contains(is_sure_symbol) && (!is_capitalized || has_terrain(word))
}
