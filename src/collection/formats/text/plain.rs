//! The plain form that tiltgraph writes: an optional `; name` line, an `N M` header, and the rows
//! of one layer, or of several with a line `+` between them.
//!
//! This is the shortcut for bulk work. It takes only legal boards in exactly that form, and a test
//! holds it to what the lexer and the closers make of them.

use super::name::name_at;
use crate::collection::cells::signs::{Sign, scan};
use crate::collection::cells::symbols::Symbols;
use crate::collection::cells::{Span, line_start};
use crate::collection::level::{Closure, Grid, Level, Sink};
use crate::puzzle::{Board, LAYER_MARK, Layers, MAX_SIDE, Size};

/// Gives `sink` the plain boards from `at` on, and returns where the first other thing starts.
pub fn parse(text: &str, mut at: usize, sink: Sink) -> usize {
    let mut next = Heading::at(text, at);
    while let Some(heading) = next
        && let Some((board, end)) = heading.board(text)
    {
        // Anything else below it may be a further row or layer.
        next = Heading::at(text, end);
        if next.is_none() && !text[end..].trim_start().is_empty() {
            break;
        }
        let span = heading.header.start..end - heading.line_break;
        let name = heading.name.map(|span| name_at(text, span));
        sink(Level { name, ..Level::new(span, Closure::Header, Grid::Plain(board)) });
        at = end;
    }
    at
}

/// Whether a row ends at `at` and a plain header follows. What stands on one side of such a seam is
/// read without a look at the other.
pub fn is_seam(text: &str, at: usize, symbols: &Symbols) -> bool {
    let before = text[..at].strip_suffix('\n').unwrap_or_default();
    let before = before.strip_suffix('\r').unwrap_or(before);
    let is_after_row = || {
        let start = line_start(text, before.len());
        let mut signs = scan(text, start..before.len(), symbols);
        signs.all(|(sign, _)| matches!(sign, Sign::Symbol(Some(_))))
    };
    before.ends_with(|last| last != '\n') && Heading::at(text, at).is_some() && is_after_row()
}

/// What stands above the rows of a plain board.
struct Heading {
    name: Option<Span>,
    /// With its line break.
    header: Span,
    size: Size,
    /// How many bytes that line break has.
    line_break: usize,
}

impl Heading {
    /// The one at `at`, or after empty lines there.
    #[inline(always)]
    fn at(text: &str, at: usize) -> Option<Self> {
        let bytes = text.as_bytes();
        let mut start = at + bytes[at..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let mut name = None;
        if bytes[start..].starts_with(b"; ") {
            let end = start + memchr::memchr(b'\n', &bytes[start..])?;
            name = Some(start + 1..end);
            start = end + 1;
        }
        let (rows, rest) = side(&bytes[start..])?;
        let (cols, rest) = side(rest.strip_prefix(b" ")?)?;
        let line_break = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        let header = start..bytes.len() - rest.len() + line_break;
        Some(Self { name, header, size: Size { rows, cols }, line_break })
    }

    /// The board below it, and where that ends.
    #[inline]
    fn board(&self, text: &str) -> Option<(Board, usize)> {
        let (first, rest) = self.layer(&text.as_bytes()[self.header.end..])?;
        let Some(rest) = self.after_mark(rest) else {
            return Some((Board::from_symbols(self.size, first).ok()?, text.len() - rest.len()));
        };
        let (tiles, rest) = self.layer(rest)?;
        let (thin_walls, rest) =
            self.after_mark(rest).map_or(Some((Vec::new(), rest)), |rest| self.layer(rest))?;
        let board = Layers { size: self.size, first, tiles, thin_walls }.into_board();
        Some((board.ok()?, text.len() - rest.len()))
    }

    #[inline]
    fn after_mark<'a>(&self, rest: &'a [u8]) -> Option<&'a [u8]> {
        self.after_line_break(rest.strip_prefix(LAYER_MARK.as_bytes())?)
    }

    /// The cells of the layer that `rest` starts with, and what follows it.
    #[inline]
    fn layer<'a>(&self, mut rest: &'a [u8]) -> Option<(Vec<u8>, &'a [u8])> {
        let mut cells = Vec::with_capacity(self.size.area());
        for _ in 0..self.size.rows {
            let (row, after) = rest.split_at_checked(self.size.cols)?;
            cells.extend_from_slice(row);
            rest = self.after_line_break(after)?;
        }
        Some((cells, rest))
    }

    #[inline]
    fn after_line_break<'a>(&self, rest: &'a [u8]) -> Option<&'a [u8]> {
        match (rest, self.line_break) {
            ([b'\n', after @ ..], 1) | ([b'\r', b'\n', after @ ..], 2) => Some(after),
            _ => None,
        }
    }
}

/// The number of rows or columns that `bytes` start with, and what follows it.
#[inline]
fn side(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let length = bytes.iter().take(3).take_while(|byte| byte.is_ascii_digit()).count();
    let (digits, rest) = bytes.split_at(length);
    let value = digits.iter().fold(0, |value, digit| 10 * value + usize::from(digit - b'0'));
    (1..=MAX_SIDE).contains(&value).then_some((value, rest))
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
