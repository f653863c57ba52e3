//! The web page, which has one thread, and no files of the user's or command line.

use std::arch::wasm32::memory_size;

use primepath_report::vocabulary::Vocabulary;
use pyo3::prelude::*;
use pyo3::types::PyCFunction;

use crate::caller::Caller;

/// The page has no settings for the limits, so its advice points to the command.
pub const VOCABULARY: Vocabulary = Vocabulary {
    timeout: "the limit with the primepath command, which has --timeout",
    max_memory: "the limit with the primepath command, which has --max-memory",
    digits_example: "4 digits",
    declare_heuristic: "a Python file's heuristic(prime, target), and works on any two ints",
    choose_solver: str::to_owned,
};

/// A browser does not say how much a tab may take. This leaves room on a small laptop.
pub fn machine_memory() -> Option<u64> {
    Some(1 << 30)
}

/// The size of WebAssembly's memory, which never shrinks.
pub fn resident_bytes() -> Option<usize> {
    const PAGE_BYTES: usize = 1 << 16;
    memory_size(0).checked_mul(PAGE_BYTES)
}

/// Calls a function at each `SIGALRM`, until it is dropped. The page sends that signal many times a
/// second, for as long as Python runs.
pub struct Ticker {
    previous_handler: Py<PyAny>,
}

impl Ticker {
    pub fn start(py: Python, tick: impl Fn() + Send + Sync + 'static) -> PyResult<Self> {
        let handler = PyCFunction::new_closure(py, None, None, move |_, _| tick())?;
        Ok(Self { previous_handler: handle_alarms(&handler)?.unbind() })
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        Python::attach(|py| _ = handle_alarms(self.previous_handler.bind(py)));
    }
}

/// Gives the handler that it replaces.
fn handle_alarms<'py>(handler: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let signal = handler.py().import("signal")?;
    signal.call_method1("signal", (signal.getattr("SIGALRM")?, handler))
}

/// Runs `work` that cannot be cancelled. The page stops it by ending all of Python.
pub fn run_uncancellable<T>(_: &Caller, work: impl FnOnce() -> T) -> PyResult<T> {
    Ok(work())
}
