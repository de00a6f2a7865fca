//! A pipe that says when it has nothing to give, so that waiting results can be printed first.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::collection::Bytes;

/// Long enough for a writer to go on with what it was writing, and too short for anyone to mind.
const PAUSE: Duration = Duration::from_millis(10);

/// Fails with [`io::ErrorKind::WouldBlock`] once for each pause. The next read waits.
pub struct PausingPipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    has_paused: bool,
    thread: Option<JoinHandle<()>>,
}

impl PausingPipe {
    pub fn new(mut pipe: Bytes) -> io::Result<Self> {
        let (sender, chunks) = sync_channel(4);
        let thread = std::thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            loop {
                let chunk = pipe.read(&mut buffer).map(|read| buffer[..read].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { chunks, chunk: Cursor::default(), has_paused: false, thread: Some(thread) })
    }
}

impl Read for PausingPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let patience = if self.has_paused { Duration::MAX } else { PAUSE };
            let next = self.chunks.recv_timeout(patience);
            self.has_paused = matches!(next, Err(RecvTimeoutError::Timeout));
            match next {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => return Err(io::ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => {
                    // A panic closes the channel too, and must not pass for the end of the file.
                    if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
                        std::panic::resume_unwind(panic);
                    }
                    return Ok(0);
                }
            }
        }
        self.chunk.read(buffer)
    }
}

pub fn is_pause(cause: &io::Error) -> bool {
    cause.kind() == io::ErrorKind::WouldBlock
}

#[test]
fn a_panic_while_reading_is_not_the_end_of_the_pipe() {
    struct Panics;
    impl Read for Panics {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("broken reader")
        }
    }
    let read = || {
        let mut pipe = PausingPipe::new(Box::new(Panics)).unwrap();
        while pipe.read(&mut [0]).is_err() {}
    };
    assert_eq!(std::panic::catch_unwind(read).unwrap_err().downcast_ref(), Some(&"broken reader"));
}
