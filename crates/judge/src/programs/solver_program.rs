//! One built program as a solver: its searches, its heuristic, and what to say when they fail.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use primepath_algos::heuristic::{Estimates, HeuristicFn};
use primepath_algos::search::Capabilities;
use primepath_algos::{
    Bug, Error as SearchError, Graph, Limit, Meter, Options, SearchResult, Solver, Space, Verdict,
};
use primepath_report::text::indented;

use super::build::Built;
use super::functions::Functions;
use super::pool::{ProcessPool, ProcessPurpose};
use super::protocol::Conversation;
use super::quota::Excess;
use super::requests::Speaker;
use super::solvers::ProgramSpec;
use super::source::Source;
use super::{Error, causes, interrupt, lock, shortage};

/// A program is not timed, as the pipe outweighs its search. Its process is held to the limits on
/// time and memory from here, and is kept between searches.
const PROGRAM_CAPABILITIES: Capabilities = Capabilities {
    is_timed: false,
    enforces_timeout: true,
    can_keep_state: true,
    is_slow: true,
    needs_callers_thread: true,
    measures_memory: true,
    races_in_parallel: true,
};

const JUDGES_SOLUTION: &str = "it answers a judge's input, and does not ask for neighbours as a \
                               search does. Test it with `check FILE`, without --algo.";

/// A program that has been built, and the functions that were found in it.
pub struct Runnable {
    pub built: Built,
    pub functions: Functions,
}

pub struct SolverProgram {
    pub spec: ProgramSpec,
    runnable: Result<Runnable, Bug>,
    pool: Arc<ProcessPool>,
    /// Whether a search has shown that it is no judge's solution.
    is_known_to_search: AtomicBool,
}

impl SolverProgram {
    pub fn new(spec: ProgramSpec, built: Result<Runnable, Error>, pool: Arc<ProcessPool>) -> Self {
        let runnable = built.map_err(|error| bug_before_running(&error, &spec.source));
        Self { spec, runnable, pool, is_known_to_search: AtomicBool::new(false) }
    }

    pub fn build_failure(&self) -> Option<&Bug> {
        self.runnable.as_ref().err()
    }

    pub fn solver(self: &Arc<Self>) -> Result<Solver, Error> {
        let mut solver = match &self.spec.entry_point.host {
            Some(host) => Solver::hosting(host, &self.spec.name, self.heuristic())
                .map_err(|error| Error::CannotRun(error.to_string()))?,
            None => self.own_search(),
        };
        if !self.spec.is_exact {
            solver = solver.inexact();
        }
        let program = Arc::clone(self);
        let end_processes = move || program.pool.end_program(&program.spec.name);
        Ok(solver.with_capabilities(PROGRAM_CAPABILITIES).with_reset(end_processes))
    }

    fn own_search(self: &Arc<Self>) -> Solver {
        let program = Arc::clone(self);
        let solver =
            Solver::from_closure(&self.spec.name, "a program", move |graph, from, to, meter| {
                program.search(graph, from, to, meter)
            });
        match &self.runnable {
            Ok(runnable) if runnable.functions.heuristic.is_some() => {
                solver.with_heuristic(self.heuristic())
            }
            _ => solver,
        }
    }

    fn heuristic(self: &Arc<Self>) -> HeuristicFn {
        let program = Arc::clone(self);
        HeuristicFn::in_bulk(move |space, target, options| {
            program.estimates(space, target, options)
        })
    }

    fn estimates(
        self: &Arc<Self>,
        space: Space,
        target: u64,
        options: &Options,
    ) -> Result<Estimates, SearchError> {
        let conversation = self.begin(ProcessPurpose::Heuristic, space, options)?;
        let program = Arc::clone(self);
        Ok(Box::new(move |primes| {
            program.conclude(&conversation, conversation.estimate(primes, target))
        }))
    }

    fn search(&self, graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
        let needs_own_process = meter.options().needs_fresh_state();
        if needs_own_process {
            self.pool.retire(&self.spec.name, ProcessPurpose::Search);
        }
        let mut conversation =
            self.begin(ProcessPurpose::Search, graph.space(), meter.options())?;
        let next_pair = lock(&conversation.pipes.ahead).last().copied();
        // It has run ahead to a search that is not wanted after all.
        if next_pair.is_some_and(|pair| pair != (from, to) || meter.hidden_prime().is_some()) {
            conversation.pipes.retire();
            conversation = self.begin(ProcessPurpose::Search, graph.space(), meter.options())?;
        }
        let result = conversation.search(from, to, meter);
        if needs_own_process {
            // Ending it checks its quota, which a quick search may pass between two samples.
            conversation.pipes.retire();
        }
        let result = self.conclude(&conversation, result);
        if result.as_ref().is_err_and(is_breakdown) && self.is_judges_solution() {
            let mut bug = Bug::new(Verdict::NotRun, "cannot be run as a search");
            bug.hint = Some(JUDGES_SOLUTION.to_owned());
            return Err(bug.into());
        }
        self.is_known_to_search.store(true, Ordering::Relaxed);
        cancel_if_interrupted()?;
        result
    }

    /// A judge's solution fails its first search, so it is tried only then.
    fn is_judges_solution(&self) -> bool {
        let Ok(Runnable { built, functions }) = &self.runnable else { return false };
        if self.is_known_to_search.load(Ordering::Relaxed) || functions.search.is_some() {
            return false;
        }
        let Ok(_open) = self.pool.hold_open() else { return false };
        causes::is_judges_solution(&built.process).unwrap_or(false)
    }

    fn begin(
        &self,
        purpose: ProcessPurpose,
        space: Space,
        options: &Options,
    ) -> Result<Conversation, SearchError> {
        let Runnable { built, functions } = self.runnable.as_ref().map_err(Bug::clone)?;
        let function = match purpose {
            ProcessPurpose::Search => &functions.search,
            ProcessPurpose::Heuristic => &functions.heuristic,
        };
        let process = function.as_ref().unwrap_or(&built.process);
        let timeout = options.timeout().unwrap_or(Duration::MAX);
        let started = Instant::now();
        let pipes = match self.pool.lease(&self.spec.name, purpose, process, timeout) {
            Ok(pipes) => pipes,
            Err(Error::Interrupted) => return Err(Limit::Cancelled.into()),
            Err(error) => return Err(bug_before_running(&error, &self.spec.source).into()),
        };
        Ok(Conversation {
            pipes,
            graph: Graph::new(space),
            speaker: if function.is_some() { Speaker::Harness(purpose) } else { Speaker::Program },
            timeout,
            max_memory: process.max_memory,
            started,
        })
    }

    /// Turns what came of a conversation into the solver's result.
    fn conclude<T>(
        &self,
        conversation: &Conversation,
        result: Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        if result.is_err() {
            // The protocol has no way to call a search off.
            conversation.pipes.retire();
        }
        cancel_if_interrupted()?;
        // It may have answered before the watchdog saw it exceed the quota.
        if let Some(excess) = conversation.pipes.excess() {
            let mut bug = Bug::new(excess.verdict(), excess.to_string());
            bug.hint = Some(Excess::HINT.to_owned());
            return Err(bug.into());
        }
        result.map_err(|error| self.explain(conversation, error))
    }

    /// Blames a shortage of this machine if there was one, and otherwise adds a hint.
    fn explain(&self, conversation: &Conversation, mut error: SearchError) -> SearchError {
        let Ok(Runnable { built, functions }) = &self.runnable else { return error };
        let stderr = conversation.pipes.stderr_tail();
        if is_breakdown(&error) {
            shortage::notice_messages(&format!("{error}\n{stderr}"));
            if let Some(shortage) = shortage::since(conversation.started) {
                return Bug::new(Verdict::NotRun, format!("cannot be run: {shortage}")).into();
            }
        }
        if let SearchError::Bug(bug) = &mut error {
            bug.hint = causes::withheld(&self.spec.source, &stderr)
                .or_else(|| built.cause(&format!("{bug}\n{stderr}")))
                .or_else(|| functions.doubt.map(String::from));
        }
        error
    }
}

/// After an interrupt we end the programs ourselves, which must not pass for a fault of theirs.
fn cancel_if_interrupted() -> Result<(), Limit> {
    if interrupt::is_caught() { Err(Limit::Cancelled) } else { Ok(()) }
}

/// Whether a program failed or hung, as against being still at work at a limit.
fn is_breakdown(error: &SearchError) -> bool {
    matches!(error, SearchError::Bug(_) | SearchError::Limit(Limit::Stuck { .. }))
}

/// What to say of a program that could not be built or started.
fn bug_before_running(error: &Error, source: &Source) -> Bug {
    let Error::Compile(errors) = error else {
        return Bug::new(Verdict::NotRun, format!("cannot be run: {error}"));
    };
    let lines = indented(errors.lines().take(20));
    let mut bug = Bug::new(Verdict::CompileError, format!("does not compile:{lines}"));
    bug.hint = causes::withheld(source, errors);
    bug
}
