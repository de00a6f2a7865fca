//! Bytes to text.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::guess::{Guess, Guessing};
use super::pipe::is_pause;
use crate::collection::Bytes;

/// How much of a file decides its encoding and its format.
pub const HEAD_BYTES: u64 = 256 << 10;
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
/// Enough to tell any of the archives in [`container`] by its first bytes.
const MARK_BYTES: usize = 6;

/// A file whose start has been looked at. Reading it yields all, the start too.
#[derive(Default)]
pub struct Previewed {
    pub head: Vec<u8>,
    /// What ended the head early, which is reported in its turn.
    pub halt: Option<io::Error>,
    /// `None` at the end of the file: a terminal would wait for a second end.
    pub rest: Option<Bytes>,
}

impl Previewed {
    /// Reads the first `limit` bytes or, from a pipe, up to a pause after there `is_enough`.
    pub fn new(mut bytes: Bytes, limit: u64, is_enough: impl Fn(&[u8]) -> bool) -> Self {
        let mut head = Vec::new();
        loop {
            let halt = bytes.by_ref().take(limit - head.len() as u64).read_to_end(&mut head).err();
            if !halt.as_ref().is_some_and(is_pause) || is_enough(&head) {
                let rest = (halt.is_some() || head.len() as u64 == limit).then_some(bytes);
                return Self { head, halt, rest };
            }
        }
    }

    fn of(bytes: Bytes) -> Self {
        // What a zip archive holds shows only further in.
        Self::new(bytes, HEAD_BYTES, |head| {
            head.len() >= MARK_BYTES && !head.starts_with(b"PK\x03")
        })
    }

    pub fn into_bytes(self) -> Bytes {
        let rest = self.rest.unwrap_or_else(|| Box::new(io::empty()));
        Box::new(Cursor::new(self.head).chain(FailOnce(self.halt)).chain(rest))
    }
}

struct FailOnce(Option<io::Error>);

impl Read for FailOnce {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

pub struct Decoded {
    /// In UTF-8.
    pub text: Bytes,
    pub guess: Guess,
}

/// All the text of a file at once, or `None` if it has more than `max_bytes` in UTF-8.
pub fn decode_whole(
    bytes: io::Result<Bytes>,
    encoding: Option<&'static Encoding>,
    max_bytes: u64,
) -> Result<Option<String>, String> {
    let unreadable = |cause| format!("cannot be read: {cause}");
    let (decoded, mut text) = (decode(bytes.map_err(unreadable)?, encoding)?, Vec::new());
    decoded.text.take(max_bytes + 1).read_to_end(&mut text).map_err(unreadable)?;
    Ok((text.len() as u64 <= max_bytes).then(|| String::from_utf8_lossy(&text).into_owned()))
}

/// The text of a file, or what it is instead and what to do about that.
pub fn decode(bytes: Bytes, encoding: Option<&'static Encoding>) -> Result<Decoded, String> {
    let mut file = Previewed::of(bytes);
    if file.head.starts_with(&GZIP_MARK) {
        file = Previewed::of(Box::new(Gunzipped(MultiGzDecoder::new(file.into_bytes()))));
    }
    if let Some(remedy) = container(&file.head) {
        return Err(remedy.into());
    }
    let guess = Guess::default();
    let marked = Encoding::for_bom(&file.head).map(|(encoding, _)| encoding);
    let known = marked
        .or(encoding)
        .or_else(|| unmarked_utf_16(&file.head).map(|encoding| *guess.get_or_init(|| encoding)));
    let text = match known {
        Some(encoding) => transcoded(file.into_bytes(), encoding),
        None => transcoded(Box::new(Guessing::new(file.into_bytes(), guess.clone())), UTF_8),
    };
    Ok(Decoded { text: text.map_err(|cause| cause.to_string())?, guess })
}

/// `bytes` as sound UTF-8, without a byte order mark.
pub fn transcoded(bytes: Bytes, encoding: &'static Encoding) -> io::Result<Bytes> {
    // The decoder looks for a mark in three bytes, and would lose them to a pause.
    let bytes = Previewed::new(bytes, 3, |_| false).into_bytes();
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding)).bom_override(true);
    Ok(Box::new(decoder.build_with_buffer(bytes, vec![0; 64 << 10])?))
}

/// In UTF-16, every other byte of ASCII text is zero.
fn unmarked_utf_16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [1..0x80, 0, 1..0x80, 0, _, 0, ..] => Some(UTF_16LE),
        [0, 1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// What to do with a file that starts like an archive or a workbook.
fn container(head: &[u8]) -> Option<&'static str> {
    let has = |part: &[u8]| memchr::memmem::find(head, part).is_some();
    Some(match head {
        [b'P', b'K', 3, 4, ..] if has(b"xl/workbook") || has(b"opendocument.spreadsheet") => {
            "is a spreadsheet workbook (xlsx or ods): save the sheet as CSV, and give that"
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "is an Office file such as xls: save it as CSV, and give that"
        }
        [b'P', b'K', 3, 4, ..] => "is a zip archive: unzip it, and give the folder",
        [b'7', b'z', 0xbc, 0xaf, ..] => "is a 7z archive: unpack it, and give the folder",
        [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            "is compressed with xz: pipe it in with `xz -dc FILE`"
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..] => "is compressed with zstd: pipe it in with `zstd -dc FILE`",
        [b'B', b'Z', b'h', _, b'1', b'A', ..] => {
            "is compressed with bzip2: pipe it in with `bzip2 -dc FILE`"
        }
        _ => return None,
    })
}

/// Adds the remedy to gzip's errors.
struct Gunzipped(MultiGzDecoder<Bytes>);

impl Read for Gunzipped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|cause| {
            let remedy = "see what `gzip -dc FILE` makes of it, and pipe that in";
            io::Error::new(
                cause.kind(),
                format!("its gzip data is cut off or has other bytes after it ({cause}): {remedy}"),
            )
        })
    }
}
