//! What one line of text is, judged by itself.

use std::borrow::Cow;

use crate::puzzle::{MAX_SIDE, Size, symbol};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Line<'a> {
    /// Nothing but white space, comment marks and punctuation.
    Blank,
    Header(Header),
    /// The cells of a row, clean or damaged.
    Row(Cow<'a, str>),
    /// What follows `;`.
    Name(String),
    /// Whole boards on one line, each with its rows.
    Boards(Option<Header>, Vec<Vec<String>>),
    Prose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Header {
    pub size: Size,
    /// Whether it is just `N M`, which unlike `(N, M)` or `NxM` is rarely anything else.
    pub is_plain: bool,
}

/// What may stand between cells or rows.
fn is_separator(c: char) -> bool {
    is_space(c) || ",;|/\"'`[]{}()“”‘’".contains(c)
}

fn is_space(c: char) -> bool {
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

/// Whether a line that does not read as a row may yet be one, given that it touches a row of `width`.
pub(super) fn may_be_row(raw: &str, width: usize) -> bool {
    let text = raw.trim_matches(is_space);
    let length = text.chars().count();
    let holds_row =
        || words(text).any(|word| word.len() == width && is_clean(word) && has_terrain(word));
    let is_walled = text.starts_with('#') && text.ends_with('#') && !text.contains(' ');
    let is_name = text.starts_with("; ");
    !is_name
        && (is_near(length, width) && is_row_like(text)
            || is_walled && length == width
            || width > 3 && holds_row())
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

#[inline]
pub(super) fn classify(raw: &str) -> Line<'_> {
    if is_clean(raw) {
        Line::Row(raw.into())
    } else if let Some(size) = raw.split_once(' ').and_then(|(rows, cols)| size(rows, cols)) {
        Line::Header(Header { size, is_plain: true })
    } else {
        classify_untidy(raw.trim_matches(is_space))
    }
}

fn classify_untidy(text: &str) -> Line<'_> {
    if let Some(name) = text.strip_prefix(';').filter(|_| words(text).next().is_some()) {
        return Line::Name(name.to_owned());
    }
    let text = uncommented(text);
    let bare = text.trim_matches(is_separator);
    if bare.is_empty() {
        return Line::Blank;
    }
    // Enough for the largest board, cell by cell; a longer line need not be held word by word.
    let parts: Vec<&str> = words(bare).take(MAX_SIDE * MAX_SIDE + 3).collect();
    let (header, rest) = split_header(&parts);
    if let (Some(size), []) = (header, rest) {
        return Line::Header(Header {
            size,
            is_plain: text.split_whitespace().eq(parts) && text.contains(is_space),
        });
    }
    if parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit())) && parts.len() > 1 {
        return Line::Prose;
    }
    let is_spaced = parts.iter().all(|part| part.chars().count() == 1);
    let has_empty_cell = [",,", ";;", "\t\t"].iter().any(|gap| bare.contains(gap));
    if is_spaced && !has_empty_cell && header.is_none() {
        return row_or_prose(parts.concat().into());
    }
    let header = header.map(|size| Header { size, is_plain: true });
    let joined: Vec<Vec<String>> = bare
        .split(|c| c != '/' && is_separator(c))
        .map(|word| words(word).collect::<Vec<_>>())
        .filter(|rows| are_rows(rows))
        .map(|rows| owned(&rows))
        .collect();
    if !joined.is_empty() {
        return Line::Boards(header, joined);
    }
    // In code, the rows are the string literals, whatever stands around them.
    let literals: Vec<&str> =
        text.split(['"', '\'']).skip(1).step_by(2).map(|row| row.trim_end_matches("\\n")).collect();
    let fits_header =
        header.is_some_and(|header| header.size.rows == rest.len()) && is_clean(&rest.concat());
    match literals[..] {
        [row] if row.len() > 2 && is_clean(row) && has_terrain(row) => Line::Row(row.into()),
        _ if are_rows(&literals) => Line::Boards(header, vec![owned(&literals)]),
        _ if are_rows(rest) || fits_header && rest.concat().len() > 2 => {
            Line::Boards(header, vec![owned(rest)])
        }
        _ => row_or_prose(bare.into()),
    }
}

fn row_or_prose(cells: Cow<'_, str>) -> Line<'_> {
    if is_row_like(&cells) { Line::Row(cells) } else { Line::Prose }
}

fn owned(rows: &[&str]) -> Vec<String> {
    rows.iter().map(|&row| row.to_owned()).collect()
}

/// Whether these words, all on one line, are the rows of a board rather than prose or a path.
fn are_rows(words: &[&str]) -> bool {
    let [first, second, more @ ..] = words else { return false };
    let all = words.concat();
    (first.len() == second.len() || !more.is_empty())
        && 2 * words.iter().filter(|word| word.len() > 1).count() > words.len()
        && 5 * all.chars().filter(|&c| !is_symbol(c)).count() <= all.len()
        && has_terrain(&all)
        && all.contains(['R', 'G', 'B', 'O', 'r', 'b', 'o', '0'])
        && all.contains(['R', 'G', 'B', 'O', '#'])
}

/// `text` without the marks that comments and quotations put around it.
fn uncommented(mut text: &str) -> &str {
    const MAX_MARKS: usize = 8;
    for _ in 0..MAX_MARKS {
        let (mark, rest) = text.split_once(is_space).unwrap_or((text, ""));
        let is_cell = |word: &str| {
            word.chars().count() == 1 && !word.starts_with(|c| ('1'..='9').contains(&c))
        };
        let is_spaced_row = || words(rest).take(MAX_SIDE).all(is_cell);
        text =
            if let Some(rest) = ["/*", "//", ">"].iter().find_map(|mark| text.strip_prefix(mark)) {
                rest
            } else if ["*", "-", "--", "%", "!", "/", "*/"].contains(&mark)
                || mark == "#" && !is_spaced_row()
            {
                rest
            } else {
                break;
            }
            .trim_start_matches(is_space);
    }
    let code = text.split_once(" //").map_or(text, |(code, _)| code);
    code.trim_end_matches("*/").trim_end_matches(is_space)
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
fn size(rows: &str, cols: &str) -> Option<Size> {
    let number = |digits: &str| {
        let value = digits.bytes().try_fold(0usize, |value, byte| {
            byte.is_ascii_digit()
                .then(|| value.saturating_mul(10).saturating_add(usize::from(byte - b'0')))
        });
        value.filter(|&value| value > 0)
    };
    Some(Size { rows: number(rows)?, cols: number(cols)? })
}
