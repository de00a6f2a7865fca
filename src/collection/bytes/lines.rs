//! Text to lines, with any kind of line break and without a terminal's colour codes.

use std::io::{self, Cursor, Read};

use anstream::adapter::strip_str;

use crate::collection::{Bytes, MAX_BYTES_WITHOUT_BOARD, too_long_without_board};

/// How much is read at a time.
const CHUNK_BYTES: usize = 64 << 10;

/// The lines of one file. It holds those that have been looked at and not yet skipped.
pub struct Lines {
    source: Bytes,
    has_ended: bool,
    /// It starts with the bytes that follow the last line break, and `unfinished` counts those.
    chunk: Vec<u8>,
    unfinished: usize,
    /// Whole lines, each ending in `\n`, and where the next one starts.
    text: String,
    at: usize,
    /// The number of the last line skipped, from 1.
    number: u64,
    pub bytes_without_board: u64,
    /// What went wrong in [`Lines::read_ahead`]. It is reported once the lines before it are used up.
    fault: Option<io::Error>,
}

impl Lines {
    pub fn new(source: Bytes) -> Self {
        Self {
            source,
            chunk: Vec::new(),
            has_ended: false,
            unfinished: 0,
            text: String::new(),
            at: 0,
            number: 0,
            bytes_without_board: 0,
            fault: None,
        }
    }

    /// The whole lines that have come in and are not yet skipped.
    pub fn ahead(&self) -> &str {
        &self.text[self.at..]
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// Passes over `lines` whole lines, which are `bytes` long together.
    pub fn skip(&mut self, lines: usize, bytes: usize) {
        self.number += lines as u64;
        self.at += bytes;
        self.bytes_without_board += bytes as u64;
    }

    /// Restarts the count towards [`MAX_BYTES_WITHOUT_BOARD`].
    pub fn found_board(&mut self) {
        self.bytes_without_board = 0;
    }

    /// The line that starts `offset` bytes ahead, without its line break.
    pub fn peek(&mut self, offset: usize) -> io::Result<Option<&str>> {
        if self.ahead().len() == offset {
            self.fill()?;
        }
        let rest = &self.ahead()[offset..];
        Ok(memchr::memchr(b'\n', rest.as_bytes()).map(|length| &rest[..length]))
    }

    /// The next line, which is skipped.
    pub fn next(&mut self) -> io::Result<Option<&str>> {
        let Some(length) = self.peek(0)?.map(str::len) else { return Ok(None) };
        self.skip(1, length + 1);
        Ok(Some(&self.text[self.at - length - 1..][..length]))
    }

    /// Has more lines come in, if there are any and few are left.
    pub fn read_ahead(&mut self) {
        if self.ahead().len() < CHUNK_BYTES / 2 {
            self.fault = self.fill().err();
        }
    }

    /// Skips the next `bytes`, which are whole lines, and returns them as a file of their own.
    pub fn split_off(&mut self, bytes: usize) -> Self {
        let (text, number) = (self.ahead()[..bytes].to_owned(), self.number);
        self.skip(memchr::memchr_iter(b'\n', text.as_bytes()).count(), bytes);
        self.found_board();
        Self { text, number, has_ended: true, ..Self::new(Box::new(io::empty())) }
    }

    /// A copy that ends with what has come in so far.
    pub fn cut_off(&self) -> Self {
        let unread = [self.ahead().as_bytes(), &self.chunk[..self.unfinished]].concat();
        Self { number: self.number, ..Self::new(Box::new(Cursor::new(unread))) }
    }

    /// The number of the line that has begun to come in, or else of the next.
    pub fn first_unfinished(&self) -> u64 {
        // A final `\r` ends its line, whether or not a `\n` follows.
        let has_break = self.chunk[..self.unfinished].ends_with(b"\r");
        self.number + self.ahead().lines().count() as u64 + 1 + u64::from(has_break)
    }

    /// Adds at least one line, unless the file has ended.
    fn fill(&mut self) -> io::Result<()> {
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        self.text.drain(..std::mem::take(&mut self.at));
        let before = self.text.len();
        while self.text.len() == before {
            if self.bytes_without_board + (before + self.unfinished) as u64
                > MAX_BYTES_WITHOUT_BOARD
            {
                return Err(too_long_without_board());
            }
            if self.has_ended {
                break;
            }
            let known = self.unfinished;
            self.chunk.resize(self.chunk.len().max(known + CHUNK_BYTES), 0);
            let read = self.source.read(&mut self.chunk[known..known + CHUNK_BYTES])?;
            (self.unfinished, self.has_ended) = (known + read, read == 0);
            let fresh = &self.chunk[known..self.unfinished];
            // A final `\r` may be half of a line break, so it waits for the next chunk.
            let settled = fresh.iter().rposition(|&byte| byte != b'\r').map_or(0, |last| last + 1);
            let end =
                memchr::memrchr2(b'\n', b'\r', &fresh[..settled]).map_or(0, |at| known + at + 1);
            self.take_lines(if self.has_ended { known } else { end });
        }
        Ok(())
    }

    fn take_lines(&mut self, bytes: usize) {
        if bytes == 0 {
            return;
        }
        let whole = &self.chunk[..bytes];
        // The lossy call is slow even on sound text, and this is the one thread that reads.
        let mut text =
            str::from_utf8(whole).map_or_else(|_| String::from_utf8_lossy(whole), Into::into);
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
        }
        if memchr::memchr(0x1b, text.as_bytes()).is_some() {
            // Line by line, so that a code that never ends takes no other line with it.
            text = text
                .lines()
                .map(|line| format!("{}\n", strip_str(line)))
                .collect::<String>()
                .into();
        }
        self.text.push_str(&text);
        if !text.ends_with('\n') {
            self.text.push('\n');
        }
        self.chunk.copy_within(bytes..self.unfinished, 0);
        self.unfinished -= bytes;
    }
}
