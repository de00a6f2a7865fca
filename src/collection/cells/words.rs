//! A line as words, with cells that stand apart put together again.

use super::likeness::is_row_like;
use crate::puzzle::Size;

const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];
const BRACKETS: [char; 6] = ['[', '{', '(', ']', '}', ')'];
/// Stands for a cell that holds nothing, as between two commas.
pub const EMPTY_CELL: char = '␣';

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// What may stand between cells or rows.
pub fn is_separator(c: char) -> bool {
    is_space(c) || ",;|/".contains(c) || QUOTES.contains(&c) || BRACKETS.contains(&c)
}

pub struct Word<'a> {
    pub text: String,
    /// What stands between the word before and this one.
    pub gap: &'a str,
    /// On how many of its two sides a quote touches it.
    quotes: usize,
    /// Whether it was put together from single cells.
    pub is_spaced: bool,
}

impl Word<'_> {
    /// Whether it is a literal in code, so that other words on its line are no part of it.
    pub fn is_literal(&self) -> bool {
        self.quotes > 0 || self.is_spaced && self.gap.contains(&BRACKETS[..3])
    }

    /// Whether it is the row after `before`, in one list or one string.
    pub fn follows(&self, before: &Self) -> bool {
        let lists_ended = self.gap.matches(&BRACKETS[3..]).count();
        let is_alike =
            self.is_spaced == before.is_spaced && self.is_literal() == before.is_literal();
        self.is_joined()
            || is_alike && lists_ended <= usize::from(self.is_spaced || !self.is_literal())
    }

    /// Whether a `/` or an escaped line break stands before it.
    pub fn is_joined(&self) -> bool {
        self.gap.contains('/')
    }

    fn is_next_cell_after(&self, before: &Self) -> bool {
        let ends_a_string_of_cells =
            self.gap.chars().take_while(|c| QUOTES.contains(c)).count() > 1;
        let is_each_quoted = (before.quotes, self.quotes) == (2, 2) && !ends_a_string_of_cells;
        !self.gap.contains(BRACKETS)
            && !self.is_joined()
            && (is_each_quoted || !self.gap.contains(QUOTES))
    }
}

/// The words as they stand.
pub fn split(text: &str) -> Vec<Word<'_>> {
    // In code, `+` joins strings.
    let is_code = text.contains(QUOTES);
    let is_gap = |c: char| is_separator(c) || is_code && c == '+';
    let (mut words, mut rest, mut skipped) = (Vec::new(), text, 0);
    while let Some(start) = rest[skipped..].find(|c| !is_gap(c)) {
        let (gap, word) = rest.split_at(std::mem::take(&mut skipped) + start);
        let (word, after) = word.split_at(word.find(is_gap).unwrap_or(word.len()));
        // A name such as `vec!` or `listOf` belongs to the bracket after it.
        if after.starts_with(&BRACKETS[..3])
            && word.starts_with(char::is_alphabetic)
            && !is_row_like(word)
        {
            skipped = gap.len() + word.len();
            continue;
        }
        let sides = [gap.ends_with(QUOTES), after.trim_start_matches('/').starts_with(QUOTES)];
        let quotes = sides.into_iter().filter(|&side| side).count();
        words.push(Word { text: word.into(), gap, quotes, is_spaced: false });
        rest = after;
    }
    words
}

/// The words, with each run of single characters as one. A run of digits stays apart.
pub fn words(text: &str) -> Vec<Word<'_>> {
    let is_single = |word: &Word| word.text.trim_end_matches('\u{fe0f}').chars().count() == 1;
    let (apart, mut words) = (split(text), Vec::new());
    for run in apart
        .chunk_by(|one, next| is_single(one) && is_single(next) && next.is_next_cell_after(one))
    {
        if run.len() == 1 || run.iter().all(|word| is_number(&word.text)) {
            words.extend(run.iter().map(|word| Word { text: word.text.clone(), ..*word }));
            continue;
        }
        let mut text = run[0].text.clone();
        for cell in &run[1..] {
            let has_empty_cell =
                [',', ';', '|', '\t'].iter().any(|&mark| cell.gap.matches(mark).count() > 1);
            text.extend(has_empty_cell.then_some(EMPTY_CELL));
            text += &cell.text;
        }
        words.push(Word { text, is_spaced: true, ..run[0] });
    }
    words
}

/// The cells of text that is known to be one row, whether or not they stand apart.
pub fn cells_of(row: &str) -> String {
    match &mut words(row)[..] {
        [word] if word.is_spaced => std::mem::take(&mut word.text),
        _ => row.into(),
    }
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The size that these words give and no more, as `N M`, `NxM` or `N x M`.
pub fn size(words: &[Word]) -> Option<Size> {
    let (rows, cols) = match words {
        [both] => both.text.split_once(['x', 'X', '×'])?,
        [rows, cols] => (&*rows.text, &*cols.text),
        [rows, times, cols] if ["x", "X", "×"].contains(&&*times.text) => {
            (&*rows.text, &*cols.text)
        }
        _ => return None,
    };
    // One too large to hold is still a number, and past every limit.
    let side = |digits: &str| {
        Some(digits.parse().unwrap_or(usize::MAX)).filter(|&side| is_number(digits) && side > 0)
    };
    Some(Size { rows: side(rows)?, cols: side(cols)? })
}

/// The size at the start of `text`, and what follows it.
pub fn leading_size(text: &str) -> Option<(Size, &str)> {
    let words = split(text);
    (1..words.len().min(4)).find_map(|count| {
        let end: usize = words[..count].iter().map(|word| word.gap.len() + word.text.len()).sum();
        Some((size(&words[..count])?, &text[end..]))
    })
}
