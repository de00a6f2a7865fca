//! Lets a solver run while no other does. Two runs at once may disturb each other, as through a file
//! of a fixed name, and that is no fault at the judge.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

/// Shared by all the solvers of a job.
#[derive(Default)]
pub struct Stage {
    /// A run that must be alone writes, and any other reads.
    lock: RwLock<()>,
    micros_alone: AtomicU64,
}

/// One solver's part on a [`Stage`].
pub struct Part<'a> {
    stage: &'a Stage,
    began: Instant,
    /// How much of the stage's time alone was not taken from this solver: its own, and any before it began.
    own_micros: AtomicU64,
    needs_quiet: AtomicBool,
}

impl<'a> Part<'a> {
    pub fn on(stage: &'a Stage) -> Self {
        let own_micros = stage.micros_alone.load(Relaxed).into();
        Self { stage, began: Instant::now(), own_micros, needs_quiet: false.into() }
    }

    /// The time that it has had, less what it has waited for others to run alone.
    pub fn clock(&self) -> Duration {
        let waited =
            self.stage.micros_alone.load(Relaxed).saturating_sub(self.own_micros.load(Relaxed));
        self.began.elapsed().saturating_sub(Duration::from_micros(waited))
    }

    /// Whether it has been disturbed, so that all its further runs are alone.
    pub fn needs_quiet(&self) -> bool {
        self.needs_quiet.load(Relaxed)
    }

    pub fn ask_for_quiet(&self) {
        self.needs_quiet.store(true, Relaxed);
    }

    pub fn beside_others<T>(&self, run: impl FnOnce() -> T) -> T {
        let _shared = self.stage.lock.read().unwrap_or_else(PoisonError::into_inner);
        run()
    }

    pub fn alone<T>(&self, run: impl FnOnce() -> T) -> T {
        let _only = self.stage.lock.write().unwrap_or_else(PoisonError::into_inner);
        let began = Instant::now();
        let outcome = run();
        let micros = began.elapsed().as_micros() as u64;
        self.own_micros.fetch_add(micros, Relaxed);
        self.stage.micros_alone.fetch_add(micros, Relaxed);
        outcome
    }
}
