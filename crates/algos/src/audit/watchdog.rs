//! Only its meter can stop a search. So the audit runs on a thread that can be left behind.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::counterexample::Counterexample;
use crate::limits::{Budget, Options};
use crate::search::{Answer, Solver};

/// A search that calls its meter stops well within this time after its limit.
const GRACE: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(50);
const UNIT: &str = "cases passed";

/// When the current search began, and what to report if it never ends.
type Search = Mutex<Option<(Instant, Counterexample)>>;

/// Hears of each search of an audit.
pub enum Current<'a> {
    Watched(&'a Search),
    /// The audit is on the caller's thread, and reports its own progress.
    Unwatched(Budget<'a>),
}

impl<'a> Current<'a> {
    pub fn unwatched(options: &'a Options) -> Self {
        Self::Unwatched(Budget::start(options))
    }

    pub fn during<T>(&self, report: &Counterexample, search: impl FnOnce() -> T) -> T {
        match self {
            Self::Watched(current) => {
                *lock(current) = Some((Instant::now(), report.clone()));
                let result = search();
                *lock(current) = None;
                result
            }
            Self::Unwatched(progress) => {
                progress.report(UNIT, report.passed as u64, None);
                search()
            }
        }
    }
}

fn lock(search: &Search) -> MutexGuard<'_, Option<(Instant, Counterexample)>> {
    search.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `audit`, and reports its progress to the observer in `options`.
pub fn run<T: Send + 'static>(
    solver: &str,
    timeout: Duration,
    options: &Options,
    audit: impl Fn(&Current) -> Result<T, Box<Counterexample>> + Clone + Send + 'static,
) -> Result<T, Box<Counterexample>> {
    let (current, (sender, verdict)) = (Arc::<Search>::default(), mpsc::channel());
    let (theirs, work) = (Arc::clone(&current), audit.clone());
    // If no thread can be had, the sender is dropped with the closure.
    _ = Solver::thread(solver).spawn(move || sender.send(work(&Current::Watched(&theirs))));
    let progress = Budget::start(options);
    loop {
        match verdict.recv_timeout(TICK) {
            Ok(verdict) => return verdict,
            Err(RecvTimeoutError::Disconnected) => return audit(&Current::unwatched(options)),
            Err(RecvTimeoutError::Timeout) => {}
        }
        // It is asked between two searches too, as only this thread may be able to tell.
        let cancel = options.check_cancel();
        let Some((started, report)) = lock(&current).clone() else { continue };
        if let Err(cancelled) = cancel {
            return Err(Box::new(Counterexample {
                answer: Ok(Answer::Stopped(cancelled)),
                ..report
            }));
        } else if started.elapsed() > timeout.saturating_add(GRACE) {
            return Err(Box::new(report));
        }
        progress.report(UNIT, report.passed as u64, None);
    }
}
