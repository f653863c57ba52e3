//! The one way from a checked query, through a solver and the verifier, to an outcome.

use primepath_core::{Graph, Ladder, Query, Rules};

use crate::meter::Meter;
use crate::{Answer, Bug, Error, Options, Outcome, Solver, Stats, Trace, explain};

/// A shortest ladder between two decimal primes, or `None` if there is none.
///
/// # Errors
/// [`Error::Input`] if an end is not prime or has 20 digits, and [`Error::Limit`] if the search
/// would pass [`Options::DEFAULT_MAX_MEMORY`].
///
/// # Example
/// ```
/// use primepath_algos::{Error, shortest_ladder};
///
/// assert_eq!(shortest_ladder(1033, 8179)?.map(|ladder| ladder.steps()), Some(6));
/// assert_eq!(shortest_ladder(294001, 100003)?, None);
/// assert!(matches!(shortest_ladder(1034, 8179), Err(Error::Input(_))));
/// # Ok::<(), Error>(())
/// ```
pub fn shortest_ladder(from: u64, to: u64) -> Result<Option<Ladder>, Error> {
    let query = Query::new(Rules::DECIMAL, from, to)?;
    match Solver::fastest(&query).solve(&query, &Options::new())?.answer {
        Answer::Found(ladder) => Ok(Some(ladder)),
        Answer::Impossible(_) => Ok(None),
        Answer::Stopped(limit) => Err(limit.into()),
    }
}

pub(crate) fn run(
    solver: &Solver,
    query: &Query,
    options: &Options,
    trace: Option<&mut Trace>,
) -> Result<Outcome, Bug> {
    let outcome = |answer: Answer, stats: Stats| Outcome { solver: solver.name(), answer, stats };
    let graph = match explain::searchable(query) {
        Ok(space) => Graph::new(space),
        Err(reason) => return Ok(outcome(Answer::Impossible(reason), Stats::default())),
    };
    let (from, to) = (query.from().value(), query.to().value());

    let mut meter = Meter::start(options, trace);
    let result = (solver.search)(&graph, from, to, &mut meter);
    let stats = meter.finish();

    let answer = match result {
        Ok(Some(primes)) => {
            let ladder = Ladder::new(graph.space(), primes)
                .map_err(|fault| Bug::bad_ladder(query, solver.name(), &fault))?;
            if ladder.ends() != (from, to) {
                let complaint = format!("{} gave other ends: {ladder}", solver.name());
                return Err(Bug::new(query, complaint));
            }
            Answer::Found(ladder)
        }
        Ok(None) => Answer::Impossible(explain::after_search(&graph, query)),
        Err(limit) => Answer::Stopped(limit),
    };
    Ok(outcome(answer, stats))
}
