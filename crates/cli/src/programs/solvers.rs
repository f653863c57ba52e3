//! Source files as solvers.
//!
//! A solver's closure is never dropped, so [`Programs`] owns the processes and the build folders.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use primepath_algos::unstable::remote;
use primepath_algos::{Graph, Meter, SearchResult, Solver};

use super::compile::BuildFolder;
use super::pipes::Pipes;
use super::process::Process;
use super::protocol::{Conversation, Fault, Trouble};
use super::source::Code;
use super::{Halt, interrupt, lock};

/// How often deadlines and Ctrl-C are looked for.
const TICK: Duration = Duration::from_millis(20);
/// Longer than any run, and short enough to add to the time of day.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(1 << 30);

pub struct Source {
    pub path: PathBuf,
    /// The path, as it is safe to show.
    pub name: String,
    pub is_exact: bool,
}

/// Dropping it ends the programs and deletes their folders, and so does Ctrl-C.
#[derive(Default)]
pub struct Programs(Vec<Arc<Program>>);

pub struct Program {
    pub source: Source,
    /// How to start it, or why that cannot be done.
    pub built: Result<Process, Halt>,
    timeout: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    build_folder: Option<BuildFolder>,
    /// It is started for the first search, and again after any that it did not finish.
    pipes: Option<Arc<Pipes>>,
    /// Set during a search.
    deadline: Option<Instant>,
    last_fault: Option<Fault>,
}

impl Programs {
    /// Builds each source. One that fails is still a solver, whose every search fails.
    pub fn build(
        sources: Vec<Source>,
        timeout: Duration,
        mut announce: impl FnMut(&str),
    ) -> Result<Self, Halt> {
        let mut programs = Self::default();
        interrupt::catch();
        for source in sources {
            announce(&source.name);
            let build_folder = BuildFolder::new()?;
            let built = Code::read(&source.path)
                .and_then(|code| Ok(build_folder.build(&code, None)?.process));
            let state = Mutex::new(State { build_folder: Some(build_folder), ..State::default() });
            let timeout = timeout.min(LONGEST_TIMEOUT);
            programs.0.push(Arc::new(Program { source, built, timeout, state }));
            interrupt::check()?;
        }
        let watched = Self(programs.0.clone());
        let watchdog = thread::Builder::new().spawn(move || watched.watch());
        watchdog.map_err(|error| Halt::CannotRun(format!("cannot start a thread: {error}")))?;
        Ok(programs)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Program> {
        self.0.iter().map(Arc::as_ref)
    }

    pub fn solvers(&self) -> impl Iterator<Item = Solver> {
        self.0.iter().cloned().map(|program| {
            let (name, is_exact) = (program.source.name.clone(), program.source.is_exact);
            let solver = Solver::from_closure(name, "a program", move |graph, from, to, meter| {
                program.search(graph, from, to, meter)
            });
            remote::mark(if is_exact { solver } else { solver.inexact() })
        })
    }

    /// Ends each program that is late or has died in a search. After Ctrl-C it returns, and so drops them all.
    fn watch(self) {
        while interrupt::check().is_ok() {
            thread::sleep(TICK);
            for program in self.iter() {
                let state = lock(&program.state);
                let Some(pipes) = &state.pipes else { continue };
                if state.deadline.is_some_and(|due| Instant::now() >= due || pipes.has_ended()) {
                    pipes.end();
                } else {
                    _ = pipes.trim_stderr();
                }
            }
        }
    }
}

impl Drop for Programs {
    fn drop(&mut self) {
        for program in self.iter() {
            let mut state = lock(&program.state);
            state.stop();
            state.build_folder = None;
        }
        interrupt::die_if_caught();
    }
}

impl State {
    fn stop(&mut self) {
        self.pipes.take().map(|pipes| pipes.end());
    }
}

impl Program {
    /// Ends its process, so that its next search is the first of a new one.
    pub fn stop(&self) {
        lock(&self.state).stop();
    }

    /// What ended its last search, if that was a fault.
    pub fn last_fault(&self) -> Option<Fault> {
        lock(&self.state).last_fault
    }

    /// It has one process, so searches must not overlap.
    fn search(&self, graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
        let deadline = Instant::now() + self.timeout;
        let pipes = self.begin(deadline).map_err(|complaint| remote::fail(meter, complaint))?;
        let conversation = Conversation { pipes: &pipes, graph, timeout: self.timeout, deadline };
        let result = conversation.search(from, to, meter);
        // Ctrl-C is about to end us, and is no fault of the program.
        while interrupt::check().is_err() {
            thread::park();
        }

        let mut state = lock(&self.state);
        (state.deadline, state.last_fault) = (None, None);
        // The protocol has no way to call a search off.
        if result.is_err() || Instant::now() >= deadline {
            state.stop();
        }
        let last_words = || pipes.last_words().unwrap_or_default();
        result.map_err(|trouble| match trouble {
            Trouble::Limit(limit) => limit,
            Trouble::Stuck(complaint) => remote::stuck(format!("it {complaint}{}", last_words())),
            Trouble::Fault(fault, complaint) => {
                state.last_fault = Some(fault);
                remote::fail(meter, complaint + &last_words())
            }
        })
    }

    fn begin(&self, deadline: Instant) -> Result<Arc<Pipes>, String> {
        let mut state = lock(&self.state);
        let pipes = match (state.pipes.take(), &self.built) {
            (Some(pipes), _) => pipes,
            (None, Ok(process)) => Arc::new(Pipes::start(process).map_err(|it| complaint(&it))?),
            (None, Err(halt)) => return Err(complaint(halt)),
        };
        (state.pipes, state.deadline) = (Some(Arc::clone(&pipes)), Some(deadline));
        Ok(pipes)
    }
}

/// Why a program cannot run, to follow its name.
pub fn complaint(halt: &Halt) -> String {
    match halt {
        Halt::CompileError(errors) => {
            let lines = errors.lines().take(20).map(|line| format!("\n  {line:.160}"));
            format!("does not compile:{}", lines.collect::<String>())
        }
        other => format!("cannot be run: {other}"),
    }
}
