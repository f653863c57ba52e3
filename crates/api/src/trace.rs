//! The expansions of one search.

use std::ops::ControlFlow;

use primepath_algos::search::Expansion;
use primepath_algos::{Answer, Bug, Limit, Probe, Query, Solver};
use primepath_report::answer;
use primepath_report::table::Format;
use primepath_report::trace::TraceRows;

use crate::error::Stop;
use crate::limits::Limits;
use crate::listener::Listener;
use crate::referee;
use crate::rows::RowSink;
use crate::unfinished::Expanded;

/// What [`trace()`] is asked.
pub struct Request<'a> {
    /// The pair.
    pub query: Query,
    /// The solver to follow.
    pub solver: &'a Solver,
    /// Its limits.
    pub limits: Limits,
}

/// How a traced search ended.
pub struct Traced {
    /// What it found.
    pub answer: Answer,
    /// The lines that follow the rows as text: its ladder, or why there is none. They have colours,
    /// and so are for an `anstream`.
    pub ending: String,
    /// How many primes it expanded.
    pub expansions: u64,
    /// What a reader of the rows should know.
    pub notes: Vec<String>,
    /// The limit that cut it short, if one did.
    pub stopped: Option<Stop>,
    /// Present if its ladder is valid, but longer than the solver promises.
    pub too_long: Option<Bug>,
}

/// Runs one search, and gives `sink` a row for each expansion as it is made. If the solver declares
/// a heuristic, the rows come after the search, which calls of that heuristic must not hold up.
///
/// # Errors
/// If the solver fails, or its answer is not valid. Its rows have been given all the same.
pub fn trace(request: &Request, listener: Listener, sink: &mut dyn RowSink) -> Result<Traced, Bug> {
    let Request { query, solver, limits } = request;
    let options = listener.listen_to(limits.options_for(std::slice::from_ref(solver)));
    let mut writer = Writer {
        rows: TraceRows::new(query, solver),
        formats: sink.formats(),
        sink,
        kept_bytes: 0,
        max_memory: limits.search_memory(),
    };

    let mut notes = Vec::new();
    let mut expanded = Expanded::default();
    let mut outcome = if solver.declares_a_heuristic() {
        let mut attempt = solver.attempt(query, &options);
        attempt.trace.ask_declared_heuristic(solver, query, &options);
        notes.extend(attempt.trace.heuristic_fault().map(String::from));
        writer.rows = TraceRows::of_trace(query, solver, &attempt.trace);
        expanded = Expanded::of(&attempt.trace);
        let written = attempt.trace.iter().try_for_each(|expansion| writer.write(expansion));
        // A failure has no notes, so there the missing h is explained in the hint.
        if let Err(bug) = &mut attempt.answer
            && bug.hint.is_none()
        {
            bug.hint = notes.pop();
        }
        let mut outcome = attempt.outcome()?;
        if written.is_break() {
            outcome.answer = Answer::Stopped(Limit::Cancelled);
        }
        outcome
    } else {
        solver.watch(query, &options, |expansion| {
            expanded.add(expansion.prime);
            writer.write(expansion)
        })?
    };
    if writer.is_full() && outcome.answer == Answer::Stopped(Limit::Cancelled) {
        outcome.answer = Answer::Stopped(Limit::memory(writer.max_memory));
    }
    let too_long = referee::cross_check(query, vec![outcome.clone()]).err();
    Probe::default().mark(query, &mut outcome, &options);
    notes.extend(writer.rows.notes(&outcome));

    let mut ending = answer::in_full(&outcome.answer, "Impossible");
    let mut stopped = None;
    if let Answer::Stopped(limit) = &outcome.answer {
        ending = expanded.ending(&outcome, limit) + "\n";
        stopped = Some(expanded.stop(&outcome, limit, limits));
    }
    Ok(Traced {
        ending,
        notes,
        expansions: outcome.stats.expanded,
        stopped,
        answer: outcome.answer,
        too_long,
    })
}

/// Gives a sink its rows, as long as those that it keeps fit the limit on memory.
struct Writer<'a> {
    rows: TraceRows<'a>,
    sink: &'a mut dyn RowSink,
    formats: Vec<Format>,
    kept_bytes: u64,
    max_memory: u64,
}

impl Writer<'_> {
    fn write(&mut self, expansion: &Expansion) -> ControlFlow<()> {
        for &format in &self.formats {
            self.sink.write(format, &self.rows.lines(format, expansion))?;
        }
        self.kept_bytes += self.sink.bytes_per_row();
        if self.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    const fn is_full(&self) -> bool {
        self.kept_bytes >= self.max_memory
    }
}
