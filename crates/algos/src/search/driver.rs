//! The one way from a checked query, through a solver and the verifier, to an outcome.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use primepath_core::{Graph, Ladder, Query, Space};

use super::meter::{Ledger, Readings};
use super::recorder::Recorder;
use super::{
    Answer, Expansion, Incomplete, Meter, Origin, Outcome, Reason, SearchResult, Solver, Stats,
    Trace, reason,
};
use crate::error::{Bug, Error};
use crate::limits::Options;
use crate::verdict::Verdict;

impl Solver {
    /// Searches, then verifies the ladder or explains why there is none.
    ///
    /// # Errors
    /// If the search fails or panics, or its ladder fails the verifier. Reaching a limit is an
    /// [`Answer`].
    pub fn solve(&self, query: &Query, options: &Options) -> Result<Outcome, Bug> {
        run(self, query, options, None).outcome()
    }

    /// Like [`solve`](Self::solve), and also records what the search explored. The record counts
    /// toward the limits.
    pub fn trace(&self, query: &Query, options: &Options) -> Result<(Outcome, Trace), Bug> {
        let attempt = self.attempt(query, options);
        Ok((attempt.outcome()?, attempt.trace))
    }

    /// Like [`trace`](Self::trace), but keeps the counters and the trace of a wrong search too.
    pub fn attempt(&self, query: &Query, options: &Options) -> Attempt {
        run(self, query, options, Some(Recorder::new(self, query, None)))
    }

    /// Like [`trace`](Self::trace), but hands each expansion to `observer` as it is made. If that
    /// breaks, the search stops with [`Limit::Cancelled`](crate::Limit::Cancelled).
    pub fn watch(
        &self,
        query: &Query,
        options: &Options,
        observer: impl FnMut(&Expansion) -> ControlFlow<()> + Send,
    ) -> Result<Outcome, Bug> {
        run_observed(self, query, options, None, observer).outcome()
    }
}

/// All that came of one search, even a wrong one.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// The solver.
    pub solver: Solver,
    /// The verified answer, or what was wrong with it.
    pub answer: Result<Answer, Bug>,
    /// The numbers that it gave for a ladder, if they failed the verifier.
    pub refused: Option<Vec<u64>>,
    /// The counters.
    pub stats: Stats,
    /// What it explored.
    pub trace: Trace,
    /// Why the counters are too low, if they are.
    pub incomplete: Option<Incomplete>,
    /// Whether it ended long after its last expansion.
    pub has_stalled: bool,
    /// Whether the search is from outside, and every expansion is known to have gone through
    /// `expand`.
    pub(crate) is_all_by_expand: bool,
}

impl Attempt {
    /// What [`Solver::solve`] would have given.
    pub fn outcome(&self) -> Result<Outcome, Bug> {
        let Self { stats, incomplete, has_stalled, .. } = *self;
        Ok(Outcome {
            solver: self.solver.clone(),
            answer: self.answer.clone()?,
            stats,
            incomplete,
            has_stalled,
        })
    }

    /// The ladder, if it gave a valid one.
    pub fn ladder(&self) -> Option<&Ladder> {
        self.answer.as_ref().ok()?.ladder()
    }

    /// For a pair whose ends alone show that there is no ladder.
    fn unsearched(solver: &Solver, reason: Reason) -> Self {
        Self {
            solver: solver.clone(),
            answer: Ok(Answer::Impossible(reason)),
            refused: None,
            stats: Stats::default(),
            trace: Trace::default(),
            incomplete: None,
            has_stalled: false,
            is_all_by_expand: false,
        }
    }
}

pub(crate) fn run<'a>(
    solver: &Solver,
    query: &Query,
    options: &'a Options,
    recorder: Option<Recorder<'a>>,
) -> Attempt {
    run_with(solver, query, options, recorder, |graph, from, to, meter| {
        solver.search(graph, from, to, meter)
    })
}

/// Like [`run`], but `expand` leaves the `hidden` prime out of every reply.
pub(crate) fn run_hiding<'a>(
    solver: &Solver,
    query: &Query,
    options: &'a Options,
    recorder: Option<Recorder<'a>>,
    hidden: u64,
) -> Attempt {
    run_with(solver, query, options, recorder, |graph, from, to, meter| {
        meter.set_ledger(Ledger::hiding(hidden));
        solver.search(graph, from, to, meter)
    })
}

/// Like [`Solver::watch`], but it keeps all that came of the search, and can hide a prime.
pub(crate) fn run_observed(
    solver: &Solver,
    query: &Query,
    options: &Options,
    hidden: Option<u64>,
    mut observer: impl FnMut(&Expansion) -> ControlFlow<()> + Send,
) -> Attempt {
    let recorder = Some(Recorder::new(solver, query, Some(&mut observer)));
    match hidden {
        Some(hidden) => run_hiding(solver, query, options, recorder, hidden),
        None => run(solver, query, options, recorder),
    }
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
        Err(reason) => return Attempt::unsearched(solver, reason),
    };
    let (from, to) = query.ends();

    let mut meter = start_meter(solver, options, recorder);
    let result = catch_unwind(AssertUnwindSafe(|| search(&graph, from, to, &mut meter)));
    let result = result.unwrap_or_else(|panic| Err(Bug::from_panic("", &*panic).into()));
    let Readings { stats, stopped, trace, has_stalled, ledger } = meter.finish();

    let mut refused = None;
    let answer = match (stopped, result) {
        // A bug that has a context already is that of another solver, which this one called.
        (_, Err(Error::Bug(bug))) if bug.context.is_empty() => Err(blame(solver, query, bug)),
        (Some(limit), _) | (None, Err(Error::Limit(limit))) => Ok(Answer::Stopped(limit)),
        (None, Err(other)) => {
            Err(blame(solver, query, Bug::new(Verdict::Crash, format!("failed: {other}"))))
        }
        (None, Ok(Some(primes))) => match verify(solver, query, graph.space(), &primes) {
            Ok(ladder) => Ok(Answer::Found(ladder)),
            Err(bug) => {
                refused = Some(primes);
                Err(bug)
            }
        },
        (None, Ok(None)) => explain(solver, query, &graph, ledger.as_ref()).map(Answer::Impossible),
    };
    let incomplete = match (&answer, &ledger) {
        (Ok(Answer::Found(ladder)), Some(ledger)) if ledger.lacks_a_step_of(ladder) => {
            Some(Incomplete::UnseenStep)
        }
        _ => None,
    };
    Attempt {
        solver: solver.clone(),
        answer,
        refused,
        stats,
        trace: trace.unwrap_or_default(),
        incomplete,
        has_stalled,
        is_all_by_expand: ledger.is_some(),
    }
}

fn start_meter<'a>(
    solver: &Solver,
    options: &'a Options,
    recorder: Option<Recorder<'a>>,
) -> Meter<'a> {
    let mut meter = Meter::start(options, solver.bytes_per_prime, recorder);
    if let Origin::Outside { .. } = solver.origin() {
        meter.set_ledger(Ledger::default());
    }
    if solver.capabilities().enforces_timeout {
        meter.budget.timeout = None;
    }
    meter
}

/// Puts the solver's name before the error that its search ended with, and the pair if it matters.
pub(crate) fn blame(solver: &Solver, query: &Query, bug: Bug) -> Bug {
    let context = if bug.verdict.never_ran() {
        format!("{solver} ")
    } else {
        format!("for {} and {}, {solver} ", query.from(), query.to())
    };
    // A search that failed has not passed, whatever it says.
    let verdict = if bug.verdict == Verdict::Pass { Verdict::Crash } else { bug.verdict };
    Bug { verdict, context, built_in: solver.is_built_in(), ..bug }
}

fn verify(solver: &Solver, query: &Query, space: Space, primes: &[u64]) -> Result<Ladder, Bug> {
    let name = solver.name();
    let complaint = match Ladder::new(space, primes.to_vec()) {
        Ok(ladder) if joins(&ladder, query) => return Ok(ladder),
        Ok(ladder) => format!("{name} gave other ends: {}", ladder.abridged()),
        Err(fault) => {
            let ladder = Ladder::abridge(space, primes);
            format!("the ladder from {name} failed the verifier: {fault}\n  {name} says: {ladder}")
        }
    };
    Err(wrong_answer(solver, query, complaint))
}

/// Checks a solver's "no ladder", and gives the reason. The built-in solvers are tested, so only a
/// cheap check is made of theirs.
fn explain(
    solver: &Solver,
    query: &Query,
    graph: &Graph,
    ledger: Option<&Ledger>,
) -> Result<Reason, Bug> {
    for end in [query.from(), query.to()] {
        if ledger.is_some_and(|ledger| ledger.hides(end.value())) {
            return Ok(Reason::Enclosed { end, others: Vec::new() });
        }
    }
    let reason = reason::after_search(graph, query);
    if solver.is_built_in() && matches!(reason, Reason::Apart { .. }) {
        return Ok(reason);
    }
    match reason::is_joined(graph, query.ends()) {
        Some(false) => Ok(reason),
        None => Ok(Reason::Unconfirmed { solver: solver.to_string() }),
        Some(true) => {
            let complaint = format!("{solver} says impossible, but there is a ladder");
            Err(wrong_answer(solver, query, complaint))
        }
    }
}

fn wrong_answer(solver: &Solver, query: &Query, complaint: String) -> Bug {
    Bug { built_in: solver.is_built_in(), ..Bug::wrong_answer(query, complaint) }
}

/// Whether the ladder runs between the query's ends, under its rules.
pub(crate) fn joins(ladder: &Ladder, query: &Query) -> bool {
    query.space() == Some(ladder.space()) && ladder.ends() == query.ends()
}
