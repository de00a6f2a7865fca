//! Lines to CSV records, such that a quote left open spoils its own row alone.

use std::io::{self, Read};
use std::mem;

use csv::{ReaderBuilder, StringRecord};

use crate::collection::Halt;
use crate::collection::bytes::lines::Lines;
use crate::collection::bytes::pipe::is_pause;

pub struct Record<'a> {
    pub cells: &'a StringRecord,
    /// The line it starts on.
    pub line: u64,
    pub has_open_quote: bool,
}

pub struct Records {
    parser: csv::Reader<LineFeed>,
    cells: StringRecord,
}

impl Records {
    /// A line with a cell that `marks_row` is a row of its own, even where a quote is open.
    pub fn new(lines: Lines, separator: u8, marks_row: fn(&str) -> bool) -> Self {
        let feed = LineFeed {
            lines,
            separator: separator.into(),
            marks_row,
            line: Vec::new(),
            at: 0,
            record_start: None,
            closed_quote: false,
            next_split_after: 0,
        };
        let mut parser = ReaderBuilder::new();
        parser.delimiter(separator).has_headers(false).flexible(true);
        Self { parser: parser.from_reader(feed), cells: StringRecord::new() }
    }

    pub fn next(&mut self) -> Result<Option<Record<'_>>, Halt> {
        // The parser cannot be put off within a record, so a pause is passed on before it starts.
        let feed = self.parser.get_mut();
        if feed.at == feed.line.len() {
            let line = feed.lines.number() + 1;
            feed.lines.peek(0).map_err(|cause| Halt { line, cause })?;
        }
        let read = self.parser.read_record(&mut self.cells);
        let feed = self.parser.get_mut();
        let line = feed.record_start.take().unwrap_or(feed.lines.number() + 1);
        let has_open_quote = mem::take(&mut feed.closed_quote);
        let is_record = read.map_err(|cause| Halt { line, cause: io::Error::other(cause) })?;
        Ok(is_record.then_some(Record { cells: &self.cells, line, has_open_quote }))
    }

    /// Its lines, unless one has been taken from them and not yet parsed.
    pub fn lines(&mut self) -> Option<&mut Lines> {
        let feed = self.parser.get_mut();
        (feed.at == feed.line.len()).then_some(&mut feed.lines)
    }

    /// Hands the lines that have come in to a parser of their own, up to the last that is sure to
    /// start a record. That is one which cannot continue a cell, since [`LineFeed`] would close a
    /// quote that was open before it. So nothing before that line needs a look.
    pub fn split_off(&mut self) -> Option<Self> {
        let LineFeed { lines, separator, marks_row, next_split_after, .. } = self.parser.get_mut();
        // A new parser would take a byte order mark for the file's, and drop it.
        if lines.number() < *next_split_after || lines.ahead().starts_with('\u{feff}') {
            return None;
        }
        let mut before = lines.ahead().strip_suffix('\n')?;
        while let Some((earlier, line)) = before.rsplit_once('\n') {
            if !continues_cell(line, *separator, *marks_row) {
                let whole = lines.split_off(earlier.len() + 1);
                return Some(Self::new(whole, *separator as u8, *marks_row));
            }
            before = earlier;
        }
        *next_split_after = lines.number() + lines.ahead().lines().count() as u64;
        None
    }

    /// See [`Lines::found_board`].
    pub fn found_board(&mut self) {
        self.parser.get_mut().lines.found_board();
    }
}

/// Hands the CSV parser one line at a time, so that each record's line is known, and closes a quote
/// that would otherwise swallow the rows after it.
struct LineFeed {
    lines: Lines,
    separator: char,
    marks_row: fn(&str) -> bool,
    line: Vec<u8>,
    at: usize,
    /// The first line of the record at hand. To be asked for more after it means a quote is open.
    record_start: Option<u64>,
    closed_quote: bool,
    /// Up to this line, no place to split has been found.
    next_split_after: u64,
}

impl Read for LineFeed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.at == self.line.len() {
            while let Err(cause) = self.lines.peek(0) {
                if !is_pause(&cause) {
                    return Err(cause);
                }
            }
            let line = self.lines.next()?;
            self.line.clear();
            self.line.extend(line.into_iter().flat_map(|line| line.bytes().chain([b'\n'])));
            self.at = 0;
            if self.record_start.is_some()
                && line.is_none_or(|line| !continues_cell(line, self.separator, self.marks_row))
            {
                self.closed_quote = true;
                return b"\"\n".as_slice().read(buffer);
            }
        }
        if self.line.len() > 1 {
            self.record_start.get_or_insert(self.lines.number());
        }
        let read = (&self.line[self.at..]).read(buffer)?;
        self.at += read;
        Ok(read)
    }
}

/// Whether `line` can be more of a quoted cell: a quote in it ends the cell, and no row comes first.
fn continues_cell(line: &str, separator: char, marks_row: fn(&str) -> bool) -> bool {
    let line = line.replace("\"\"", "");
    let (inside, after) = line.split_once('"').unwrap_or((&line, ""));
    let is_row = inside.contains(separator) && inside.split(separator).any(marks_row);
    !is_row && after.trim_start_matches(' ').chars().next().is_none_or(|c| c == separator)
}
