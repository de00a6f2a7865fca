//! Runs a solver once. Whatever it does, the run ends in time and leaves no process behind.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::input_file::InputFile;

pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// Of standard error, only the end is kept.
const KEPT_ERROR_BYTES: usize = 4 << 10;
const LONGEST_PAUSE: Duration = Duration::from_millis(5);
/// How long a process that has escaped the solver's group may hold the pipes open.
const GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Debug)]
pub struct Ran {
    pub end: End,
    pub output: String,
    pub errors: String,
    pub has_read: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Exited(ExitStatus),
    /// Or was cancelled.
    TimedOut,
    Flooded,
}

pub fn run(
    mut command: Command,
    input: &str,
    timeout: Duration,
    is_cancelled: impl Fn() -> bool,
) -> io::Result<Ran> {
    let input = InputFile::new(input)?;
    command.stdin(input.stdin()?).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut solver = Group::spawn(command)?;
    let mut printed = Printed::from(&mut solver.0)?;

    let started = Instant::now();
    let end = loop {
        if printed.is_flood() {
            break End::Flooded;
        } else if let Some(status) = solver.0.try_wait()? {
            break End::Exited(status);
        } else if started.elapsed() > timeout || is_cancelled() {
            break End::TimedOut;
        }
        // A solver exits just after it has closed its pipes.
        if printed.take_in(LONGEST_PAUSE) == Err(RecvTimeoutError::Disconnected) {
            thread::sleep((started.elapsed() / 20).min(LONGEST_PAUSE));
        }
    };
    drop(solver);
    let ended = Instant::now();
    while !printed.is_flood() && ended.elapsed() < GRACE && printed.take_in(GRACE).is_ok() {}
    let has_read = input.was_read()?;
    let end = if printed.is_flood() { End::Flooded } else { end };
    let [output, errors] = printed.bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Ran { end, output, errors, has_read })
}

/// A process with those that it starts, which are all killed when this is dropped.
struct Group(Child);

impl Group {
    fn spawn(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Self)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail only if the processes are gone already.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Standard output and standard error, each read by a thread of its own.
struct Printed {
    chunks: Receiver<(usize, Vec<u8>)>,
    bytes: [Vec<u8>; 2],
}

impl Printed {
    fn from(child: &mut Child) -> io::Result<Self> {
        let (sender, chunks) = sync_channel(4);
        child.stdout.take().map(|pipe| pass_on(pipe, 0, sender.clone())).transpose()?;
        child.stderr.take().map(|pipe| pass_on(pipe, 1, sender)).transpose()?;
        Ok(Self { chunks, bytes: Default::default() })
    }

    fn take_in(&mut self, patience: Duration) -> Result<(), RecvTimeoutError> {
        let (stream, chunk) = self.chunks.recv_timeout(patience)?;
        self.bytes[stream].extend(chunk);
        let errors = &mut self.bytes[1];
        errors.drain(..errors.len().saturating_sub(KEPT_ERROR_BYTES));
        Ok(())
    }

    fn is_flood(&self) -> bool {
        self.bytes[0].len() > MAX_OUTPUT_BYTES
    }
}

fn pass_on(
    mut pipe: impl Read + Send + 'static,
    stream: usize,
    chunks: SyncSender<(usize, Vec<u8>)>,
) -> io::Result<()> {
    let reader = move || {
        let mut buffer = [0; 16 << 10];
        while let Ok(bytes @ 1..) = pipe.read(&mut buffer)
            && chunks.send((stream, buffer[..bytes].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(reader).map(drop)
}
