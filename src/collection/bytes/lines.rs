//! Text to lines, with any kind of line break and without a terminal's colour codes.

use std::io::{self, Cursor, Read};

use anstream::adapter::strip_str;

use crate::collection::{Bytes, MAX_BYTES_WITHOUT_BOARD, too_long_without_board};

/// The lines of one file. It holds those that have been looked at and not yet skipped.
pub struct Lines {
    source: Bytes,
    chunk: Vec<u8>,
    /// What follows the last line break.
    unfinished: Vec<u8>,
    /// Whole lines, each ending in `\n`, and where the next one starts.
    text: String,
    at: usize,
    /// The number of the last line skipped, from 1.
    number: u64,
    bytes_without_board: u64,
}

impl Lines {
    pub fn new(source: Bytes) -> Self {
        Self {
            source,
            chunk: vec![0; 64 << 10],
            unfinished: Vec::new(),
            text: String::new(),
            at: 0,
            number: 0,
            bytes_without_board: 0,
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

    /// A copy that ends with what has come in so far.
    pub fn cut_off(&self) -> Self {
        let unread = [self.ahead().as_bytes(), &self.unfinished].concat();
        Self { number: self.number, ..Self::new(Box::new(Cursor::new(unread))) }
    }

    /// The number of the line that has begun to come in, or else of the next.
    pub fn first_unfinished(&self) -> u64 {
        // A final `\r` ends its line, whether or not a `\n` follows.
        let has_break = self.unfinished.ends_with(b"\r");
        self.number + self.ahead().lines().count() as u64 + 1 + u64::from(has_break)
    }

    /// Adds at least one line, unless the file has ended.
    fn fill(&mut self) -> io::Result<()> {
        self.text.drain(..std::mem::take(&mut self.at));
        let before = self.text.len();
        while self.text.len() == before {
            if self.bytes_without_board + (before + self.unfinished.len()) as u64
                > MAX_BYTES_WITHOUT_BOARD
            {
                return Err(too_long_without_board());
            }
            let (known, read) = (self.unfinished.len(), self.source.read(&mut self.chunk)?);
            if read == 0 {
                self.source = Box::new(io::empty());
                self.take_lines(known);
                break;
            }
            let fresh = &self.chunk[..read];
            // A final `\r` may be half of a line break, so it waits for the next chunk.
            let settled = fresh.iter().rposition(|&byte| byte != b'\r').map_or(0, |last| last + 1);
            let end =
                memchr::memrchr2(b'\n', b'\r', &fresh[..settled]).map_or(0, |at| known + at + 1);
            self.unfinished.extend_from_slice(fresh);
            self.take_lines(end);
        }
        Ok(())
    }

    fn take_lines(&mut self, bytes: usize) {
        if bytes == 0 {
            return;
        }
        let whole = &self.unfinished[..bytes];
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
        self.unfinished.drain(..bytes);
    }
}
