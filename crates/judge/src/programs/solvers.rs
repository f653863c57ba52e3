//! Builds source files into solvers, and ends their processes afterwards.

use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use primepath_algos::parallel::map_in_order;
use primepath_algos::{Bug, Solver};

use super::builder::Builder;
use super::functions::{self, EntryPoint};
use super::pool::ProcessPool;
use super::solver_program::{Runnable, SolverProgram};
use super::source::Source;
use super::{Error, SandboxSettings, interrupt, shortage};

/// How often the watchdog checks the limits, and for Ctrl-C.
const TICK: Duration = Duration::from_millis(10);

/// A source file that is to be a solver, or the heuristic of one.
pub struct ProgramSpec {
    /// The file and its helpers.
    pub source: Source,
    /// What is called in it.
    pub entry_point: EntryPoint,
    /// The solver's name.
    pub name: String,
    /// The file or subfolder of a class's folder that it came from, if it did.
    pub student: Option<String>,
    /// Whether it promises a shortest ladder.
    pub is_exact: bool,
}

/// Built programs. Dropping this ends them and deletes their folders, so it must outlive the use of
/// its [`solvers`](Self::solvers).
///
/// An [interrupt] does the same at once, and each of their searches is then cancelled.
#[derive(Default)]
pub struct Programs {
    all: Vec<(Arc<SolverProgram>, Solver)>,
    pool: Arc<ProcessPool>,
}

impl Programs {
    /// Builds each source, after it has told `announce` the name. One that fails to build is still
    /// a solver, whose every search fails.
    ///
    /// If an interrupt comes after the builds, another thread ends the programs, deletes their
    /// folders and then calls `after_interrupt`. That is for a caller that may be blocked
    /// meanwhile.
    pub fn build(
        specs: Vec<ProgramSpec>,
        settings: SandboxSettings,
        announce: impl Fn(&str) + Sync,
        after_interrupt: fn(),
    ) -> Result<Self, Error> {
        let mut programs = Self::default();
        let builder = Builder::new(settings, specs.iter().map(|spec| &spec.source));
        let build = |index: usize| {
            announce(&specs[index].name);
            shortage::retry_alone(|| programs.build_one(&builder, &specs[index]))
        };
        let mut results = Vec::new();
        map_in_order(specs.len(), settings.at_once, build, |_, result| {
            results.push(result);
            interrupt::check()
        })?;
        for (spec, result) in specs.into_iter().zip(results) {
            let program = Arc::new(SolverProgram::new(spec, result, Arc::clone(&programs.pool)));
            let solver = program.solver()?;
            programs.all.push((program, solver));
        }
        let pool = Arc::downgrade(&programs.pool);
        thread::Builder::new()
            .spawn(move || watchdog(&pool, after_interrupt))
            .map_err(|error| Error::CannotRun(format!("cannot start a thread: {error}")))?;
        Ok(programs)
    }

    fn build_one(&self, builder: &Builder, spec: &ProgramSpec) -> Result<Runnable, Error> {
        let folder = builder.folder_for(&spec.source)?;
        let built = folder.build(None)?;
        let functions = functions::find(&folder.code, &built.process, &spec.entry_point)?;
        self.pool.keep_folder(&spec.name, folder);
        Ok(Runnable { built, functions })
    }

    /// Each program, and why it was not built, if so.
    pub fn iter(&self) -> impl Iterator<Item = (&ProgramSpec, Option<&Bug>)> {
        self.all.iter().map(|(program, _)| (&program.spec, program.build_failure()))
    }

    /// A solver for each. A thread keeps the processes of the last few that it ran.
    pub fn solvers(&self) -> impl Iterator<Item = Solver> {
        self.all.iter().map(|(_, solver)| solver.clone())
    }

    /// Runs a `test` that is the last use of a solver, and then frees its processes and its folder.
    ///
    /// Several threads may call this at once. A test that fails while the machine is short of disk
    /// space or processes is run again, while the others wait.
    pub fn test_and_free<T, E>(
        &self,
        solver: &Solver,
        test: impl Fn() -> Result<T, E>,
    ) -> Result<T, E> {
        let result = shortage::retry_alone(|| {
            let result = test();
            self.pool.end_program(solver.name());
            result
        });
        self.pool.delete_folder(solver.name());
        result
    }
}

impl Drop for Programs {
    fn drop(&mut self) {
        self.pool.close();
    }
}

/// Holds the processes to their limits, until an interrupt comes or nobody can start one any more.
fn watchdog(pool: &Weak<ProcessPool>, after_interrupt: fn()) {
    loop {
        thread::sleep(TICK);
        let Some(pool) = pool.upgrade() else { return };
        if interrupt::is_caught() {
            // This also frees the threads that are waiting for a program's reply.
            pool.close();
            after_interrupt();
            return;
        }
        pool.enforce_limits();
    }
}
