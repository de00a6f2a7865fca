//! Tests on pieces of text: how much like a row or a header they are.

use crate::puzzle::{Size, symbol};

/// What may stand between cells or rows.
pub(super) fn is_separator(c: char) -> bool {
    is_space(c) || ",;|/\"'`[]{}()“”‘’".contains(c)
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn is_symbol(c: char) -> bool {
    c.is_ascii() && symbol(c as u8).is_some()
}

#[inline]
pub(super) fn is_clean(text: &str) -> bool {
    static IS_SYMBOL: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < table.len() {
            table[byte] = symbol(byte as u8).is_some();
            byte += 1;
        }
        table
    };
    !text.is_empty() && text.bytes().fold(true, |all, byte| all & IS_SYMBOL[usize::from(byte)])
}

pub(super) fn has_terrain(text: &str) -> bool {
    text.contains(['#', '.'])
}

/// Whether `text` is a row, perhaps with typos: one stray character, or at least half symbols.
pub(super) fn is_row_like(text: &str) -> bool {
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
    // Lower case and zeros are too common in prose to count here.
    let sure_symbols = text.chars().filter(|&c| "#.ORBG".contains(c)).count();
    let is_mostly_symbols = 2 * sure_symbols >= length && !text.split_whitespace().any(is_word);
    !is_answer && length > 1 && (strays == 1 || is_mostly_symbols)
}

/// Whether a line of that many characters could be a damaged row of `width` cells.
pub(super) fn is_near(length: usize, width: usize) -> bool {
    length.abs_diff(width) <= if length <= 3 { 1 } else { 2 }
}

/// Whether `text` could be a row of `width` cells with one typo.
pub(super) fn is_one_typo_from_row(text: &str, width: usize) -> bool {
    text.chars().count().abs_diff(width) <= 1
        && text.chars().filter(|&c| !is_symbol(c)).count() <= 1
}

/// Whether other text has what can only be a row in it, as a line of a log or of markup may.
pub(super) fn embedded_row(text: &str) -> bool {
    let is_row =
        |run: &str| run.len() > 4 && run.contains('#') && run.contains(['.', 'R', 'B', 'O']);
    text.split(|c| !"#.ORB".contains(c)).any(is_row)
}

/// Whether a line that does not read as a row may yet be one, given that it touches a row of `width`.
pub(super) fn may_be_row(raw: &str, width: usize) -> bool {
    let text = raw.trim_matches(is_space);
    let is_one_word = !text.contains(' ') && text.starts_with(['#', '.']);
    let holds_row = || {
        width > 3
            && words(text).any(|word| word.len() == width && is_clean(word) && has_terrain(word))
    };
    !text.starts_with("; ")
        && (is_near(text.chars().count(), width) && (is_one_word || is_row_like(text))
            || holds_row())
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The size that the first words give, as `N M`, `NxM` or `N x M`, and the words after it.
pub(super) fn split_header<'a, 'b>(words: &'a [&'b str]) -> (Option<Size>, &'a [&'b str]) {
    const TIMES: [char; 3] = ['x', 'X', '×'];
    let spelled = match words {
        [rows, "x" | "X" | "×", cols, rest @ ..] => Some((*rows, *cols, rest)),
        [both, rest @ ..] if both.contains(TIMES) => {
            both.split_once(TIMES).map(|(rows, cols)| (rows, cols, rest))
        }
        [rows, cols, rest @ ..] => Some((*rows, *cols, rest)),
        _ => None,
    };
    match spelled.and_then(|(rows, cols, rest)| Some((size(rows, cols)?, rest))) {
        Some((size, rest)) => (Some(size), rest),
        None => (None, words),
    }
}

/// Two whole numbers above zero. One too large to hold is still a number, and past every limit.
#[inline]
pub(super) fn size(rows: &str, cols: &str) -> Option<Size> {
    let number = |digits: &str| {
        let value = digits.bytes().try_fold(0usize, |value, byte| {
            byte.is_ascii_digit()
                .then(|| value.saturating_mul(10).saturating_add(usize::from(byte - b'0')))
        });
        value.filter(|&value| value > 0)
    };
    Some(Size { rows: number(rows)?, cols: number(cols)? })
}
