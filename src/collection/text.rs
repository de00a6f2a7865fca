//! Groups the lines of a text into blocks, each meant as one board.

use std::collections::VecDeque;

use super::block::{Blame, Block};
use super::decode::Lines;
use super::line::{self, Header, Line, classify, is_clean, is_near, may_be_row};
use super::{Found, Unreadable, plain};
use crate::puzzle::Board;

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
                Ok(Some((number, raw))) => self.grouper.read(number, raw),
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

struct OpenHeader {
    line: u64,
    header: Header,
    name: Option<String>,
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
            Line::Header(header) => return self.open(number, header),
            Line::Name(name) => Line::Name(name),
            Line::Boards(header, boards) => Line::Boards(header, boards),
            Line::Prose => Line::Prose,
        };
        if !self.is_complete() && self.run.last_width().is_some_and(|width| may_be_row(raw, width))
        {
            self.add_row(number, raw.trim(), raw);
        } else {
            self.held = Some((number, raw.to_owned(), doubtful));
        }
    }

    /// Settles the held line, now that the `next` one is known.
    fn release_held(&mut self, next: Option<&Line>) {
        let Some((number, raw, line)) = self.held.take() else { return };
        if matches!(next, Some(Line::Row(cells)) if may_be_row(&raw, cells.len())) {
            return self.add_row(number, raw.trim(), &raw);
        }
        match line {
            Line::Name(text) => match classify(&text) {
                // Here `;` is a comment mark.
                Line::Row(cells)
                    if is_clean(&cells)
                        && line::has_terrain(&cells)
                        && !matches!(next, Some(Line::Header(_))) =>
                {
                    self.add_row(number, &cells, &raw);
                }
                _ => {
                    self.end_rows();
                    self.name = plain::name(&text);
                }
            },
            Line::Boards(header, boards) => {
                self.end_rows();
                if let Some(header) = header {
                    self.open(number, header);
                }
                for rows in boards {
                    self.earlier = Block::on_line(number, rows.iter().map(String::as_str));
                    self.judge();
                }
            }
            _ if self.header.is_some() => self.end_run(),
            _ => self.end_board(),
        }
    }

    fn open(&mut self, line: u64, header: Header) {
        self.end_board();
        self.header = Some(OpenHeader { line, header, name: self.name.take() });
    }

    #[inline]
    fn add_row(&mut self, number: u64, cells: &str, raw: &str) {
        if let Some(OpenHeader { header, .. }) = self.header
            && cells.len() != header.size.cols
        {
            let is_scrap = cells.len() == 1 || cells.len() == 2 && !is_clean(cells);
            if self.is_complete() && (is_scrap || !is_near(cells.chars().count(), header.size.cols))
            {
                self.end_board();
            } else if cells == "#" && self.run.len() == 0 && header.size.cols > 2 {
                // An empty line of a comment.
                return;
            }
        }
        self.run.push(number, cells, raw);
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
            Some(OpenHeader { line, header, name }) if has_rows || header.is_plain => {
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
