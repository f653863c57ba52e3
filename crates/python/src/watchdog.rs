//! Holds Python functions to their time and memory. A loop need not call `expand`, so only an exception
//! from another thread can stop it.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use primepath_algos::Limit;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, get_current_pid};

use crate::caller::{Stopped, lock};

const TICK: Duration = Duration::from_millis(50);

/// Its thread ends when it is dropped.
pub struct Watchdog {
    /// A run begins and ends only under the interpreter's lock.
    run: Arc<Mutex<Option<Run>>>,
    pub max_memory: u64,
    caller: u64,
    _alive: Sender<()>,
}

/// The function that is running.
struct Run {
    started: Instant,
    /// The size of this process when the run was first seen.
    first_bytes: Option<u64>,
    overrun: Option<Limit>,
}

impl Watchdog {
    pub fn start(py: Python, timeout: Duration, max_memory: u64) -> PyResult<Self> {
        let caller = py.import("threading")?.call_method0("get_ident")?.extract()?;
        let (run, (_alive, dropped)) = (Arc::<Mutex<Option<Run>>>::default(), mpsc::channel());
        let watched = Arc::clone(&run);
        thread::Builder::new().spawn(move || {
            while dropped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let bytes = resident_bytes();
                if let Some(run) = &mut *lock(&watched) {
                    run.measure(bytes, timeout, max_memory);
                }
                if is_over(&watched) {
                    Python::try_attach(|py| stop(py, caller, &watched));
                }
            }
        })?;
        Ok(Self { run, max_memory, caller, _alive })
    }

    /// Runs `work`, and also gives the limit that it passed, if any.
    pub fn during<T>(&self, py: Python, work: impl FnOnce() -> T) -> (T, Option<Limit>) {
        *lock(&self.run) = Some(Run { started: Instant::now(), first_bytes: None, overrun: None });
        let result = work();
        let overrun = lock(&self.run).take().and_then(|run| run.overrun);
        if overrun.is_some() {
            // The exception may still be on its way. It lands here, and not in other code.
            _ = py.run(c"for _ in (0, 0): pass", Some(&PyDict::new(py)), None);
        }
        (result, overrun)
    }

    /// For a search that has caught what `expand` raised. This exception comes just after the next one,
    /// and so lands outside the `try`.
    pub fn insist(&self, py: Python) {
        if let Some(run) = &mut *lock(&self.run) {
            run.overrun.get_or_insert(Limit::Cancelled);
        }
        _ = stop(py, self.caller, &self.run);
    }
}

impl Run {
    fn measure(&mut self, bytes: u64, timeout: Duration, max_memory: u64) {
        if bytes.saturating_sub(*self.first_bytes.get_or_insert(bytes)) > max_memory {
            self.overrun.get_or_insert(Limit::memory(max_memory));
        } else if self.started.elapsed() > timeout {
            self.overrun.get_or_insert(Limit::Time { limit: timeout });
        }
    }
}

fn is_over(run: &Mutex<Option<Run>>) -> bool {
    lock(run).as_ref().is_some_and(|run| run.overrun.is_some())
}

/// Raises [`Stopped`] in `thread`. That may run during the import, so its `run` is looked at last.
fn stop(py: Python, thread: u64, run: &Mutex<Option<Run>>) -> PyResult<()> {
    let ctypes = py.import("ctypes")?;
    let set = ctypes.getattr("pythonapi")?.getattr("PyThreadState_SetAsyncExc")?;
    let thread = ctypes.call_method1("c_ulong", (thread,))?;
    let exception = ctypes.call_method1("py_object", (py.get_type::<Stopped>(),))?;
    if is_over(run) { set.call1((thread, exception)).map(drop) } else { Ok(()) }
}

fn resident_bytes() -> u64 {
    let Ok(us) = get_current_pid() else { return 0 };
    let (mut system, memory) =
        (System::new(), ProcessRefreshKind::nothing().without_tasks().with_memory());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[us]), false, memory);
    system.process(us).map_or(0, |process| process.memory())
}
