//! Bytes to text.

use std::io::{self, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::Bytes;
use super::pipe::is_pause;

/// How much of a file decides its encoding and its format.
const HEAD_BYTES: u64 = 256 << 10;
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
/// Enough to tell any of the archives in [`container`] by its first bytes.
const MARK_BYTES: usize = 6;

/// A file whose start has been looked at. Reading it yields all, the start too.
pub(super) struct Previewed {
    pub head: Vec<u8>,
    /// What ended the head early, which is reported in its turn.
    halt: Option<io::Error>,
    /// `None` at the end of the file: a terminal would wait for a second end.
    rest: Option<Bytes>,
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

    pub fn of(bytes: Bytes) -> Self {
        Self::new(bytes, HEAD_BYTES, |head| head.len() >= MARK_BYTES)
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

pub(super) struct Decoded {
    /// In UTF-8.
    pub text: Previewed,
    /// The encoding, if it was guessed.
    pub guess: Option<&'static Encoding>,
}

/// The text of a file, or what it is instead and what to do about that.
pub(super) fn decode(bytes: Bytes, encoding: Option<&'static Encoding>) -> Result<Decoded, String> {
    let mut file = Previewed::of(bytes);
    if file.head.starts_with(&GZIP_MARK) {
        file = Previewed::of(Box::new(Gunzipped(MultiGzDecoder::new(file.into_bytes()))));
    }
    if let Some(remedy) = container(&file.head) {
        return Err(remedy.into());
    }
    let guess = if encoding.is_none() { guess(&file.head) } else { None };
    let text = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding.or(guess).unwrap_or(UTF_8)))
        .bom_override(true)
        .build_with_buffer(file.into_bytes(), vec![0; 64 << 10])
        .map_err(|cause| cause.to_string())?;
    // A title alone does not show the format.
    let has_cells =
        |head: &[u8]| head.iter().any(|byte| b"#.O0".contains(byte) || !byte.is_ascii());
    Ok(Decoded { text: Previewed::new(Box::new(text), HEAD_BYTES, has_cells), guess })
}

/// The encoding of a file that has no mark and is not UTF-8. Release 0.1 read these, so they stay.
fn guess(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        _ if Encoding::for_bom(head).is_some() => None,
        // In UTF-16, every other byte of ASCII text is zero.
        [1..0x80, 0, 1..0x80, 0, _, 0, ..] => Some(UTF_16LE),
        [0, 1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16BE),
        _ => str::from_utf8(head).err()?.error_len().map(|_| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(head, false);
            detector.guess(None, Utf8Detection::Deny)
        }),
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
