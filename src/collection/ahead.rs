//! Tables and JSON Lines, parsed on several threads.
//!
//! The reading thread cuts off a stretch of whole records, and a thread of the pool runs a parser
//! of its own over it. Only that tells how many boards it holds, so they come back to be numbered.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, channel};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::source::Parser;
use super::{Found, Halt};

/// Parsing a table takes about half as long as searching its boards.
const SEARCHERS_PER_PARSER: usize = 2;
/// Stretches have under 100 KB but for long lines, so this many stay within a few megabytes.
const MAX_UNDER_WAY: usize = 48;

/// What a stretch holds.
struct Parsed {
    found: Vec<Result<Found, Halt>>,
    bytes: u64,
    /// How many of those follow its last board.
    bytes_without_board: u64,
}

#[derive(Default)]
pub(super) struct ParsedAhead {
    /// These are not the threads that search. Those may wait for the reading thread, which waits here.
    pool: Option<ThreadPool>,
    has_given_up: bool,
    under_way: VecDeque<Receiver<Parsed>>,
    found: std::vec::IntoIter<Result<Found, Halt>>,
    /// How many bytes have followed the last board, up to the end of the last stretch that is back.
    bytes_without_board: u64,
}

impl ParsedAhead {
    /// What `parser` alone would give next, but fast enough for that many `searchers`.
    pub fn next(&mut self, parser: &mut Parser, searchers: usize) -> Result<Option<Found>, Halt> {
        loop {
            if let Some(found) = self.found.next() {
                return found.map(Some);
            }
            self.start_more(parser, searchers);
            let Some(first) = self.under_way.pop_front() else { return parser.next() };
            let parsed = first.recv().expect("a parser does not panic");
            // A file is given up after too much text without a board. The file's own parser sees to that.
            if parsed.bytes_without_board == parsed.bytes {
                self.has_given_up = true;
                self.bytes_without_board += parsed.bytes;
            } else {
                self.bytes_without_board = parsed.bytes_without_board;
            }
            if let Some(lines) = parser.lines().filter(|_| self.under_way.is_empty()) {
                lines.bytes_without_board = self.bytes_without_board;
            }
            self.found = parsed.found.into_iter();
        }
    }

    fn start_more(&mut self, parser: &mut Parser, searchers: usize) {
        // One parser would be no faster than the reading thread.
        let threads = (searchers / SEARCHERS_PER_PARSER).max(2);
        while searchers > 1
            && self.under_way.len() < MAX_UNDER_WAY.min(2 * threads)
            && !self.has_given_up
            && let Some(stretch) = parser.split_off()
        {
            if self.pool.is_none() {
                self.pool = ThreadPoolBuilder::new().num_threads(threads).build().ok();
            }
            let (sender, receiver) = channel();
            self.under_way.push_back(receiver);
            // It fails only if the file has been closed, and then nobody wants the boards.
            let work = move || drop(sender.send(parse(stretch)));
            match &self.pool {
                Some(pool) => pool.spawn(work),
                None => {
                    self.has_given_up = true;
                    work();
                }
            }
        }
    }
}

fn parse(mut stretch: Parser) -> Parsed {
    let bytes = stretch.lines().map_or(0, |lines| lines.ahead().len() as u64);
    let found = Vec::from_iter(std::iter::from_fn(|| stretch.next().transpose()));
    let bytes_without_board = stretch.lines().map_or(0, |lines| lines.bytes_without_board);
    Parsed { found, bytes, bytes_without_board }
}
