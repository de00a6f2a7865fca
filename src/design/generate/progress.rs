//! The clock and the record of a search under way, which all its threads share.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::batch::Observer;
use crate::wording::counted;

/// Records fall by the dozen at first, and are not announced.
const QUIET_START: Duration = Duration::from_millis(500);

pub(super) struct Progress<'a> {
    observer: &'a dyn Observer,
    began: Instant,
    time: Option<Duration>,
    record: AtomicUsize,
}

impl<'a> Progress<'a> {
    pub fn new(observer: &'a dyn Observer, time: Option<Duration>) -> Self {
        Self { observer, began: Instant::now(), time, record: AtomicUsize::new(0) }
    }

    pub fn restart(&mut self, time: Option<Duration>) {
        *self = Self::new(self.observer, time);
    }

    /// Trials leave half of the time to the search that makes up for them.
    pub fn is_over(&self, is_trial: bool) -> bool {
        let time = self.time.map(|time| if is_trial { time / 2 } else { time });
        self.observer.must_stop() || time.is_some_and(|time| self.began.elapsed() >= time)
    }

    /// Takes note of a board that a search for the longest has found.
    pub fn found_length(&self, moves: usize) {
        if self.record.fetch_max(moves, Relaxed) < moves && self.began.elapsed() > QUIET_START {
            self.observer.note(&format!("Longest so far: {}", counted(moves as u64, "tilt")));
        }
    }

    pub fn advance(&self, boards: u64, layouts: u64) {
        let tried = counted(layouts, "layout");
        match self.record.load(Relaxed) {
            0 => {
                self.observer.advance(boards, &format!("{} from {tried}", counted(boards, "board")))
            }
            best => self.observer.advance(layouts, &format!("longest {best} from {tried}")),
        }
    }
}

/// For the loop over the attempts, which never stops: they do so themselves, and what they have found
/// is kept. It still asks, because some observers learn of Ctrl-C only on the calling thread.
impl Observer for Progress<'_> {
    fn must_stop(&self) -> bool {
        self.observer.must_stop();
        false
    }
}
