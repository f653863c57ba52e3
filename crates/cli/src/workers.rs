//! Searches many pairs at once, a thread to each, and gives the results in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, RwLock};
use std::thread;
use std::time::Duration;

use primepath_algos::{Answer, Bug, CrossCheck, Limit, Query, Solver, is_memory_available};

use crate::exit::Error;
use crate::progress;
use crate::settings::Settings;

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

/// Takes the results, in the order of the tasks.
pub trait Output {
    fn result(&mut self, task: &Task, check: CrossCheck) -> Result<(), Error>;
    /// The next result may take a while.
    fn wait(&mut self) -> Result<(), Error>;
}

/// A task's index, and its result.
type Done = (usize, Result<CrossCheck, Bug>);

pub fn run(
    tasks: Vec<Task>,
    threads: usize,
    settings: Settings,
    output: &mut impl Output,
) -> Result<(), Error> {
    let count = threads.min(tasks.len());
    let (next, memory) = Default::default();
    let workers = Arc::new(Workers { tasks, settings, count, next, memory });
    if count > 1 && is_memory_available(count as u64 * ADDRESS_BYTES) {
        let (sender, results) = mpsc::channel();
        for _ in 0..count {
            let (workers, sender) = (Arc::clone(&workers), sender.clone());
            let thread = Solver::thread(thread::current().name().unwrap_or_default());
            // They are not joined, so that a failure need not wait for a long search. If no thread
            // can be had, the tasks are left for the loop below.
            _ = thread.spawn(move || workers.work(&sender));
        }
        drop(sender);
        workers.collect(results, output)?;
    }
    for task in workers.tasks.iter().skip(workers.next.load(Ordering::Relaxed)) {
        workers.run_alone(task, output)?;
    }
    Ok(())
}

struct Workers {
    tasks: Vec<Task>,
    settings: Settings,
    count: usize,
    /// The first task that nobody has taken.
    next: AtomicUsize,
    /// A search reads this while it has a share of the memory, and writes it to have all.
    memory: RwLock<()>,
}

impl Workers {
    /// Does tasks until none is left, or nobody takes the results.
    fn work(&self, results: &Sender<Done>) {
        // The allocator keeps what a thread has freed, and that adds to a later search that runs
        // alone. So the shares come to only an eighth of the limit.
        let share = self.settings.max_memory() / 8 / self.count as u64;
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(Task { query, solvers, .. }) = self.tasks.get(index) else { return };
            let options = self.settings.options_for(solvers.len());
            let options = options.with_max_memory(share).with_threads(NonZeroUsize::MIN);
            let _sharing = self.memory.read();
            if results.send((index, CrossCheck::run(solvers, query, &options))).is_err() {
                return;
            }
        }
    }

    fn collect(&self, results: Receiver<Done>, output: &mut impl Output) -> Result<(), Error> {
        let (mut early, mut due) = (BTreeMap::new(), 0);
        loop {
            match results.recv_timeout(PATIENCE) {
                Ok((index, checked)) => _ = early.insert(index, checked),
                Err(RecvTimeoutError::Timeout) => output.wait()?,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            while let Some(check) = early.remove(&due).transpose()? {
                // No answer may depend on the number of threads.
                if ran_out_of_memory(&check) {
                    self.run_alone(&self.tasks[due], output)?;
                } else {
                    output.result(&self.tasks[due], check)?;
                }
                due += 1;
            }
        }
    }

    /// Does a task with all the memory and all the threads.
    fn run_alone(&self, task: &Task, output: &mut impl Output) -> Result<(), Error> {
        if task.query.space().is_some_and(|space| !space.is_small()) {
            output.wait()?;
        }
        let _alone = self.memory.write();
        let check = progress::watch(self.settings.options_for(task.solvers.len()), |options| {
            CrossCheck::run(&task.solvers, &task.query, options)
        })?;
        output.result(task, check)
    }
}

fn ran_out_of_memory(check: &CrossCheck) -> bool {
    check.outcomes().iter().any(|outcome| {
        matches!(outcome.answer, Answer::Stopped(Limit::Memory { .. } | Limit::Machine { .. }))
    })
}
