//! The rejections of a job.

use super::Context;
use crate::collection::Rejection;

const KEPT: usize = 100;

/// The boards and files that a job has left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rejected {
    /// How many there are.
    pub count: u64,
    /// The first hundred. [`Observer::reject`](crate::Observer::reject) hears of all.
    pub first: Vec<Rejection>,
}

impl Rejected {
    pub(crate) fn add(&mut self, rejection: &Rejection, context: &Context) {
        context.observer.reject(rejection);
        self.count += 1;
        if self.first.len() < KEPT {
            self.first.push(rejection.clone());
        }
    }

    pub(crate) fn append(&mut self, later: Self) {
        self.count += later.count;
        self.first.extend(later.first);
        self.first.truncate(KEPT);
    }
}
