//! A whole file's bytes to UTF-8, and changed text back to the file's encoding.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::wording::excerpt;

pub struct Encoded {
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    /// How many of the bytes are a byte order mark.
    mark: usize,
    /// `None` for UTF-8, whose bytes are kept even where they are not sound.
    decoded: Option<String>,
    line_break: &'static str,
}

impl Encoded {
    /// A byte order mark wins over the `given` encoding.
    pub fn new(bytes: Vec<u8>, given: Option<&'static Encoding>) -> Self {
        let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((given.unwrap_or(UTF_8), 0));
        let decoded = (encoding != UTF_8)
            .then(|| encoding.decode_without_bom_handling(&bytes[mark..]).0.into());
        let mut file = Self { bytes, encoding, mark, decoded, line_break: "\n" };
        let text = file.decoded();
        file.line_break = match memchr::memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
            Some([b'\r', b'\n' | b'\r', ..]) if text.contains(&b'\n') => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        file
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn decoded(&self) -> &[u8] {
        self.decoded.as_ref().map_or(&self.bytes[self.mark..], |text| text.as_bytes())
    }

    /// That of its first line.
    pub fn line_break(&self) -> &'static str {
        self.line_break
    }

    /// The bytes of the file if it had this `text` in place of [`Encoded::decoded`].
    pub fn with_text(&self, text: &[u8]) -> Result<Vec<u8>, String> {
        if text == self.decoded() {
            return Ok(self.bytes.clone());
        }
        let (mark, rest) = self.bytes.split_at(self.mark);
        let Some(old) = &self.decoded else { return Ok([mark, text].concat()) };
        let new = String::from_utf8_lossy(text);
        let name = self.encoding.name();
        // Some encodings have two spellings for a character, and a faulty byte has none.
        if self.encode(old).is_none_or(|again| *again != *rest) {
            return Err(format!(
                "it would not come back byte for byte in {name}: save it as UTF-8"
            ));
        }
        let bytes = self.encode(&new).ok_or_else(|| {
            let mut characters = new.chars().map(String::from);
            let lacking = characters.find(|it| self.encode(it).is_none()).unwrap_or_default();
            format!("its encoding {name} has no {}", excerpt(&lacking))
        })?;
        Ok([mark, &bytes].concat())
    }

    /// encoding_rs writes no UTF-16, as browsers do not.
    fn encode<'a>(&self, text: &'a str) -> Option<Cow<'a, [u8]>> {
        if self.encoding == UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        } else if self.encoding == UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, has_unmapped) = self.encoding.encode(text);
        (!has_unmapped).then_some(bytes)
    }
}
