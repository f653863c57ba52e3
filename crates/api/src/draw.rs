//! A picture or a replay of several searches of one pair.

use primepath_algos::search::Attempt;
use primepath_algos::survey::Position;
use primepath_algos::{Answer, Bug, Limit, Options, Probe, Query, Solver, floor};
use primepath_report::answer;
use primepath_report::picture::Scene;

use crate::error::{Error, Stop, require_small};
use crate::limits::Limits;
use crate::listener::Listener;
use crate::note::{Advice, Note};
use crate::referee;
use crate::unfinished::Expanded;

/// A picture of this size is part of the program's own needs, whatever the limit.
const SMALL_PICTURE_BYTES: u64 = 8 << 20;
/// A search that goes round and round makes millions of expansions before its time is up. So of one
/// that does not finish, only this many are replayed. The largest graph has fewer primes.
const MOST_UNFINISHED_EXPANSIONS: usize = 80_000;

/// What [`draw()`] is asked.
pub struct Request<'a> {
    /// The pair.
    pub query: Query,
    /// At least one solver. Each gets a panel.
    pub solvers: &'a [Solver],
    /// The limits for each search. That on memory also holds for the picture.
    pub limits: Limits,
}

/// Some searches that are ready to be drawn. A wrong one is drawn too, as that may show its fault.
pub struct Drawn {
    scene: Scene,
    max_memory: u64,
    /// Those of single solvers in their order, and then any disagreement between the rest.
    pub faults: Vec<Fault>,
    /// Whether the ladder may be too long, whose counts are incomplete, and whose h is missing.
    pub caveats: Vec<String>,
}

/// Why a panel does not show a right answer.
pub enum Fault {
    /// Its solver was wrong, or failed.
    Wrong(Bug),
    /// Its solver reached a limit.
    Stopped(Note),
}

/// Refuses a pair whose graph is too large to draw. [`draw()`] does this too.
pub fn check_size(query: &Query) -> Result<(), Error> {
    match query.space() {
        Some(space) => require_small("draw shows every prime, so it", space),
        None => Ok(()),
    }
}

/// Runs each solver, and keeps its trace.
///
/// # Errors
/// If the graph is too large, the pair has no ladder, or no search finishes.
pub fn draw(request: &Request, listener: Listener) -> Result<Drawn, Error> {
    let Request { query, solvers, limits } = request;
    check_size(query)?;
    // A one-sided solver might search the whole graph, again and again, to learn this.
    if let Answer::Impossible(reason) = Solver::fastest(query).solve(query, &Options::new())?.answer
    {
        return Err(Error::NotFound(format!("Impossible, so there is nothing to draw: {reason}")));
    }
    let options = listener.listen_to(limits.options_for(solvers));
    let mut attempts = Vec::new();
    let mut faults = Vec::new();
    let mut stops = Vec::new();
    for solver in *solvers {
        let mut attempt = record(solver, query, &options)?;
        if let Err(bug) = &attempt.answer {
            faults.push(Fault::Wrong(bug.clone()));
        } else if let Some(stop) = stop(&attempt, limits) {
            let subject = format!("{solver} did not finish");
            faults.push(Fault::Stopped(stop.note.clone().about(subject)));
            stops.push(stop);
            attempt.trace.truncate(MOST_UNFINISHED_EXPANSIONS);
        }
        attempts.push(attempt);
    }
    if stops.len() == solvers.len()
        && let Some(first) = stops.into_iter().next()
    {
        return Err(Error::Stopped(first));
    }

    let outcomes = Vec::from_iter(attempts.iter().filter_map(|attempt| attempt.outcome().ok()));
    let mut caveats = Vec::from_iter(answer::miscounted(&outcomes));
    for attempt in &attempts {
        caveats.extend(attempt.trace.heuristic_fault().map(String::from));
    }
    if !outcomes.is_empty() {
        match referee::cross_check(query, outcomes) {
            Ok(check) => caveats.extend(answer::may_be_longer(&check)),
            Err(bug) => faults.push(Fault::Wrong(bug)),
        }
    }
    let scene = scene(query, attempts);
    Ok(Drawn { scene, max_memory: limits.search_memory(), faults, caveats })
}

/// The limit that stopped a search, if one did, with the advice that its trace bears out.
fn stop(attempt: &Attempt, limits: &Limits) -> Option<Stop> {
    let outcome = attempt.outcome().ok()?;
    let Answer::Stopped(limit) = &outcome.answer else { return None };
    Some(Expanded::of(&attempt.trace).stop(&outcome, limit, limits))
}

/// Runs one solver with a trace, and tests whether its counts are complete.
fn record(solver: &Solver, query: &Query, options: &Options) -> Result<Attempt, Error> {
    // The trace of a deepening search would fill the memory long before it reached this limit.
    if solver.is_built_in()
        && let Answer::Stopped(limit @ Limit::Expansions { .. }) =
            solver.solve(query, options)?.answer
    {
        let text = format!("{solver} is too long a search to draw: {limit}");
        return Err(Error::Stopped(Stop { limit, note: Note { text, advice: Vec::new() } }));
    }
    let mut attempt = solver.attempt(query, options);
    attempt.trace.ask_declared_heuristic(solver, query, options);
    if let Ok(mut outcome) = attempt.outcome() {
        Probe::default().mark(query, &mut outcome, options);
        attempt.incomplete = outcome.incomplete;
    }
    Ok(attempt)
}

/// Adds what a picture shows beside the searches. The pair has a ladder, in a small graph.
fn scene(query: &Query, attempts: Vec<Attempt>) -> Scene {
    let ladder = attempts.iter().find_map(Attempt::ladder);
    Scene {
        query: *query,
        positions: Position::all(query).expect("the graph is small"),
        floor: ladder.and_then(|ladder| floor(ladder, &Options::new()).ok()),
        attempts,
    }
}

impl Drawn {
    /// A page that replays the searches, and shows the `command` that made it.
    ///
    /// # Errors
    /// If making it would exceed the limit on memory.
    pub fn html(&self, command: &str) -> Result<String, Error> {
        self.check_memory(self.scene.bytes_for_html())?;
        Ok(self.scene.html(command))
    }

    /// A panel for each search, as it ended.
    ///
    /// # Errors
    /// If making it would exceed the limit on memory.
    pub fn svg(&self) -> Result<String, Error> {
        self.check_memory(self.scene.bytes_for_svg())?;
        Ok(self.scene.svg())
    }

    fn check_memory(&self, needed: u64) -> Result<(), Error> {
        if needed <= self.max_memory.max(SMALL_PICTURE_BYTES) {
            return Ok(());
        }
        let text = format!("the picture needs {} MiB of memory", needed.div_ceil(1 << 20));
        let note = Note { text, advice: vec![Advice::RaiseMaxMemory] };
        Err(Error::Stopped(Stop { limit: Limit::memory(self.max_memory), note }))
    }
}
