//! The start of a file, which can be read many times over to find the file's format.

use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, MutexGuard};

use super::decode::{HEAD_BYTES, Previewed};
use super::lines::Lines;
use super::pipe::is_pause;
use crate::collection::Bytes;

/// Its readers wait out every pause of a pipe, and take from the pipe only when they need more. So
/// what they decide depends on the bytes alone, and is decided as soon as those have come.
#[derive(Clone)]
pub struct Start(Arc<Mutex<Previewed>>);

impl Start {
    pub fn of(text: Bytes) -> Self {
        Self(Arc::new(Mutex::new(Previewed { head: Vec::new(), halt: None, rest: Some(text) })))
    }

    /// The first `limit` bytes. A fault ends them early, and is left for the file's parser to meet.
    pub fn bytes(&self, limit: u64) -> io::Take<Replay> {
        Replay { start: self.clone(), at: 0 }.take(limit)
    }

    pub fn lines(&self) -> Lines {
        Lines::new(Box::new(self.bytes(HEAD_BYTES)))
    }

    /// The whole file.
    pub fn into_bytes(self) -> Bytes {
        std::mem::take(&mut *self.file()).into_bytes()
    }

    fn file(&self) -> MutexGuard<'_, Previewed> {
        self.0.lock().expect("only one thread looks at the start")
    }
}

pub struct Replay {
    start: Start,
    at: usize,
}

impl Read for Replay {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Previewed { head, halt, rest } = &mut *self.start.file();
        while self.at == head.len()
            && halt.is_none()
            && let Some(text) = rest
        {
            match text.read(buffer) {
                Ok(0) => *rest = None,
                Ok(read) => head.extend_from_slice(&buffer[..read]),
                Err(cause) if is_pause(&cause) || cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => *halt = Some(cause),
            }
        }
        let read = Cursor::new(&head[self.at..]).read(buffer)?;
        self.at += read;
        Ok(read)
    }
}
