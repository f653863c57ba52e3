//! The one way from a checked query, through a solver and the verifier, to an outcome.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use primepath_core::{Graph, Ladder, Query, Space};

use super::meter::Ledger;
use super::solver::Search;
use super::trace::Recorder;
use super::{
    Answer, Bug, BugKind, Incomplete, Meter, Outcome, Reason, SearchResult, Solver, Stats, Trace,
    reason,
};
use crate::limits::Options;

/// All that came of one search, even a wrong one.
pub struct Attempt {
    /// The verified answer, or what was wrong with it.
    pub answer: Result<Answer, Bug>,
    /// The counters.
    pub stats: Stats,
    /// Empty, unless the search was traced.
    pub trace: Trace,
    /// Why the counters are too low, if they are.
    pub incomplete: Option<Incomplete>,
    /// Whether the solver is from outside, and every expansion is known to have gone through `expand`.
    pub(super) is_all_by_expand: bool,
}

impl Attempt {
    /// Like [`Solver::trace`], but keeps the counters and the trace whatever happens.
    pub fn traced(solver: &Solver, query: &Query, options: &Options) -> Self {
        run(solver, query, options, Some(Recorder::new(query, None)), Ledger::default())
    }

    /// The outcome of `solver`, whose attempt this is.
    pub fn outcome(&self, solver: &Solver) -> Result<Outcome, Bug> {
        Ok(Outcome::new(solver, self.answer.clone()?, self.stats, self.incomplete))
    }
}

pub(super) fn run<'a>(
    solver: &Solver,
    query: &Query,
    options: &'a Options,
    recorder: Option<Recorder<'a>>,
    ledger: Ledger,
) -> Attempt {
    run_with(solver, query, options, recorder, |graph, from, to, meter| {
        if !solver.is_built_in() {
            meter.keep(ledger);
        }
        match solver.search {
            Search::Function(search) => search(graph, from, to, meter),
            Search::Closure(search) => search(graph, from, to, meter),
        }
    })
}

/// Runs `search` in the name of `solver`.
pub(crate) fn run_with<'a>(
    solver: &Solver,
    query: &Query,
    options: &'a Options,
    recorder: Option<Recorder<'a>>,
    search: impl FnOnce(&Graph, u64, u64, &mut Meter) -> SearchResult,
) -> Attempt {
    let graph = match reason::searchable(query) {
        Ok(space) => Graph::new(space),
        Err(reason) => {
            let answer = Ok(Answer::Impossible(reason));
            let (stats, trace, incomplete, is_all_by_expand) = Default::default();
            return Attempt { answer, stats, trace, incomplete, is_all_by_expand };
        }
    };
    let (from, to) = query.ends();

    let mut meter = Meter::start(options, solver.bytes_per_prime, recorder);
    let result = catch_unwind(AssertUnwindSafe(|| search(&graph, from, to, &mut meter)));
    let result =
        result.map_err(|panic| (BugKind::Crash, format!("panicked: {}", message(&*panic))));
    let result = meter.complaint.take().map_or(result, Err);
    let ledger = meter.ledger.take().filter(|ledger| ledger.is_whole(meter.stats.expanded));
    let (stats, stopped, trace) = meter.finish();

    let answer = match (stopped, result) {
        (_, Err((kind, complaint))) => {
            let message = format!("{} {complaint}", solver.name());
            Err(match kind {
                BugKind::NotRun => Bug { message, built_in: false, kind },
                _ => Bug { kind, ..Bug::in_solver(solver, query, message) },
            })
        }
        (Some(limit), _) | (None, Ok(Err(limit))) => Ok(Answer::Stopped(limit)),
        (None, Ok(Ok(Some(primes)))) => {
            verify(solver, query, graph.space(), primes).map(Answer::Found)
        }
        (None, Ok(Ok(None))) => explain(solver, query, &graph).map(Answer::Impossible),
    };
    let incomplete = match (&answer, &ledger) {
        (Ok(Answer::Found(ladder)), Some(ledger))
            if stats.expanded < ladder.steps() as u64
                || ledger.lacks_a_step_of(ladder.primes()) =>
        {
            Some(Incomplete::UnseenStep)
        }
        _ => None,
    };
    let (trace, is_all_by_expand) = (trace.unwrap_or_default(), ledger.is_some());
    Attempt { answer, stats, trace, incomplete, is_all_by_expand }
}

fn verify(solver: &Solver, query: &Query, space: Space, primes: Vec<u64>) -> Result<Ladder, Bug> {
    let name = solver.name();
    let complaint = match Ladder::new(space, primes.clone()) {
        Ok(ladder) if joins(&ladder, query) => return Ok(ladder),
        Ok(ladder) => format!("{name} gave other ends: {ladder}"),
        Err(fault) => {
            let numerals = primes.iter().map(|&prime| space.numeral(prime).to_string());
            let ladder = numerals.collect::<Vec<String>>().join(" -> ");
            format!(
                "the ladder from {name} failed the verifier: {fault}\n  {name} says: {ladder:.400}"
            )
        }
    };
    Err(Bug::in_solver(solver, query, complaint))
}

/// The built-in solvers are tested, so only a cheap check is made of their "no ladder".
fn explain(solver: &Solver, query: &Query, graph: &Graph) -> Result<Reason, Bug> {
    let reason = reason::after_search(graph, query);
    if solver.is_built_in() && matches!(reason, Reason::Apart { .. }) {
        return Ok(reason);
    }
    match reason::is_joined(graph, query.ends()) {
        Some(false) => Ok(reason),
        None => Ok(Reason::Unconfirmed { solver: solver.name() }),
        Some(true) => {
            let complaint = format!("{} says impossible, but there is a ladder", solver.name());
            Err(Bug::in_solver(solver, query, complaint))
        }
    }
}

/// Whether the ladder runs between the query's ends, under its rules.
pub(super) fn joins(ladder: &Ladder, query: &Query) -> bool {
    query.space() == Some(ladder.space()) && ladder.ends() == query.ends()
}

fn message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
