//! Holds Python functions to their time and memory. A loop need not call `expand`, so only an
//! exception from outside it can stop it.

use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use primepath_algos::Limit;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::caller::{Stopped, is_cancelled_by_exit, lock};
use crate::growth::{Account, Growth};
use crate::system::Ticker;

/// A function that has exceeded a limit gets an exception this often, until it ends.
const STOP_INTERVAL: Duration = Duration::from_millis(50);

pub struct Watchdog {
    watched: Arc<Watched>,
    _ticker: Ticker,
}

struct Watched {
    /// A run begins and ends only under the interpreter's lock.
    run: Mutex<Option<Run>>,
    growth: Mutex<Growth>,
    /// When an exception was last raised. This is locked while the ticker's thread is in Python,
    /// where it must not be when Python exits.
    last_stop: Mutex<Option<Instant>>,
    timeout: Duration,
    max_memory: u64,
    /// The thread that called, as Rust and as Python know it.
    caller: ThreadId,
    python_caller: u64,
}

/// The function that is running.
struct Run {
    started: Instant,
    overrun: Option<Limit>,
}

impl Watchdog {
    pub fn start(py: Python, timeout: Duration, max_memory: u64) -> PyResult<Self> {
        // On the ticker's thread, a first import could outlast the call and meet Python's exit.
        _ = py.import("ctypes");
        let watched = Arc::new(Watched {
            run: Mutex::default(),
            growth: Mutex::default(),
            last_stop: Mutex::default(),
            timeout,
            max_memory,
            caller: thread::current().id(),
            python_caller: py.import("threading")?.call_method0("get_ident")?.extract()?,
        });
        let shared = Arc::clone(&watched);
        let _ticker = Ticker::start(py, move || shared.tick())?;
        Ok(Self { watched, _ticker })
    }

    pub fn max_memory(&self) -> u64 {
        self.watched.max_memory
    }

    /// Runs `work`, and also gives the limit that it exceeded, if any.
    pub fn during<T>(
        &self,
        py: Python,
        account: Account,
        work: impl FnOnce() -> T,
    ) -> (T, Option<Limit>) {
        let watched = &self.watched;
        lock(&watched.growth).switch_to(account);
        *lock(&watched.run) = Some(Run { started: Instant::now(), overrun: None });
        // A short run may fall between two ticks, and earlier ones may have taken all its memory.
        watched.check_limits();
        let result = work();
        let overrun = lock(&watched.run).take().and_then(|run| run.overrun);
        if overrun.is_some() {
            // The call may be the last of the script, so wait for the watchdog to leave Python.
            py.detach(|| drop(lock(&watched.last_stop)));
            // The exception may still be on its way. It lands here, and not in other code.
            _ = py.run(c"for _ in (0, 0): pass", Some(&PyDict::new(py)), None);
        }
        (result, overrun)
    }

    /// Stops a search that has caught what `expand` raised, and called it again. This exception
    /// arrives just after the one that `expand` is about to raise, and so lands outside the `try`.
    pub fn insist(&self, py: Python) {
        if let Some(run) = &mut *lock(&self.watched.run) {
            run.overrun.get_or_insert(Limit::Cancelled);
        }
        _ = self.watched.stop(py);
    }
}

impl Watched {
    fn tick(&self) {
        lock(&self.growth).measure();
        self.check_limits();
        // In the web page, a tick may come while an earlier one is raising its exception.
        let Ok(mut last_stop) = self.last_stop.try_lock() else { return };
        let is_due = last_stop.is_none_or(|time| time.elapsed() >= STOP_INTERVAL);
        // Once Python is exiting, `_exit.py` stops the function.
        if is_due && self.is_over() && !is_cancelled_by_exit(self.caller) {
            Python::try_attach(|py| self.stop(py));
            *last_stop = Some(Instant::now());
        }
    }

    fn check_limits(&self) {
        let Some(run) = &mut *lock(&self.run) else { return };
        if lock(&self.growth).bytes() > self.max_memory {
            run.overrun.get_or_insert(Limit::memory(self.max_memory));
        } else if run.started.elapsed() > self.timeout {
            run.overrun.get_or_insert(Limit::Time { limit: self.timeout });
        }
    }

    fn is_over(&self) -> bool {
        lock(&self.run).as_ref().is_some_and(|run| run.overrun.is_some())
    }

    /// Raises [`Stopped`] in the caller. The caller may run, and finish, during the import. So
    /// whether it is still over its limit is asked last.
    fn stop(&self, py: Python) -> PyResult<()> {
        let ctypes = py.import("ctypes")?;
        let set = ctypes.getattr("pythonapi")?.getattr("PyThreadState_SetAsyncExc")?;
        let thread = ctypes.call_method1("c_ulong", (self.python_caller,))?;
        let exception = ctypes.call_method1("py_object", (py.get_type::<Stopped>(),))?;
        if self.is_over() {
            set.call1((thread, exception))?;
        }
        Ok(())
    }
}
