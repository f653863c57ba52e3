//! How far a race has come, over all its sets of pairs.

use std::sync::{Mutex, PoisonError};

use crate::limits::{Budget, Options};

/// Counts the searches of a race, and reports each count to the observer.
pub(super) struct SearchCounter<'a> {
    budget: Budget<'a>,
    /// The searches that there are if no solver drops out.
    total: Option<u64>,
    done: Mutex<u64>,
}

impl<'a> SearchCounter<'a> {
    pub fn start(options: &'a Options, total: Option<u64>) -> Self {
        let counter = Self { budget: Budget::start(options), total, done: Mutex::new(0) };
        counter.skip_to(0);
        counter
    }

    pub fn add_one(&self) {
        self.update(|done| done + 1);
    }

    /// Counts the searches that were left out as done.
    pub fn skip_to(&self, count: u64) {
        self.update(|done| done.max(count));
    }

    /// It reports under the lock, so that the counts of several threads arrive in order.
    fn update(&self, next: impl FnOnce(u64) -> u64) {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        // A turn that is taken again may add more searches than were planned.
        *done = next(*done).min(self.total.unwrap_or(u64::MAX));
        self.budget.report("searches", *done, self.total);
    }
}
