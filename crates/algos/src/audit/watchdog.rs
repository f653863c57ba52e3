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

/// When the current search began, and what to report if it never ends.
#[derive(Default)]
pub struct Current(Mutex<Option<(Instant, Counterexample)>>);

impl Current {
    pub fn during<T>(&self, report: &Counterexample, search: impl FnOnce() -> T) -> T {
        *self.lock() = Some((Instant::now(), report.clone()));
        let result = search();
        *self.lock() = None;
        result
    }

    fn lock(&self) -> MutexGuard<'_, Option<(Instant, Counterexample)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs `audit`, and reports its progress to the observer in `options`.
pub fn run<T: Send + 'static>(
    solver: &str,
    timeout: Duration,
    options: &Options,
    audit: impl Fn(&Current) -> Result<T, Box<Counterexample>> + Clone + Send + 'static,
) -> Result<T, Box<Counterexample>> {
    let (current, (sender, verdict)) = (Arc::<Current>::default(), mpsc::channel());
    let (theirs, work) = (Arc::clone(&current), audit.clone());
    // If no thread can be had, the sender is dropped with the closure.
    _ = Solver::thread(solver).spawn(move || sender.send(work(&theirs)));
    let progress = Budget::start(options);
    loop {
        match verdict.recv_timeout(TICK) {
            Ok(verdict) => return verdict,
            Err(RecvTimeoutError::Disconnected) => return audit(&current),
            Err(RecvTimeoutError::Timeout) => {}
        }
        let Some((started, report)) = current.lock().clone() else { continue };
        if let Err(cancelled) = options.check_cancel() {
            return Err(Box::new(Counterexample {
                answer: Ok(Answer::Stopped(cancelled)),
                ..report
            }));
        } else if started.elapsed() > timeout.saturating_add(GRACE) {
            return Err(Box::new(report));
        }
        progress.report("cases passed", report.passed as u64, None);
    }
}
