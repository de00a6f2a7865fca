//! The plain form that tiltgraph writes: an optional `; name` line, an `N M` header, and the rows.
//!
//! It takes only what is exactly that, and is the fast path. A test holds it to the lenient layer.

use crate::puzzle::{Board, MAX_SIDE, Size};

/// Before a board. The lenient layer passes over more, and asks again after each.
const MAX_BLANK_LINES: usize = 4;

/// Where the parts of a board are at the start of a text. Its cells have not been looked at.
pub(super) struct BoardText<'a> {
    pub name: Option<&'a str>,
    pub size: Size,
    /// The lines before its header.
    pub lines_before: usize,
    /// Each with its line break.
    pub rows: &'a str,
    /// What follows.
    pub rest: &'a str,
}

impl<'a> BoardText<'a> {
    #[inline]
    pub fn at(text: &'a str) -> Option<Self> {
        let blanks = text.bytes().take(MAX_BLANK_LINES).take_while(|&byte| byte == b'\n').count();
        let (mut name, mut rest, mut lines_before) = (None, &text[blanks..], blanks);
        if let Some(named) = rest.strip_prefix("; ") {
            let (line, after) = named.split_once('\n')?;
            (name, rest, lines_before) = (Some(line), after, lines_before + 1);
        }
        let (size, rest) = header(rest)?;
        let (rows, rest) = rest.split_at_checked(size.rows * (size.cols + 1))?;
        let has_breaks =
            (1..=size.rows).all(|row| rows.as_bytes()[row * (size.cols + 1) - 1] == b'\n');
        has_breaks.then_some(Self { name, size, lines_before, rows, rest })
    }

    /// Whether the line after it is there, and is plainly no further row.
    pub fn is_closed(&self) -> bool {
        self.rest.starts_with('\n') || self.rest.starts_with("; ") || header(self.rest).is_some()
    }

    pub fn lines(&self) -> usize {
        self.lines_before + 1 + self.size.rows
    }

    #[inline]
    pub fn board(&self) -> Option<Board> {
        let mut symbols = Vec::with_capacity(self.size.area());
        for row in self.rows.as_bytes().chunks_exact(self.size.cols + 1) {
            symbols.extend_from_slice(&row[..self.size.cols]);
        }
        Board::from_symbols(self.size, symbols).ok()
    }
}

/// The size on the first line, and the text after that line.
#[inline]
fn header(text: &str) -> Option<(Size, &str)> {
    let (rows, rest) = side(text, b' ')?;
    let (cols, rest) = side(rest, b'\n')?;
    Some((Size { rows, cols }, rest))
}

#[inline]
fn side(text: &str, end: u8) -> Option<(usize, &str)> {
    let digits = text.bytes().take(3).take_while(u8::is_ascii_digit);
    let (value, length) = digits.fold((0, 0), |(value, length), digit| {
        (10 * value + usize::from(digit - b'0'), length + 1)
    });
    let is_sound = (1..=MAX_SIDE).contains(&value) && text.as_bytes().get(length) == Some(&end);
    is_sound.then(|| (value, &text[length + 1..]))
}
