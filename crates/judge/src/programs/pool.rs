//! The processes that are kept running as solvers, and their build folders.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::build_folder::BuildFolder;
use super::piped_process::PipedProcess;
use super::process::Process;
use super::{Error, interrupt, lock};

/// A thread keeps at most this many processes for one purpose. So a few programs can take turns at
/// the pairs of a batch without starting again, and a whole class is never alive at once.
const MOST_KEPT: usize = 4;

/// What a process does for a solver.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProcessPurpose {
    Search,
    Heuristic,
}

/// By the program's name.
type BuildFolders = HashMap<String, BuildFolder>;

/// The processes of all the threads, oldest first.
#[derive(Default)]
pub struct ProcessPool {
    processes: Mutex<Vec<PooledProcess>>,
    /// Whoever starts a process holds this for reading meanwhile, so that [`close`](Self::close)
    /// cannot miss that process.
    build_folders: RwLock<BuildFolders>,
}

#[derive(Clone)]
struct PooledProcess {
    slot: Slot,
    name: String,
    pipes: Arc<PipedProcess>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot {
    thread: ThreadId,
    purpose: ProcessPurpose,
}

/// A process that is in use. Its time limit runs until this is dropped.
pub struct Lease(Arc<PipedProcess>);

impl Deref for Lease {
    type Target = PipedProcess;

    fn deref(&self) -> &PipedProcess {
        &self.0
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.stop_timer();
    }
}

impl ProcessPool {
    pub fn keep_folder(&self, name: &str, folder: BuildFolder) {
        self.folders_to_change().insert(name.to_owned(), folder);
    }

    /// Call it only for a program that has no process, and will get none.
    pub fn delete_folder(&self, name: &str) {
        self.folders_to_change().remove(name);
    }

    fn folders_to_change(&self) -> RwLockWriteGuard<'_, BuildFolders> {
        self.build_folders.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives this thread's process of the program `name`, or starts one if it has none or that was
    /// retired.
    pub fn lease(
        &self,
        name: &str,
        purpose: ProcessPurpose,
        process: &Process,
        timeout: Duration,
    ) -> Result<Lease, Error> {
        let _open = self.hold_open()?;
        let slot = Slot { thread: thread::current().id(), purpose };
        let kept = self.processes_in(slot);
        let pipes = match kept.iter().find(|pooled| pooled.name == name) {
            Some(own) if !own.pipes.is_retired() => Arc::clone(&own.pipes),
            Some(retired) => {
                self.remove(retired);
                self.start(slot, name, process)?
            }
            None => {
                if kept.len() >= MOST_KEPT {
                    self.remove(&kept[0]);
                }
                self.start(slot, name, process)?
            }
        };
        pipes.start_timer(timeout);
        Ok(Lease(pipes))
    }

    /// Keeps this thread's process of the program `name` from being leased again.
    pub fn retire(&self, name: &str, purpose: ProcessPurpose) {
        let slot = Slot { thread: thread::current().id(), purpose };
        for pooled in self.processes_in(slot) {
            if pooled.name == name {
                pooled.pipes.retire();
            }
        }
    }

    fn processes_in(&self, slot: Slot) -> Vec<PooledProcess> {
        lock(&self.processes).iter().filter(|pooled| pooled.slot == slot).cloned().collect()
    }

    fn start(&self, slot: Slot, name: &str, process: &Process) -> Result<Arc<PipedProcess>, Error> {
        let pipes = Arc::new(PipedProcess::start(process)?);
        let pooled = PooledProcess { slot, name: name.to_owned(), pipes: Arc::clone(&pipes) };
        lock(&self.processes).push(pooled);
        Ok(pipes)
    }

    fn remove(&self, old: &PooledProcess) {
        old.pipes.end();
        lock(&self.processes).retain(|pooled| !Arc::ptr_eq(&pooled.pipes, &old.pipes));
    }

    /// Makes [`close`](Self::close) wait until the result is dropped. It fails after Ctrl-C.
    pub fn hold_open(&self) -> Result<RwLockReadGuard<'_, BuildFolders>, Error> {
        let folders = self.build_folders.read().unwrap_or_else(PoisonError::into_inner);
        // Checked under the lock, or the pool could be closed between the check and the lock.
        interrupt::check()?;
        Ok(folders)
    }

    /// Ends the processes that have exceeded a limit.
    pub fn enforce_limits(&self) {
        for pooled in self.snapshot() {
            pooled.pipes.enforce_limits();
        }
    }

    /// Ends the processes of the program `name`.
    pub fn end_program(&self, name: &str) {
        for pooled in self.snapshot() {
            if pooled.name == name {
                self.remove(&pooled);
            }
        }
    }

    /// Ends every process, and then deletes the folders.
    pub fn close(&self) {
        let mut folders = self.folders_to_change();
        for pooled in self.snapshot() {
            pooled.pipes.end();
        }
        lock(&self.processes).clear();
        folders.clear();
    }

    /// Ending a process takes a while, so it is done on a copy of the list, without the lock.
    fn snapshot(&self) -> Vec<PooledProcess> {
        lock(&self.processes).clone()
    }
}
