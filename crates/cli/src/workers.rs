//! Searches many pairs at once, a thread to each, and gives the results in order.

use std::num::NonZeroUsize;
use std::sync::{Arc, RwLock};
use std::thread;
use std::time::Duration;

use primepath_algos::limits::is_memory_available;
use primepath_algos::parallel::OrderedResults;
use primepath_algos::{Answer, Bug, CrossCheck, Limit, Options, Query, Solver};
use primepath_api::{Limits, solve};

use crate::exit::Error;
use crate::{interrupt, progress};

/// A thread takes address space for its stack and a heap of its own. Under a tight `ulimit -v`, the
/// searches need that more.
const ADDRESS_BYTES: u64 = 256 << 20;
/// After this long without a result, those so far are shown.
const PATIENCE: Duration = Duration::from_millis(20);

/// A pair to search, and the solvers to do it.
pub struct Task {
    pub line: u64,
    pub query: Query,
    pub solvers: Vec<Solver>,
}

/// How every task is searched.
#[derive(Clone, Copy)]
pub struct TaskSettings {
    pub limits: Limits,
    pub shows_counts: bool,
}

impl TaskSettings {
    pub fn options(&self, task: &Task) -> Options {
        interrupt::listener().listen_to(self.limits.options_for(&task.solvers))
    }
}

/// Takes the results, in the order of the tasks.
pub trait Output {
    fn result(&mut self, task: &Task, check: CrossCheck) -> Result<(), Error>;
    /// The next result may take a while.
    fn wait(&mut self) -> Result<(), Error>;
}

/// Searches the pairs on up to `threads` threads, and hands each result to `output`.
pub fn run(
    tasks: Vec<Task>,
    threads: usize,
    settings: TaskSettings,
    output: &mut impl Output,
) -> Result<(), Error> {
    let threads = threads.min(tasks.len());
    let searches = Arc::new(Searches { tasks, settings, memory: RwLock::new(()) });
    let Some(mut results) = searches.start_workers(threads) else {
        for task in &searches.tasks {
            searches.run_alone(task, output)?;
        }
        return Ok(());
    };
    for task in &searches.tasks {
        let check = loop {
            match results.take_within(PATIENCE) {
                Some(result) => break result?,
                None => output.wait()?,
            }
        };
        // No answer may depend on the number of threads.
        if ran_out_of_memory(&check) {
            searches.run_alone(task, output)?;
        } else {
            output.result(task, check)?;
        }
    }
    Ok(())
}

/// What the threads share.
struct Searches {
    tasks: Vec<Task>,
    settings: TaskSettings,
    /// A search locks this for reading while it has a share of the memory, and for writing to have
    /// all of it.
    memory: RwLock<()>,
}

impl Searches {
    /// Gives `None` if the tasks should be done one at a time, on this thread.
    fn start_workers(
        self: &Arc<Self>,
        threads: usize,
    ) -> Option<OrderedResults<Result<CrossCheck, Bug>>> {
        if threads < 2 || !is_memory_available(threads as u64 * ADDRESS_BYTES) {
            return None;
        }
        // The allocator keeps what a thread has freed, and that adds to a later search that runs
        // alone. So the shares come to only an eighth of the limit.
        let share = self.settings.limits.search_memory() / 8 / threads as u64;
        let searches = Arc::clone(self);
        let work = move |index: usize| searches.run_with_share(&searches.tasks[index], share);
        // The threads are never joined, so that a failure need not wait for a long search.
        OrderedResults::start(self.tasks.len(), threads, work, |worker| {
            Solver::thread(thread::current().name().unwrap_or_default()).spawn(worker)
        })
    }

    /// Does a task on one thread, within `share` bytes of memory.
    fn run_with_share(&self, task: &Task, share: u64) -> Result<CrossCheck, Bug> {
        let options = self.settings.options(task);
        let options = options.with_max_memory(share).with_threads(NonZeroUsize::MIN);
        let _sharing = self.memory.read();
        solve::cross_check(&task.solvers, &task.query, &options)
    }

    /// Does a task with all the memory and all the threads.
    fn run_alone(&self, task: &Task, output: &mut impl Output) -> Result<(), Error> {
        if task.query.space().is_some_and(|space| !space.is_small()) {
            output.wait()?;
        }
        let _alone = self.memory.write();
        let check = progress::watch(self.settings.options(task), |options| {
            solve::cross_check(&task.solvers, &task.query, options)
        })?;
        output.result(task, check)
    }
}

fn ran_out_of_memory(check: &CrossCheck) -> bool {
    check.outcomes().iter().any(|outcome| {
        matches!(outcome.answer, Answer::Stopped(Limit::Memory { .. } | Limit::Machine { .. }))
    })
}
