//! Groups the lines of a text into blocks, each meant as one board.
//!
//! | Line | What it does |
//! | --- | --- |
//! | row | joins the run |
//! | blank | ends the run, which is judged if it is whole and otherwise waits for more rows |
//! | prose | the same under a header; without one, nothing waits past it |
//! | name, one-line board | has all rows so far judged; a header without rows waits on |
//! | header, end of text | has everything so far judged |
//!
//! Prose, names and one-line boards are held for one line, because next to a row they may turn out
//! to be a damaged one.

use std::collections::VecDeque;

use super::block::{Blame, Block};
use super::decode::Lines;
use super::line::{Header, Line, classify};
use super::symbols::{has_terrain, is_clean, is_near, is_one_typo_from_row, may_be_row};
use super::{Found, Unreadable};
use crate::puzzle::{Board, MAX_SIDE, Size};
use crate::wording;

pub(super) struct TextReader {
    lines: Lines,
    grouper: Grouper,
    /// Set at the end of the text, with the fault that ended it early, if any.
    end: Option<Option<Unreadable>>,
}

impl TextReader {
    pub fn new(lines: Lines) -> Self {
        Self { lines, grouper: Grouper::default(), end: None }
    }

    pub fn next(&mut self) -> Result<Option<Found>, Unreadable> {
        loop {
            if let Some(found) = self.grouper.found.pop_front() {
                if std::mem::take(&mut self.grouper.saw_grid) {
                    self.lines.found_board();
                }
                return Ok(Some(found));
            }
            if let Some(fault) = &mut self.end {
                return fault.take().map_or(Ok(None), Err);
            }
            match self.lines.next() {
                Ok(Some((number, raw))) => {
                    self.grouper.read(number, raw);
                    if let Some(size) = self.grouper.header_on(number)
                        && let Some(board) = clean_board(self.lines.ahead(), size)
                    {
                        self.lines.skip(size.rows, size.rows * (size.cols + 1));
                        self.grouper.accept(board);
                    }
                }
                Ok(None) => {
                    self.grouper.release_held(None);
                    self.grouper.end_board();
                    self.end = Some(None);
                }
                Err(cause) => {
                    let line = self.grouper.abandon().unwrap_or(self.lines.number() + 1);
                    self.end = Some(Some(Unreadable { line, cause }));
                }
            }
        }
    }
}

/// The board at the start of `text`, if its rows are just as a header of `size` says and the line
/// after them is plainly no row. Most input is like that, and only one thread reads.
fn clean_board(text: &str, size: Size) -> Option<Board> {
    if size.rows > MAX_SIDE || size.cols > MAX_SIDE {
        return None;
    }
    let (rows, rest) = text.split_at_checked(size.rows * (size.cols + 1))?;
    let mut symbols = Vec::with_capacity(size.area());
    for row in rows.as_bytes().chunks_exact(size.cols + 1) {
        symbols.extend_from_slice(row.strip_suffix(b"\n")?);
    }
    let next = &rest[..rest.bytes().position(|byte| byte == b'\n')?];
    let is_name = next.starts_with("; ") && !has_terrain(next);
    let ends_here = next.is_empty() || is_name || matches!(classify(next), Line::Header(_));
    Board::from_symbols(size, symbols).ok().filter(|_| ends_here)
}

struct OpenHeader {
    line: u64,
    header: Header,
    name: Option<String>,
    /// Whether it is behind `#`, so that the first of a row's spaced cells is that mark too.
    has_hash: bool,
}

#[derive(Default)]
struct Grouper {
    /// The name for the next board.
    name: Option<String>,
    header: Option<OpenHeader>,
    /// Rows from before a gap that are too few to be the whole board.
    earlier: Block,
    /// The rows since the last line that was none.
    run: Block,
    /// The last line, if it is no row by itself but would be a damaged one next to a row.
    held: Option<(u64, String, Line<'static>)>,
    found: VecDeque<Found>,
    /// Whether any of `found` had rows. Headers alone do not lift the limit on barren text.
    saw_grid: bool,
}

impl Grouper {
    #[inline]
    fn read(&mut self, number: u64, raw: &str) {
        let line = classify(raw);
        if self.held.is_some() {
            self.release_held(Some(&line));
        }
        let doubtful = match line {
            Line::Row(cells) => return self.add_row(number, &cells, raw),
            Line::Blank => return self.end_run(),
            Line::Header(header) => return self.open(number, header, raw),
            other => other.into_owned(),
        };
        if !self.is_complete()
            && self.run.last().is_some_and(|row| is_damaged_row(&doubtful, raw, row))
        {
            self.add_row(number, raw.trim(), raw);
        } else {
            self.held = Some((number, raw.to_owned(), doubtful));
        }
    }

    /// The size that the header on line `number` gives, if there is one.
    fn header_on(&self, number: u64) -> Option<Size> {
        self.header.as_ref().filter(|open| open.line == number).map(|open| open.header.size)
    }

    /// Takes `board` for the open header, in place of its rows.
    fn accept(&mut self, board: Board) {
        if let Some(OpenHeader { line, name, .. }) = self.header.take() {
            self.report(name, line, Ok(board));
            self.saw_grid = true;
        }
    }

    /// Settles the held line, now that the `next` one is known.
    fn release_held(&mut self, next: Option<&Line>) {
        let Some((number, raw, line)) = self.held.take() else { return };
        if matches!(next, Some(Line::Row(cells)) if is_damaged_row(&line, &raw, cells)) {
            return self.add_row(number, raw.trim(), &raw);
        }
        match line {
            Line::Name(text) => {
                // Before a header or a row, `;` is a comment mark, unless the next line is a header.
                let is_name = matches!(next, Some(Line::Header(_)));
                match classify(&text) {
                    Line::Header(header) if !is_name => self.open(number, header, &raw),
                    Line::Row(cells)
                        if is_clean(&cells)
                            && has_terrain(&cells)
                            && (!is_name || self.wants_row()) =>
                    {
                        self.add_row(number, &cells, &raw);
                    }
                    _ => {
                        self.end_rows();
                        self.name = wording::name(&text);
                    }
                }
            }
            Line::Boards(boards) => {
                self.end_rows();
                for board in boards {
                    if let Some(size) = board.header {
                        self.open(number, Header { size, is_plain: true }, "");
                    }
                    self.earlier = Block::on_line(number, board.rows.split('/'));
                    self.judge();
                }
            }
            _ if self.header.is_some() => self.end_run(),
            _ => self.end_board(),
        }
    }

    fn open(&mut self, line: u64, header: Header, raw: &str) {
        self.end_board();
        let has_hash = raw.trim_start().starts_with('#');
        self.header = Some(OpenHeader { line, header, name: self.name.take(), has_hash });
    }

    #[inline]
    fn add_row(&mut self, number: u64, mut cells: &str, raw: &str) {
        if let Some(OpenHeader { header: Header { size, .. }, has_hash, .. }) = self.header {
            if has_hash && cells.len() == size.cols + 1 && !raw.contains(cells) {
                cells = cells.strip_prefix('#').unwrap_or(cells);
            }
            if self.is_complete() {
                // One row too many is a fault, and anything else is just the text after the board.
                let is_row =
                    cells.chars().count() == size.cols && is_one_typo_from_row(cells, size.cols);
                if !is_row || size.cols <= 2 && !is_clean(cells) {
                    self.end_board();
                }
            } else if cells == "#" && self.run.len() == 0 && size.cols > 2 {
                // An empty line of a comment.
                return;
            }
        }
        self.run.push(number, cells, raw);
    }

    /// Whether a header's rows have begun and not yet ended.
    fn wants_row(&self) -> bool {
        self.header
            .as_ref()
            .is_some_and(|open| (1..open.header.size.rows).contains(&self.run.len()))
    }

    /// Whether the run is just what its header asks for.
    fn is_complete(&self) -> bool {
        self.header.as_ref().is_some_and(|open| self.run.has_size(open.header.size))
    }

    /// Ends a run of rows. It joins the earlier rows if their header still has room for it, or if
    /// the text is double-spaced; the board is judged as soon as no more rows could belong to it.
    fn end_run(&mut self) {
        if self.run.len() == 0 {
            return;
        }
        if self.earlier.len() > 0 {
            let goes_on = match &self.header {
                Some(OpenHeader { header, .. }) => {
                    self.earlier.len() + self.run.len() <= header.size.rows
                        && is_near(self.run.width(), self.earlier.width())
                }
                None => self.run.len() == 1 && is_near(self.run.width(), self.earlier.width()),
            };
            if !goes_on {
                self.judge_fragments();
            }
        }
        let is_whole = match &self.header {
            Some(open) => self.earlier.len() + self.run.len() >= open.header.size.rows,
            None => {
                self.run.trim();
                self.run.len() > 1
            }
        };
        self.earlier.append(&mut self.run);
        if is_whole {
            self.judge();
        }
    }

    /// Judges the rows so far, but lets a header that has none yet go on waiting.
    fn end_rows(&mut self) {
        self.end_run();
        if self.earlier.len() > 0 {
            self.judge_fragments();
        }
    }

    fn end_board(&mut self) {
        self.end_run();
        self.judge_fragments();
    }

    /// Judges rows that were waiting for more. Lone lines with nothing to play on are mere rulers.
    fn judge_fragments(&mut self) {
        if self.header.is_some() || self.earlier.has_pieces() {
            self.judge();
        }
        self.earlier.clear();
    }

    fn judge(&mut self) {
        let has_rows = self.earlier.len() > 0;
        match self.header.take() {
            Some(OpenHeader { line, header, name, .. }) if has_rows || header.is_plain => {
                let name = name.or_else(|| self.name.take_if(|_| has_rows));
                self.report(name, line, self.earlier.with_header(line, header.size));
            }
            Some(OpenHeader { name, .. }) => self.name = self.name.take().or(name),
            None => {
                if let (Some(line), Some(verdict)) =
                    (self.earlier.first_line(), self.earlier.without_header())
                {
                    let name = self.name.take();
                    self.report(name, line, verdict);
                }
            }
        }
        self.saw_grid |= has_rows && !self.found.is_empty();
        self.earlier.clear();
    }

    fn report(&mut self, name: Option<String>, line: u64, verdict: Result<Board, Blame>) {
        self.found.push_back(match verdict {
            Ok(board) => Found { name, line, board: Ok(board) },
            Err((line, cause)) => Found { name, line, board: Err(cause) },
        });
    }

    /// Gives up on a board that the end of readable text may have cut short, and returns its line.
    fn abandon(&mut self) -> Option<u64> {
        self.release_held(None);
        if self.is_complete() {
            self.end_board();
        }
        let header = self.header.as_ref().map(|open| open.line);
        header.or(self.earlier.first_line()).or(self.run.first_line())
    }
}

/// Whether `line`, which is no row by itself, is a damaged one given the row that it touches.
fn is_damaged_row(line: &Line, raw: &str, row: &str) -> bool {
    (is_clean(row) || !matches!(line, Line::Boards(_))) && may_be_row(raw, row.chars().count())
}
