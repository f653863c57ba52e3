//! A computer, which has threads, files and a command line.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

pub use primepath::machine_memory;
use primepath_report::vocabulary::Vocabulary;
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;

use crate::caller::{Caller, TICK, check_exit};

/// What the module calls the settings that advice names.
pub const VOCABULARY: Vocabulary = Vocabulary {
    timeout: "timeout",
    max_memory: "max_memory",
    digits_example: "digits=4",
    declare_heuristic: "passed as heuristic=, and works on any two ints, a prime and the target",
    choose_solver: |name| format!("algo={name:?}"),
};

/// The size of the process.
pub fn resident_bytes() -> Option<usize> {
    Some(memory_stats::memory_stats()?.physical_mem)
}

/// Calls a function again and again, on a thread of its own, until it is dropped.
pub struct Ticker {
    _alive: Sender<()>,
}

impl Ticker {
    /// Python can fill some tens of megabytes in this time.
    const INTERVAL: Duration = Duration::from_millis(10);

    pub fn start(_: Python, tick: impl Fn() + Send + Sync + 'static) -> PyResult<Self> {
        let (_alive, dropped) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            while dropped.recv_timeout(Self::INTERVAL) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        })?;
        Ok(Self { _alive })
    }
}

/// Runs `work` that cannot be cancelled. It gets a thread of its own, which Ctrl-C leaves behind.
pub fn run_uncancellable<T: Send + 'static>(
    caller: &Caller,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || _ = sender.send(work()))?;
    loop {
        match receiver.recv_timeout(TICK) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) if !caller.is_interrupted() => {}
            // If there was an interrupt, `Caller::finish` raises that instead.
            Err(_) => return Err(PyRuntimeError::new_err("this is a bug in primepath")),
        }
    }
}

#[pyfunction]
pub fn run_command(py: Python, skipped_words: usize) -> u8 {
    py.detach(|| primepath::run_as_script(skipped_words))
}

/// Writes a file whole, or leaves it as it was.
#[pyfunction]
pub fn save(py: Python, path: PathBuf, text: &str) -> PyResult<()> {
    check_exit()?;
    let Err(error) = py.detach(|| primepath::save_file(&path, text)) else { return Ok(()) };
    match error.raw_os_error() {
        // With its number, Python chooses the subclass and names the file, as its own `open` does.
        Some(number) if cfg!(unix) => {
            let cause = py.import("os")?.call_method1("strerror", (number,))?.unbind();
            Err(PyOSError::new_err((number, cause, path.into_os_string())))
        }
        _ => Err(error.into()),
    }
}
