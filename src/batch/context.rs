//! What every job is given besides its own options, and how it tells of progress and rejections.

use std::fmt;
use std::io::{self, Write};

use crate::collection::Rejection;
use crate::graph::{DEFAULT_MAX_STATES, HIGHEST_MAX_STATES};

/// Hears from a job under way, on any of its threads. Each method has a default that does nothing,
/// except for [`Observer::print`].
pub trait Observer: Sync {
    /// The work begins. It takes that many steps, if that is known.
    fn start(&self, _steps: Option<u64>) {}

    /// That many steps are done in all, and `status` says in words what came of them.
    fn advance(&self, _steps: u64, _status: &str) {}

    /// A board or a file is left out, and the job goes on. These come in input order.
    fn reject(&self, _rejection: &Rejection) {}

    /// Something that the user should know, for people to read.
    fn note(&self, _note: &str) {}

    /// A rejection's cause as the reports should have it, such as by way of
    /// [`rename_options`](crate::rename_options). By default it stays as it is.
    fn reword(&self, cause: &str) -> String {
        cause.to_owned()
    }

    /// Takes results that have no file to go to. By default it writes them to standard output.
    ///
    /// # Errors
    /// An error ends the job.
    fn print(&self, results: &[u8]) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(results).and_then(|()| stdout.flush())
    }

    /// Asked often. Once it is true, the job ends with [`ErrorKind::Stopped`](crate::ErrorKind)
    /// and leaves earlier files as they were; [`generate`](crate::generate) keeps what it has found.
    fn must_stop(&self) -> bool {
        false
    }
}

struct Nobody;

impl Observer for Nobody {}

/// What every job is given besides its own options.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Context<'a> {
    /// How many threads search; by default, one a core. Results do not depend on it.
    pub threads: Option<usize>,
    /// A board with more states is rejected. By default 10 million, and at most a billion.
    pub max_states: usize,
    /// Who hears of progress, notes and rejections; by default, nobody.
    pub observer: &'a dyn Observer,
}

impl Context<'_> {
    pub(crate) fn thread_count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.filter(|&threads| threads > 0).unwrap_or_else(cores)
    }

    pub(crate) fn state_limit(&self) -> usize {
        self.max_states.min(HIGHEST_MAX_STATES)
    }
}

impl Default for Context<'_> {
    fn default() -> Self {
        Self { threads: None, max_states: DEFAULT_MAX_STATES, observer: &Nobody }
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("threads", &self.threads)
            .field("max_states", &self.max_states)
            .finish_non_exhaustive()
    }
}

/// The boards and files that a job has left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rejected {
    /// How many there are.
    pub count: u64,
    /// The first hundred. [`Observer::reject`] hears of all.
    pub first: Vec<Rejection>,
}

impl Rejected {
    const MAX_KEPT: usize = 100;

    pub(crate) fn add(&mut self, rejection: &Rejection, context: &Context) {
        context.observer.reject(rejection);
        self.count += 1;
        if self.first.len() < Self::MAX_KEPT {
            self.first.push(rejection.clone());
        }
    }

    pub(crate) fn append(&mut self, later: Self) {
        self.count += later.count;
        self.first.extend(later.first);
        self.first.truncate(Self::MAX_KEPT);
    }
}
