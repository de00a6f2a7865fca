//! Text whose encoding nobody has named. Release 0.1 read files that are not UTF-8, so they stay.

use std::io::{self, Cursor, Read};
use std::mem;
use std::sync::{Arc, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::decode::{HEAD_BYTES, Previewed, transcoded};
use crate::collection::Bytes;

/// The encoding, once it has been guessed.
pub type Guess = Arc<OnceLock<&'static Encoding>>;

/// Passes lines on while they are UTF-8, so that a pipe is answered at once. From the first that is
/// not, it reads the encoding that the whole head suggests, however long that takes to come.
pub struct Guessing {
    rest: Bytes,
    head: Vec<u8>,
    /// How much of the head is known to be read as it is, and how much of that has been passed on.
    settled: usize,
    passed: usize,
    /// Whether `rest` is all that is left to settle, and is UTF-8.
    is_decided: bool,
    guess: Guess,
}

impl Guessing {
    pub fn new(rest: Bytes, guess: Guess) -> Self {
        Self { rest, head: Vec::new(), settled: 0, passed: 0, is_decided: false, guess }
    }

    fn settle_more(&mut self, scratch: &mut [u8]) -> io::Result<()> {
        let room = HEAD_BYTES - self.head.len() as u64;
        let read = self.rest.by_ref().take(room).read(scratch)?;
        self.head.extend_from_slice(&scratch[..read]);
        if read == 0 {
            (self.settled, self.is_decided) = (self.head.len(), true);
            if room > 0 {
                // A terminal would wait for a second end.
                self.rest = Box::new(io::empty());
            }
            return Ok(());
        }
        let open = &self.head[self.settled..];
        let fault = str::from_utf8(open).err().filter(|fault| fault.error_len().is_some());
        let sound = &open[..fault.map_or(open.len(), |fault| fault.valid_up_to())];
        let lines = memchr::memrchr2(b'\n', b'\r', sound).map_or(0, |end| end + 1);
        // ASCII is the same in every encoding that may be guessed.
        self.settled += lines + Encoding::ascii_valid_up_to(&sound[lines..]);
        if fault.is_some() { self.decide() } else { Ok(()) }
    }

    fn decide(&mut self) -> io::Result<()> {
        let rest = mem::replace(&mut self.rest, Box::new(io::empty()));
        let all = Box::new(Cursor::new(self.head.clone()).chain(rest));
        let mut file = Previewed::new(all, HEAD_BYTES, |_| false);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&file.head, false);
        let encoding = self.guess.get_or_init(|| detector.guess(None, Utf8Detection::Deny));
        file.head.drain(..self.settled);
        self.is_decided = true;
        self.rest = transcoded(file.into_bytes(), encoding)?;
        Ok(())
    }
}

impl Read for Guessing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.passed == self.settled && !buffer.is_empty() {
            if self.is_decided {
                return self.rest.read(buffer);
            }
            self.settle_more(buffer)?;
        }
        let read = (&self.head[self.passed..self.settled]).read(buffer)?;
        self.passed += read;
        Ok(read)
    }
}
