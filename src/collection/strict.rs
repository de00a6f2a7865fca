//! The plain form that tiltgraph writes: an optional `; name` line, an `N M` header, and the rows.
//!
//! It takes only what is exactly that, and is the fast path. A test holds it to the lenient layer.

use crate::puzzle::{Board, MAX_SIDE, Size};

/// A board at the start of a text.
pub(super) struct Plain<'a> {
    pub name: Option<&'a str>,
    pub board: Board,
    /// The lines before its header.
    pub lines_before: usize,
    pub bytes: usize,
}

/// The board at the start of `text`, if the line after it is there and plainly no further row.
#[inline]
pub(super) fn board(text: &str) -> Option<Plain<'_>> {
    let mut rest = text.trim_start_matches('\n');
    let (mut name, mut lines_before) = (None, text.len() - rest.len());
    if let Some(named) = rest.strip_prefix("; ") {
        let (line, after) = named.split_once('\n')?;
        (name, rest, lines_before) = (Some(line), after, lines_before + 1);
    }
    let (size, rest) = header(rest)?;
    let (rows, rest) = rest.split_at_checked(size.rows * (size.cols + 1))?;
    if !rest.starts_with('\n') && !rest.starts_with("; ") && header(rest).is_none() {
        return None;
    }
    let mut symbols = Vec::with_capacity(size.area());
    for row in rows.as_bytes().chunks_exact(size.cols + 1) {
        symbols.extend_from_slice(row.strip_suffix(b"\n")?);
    }
    let board = Board::from_symbols(size, symbols).ok()?;
    Some(Plain { name, board, lines_before, bytes: text.len() - rest.len() })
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
