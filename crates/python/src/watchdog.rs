//! Holds Python functions to their time and memory. A loop need not call `expand`, so only an exception
//! from another thread can stop it.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use primepath_algos::Limit;
use pyo3::prelude::*;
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
                if lock(&watched)
                    .as_mut()
                    .is_some_and(|run| run.is_over(bytes, timeout, max_memory))
                {
                    let is_over =
                        || lock(&watched).as_ref().is_some_and(|run| run.overrun.is_some());
                    Python::try_attach(|py| set_exception(py, caller, is_over));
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
        // The exception may still be on its way, and must not land in other code.
        if overrun.is_some() {
            _ = set_exception(py, self.caller, || false);
        }
        (result, overrun)
    }

    /// For a search that has caught what `expand` raised. This exception comes just after the next one,
    /// and so lands outside the `try`.
    pub fn insist(&self, py: Python) {
        if let Some(run) = &mut *lock(&self.run) {
            run.overrun.get_or_insert(Limit::Cancelled);
        }
        _ = set_exception(py, self.caller, || true);
    }
}

impl Run {
    fn is_over(&mut self, bytes: u64, timeout: Duration, max_memory: u64) -> bool {
        if bytes.saturating_sub(*self.first_bytes.get_or_insert(bytes)) > max_memory {
            self.overrun.get_or_insert(Limit::memory(max_memory));
        } else if self.started.elapsed() > timeout {
            self.overrun.get_or_insert(Limit::Time { limit: timeout });
        }
        self.overrun.is_some()
    }
}

/// Raises [`Stopped`] in `thread`, or takes it back. Other threads may run during the import, so `is_wanted` is asked after it.
fn set_exception(py: Python, thread: u64, is_wanted: impl Fn() -> bool) -> PyResult<()> {
    let ctypes = py.import("ctypes")?;
    let set = ctypes.getattr("pythonapi")?.getattr("PyThreadState_SetAsyncExc")?;
    let thread = ctypes.call_method1("c_ulong", (thread,))?;
    let exception = ctypes.call_method1("py_object", (py.get_type::<Stopped>(),))?;
    set.call1((thread, is_wanted().then_some(exception))).map(drop)
}

fn resident_bytes() -> u64 {
    let Ok(us) = get_current_pid() else { return 0 };
    let (mut system, memory) =
        (System::new(), ProcessRefreshKind::nothing().without_tasks().with_memory());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[us]), false, memory);
    system.process(us).map_or(0, |process| process.memory())
}
