//! The next lines of a text, each classified once however often it is looked at.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use super::line::Line;
use crate::collection::bytes::lines::Lines;
use crate::collection::cells::symbols::Symbols;

pub struct Window {
    pub lines: Lines,
    pub symbols: Symbols,
    seen: VecDeque<Arc<Line>>,
    seen_bytes: usize,
    /// From this line on, more text may still come for a line that has been given.
    pub first_unfinished: u64,
}

impl Window {
    pub fn new(lines: Lines, symbols: Symbols) -> Self {
        Self { lines, symbols, seen: VecDeque::new(), seen_bytes: 0, first_unfinished: u64::MAX }
    }

    /// A copy that ends with what has come in so far.
    pub fn cut_off(&self) -> Self {
        let first_unfinished = self.lines.first_unfinished();
        Self { first_unfinished, ..Self::new(self.lines.cut_off(), self.symbols.clone()) }
    }

    /// The line that many ahead, or `None` past the end.
    pub fn peek(&mut self, ahead: usize) -> io::Result<Option<Arc<Line>>> {
        while self.seen.len() <= ahead {
            let number = self.lines.number() + 1 + self.seen.len() as u64;
            let Some(raw) = self.lines.peek(self.seen_bytes)? else { return Ok(None) };
            self.seen_bytes += raw.len() + 1;
            self.seen.push_back(Arc::new(Line::read(number, raw, &self.symbols)));
        }
        Ok(Some(self.seen[ahead].clone()))
    }

    /// Moves on by that many lines, which have been looked at.
    pub fn skip(&mut self, count: usize) {
        let bytes = self.seen.drain(..count).map(|line| line.raw.len() + 1).sum();
        self.seen_bytes -= bytes;
        self.lines.skip(count, bytes);
    }

    /// Moves on by lines that the strict parser has taken.
    pub fn skip_unseen(&mut self, count: usize, bytes: usize) {
        self.seen.clear();
        self.seen_bytes = 0;
        self.lines.skip(count, bytes);
    }
}
