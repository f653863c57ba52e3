//! For a solver whose search runs in another process, and asks for each prime's neighbours.

use std::time::Duration;

use super::{BugKind, Counterexample, Meter, Outcome, Solver};
use crate::limits::{Limit, Options};

/// Marks it as such. It is not timed, as the pipe outweighs the search, and its audit is shorter.
pub const fn mark(solver: Solver) -> Solver {
    solver.in_another_process()
}

/// Whether it is so marked.
pub const fn is_marked(solver: &Solver) -> bool {
    solver.remote
}

/// The time of a search, unless that is mostly the pipe's or its counts are incomplete.
pub fn time(outcome: &Outcome) -> Option<Duration> {
    (!outcome.source.remote && outcome.incomplete.is_none()).then_some(outcome.stats.time)
}

/// Searches the pair again, as a fresh process may search otherwise than one that remembers. Renews
/// the hint, and says whether the answer was right this time.
pub fn retry(failure: &mut Counterexample, options: &Options) -> bool {
    let rerun = failure.search_again(options);
    let is_right = rerun.0.as_ref().is_ok_and(|answer| failure.accepts(answer));
    failure.hint = failure.find_hint(|| rerun);
    is_right
}

/// Ends the search with a [`Bug`](crate::Bug), as a panic would. `complaint` follows the solver's name.
pub fn fail(meter: &mut Meter, complaint: String) -> Limit {
    meter.complaint = Some((BugKind::Crash, complaint));
    Limit::Observer
}

/// The same, for a program that [was not run](crate::Bug::was_not_run).
pub fn fail_to_run(meter: &mut Meter, complaint: String) -> Limit {
    meter.complaint = Some((BugKind::NotRun, complaint));
    Limit::Observer
}

/// Takes the time limit from the meter, whose clock knows nothing of the other process's CPU time.
pub const fn take_timeout(meter: &mut Meter) -> Option<Duration> {
    meter.budget.timeout.take()
}

/// Whether this search is of a graph with a prime left out, and so must not share a process.
pub fn is_probe(meter: &Meter) -> bool {
    meter.ledger.as_ref().is_some_and(|ledger| ledger.hidden.is_some())
}

/// The other process passed its own memory limit.
pub const fn out_of_memory(limit: u64) -> Limit {
    Limit::Memory { limit, needed: None, why_not_slabs: None }
}

/// The search was still at work when its time ran out.
pub const fn timed_out(limit: Duration) -> Limit {
    Limit::Time { limit }
}

/// It had stopped working by then. The report is leaked, which happens at most once a time limit.
pub fn stuck(report: String) -> Limit {
    Limit::Stuck { report: report.leak() }
}
