//! Only its meter can stop a search. So the audit runs on a thread that can be left behind.

use std::cell::Cell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use primepath_core::Query;

use super::card::Card;
use super::check::Check;
use super::finding::Finding;
use crate::error::Bug;
use crate::limits::{Budget, Limit, Options};
use crate::search::Solver;
use crate::verdict::Verdict;

/// A search that calls its meter stops well within this time after its limit.
const GRACE: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(50);

/// An audit's progress. A stage is one kind of case in one graph, or the heuristic in one graph.
#[derive(Clone, Copy, Default)]
pub struct Stages {
    pub done: usize,
    pub total: usize,
}

impl Stages {
    fn report(self, progress: &Budget) {
        // The total is 0 until the audit has begun.
        if self.total > 0 {
            progress.report("stages", self.done as u64, Some(self.total as u64));
        }
    }
}

/// How far an audit has come, which is all that is known of it if it is left behind.
pub struct Status {
    card: Card,
    stages: Stages,
    /// The current pair, unless it is one of the probe's.
    query: Option<Query>,
    /// The check that a loop there would count against.
    check: Check,
    /// When the solver's code was called, if it has not come back.
    called: Option<Instant>,
}

/// Hears of each case of an audit, and of each call of the solver's code.
pub enum Watch<'a> {
    Shared(&'a Mutex<Status>),
    /// The audit is on the caller's thread, and reports its own progress.
    Alone {
        progress: Budget<'a>,
        stages: Cell<Stages>,
    },
}

impl<'a> Watch<'a> {
    pub fn alone(options: &'a Options) -> Self {
        Self::Alone { progress: Budget::start(options), stages: Cell::default() }
    }

    pub fn set_stages(&self, now: Stages) {
        match self {
            Self::Shared(status) => lock(status).stages = now,
            Self::Alone { stages, .. } => stages.set(now),
        }
    }

    pub fn begin_case(&self, card: &Card, query: Option<Query>, check: Check) {
        match self {
            Self::Shared(status) => {
                let mut status = lock(status);
                *status = Status { card: card.clone(), query, check, called: None, ..*status };
            }
            Self::Alone { progress, stages } => stages.get().report(progress),
        }
    }

    /// Runs some of the solver's code.
    pub fn during<T>(&self, call: impl FnOnce() -> T) -> T {
        let Self::Shared(status) = self else { return call() };
        lock(status).called = Some(Instant::now());
        let result = call();
        lock(status).called = None;
        result
    }
}

fn lock(status: &Mutex<Status>) -> MutexGuard<'_, Status> {
    status.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `audit`, and reports its progress to the observer in `options`.
pub fn run(
    solver: &str,
    timeout: Duration,
    options: &Options,
    audit: impl Fn(&Watch) -> Card + Clone + Send + 'static,
) -> Card {
    let status = Status {
        card: Card::blank(solver),
        stages: Stages::default(),
        query: None,
        check: Check::Runs,
        called: None,
    };
    let status = Arc::new(Mutex::new(status));
    let (sender, receiver) = mpsc::channel();
    let their_status = Arc::clone(&status);
    let their_audit = audit.clone();
    let work = move || _ = sender.send(their_audit(&Watch::Shared(&their_status)));
    let Ok(thread) = Solver::thread(solver).spawn(work) else {
        return audit(&Watch::alone(options));
    };
    let progress = Budget::start(options);
    loop {
        match receiver.recv_timeout(TICK) {
            Ok(card) => return card,
            Err(RecvTimeoutError::Disconnected) => {
                let panic = thread.join().expect_err("it ended without its card");
                let bug = Bug::from_panic("its audit ", &*panic);
                return lock(&status).aborted(bug.complaint);
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        // Only this thread may be able to tell.
        if options.check_cancel().is_err() {
            return lock(&status).aborted(Limit::Cancelled.to_string());
        }
        if let Some(card) = lock(&status).stuck(timeout.saturating_add(GRACE)) {
            return card;
        }
        let stages = lock(&status).stages;
        stages.report(&progress);
    }
}

impl Status {
    fn aborted(&self, why: String) -> Card {
        let mut card = self.card.clone();
        card.abort(Verdict::NotRun, Finding::note(why));
        card
    }

    /// The card, if the solver's code has been running for longer than `patience`.
    fn stuck(&self, patience: Duration) -> Option<Card> {
        if self.called?.elapsed() <= patience {
            return None;
        }
        let place = match self.query {
            Some(query) => format!("for {} and {}", query.from(), query.to()),
            None => "in the probe".to_owned(),
        };
        let fact = format!(
            "{place}, it passed the time limit without calling its meter, so it must be in a loop"
        );
        let mut card = self.card.clone();
        card.fail(self.check, Verdict::Timeout, || Finding {
            query: self.query,
            ..Finding::note(fact)
        });
        Some(card)
    }
}
