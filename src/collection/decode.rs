//! Bytes to lines of text: gzip, UTF-16, older encodings and every kind of line break.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::MAX_BARREN_BYTES;

const CHUNK: usize = 64 << 10;

pub(super) type Bytes = Box<dyn Read + Send>;

/// The lines of one file, holding no more of it than the line at hand.
pub(super) struct Lines {
    bytes: Bytes,
    /// Whole lines, decoded, each ending in `\n`.
    text: String,
    /// Where the next line starts in `text`.
    at: usize,
    /// Bytes past the last line break.
    undecoded: Vec<u8>,
    /// The encoding of lines that are not UTF-8, guessed from the first of them.
    legacy: Option<&'static Encoding>,
    /// A fault that is reported once the lines before it have been read.
    fault: Option<io::Error>,
    /// The number of the last line returned, from 1.
    number: u64,
    barren_bytes: u64,
}

impl Lines {
    pub fn open(bytes: Bytes) -> io::Result<Self> {
        let (mut start, mut bytes) = peek(bytes)?;
        if start.starts_with(&[0x1f, 0x8b]) {
            (start, bytes) = peek(Box::new(MultiGzDecoder::new(bytes)))?;
        }
        let utf16 = match start[..] {
            [1..0x80, 0, 1..0x80, 0, _, 0, ..] => Some(UTF_16LE),
            [0, 1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16BE),
            _ => None,
        };
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(utf16)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes);
        let mut lines = Self { bytes: Box::new(decoder), ..Self::of("") };
        lines.refill();
        Ok(lines)
    }

    /// Lines that are already decoded, as [`Lines::ahead`] gives them.
    pub fn of(text: &str) -> Self {
        Self {
            bytes: Box::new(io::empty()),
            text: text.into(),
            at: 0,
            undecoded: Vec::new(),
            legacy: None,
            fault: None,
            number: 0,
            barren_bytes: 0,
        }
    }

    /// The whole lines that are decoded but not yet read; at first, those of the first 64 KiB.
    pub fn ahead(&self) -> &str {
        &self.text[self.at..]
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// Passes over `lines` whole lines of [`Lines::ahead`], which are `bytes` long together.
    pub fn skip(&mut self, lines: usize, bytes: usize) {
        self.number += lines as u64;
        self.at += bytes;
    }

    /// Restarts the count towards [`MAX_BARREN_BYTES`].
    pub fn found_board(&mut self) {
        self.barren_bytes = 0;
    }

    /// The next line, without its line break, and its number.
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<(u64, &str)>> {
        if self.at == self.text.len() {
            self.refill();
        }
        let ahead = &self.text[self.at..];
        let Some(length) = memchr::memchr(b'\n', ahead.as_bytes()) else {
            return self.fault.take().map_or(Ok(None), Err);
        };
        self.barren_bytes += length as u64 + 1;
        if self.barren_bytes > MAX_BARREN_BYTES {
            return Err(barren());
        }
        self.at += length + 1;
        self.number += 1;
        Ok(Some((self.number, &ahead[..length])))
    }

    /// Decodes at least one more line, unless the file ends or fails first.
    fn refill(&mut self) {
        self.text.clear();
        self.at = 0;
        let mut end = 0;
        while end == 0 && self.fault.is_none() {
            let known = self.undecoded.len();
            match self.bytes.by_ref().take(CHUNK as u64).read_to_end(&mut self.undecoded) {
                Ok(read) if read < CHUNK => {
                    // A terminal would wait for a second end of input.
                    self.bytes = Box::new(io::empty());
                    end = self.undecoded.len();
                    break;
                }
                Ok(_) if known as u64 > MAX_BARREN_BYTES => self.fault = Some(barren()),
                Ok(_) => {}
                Err(fault) => self.fault = Some(fault),
            }
            // A final `\r` may be half of a line break, so it waits for the next chunk.
            let fresh = &self.undecoded[known..];
            let settled = fresh.iter().rposition(|&byte| byte != b'\r').map_or(0, |last| last + 1);
            end = memchr::memrchr2(b'\n', b'\r', &fresh[..settled]).map_or(0, |at| known + at + 1);
        }
        let text = without_colours(decode(&self.undecoded[..end], &mut self.legacy));
        if text.contains('\r') {
            self.text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        } else {
            self.text.push_str(&text);
        }
        if end > 0 && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.undecoded.drain(..end);
    }
}

fn decode<'a>(bytes: &'a [u8], legacy: &mut Option<&'static Encoding>) -> Cow<'a, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let legacy = legacy.get_or_insert_with(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        for line in lines().filter(|line| str::from_utf8(line).is_err()) {
            detector.feed(&line[..line.len().min(CHUNK)], false);
        }
        detector.guess(None, Utf8Detection::Deny)
    });
    let decoded = |line| {
        str::from_utf8(line).map_or_else(|_| legacy.decode_without_bom_handling(line).0, Cow::from)
    };
    lines().map(decoded).collect::<String>().into()
}

/// Text copied from a terminal may hold codes such as `ESC[31m`.
fn without_colours(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\x1b') {
        return text;
    }
    let mut parts = text.split("\x1b[");
    let mut bare = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m') {
            Some(rest) => bare += rest,
            None => bare.extend(["\x1b[", part]),
        }
    }
    bare.into()
}

/// The first few bytes, and a reader that still yields them.
fn peek(mut bytes: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let mut start = Vec::new();
    bytes.by_ref().take(6).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

fn barren() -> io::Error {
    io::Error::other(format!("{} MiB of text without a board is the limit", MAX_BARREN_BYTES >> 20))
}
