//! Source files as solvers.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use primepath_algos::{Bug, Graph, Limit, Meter, SearchResult, Solver, Verdict};

use super::build::Built;
use super::build_folder::BuildFolder;
use super::pipes::Pipes;
use super::protocol::Conversation;
use super::source::{Code, Source};
use super::{Error, Terms, causes, interrupt, lock};

/// How often limits and Ctrl-C are looked for.
const TICK: Duration = Duration::from_millis(10);

const JUDGES_SOLUTION: &str = "it answers a judge's input, and does not ask for neighbours as a \
                               search does. Test it with `check FILE`, without --algo.";

/// A source file that is to be a solver.
pub struct Entrant {
    /// The file and its helpers.
    pub source: Source,
    /// The solver's name.
    pub name: String,
    /// Whether it promises a shortest ladder.
    pub is_exact: bool,
}

/// Built programs. Dropping this ends them and deletes their folders, and so does Ctrl-C, so it must
/// outlive the use of its [`solvers`](Self::solvers).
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
    build_folders: Vec<BuildFolder>,
}

struct Program {
    entrant: Entrant,
    built: Result<Built, Bug>,
    stage: Arc<Mutex<Stage>>,
    is_known_to_search: AtomicBool,
}

impl Programs {
    /// Builds each source, after it has told `announce`. One that fails is still a solver, whose every search fails.
    pub fn build(
        entrants: Vec<Entrant>,
        terms: Terms,
        announce: impl Fn(&str),
    ) -> Result<Self, Error> {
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
            let built = built.map_err(|error| unbuilt(&error, &entrant.source));
            let (stage, is_known_to_search) = (Arc::clone(&programs.stage), false.into());
            programs.all.push(Arc::new(Program { entrant, built, stage, is_known_to_search }));
            interrupt::check()?;
        }
        let watched = Self { all: Vec::new(), stage: Arc::clone(&programs.stage) };
        let watchdog = thread::Builder::new().spawn(move || watched.watch());
        watchdog.map_err(|error| Error::CannotRun(format!("cannot start a thread: {error}")))?;
        Ok(programs)
    }

    /// Each entrant, and why it was not built, if so.
    pub fn iter(&self) -> impl Iterator<Item = (&Entrant, Option<&Bug>)> {
        self.all.iter().map(|program| (&program.entrant, program.built.as_ref().err()))
    }

    /// A solver for each. They share one process, so their searches must not overlap.
    pub fn solvers(&self) -> impl Iterator<Item = Solver> {
        self.all.iter().cloned().map(|program| {
            let (name, is_exact) = (program.entrant.name.clone(), program.entrant.is_exact);
            let solver = Solver::from_closure(name, "a program", move |graph, from, to, meter| {
                program.search(graph, from, to, meter)
            });
            if is_exact { solver } else { solver.inexact() }.in_another_process()
        })
    }

    /// It returns, and so drops itself, after Ctrl-C or when nobody else can start a process.
    fn watch(self) {
        while interrupt::check().is_ok() && Arc::strong_count(&self.stage) > 1 {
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
    fn search(&self, graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
        let (built, source) = (self.built.as_ref().map_err(Bug::clone)?, &self.entrant.source);
        let (timeout, may_reuse) = (
            meter.options().timeout().unwrap_or(Duration::MAX),
            meter.options().reuses_processes(),
        );
        let pipes = self.begin(built, may_reuse).map_err(|error| unbuilt(&error, source))?;
        pipes.allow(Some(timeout));
        let max_memory = built.process.max_memory;
        let mut result =
            Conversation { pipes: &pipes, graph, timeout, max_memory }.search(from, to, meter);
        pipes.allow(None);

        let mut stage = self.stage_unless_interrupted();
        // The protocol has no way to call a search off.
        if result.is_err() || pipes.overrun().is_some() || !may_reuse {
            stage.clear();
        }
        let has_failed = match &mut result {
            Err(primepath_algos::Error::Bug(bug)) => {
                let errors = pipes.errors();
                bug.hint = causes::withheld(source, &errors)
                    .or_else(|| built.refusal(&format!("{bug}\n{errors}")));
                true
            }
            other => matches!(other, Err(primepath_algos::Error::Limit(Limit::Stuck { .. }))),
        };
        // A judge's solution fails its first search.
        if has_failed
            && !self.is_known_to_search.load(Ordering::Relaxed)
            && causes::is_judges_solution(&built.process).unwrap_or(false)
        {
            let mut bug = Bug::new(Verdict::NotRun, "cannot be run as a search");
            bug.hint = Some(JUDGES_SOLUTION.to_owned());
            return Err(bug.into());
        }
        self.is_known_to_search.store(true, Ordering::Relaxed);
        drop(stage);
        drop(self.stage_unless_interrupted());
        result
    }

    fn begin(&self, built: &Built, may_reuse: bool) -> Result<Arc<Pipes>, Error> {
        let (mut stage, name) = (self.stage_unless_interrupted(), &self.entrant.name);
        if let Some((_, pipes)) = stage.running.as_ref().filter(|it| it.0 == *name && may_reuse) {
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
}

/// What to say of a program that could not be built or started.
fn unbuilt(error: &Error, source: &Source) -> Bug {
    let Error::Compile(errors) = error else {
        return Bug::new(Verdict::NotRun, format!("cannot be run: {error}"));
    };
    let lines: String = errors.lines().take(20).map(|line| format!("\n  {line:.160}")).collect();
    let mut bug = Bug::new(Verdict::CompileError, format!("does not compile:{lines}"));
    bug.hint = causes::withheld(source, errors);
    bug
}
