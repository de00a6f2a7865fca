//! The plain form that tiltgraph writes: an optional `; name` line, an `N M` header, and the rows
//! of one layer, or of two with a line `+` between them.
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
    /// The rows of the second layer, or nothing.
    pub tiles: &'a str,
    /// What follows.
    pub rest: &'a str,
}

impl<'a> BoardText<'a> {
    #[inline(always)]
    pub fn at(text: &'a str) -> Option<Self> {
        let blanks = text.bytes().take(MAX_BLANK_LINES).take_while(|&byte| byte == b'\n').count();
        let (mut name, mut rest, mut lines_before) = (None, &text[blanks..], blanks);
        if let Some(named) = rest.strip_prefix("; ") {
            let (line, after) = named.split_once('\n')?;
            (name, rest, lines_before) = (Some(line), after, lines_before + 1);
        }
        let (size, rest) = header(rest)?;
        let (rows, rest) = layer(rest, size)?;
        let (tiles, rest) =
            rest.strip_prefix("+\n").map_or(Some(("", rest)), |rest| layer(rest, size))?;
        Some(Self { name, size, lines_before, rows, tiles, rest })
    }

    /// Whether the line after it is there, and is plainly no further row.
    pub fn is_closed(&self) -> bool {
        self.rest.starts_with('\n') || self.rest.starts_with("; ") || header(self.rest).is_some()
    }

    pub fn lines(&self) -> usize {
        self.lines_before + (1 + self.size.rows) * if self.tiles.is_empty() { 1 } else { 2 }
    }

    #[inline]
    pub fn board(&self) -> Option<Board> {
        let cells = |layer: &str| {
            let mut symbols = Vec::with_capacity(self.size.area());
            for row in layer.as_bytes().chunks_exact(self.size.cols + 1) {
                symbols.extend_from_slice(&row[..self.size.cols]);
            }
            symbols
        };
        match self.tiles {
            "" => Board::from_symbols(self.size, cells(self.rows)).ok(),
            tiles => Board::from_layers(self.size, cells(self.rows), cells(tiles)).ok(),
        }
    }
}

/// The rows of one layer at the start of `text`, and the text after them.
#[inline]
fn layer(text: &str, size: Size) -> Option<(&str, &str)> {
    let (rows, rest) = text.split_at_checked(size.rows * (size.cols + 1))?;
    let has_breaks = (1..=size.rows).all(|row| rows.as_bytes()[row * (size.cols + 1) - 1] == b'\n');
    has_breaks.then_some((rows, rest))
}

/// The size on the first line, and the text after that line.
#[inline(always)]
fn header(text: &str) -> Option<(Size, &str)> {
    let (rows, rest) = side(text, b' ')?;
    let (cols, rest) = side(rest, b'\n')?;
    Some((Size { rows, cols }, rest))
}

/// A number of rows or columns that `end` follows, and the text after that.
#[inline]
fn side(text: &str, end: u8) -> Option<(usize, &str)> {
    let digits = text.bytes().take(3).take_while(u8::is_ascii_digit);
    let (value, length) = digits.fold((0, 0), |(value, length), digit| {
        (10 * value + usize::from(digit - b'0'), length + 1)
    });
    let is_sound = (1..=MAX_SIDE).contains(&value) && text.as_bytes().get(length) == Some(&end);
    is_sound.then(|| (value, &text[length + 1..]))
}

/// Appends a board to a collection: its name line if it has a name, its header and its rows.
pub(crate) fn write_board(text: &mut Vec<u8>, name: Option<&str>, board: &Board) {
    if let Some(name) = name {
        text.extend_from_slice(format!("; {name}\n").as_bytes());
    }
    text.extend_from_slice(format!("{} {}\n", board.rows(), board.cols()).as_bytes());
    for row in board.written_rows() {
        text.extend_from_slice(row);
        text.push(b'\n');
    }
}
