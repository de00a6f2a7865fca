//! A part of a file that any thread can parse.

use std::sync::{Arc, Mutex};

use rayon::ThreadPool;

use crate::collection::dialect::Dialect;
use crate::collection::formats::{Format, Place, text_of};
use crate::collection::level::Level;
use crate::collection::verdict::{Found, Judge};
use crate::puzzle::Board;

/// The [`weight`] of a few milliseconds of search: 384 boards of 10x10.
pub(crate) const JOB_WEIGHT: usize = 384 * 100 * 100;

/// An estimate of a board's states, up to a common factor. Two marbles have the square of the area.
/// Each further one multiplies that by an eighth of the area, since marbles rest only against something.
/// A coin can double it, but on most boards many are taken together.
pub(crate) fn weight(board: &Board) -> usize {
    /// More than any job holds, and little enough to add up.
    const HEAVIEST: usize = 1 << 28;
    let area = board.size().area();
    let further_marbles = board.start().marbles().len().saturating_sub(2);
    let factor = (area / 8).max(1).saturating_pow(further_marbles as u32);
    let factor = factor.saturating_mul(1 << (board.start().coins.count_ones() / 2));
    area.saturating_mul(area).saturating_mul(factor).min(HEAVIEST)
}

pub struct Stretch {
    pub bytes: Vec<u8>,
    pub place: Place,
    pub format: Arc<Format>,
    pub dialect: Arc<Dialect>,
}

/// What a stretch holds. Lines count from its start.
#[derive(Default)]
pub struct Parsed {
    pub found: Vec<Found>,
    pub weight: usize,
    pub bytes: usize,
    pub line_breaks: u64,
    /// The line and the cause of a fault after which nothing is read.
    pub halt: Option<(u64, String)>,
}

impl Stretch {
    pub fn parse(&self) -> Parsed {
        self.parse_and_show(|_, _| {})
    }

    /// Shows each level and the text to `look` on the way.
    pub fn parse_and_show(&self, mut look: impl FnMut(&Level, &str)) -> Parsed {
        let text = text_of(&self.bytes);
        let mut judge = Judge::new(&self.bytes, &text, &self.dialect);
        let mut found = Vec::new();
        let outcome = self.format.parse(&text, &self.place, &self.dialect, &mut |level| {
            look(&level, &text);
            found.push(judge.judge(level, self.format.may_own_vary()));
        });
        let boards = found.iter().filter_map(|found| found.board.as_ref().ok());
        Parsed {
            weight: boards.map(weight).fold(0, usize::saturating_add),
            found,
            bytes: text.len(),
            halt: outcome.err().map(|flaw| (judge.line_at(flaw.at), flaw.cause)),
            line_breaks: judge.line_at(text.len()) - 1,
        }
    }
}

/// A stretch that is parsed by whichever thread comes to it first: a worker, or the one that needs it.
///
/// Workers may be waiting for the reading thread, so that must never wait for one to become free.
#[derive(Clone)]
pub struct Job(Arc<Mutex<State>>);

enum State {
    Waiting(Stretch),
    Done(Parsed),
}

impl Job {
    pub fn new(stretch: Stretch, workers: Option<&ThreadPool>) -> Self {
        let job = Self(Arc::new(Mutex::new(State::Waiting(stretch))));
        if let Some(workers) = workers {
            let job = job.clone();
            // A panic would end the process here. It poisons the lock, and `finish` passes it on.
            workers.spawn_fifo(move || drop(std::panic::catch_unwind(|| job.with_parsed(|_| ()))));
        }
        job
    }

    pub fn finish(self) -> Parsed {
        self.with_parsed(std::mem::take)
    }

    pub fn with_parsed<T>(&self, take: impl FnOnce(&mut Parsed) -> T) -> T {
        let mut state = self.0.lock().expect("a parser does not panic");
        loop {
            match &mut *state {
                State::Waiting(stretch) => *state = State::Done(stretch.parse()),
                State::Done(parsed) => return take(parsed),
            }
        }
    }
}
