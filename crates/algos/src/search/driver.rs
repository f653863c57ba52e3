//! The one way from a checked query, through a solver and the verifier, to an outcome.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use primepath_core::{Graph, Ladder, Query, Space};

use super::solver::Search;
use super::trace::Recorder;
use super::{Answer, Bug, Meter, Outcome, Reason, Solver, Stats, Trace, reason};
use crate::limits::Options;

pub(super) fn run<'a>(
    solver: &Solver,
    query: &Query,
    options: &'a Options,
    recorder: Option<Recorder<'a>>,
) -> Result<(Outcome, Option<Trace>), Bug> {
    let graph = match reason::searchable(query) {
        Ok(space) => Graph::new(space),
        Err(reason) => {
            return Ok((Outcome::new(solver, Answer::Impossible(reason), Stats::default()), None));
        }
    };
    let (from, to) = (query.from().value(), query.to().value());

    let mut meter = Meter::start(options, solver.bytes_per_prime, recorder);
    // After a panic the meter is dropped unread.
    let search = AssertUnwindSafe(|| match solver.search {
        Search::Function(search) => search(&graph, from, to, &mut meter),
        Search::Closure(search) => search(&graph, from, to, &mut meter),
    });
    let result = catch_unwind(search).map_err(|panic| {
        Bug::in_solver(solver, query, format!("{} panicked: {}", solver.name(), message(&*panic)))
    })?;
    let (stats, stopped, trace) = meter.finish();

    let answer = match (stopped, result) {
        (Some(limit), _) | (None, Err(limit)) => Answer::Stopped(limit),
        (None, Ok(Some(primes))) => Answer::Found(verify(solver, query, graph.space(), primes)?),
        (None, Ok(None)) => Answer::Impossible(explain(solver, query, &graph)?),
    };
    Ok((Outcome::new(solver, answer, stats), trace))
}

fn verify(solver: &Solver, query: &Query, space: Space, primes: Vec<u64>) -> Result<Ladder, Bug> {
    let name = solver.name();
    let complaint = match Ladder::new(space, primes) {
        Ok(ladder) if joins(&ladder, query) => return Ok(ladder),
        Ok(ladder) => format!("{name} gave other ends: {ladder}"),
        Err(fault) => format!("the ladder from {name} failed the verifier: {fault}"),
    };
    Err(Bug::in_solver(solver, query, complaint))
}

/// The built-in solvers are tested, so only a cheap check is made of their "no ladder".
fn explain(solver: &Solver, query: &Query, graph: &Graph) -> Result<Reason, Bug> {
    let reason = reason::after_search(graph, query);
    if solver.is_built_in() && matches!(reason, Reason::Apart { .. }) {
        return Ok(reason);
    }
    match reason::is_joined(graph, query.from().value(), query.to().value()) {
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
    let (space, from, to) = (ladder.space(), query.from(), query.to());
    (space.rules(), space.digits()) == (query.rules(), from.digits())
        && ladder.ends() == (from.value(), to.value())
}

fn message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
