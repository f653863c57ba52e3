//! The Python thread that waits for a call: its Ctrl-C, its progress line and its exceptions.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use primepath_algos::limits::Progress;
use primepath_api::Listener;
use pyo3::exceptions::{PyBaseException, PySystemExit};
use pyo3::prelude::*;

/// Between two looks for a signal. Each takes the interpreter's lock.
pub const TICK: Duration = Duration::from_millis(100);

pyo3::create_exception!(
    primepath,
    Stopped,
    PyBaseException,
    "Ends a search. `except Exception` does not catch it."
);

/// The thread that is ending the interpreter, once one is.
static EXITING_THREAD: OnceLock<ThreadId> = OnceLock::new();

/// Ends the calls of every other thread. `_exit.py` says why.
#[pyfunction]
pub fn cancel_other_threads() {
    _ = EXITING_THREAD.set(thread::current().id());
}

pub fn is_cancelled_by_exit(caller: ThreadId) -> bool {
    EXITING_THREAD.get().is_some_and(|exiting| *exiting != caller)
}

/// Fails once another thread is ending the interpreter. Call it before anything that may release
/// Python's lock.
pub fn check_exit() -> PyResult<()> {
    if is_cancelled_by_exit(thread::current().id()) {
        // A thread ends in silence at this exception.
        return Err(PySystemExit::new_err(()));
    }
    Ok(())
}

pub struct Caller {
    thread: ThreadId,
    started: Instant,
    /// When to look for a signal again, as a time since the start.
    next_look: Mutex<Duration>,
    progress: Mutex<Option<Progress>>,
    /// The `Line` of `_progress.py`, while one is running.
    line: Mutex<Option<Py<PyAny>>>,
    /// What ends the whole call, such as a `KeyboardInterrupt`.
    pub interrupt: OnceLock<PyErr>,
}

impl Caller {
    pub fn new() -> Self {
        Self {
            thread: thread::current().id(),
            started: Instant::now(),
            next_look: Mutex::new(TICK),
            progress: Mutex::new(None),
            line: Mutex::new(None),
            interrupt: OnceLock::new(),
        }
    }

    pub fn listener(self: &Arc<Self>) -> Listener {
        let observer = Arc::clone(self);
        let canceller = Arc::clone(self);
        Listener {
            on_progress: Some(Box::new(move |progress| {
                *lock(&observer.progress) = Some(*progress)
            })),
            is_cancelled: Some(Box::new(move || canceller.is_interrupted())),
        }
    }

    /// Whether the call must end. On the thread that called, it also looks for a signal now and
    /// then, since Python handles signals only there.
    pub fn is_interrupted(&self) -> bool {
        if is_cancelled_by_exit(self.thread) {
            return true;
        }
        let elapsed = self.started.elapsed();
        if elapsed >= *lock(&self.next_look) && thread::current().id() == self.thread {
            *lock(&self.next_look) = elapsed + TICK;
            Python::attach(|py| {
                // `Stopped` was meant for a search, which will get it again.
                if let Err(error) = self.look(py)
                    && !error.is_instance_of::<Stopped>(py)
                {
                    _ = self.interrupt.set(error);
                }
            });
        }
        self.interrupt.get().is_some()
    }

    /// Runs the handlers of any signals, and tells the progress line how far the work has come.
    fn look(&self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        if lock(&self.line).is_none() {
            self.start_line(py)?;
        }
        let line = lock(&self.line).as_ref().map(|line| line.clone_ref(py));
        let progress = *lock(&self.progress);
        if let Some(line) = line {
            line.call_method1(py, "tell", (progress.map(|progress| progress.to_string()),))?;
        }
        Ok(())
    }

    /// Starts the progress line, which appears by itself if the call takes long.
    pub fn start_line(&self, py: Python) -> PyResult<()> {
        let seconds = self.started.elapsed().as_secs_f64();
        let line = py.import("primepath._progress")?.call_method1("Line", (seconds,))?;
        // It is kept first, so that `finish` ends it even if Ctrl-C lands in `start`.
        *lock(&self.line) = Some(line.clone().unbind());
        // The next look tells it the total, and may be the last before an endless loop.
        *lock(&self.next_look) = Duration::ZERO;
        line.call_method0("start")?;
        Ok(())
    }

    /// Clears the progress line, and raises the interrupt if there was one.
    pub fn finish(&self, py: Python) -> PyResult<()> {
        check_exit()?;
        let line = lock(&self.line).take();
        if let Some(line) = line {
            // A Ctrl-C that is waiting would end a Python method before it had released this.
            line.getattr(py, "running")?.call_method0(py, "release")?;
            line.call_method0(py, "wait")?;
        }
        match self.interrupt.get() {
            Some(error) => Err(error.clone_ref(py)),
            None => Ok(()),
        }
    }
}

/// No guard may be held while Python runs, or two threads could each wait for the other's lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
