//! Long calls, which release the GIL and stop on Ctrl-C.

use std::cell::RefCell;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tiltgraph::{Analyzer, Board, Context, Observer, TooManyStates};

use crate::errors::{Rejection, bad_board, failed, fields, reworded};

/// Taking the GIL can cost milliseconds, so signals are looked for no more often.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// A search of up to this many states is over before anybody could want to stop it.
const QUICK_STATES: usize = 50_000;
const MAX_THREADS: usize = 1024;

/// The options that every job takes.
#[derive(Default, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Limits {
    threads: Option<usize>,
    max_states: Option<usize>,
}

/// What a job has told its observer.
#[derive(Default)]
pub struct Heard {
    pub rejections: Vec<Rejection>,
    pub notes: Vec<String>,
    pub printed: Vec<u8>,
    interruption: Option<PyErr>,
}

struct Listener {
    heard: Mutex<Heard>,
    /// Python handles signals on its main thread alone.
    caller: ThreadId,
    last_look: Mutex<Instant>,
    is_stopped: AtomicBool,
}

impl Observer for Listener {
    fn reject(&self, rejection: &tiltgraph::Rejection) {
        lock(&self.heard).rejections.push(fields(rejection));
    }

    fn reword(&self, cause: &str) -> String {
        reworded(cause)
    }

    fn note(&self, note: &str) {
        lock(&self.heard).notes.push(reworded(note));
    }

    fn print(&self, results: &[u8]) -> io::Result<()> {
        lock(&self.heard).printed.extend(results);
        Ok(())
    }

    fn must_stop(&self) -> bool {
        if thread::current().id() == self.caller
            && lock(&self.last_look).elapsed() > SIGNAL_INTERVAL
        {
            if let Err(interruption) = Python::attach(|py| py.check_signals()) {
                lock(&self.heard).interruption = Some(interruption);
                self.is_stopped.store(true, Relaxed);
            }
            *lock(&self.last_look) = Instant::now();
        }
        self.is_stopped.load(Relaxed)
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs one of the library's jobs.
pub fn run<T: Send>(
    py: Python,
    limits: Limits,
    job: impl FnOnce(&Context) -> Result<T, tiltgraph::Error> + Send,
) -> PyResult<(T, Heard)> {
    if limits.threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
        return Err(PyValueError::new_err(format!("threads must be from 1 to {MAX_THREADS}")));
    }
    let (heard, is_stopped) = Default::default();
    let listener = Listener {
        heard,
        caller: thread::current().id(),
        last_look: Mutex::new(Instant::now()),
        is_stopped,
    };
    let result = py.detach(|| {
        let mut context = Context::default();
        context.threads = limits.threads;
        context.observer = &listener;
        context.max_states = limits.max_states.unwrap_or(context.max_states);
        job(&context)
    });
    let mut heard = std::mem::take(&mut *lock(&listener.heard));
    match heard.interruption.take() {
        Some(interruption) => Err(interruption),
        None => Ok((result.map_err(failed)?, heard)),
    }
}

/// Searches one board. A large search gets a thread, which after Ctrl-C is left to end by itself.
pub fn search<T: Send + 'static>(
    py: Python,
    board: &Board,
    work: impl Fn(&mut Analyzer, &Board) -> Result<T, TooManyStates> + Send + 'static,
) -> PyResult<T> {
    thread_local!(static QUICK: RefCell<Analyzer> = RefCell::new(Analyzer::with_max_states(QUICK_STATES)));
    if let Ok(found) = QUICK.with_borrow_mut(|analyzer| work(analyzer, board)) {
        return Ok(found);
    }
    let board = board.clone();
    let (sender, receiver) = channel();
    thread::Builder::new().spawn(move || drop(sender.send(work(&mut Analyzer::new(), &board))))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(SIGNAL_INTERVAL) {
                Ok(found) => return found.map_err(|cause| bad_board(cause, None)),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the search broke off"));
                }
            }
        }
    })
}
