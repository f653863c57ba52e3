//! Source files as solvers.
//!
//! A solver's closure is never dropped, so [`Programs`] owns the processes and the build folders.

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use primepath_algos::unstable::remote;
use primepath_algos::{Graph, Limit, Meter, SearchResult, Solver};

use super::build::{BuildFolder, Built};
use super::pipes::Pipes;
use super::protocol::{Conversation, Fault, Trouble};
use super::source::{Code, Source};
use super::{Halt, Terms, causes, interrupt, lock};

/// How often limits and Ctrl-C are looked for.
const TICK: Duration = Duration::from_millis(10);

pub const JUDGES_SOLUTION: &str = "it answers a judge's input, and does not ask for neighbours as a \
                                   search does. Test it with `check FILE`, without --algo.";

pub struct Entrant {
    pub source: Source,
    /// The path, as it is safe to show.
    pub name: String,
    pub is_exact: bool,
}

/// Dropping it ends the programs and deletes their folders, and so does Ctrl-C.
#[derive(Default)]
pub struct Programs {
    all: Vec<Arc<Program>>,
    stage: Arc<Mutex<Stage>>,
}

/// Only one process is alive at a time, however large the class.
#[derive(Default)]
struct Stage {
    /// With the name of its program.
    running: Option<(String, Arc<Pipes>)>,
    reuses_processes: bool,
    build_folders: Vec<BuildFolder>,
}

pub struct Program {
    pub entrant: Entrant,
    /// How to start it, or why that cannot be done.
    pub built: Result<Built, Halt>,
    stage: Arc<Mutex<Stage>>,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    has_searched: bool,
    last_fault: Option<Fault>,
    last_hint: Option<String>,
}

impl Programs {
    /// Builds each source. One that fails is still a solver, whose every search fails.
    pub fn build(
        entrants: Vec<Entrant>,
        terms: Terms,
        mut announce: impl FnMut(&str),
    ) -> Result<Self, Halt> {
        let mut programs = Self::default();
        interrupt::catch();
        for entrant in entrants {
            announce(&entrant.name);
            let built = Code::read(&entrant.source).and_then(|code| {
                let build_folder = BuildFolder::new(&code, terms)?;
                let built = build_folder.build(None)?;
                lock(&programs.stage).build_folders.push(build_folder);
                Ok(built)
            });
            let (stage, history) = (Arc::clone(&programs.stage), Mutex::default());
            programs.all.push(Arc::new(Program { entrant, built, stage, history }));
            interrupt::check()?;
        }
        let watched = Self { all: Vec::new(), stage: Arc::clone(&programs.stage) };
        let watchdog = thread::Builder::new().spawn(move || watched.watch());
        watchdog.map_err(|error| Halt::CannotRun(format!("cannot start a thread: {error}")))?;
        Ok(programs)
    }

    /// Lets a process serve one search after another. That is far quicker, but what it remembers
    /// lowers its counts, so they must not be shown.
    pub fn reuse_processes(&self) {
        lock(&self.stage).reuses_processes = true;
    }

    pub fn iter(&self) -> impl Iterator<Item = &Program> {
        self.all.iter().map(Arc::as_ref)
    }

    pub fn solvers(&self) -> impl Iterator<Item = Solver> {
        self.all.iter().cloned().map(|program| {
            let (name, is_exact) = (program.entrant.name.clone(), program.entrant.is_exact);
            let solver = Solver::from_closure(name, "a program", move |graph, from, to, meter| {
                program.search(graph, from, to, meter)
            });
            remote::mark(if is_exact { solver } else { solver.inexact() })
        })
    }

    /// After Ctrl-C it returns, and so drops itself.
    fn watch(self) {
        while interrupt::check().is_ok() {
            thread::sleep(TICK);
            if let Some((_, pipes)) = &lock(&self.stage).running {
                pipes.watch();
            }
        }
    }
}

impl Drop for Programs {
    fn drop(&mut self) {
        // The lock is held to the end, so that no process is started meanwhile.
        let mut stage = lock(&self.stage);
        stage.clear();
        stage.build_folders.clear();
        interrupt::die_if_caught();
    }
}

impl Stage {
    fn clear(&mut self) {
        self.running.take().map(|(_, pipes)| pipes.end());
    }
}

impl Program {
    /// Ends its process, so that its next search is the first of a new one.
    pub fn stop(&self) {
        lock(&self.stage).clear();
    }

    /// What ended its last search, if that was a fault.
    pub fn last_fault(&self) -> Option<Fault> {
        lock(&self.history).last_fault
    }

    /// What is known of why it was not built, or why its last search failed.
    pub fn hint(&self) -> Option<String> {
        match &self.built {
            Err(Halt::CompileError(errors)) => causes::withheld(&self.entrant.source, errors),
            _ => lock(&self.history).last_hint.clone(),
        }
    }

    /// Why it was not built, to follow its name.
    pub fn complaint(&self) -> Option<String> {
        Some(match self.built.as_ref().err()? {
            Halt::CompileError(errors) => {
                let lines = errors.lines().take(20).map(|line| format!("\n  {line:.160}"));
                self.with_hint(format!("does not compile:{}", lines.collect::<String>()))
            }
            other => cannot_run(other),
        })
    }

    fn with_hint(&self, complaint: String) -> String {
        complaint + &self.hint().map_or(String::new(), |hint| format!("\nHint: {hint}"))
    }

    /// There is one process, so searches must not overlap.
    fn search(&self, graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
        let built = self.built.as_ref().map_err(|halt| match halt {
            Halt::CompileError(_) => remote::fail(meter, self.complaint().unwrap_or_default()),
            other => remote::fail_to_run(meter, cannot_run(other)),
        })?;
        let timeout = remote::take_timeout(meter).unwrap_or(Duration::MAX);
        let is_probe = remote::is_probe(meter);
        let pipes = (self.begin(built, is_probe))
            .map_err(|halt| remote::fail_to_run(meter, cannot_run(&halt)))?;
        pipes.allow(Some(timeout));
        let max_memory = built.process.max_memory;
        let result =
            Conversation { pipes: &pipes, graph, timeout, max_memory }.search(from, to, meter);
        pipes.allow(None);

        let mut stage = self.stage_unless_interrupted();
        // The protocol has no way to call a search off.
        if result.is_err() || pipes.overrun().is_some() || is_probe || !stage.reuses_processes {
            stage.clear();
        }
        let history = History { has_searched: true, ..History::default() };
        let is_first = !std::mem::replace(&mut *lock(&self.history), history).has_searched;
        // A judge's solution fails its first search, and asks for nothing.
        if is_first
            && matches!(result, Err(Trouble::Stuck(_) | Trouble::Fault(..)))
            && causes::is_judges_solution(&built.process).unwrap_or(false)
        {
            *lock(&self.history) =
                History { last_hint: Some(JUDGES_SOLUTION.to_owned()), ..History::default() };
            return Err(remote::fail_to_run(meter, format!("cannot be run: {JUDGES_SOLUTION}")));
        }
        drop(stage);
        drop(self.stage_unless_interrupted());
        result.map_err(|trouble| self.explain(trouble, built, &pipes, meter))
    }

    fn begin(&self, built: &Built, needs_fresh: bool) -> Result<Arc<Pipes>, Halt> {
        let (mut stage, name) = (self.stage_unless_interrupted(), &self.entrant.name);
        if let Some((_, pipes)) = stage.running.as_ref().filter(|it| it.0 == *name && !needs_fresh)
        {
            return Ok(Arc::clone(pipes));
        }
        stage.clear();
        let pipes = Arc::new(Pipes::start(&built.process)?);
        stage.running = Some((name.clone(), Arc::clone(&pipes)));
        Ok(pipes)
    }

    /// Ctrl-C is about to end us, and is no fault of the program.
    fn stage_unless_interrupted(&self) -> MutexGuard<'_, Stage> {
        while interrupt::check().is_err() {
            thread::park();
        }
        lock(&self.stage)
    }

    fn explain(&self, trouble: Trouble, built: &Built, pipes: &Pipes, meter: &mut Meter) -> Limit {
        let last_words = pipes.last_words();
        match trouble {
            Trouble::Limit(limit) => limit,
            Trouble::Stuck(complaint) => remote::stuck(format!("it {complaint}{last_words}")),
            Trouble::Fault(fault, complaint) => {
                let (complaint, errors) = (complaint + &last_words, pipes.errors());
                let hint = causes::withheld(&self.entrant.source, &errors)
                    .or_else(|| built.refusal(&format!("{complaint}\n{errors}")));
                *lock(&self.history) =
                    History { has_searched: true, last_fault: Some(fault), last_hint: hint };
                remote::fail(meter, self.with_hint(complaint))
            }
        }
    }
}

fn cannot_run(halt: &Halt) -> String {
    format!("cannot be run: {halt}")
}
