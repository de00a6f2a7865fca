//! What a file of a test set holds.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Far more than any test or answer holds.
const MAX_BYTES: u64 = 1 << 16;
/// Room for `Case #1: 10` and ten tilts with spaces between them.
const MAX_ANSWER_CHARS: usize = 24;

pub fn read(path: &Path) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&bytes(path)?).into_owned())
}

fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata() {
        Err(_) if path.is_symlink() => return Err(io::Error::other("it is a broken link")),
        // To open a pipe would be to wait for its writer.
        Ok(file) if !file.is_file() => return Err(io::Error::other("it is not a regular file")),
        _ => {}
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether it holds little but a number, or a list of numbers and tilts for many tests.
pub fn is_like_an_answer(path: &Path) -> bool {
    let Ok(mut text) = bytes(path) else { return false };
    // What is left is the same with a byte order mark, and in UTF-16.
    text.retain(u8::is_ascii_graphic);
    let has_walls = text.iter().filter(|&&byte| byte == b'#').count() > 1;
    let is_list = text.iter().all(|byte| b"0123456789-,UDLR".contains(byte));
    text.iter().any(u8::is_ascii_digit) && !has_walls && (is_list || text.len() <= MAX_ANSWER_CHARS)
}

/// Whether a compiler made it, as it does `a.out` and `lib.a`.
pub fn is_compiled(path: &Path) -> bool {
    let marks: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ", b"!<arch>"];
    bytes(path).is_ok_and(|bytes| marks.iter().any(|mark| bytes.starts_with(mark)))
}
