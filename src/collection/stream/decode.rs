//! Bytes to text.

use std::io::{self, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::pipe::is_pause;
use crate::collection::Bytes;
use crate::wording::unreadable;

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
/// Enough to tell any [`container`], and little enough that no board on a pipe is kept waiting.
const MARK_BYTES: usize = 4;

/// The text of a file, or what it is instead and what to do about that. With no `encoding` and no
/// byte order mark, it is the file's own bytes, be they UTF-8 or not.
pub fn decode(bytes: Bytes, encoding: Option<&'static Encoding>) -> Result<Bytes, String> {
    let (bytes, _) = unpack(bytes, encoding)?;
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding.filter(|&it| it != encoding_rs::UTF_8));
    Ok(Box::new(decoder.bom_override(true).utf8_passthru(true).strip_bom(true).build(bytes)))
}

/// The bytes of a file that may be gzipped, and whether it is.
pub fn unpack(bytes: Bytes, encoding: Option<&Encoding>) -> Result<(Bytes, bool), String> {
    let (mut mark, mut bytes) = peek(bytes)?;
    let is_gzipped = mark.starts_with(&GZIP_MARK);
    if is_gzipped {
        (mark, bytes) = peek(Box::new(Gunzipped(MultiGzDecoder::new(bytes))))?;
    }
    container(&mark, encoding).map_or(Ok((bytes, is_gzipped)), |remedy| Err(remedy.into()))
}

/// All the `bytes` at once, or `None` if they are more than `most`.
pub fn read_at_most(bytes: Bytes, most: usize) -> Result<Option<Vec<u8>>, String> {
    let mut all = Vec::new();
    bytes.take(most as u64 + 1).read_to_end(&mut all).map_err(unreadable)?;
    Ok((all.len() <= most).then_some(all))
}

/// Turns each `\r` that is a line break by itself into `\n`. At the end of `text` that cannot be told.
pub fn mend_line_breaks(text: &mut [u8]) {
    let mut at = 0;
    while let Some(start) = memchr::memchr(b'\r', &text[at..]).map(|found| at + found) {
        at = start + text[start..].iter().take_while(|&&byte| byte == b'\r').count();
        if text.get(at).is_some_and(|&next| next != b'\n') {
            text[start..at].fill(b'\n');
        }
    }
}

/// The first few bytes, and all of them again.
fn peek(mut bytes: Bytes) -> Result<(Vec<u8>, Bytes), String> {
    let mut mark = Vec::new();
    loop {
        match bytes.by_ref().take((MARK_BYTES - mark.len()) as u64).read_to_end(&mut mark) {
            Err(cause) if is_pause(&cause) => {}
            Err(cause) => return Err(unreadable(cause)),
            // A terminal would wait for a second end.
            Ok(_) if mark.len() < MARK_BYTES => {
                return Ok((mark.clone(), Box::new(Cursor::new(mark))));
            }
            Ok(_) => return Ok((mark.clone(), Box::new(Cursor::new(mark).chain(bytes)))),
        }
    }
}

/// What to do with a file that starts with this `mark`, if it cannot be read as it is.
fn container(mark: &[u8], encoding: Option<&Encoding>) -> Option<&'static str> {
    Some(match mark {
        [b'P', b'K', 3, 4] => {
            "is a zip archive: unzip it and give the folder, or if it is a workbook, give it as a file named .xlsx or .ods"
        }
        [0xd0, 0xcf, 0x11, 0xe0] => {
            "is an Office file such as xls: save it as xlsx or CSV, and give that"
        }
        [b'7', b'z', 0xbc, 0xaf] => "is a 7z archive: unpack it, and give the folder",
        [0xfd, b'7', b'z', b'X'] => "is compressed with xz: pipe it in with `xz -dc FILE`",
        [0x28, 0xb5, 0x2f, 0xfd] => "is compressed with zstd: pipe it in with `zstd -dc FILE`",
        [b'B', b'Z', b'h', b'1'..=b'9'] => {
            "is compressed with bzip2: pipe it in with `bzip2 -dc FILE`"
        }
        [1..=255, 0, 1..=255, 0] | [0, 1..=255, 0, 1..=255] if encoding.is_none() => {
            "is not UTF-8: if it is UTF-16, give ‹encoding› utf-16le or utf-16be"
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
