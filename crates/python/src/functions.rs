//! Python functions as solvers. They run on the caller's thread, where Ctrl-C and a debugger reach
//! them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use primepath_algos::graph::Neighbours;
use primepath_algos::heuristic::HeuristicFn;
use primepath_algos::search::Sides;
use primepath_algos::{Bug, Error, Graph, Limit, Meter, SearchResult, Solver, Verdict};
use primepath_report::text::indented;
use pyo3::exceptions::{PyException, PyMemoryError, PyRuntimeError, PySystemExit};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyCFunction, PyList};

use crate::caller::{Caller, Stopped, lock};
use crate::growth::Account;
use crate::watchdog::Watchdog;

/// A result with this many primes is taken to be an endless iterator.
const ENDLESS: usize = 1 << 22;

// A Python object cannot borrow the meter, so `expand` finds its search here.
scoped_tls_hkt::scoped_thread_local!(
    static mut SEARCH: for<'a> &'a mut (dyn FnMut(&Bound<'_, PyAny>) -> Option<Neighbours> + 'a)
);

/// Gives the primes that differ from `prime` in one digit, and counts that as an expansion.
#[pyfunction]
fn expand<'py>(prime: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    if !SEARCH.is_set() {
        return Err(PyRuntimeError::new_err(
            "expand works only during a search, and on its thread; elsewhere use \
             primepath.neighbours",
        ));
    }
    let neighbours = SEARCH.with(|search| search(prime)).ok_or_else(|| Stopped::new_err(()))?;
    PyList::new(prime.py(), neighbours.iter())
}

/// Runs the functions of one call.
pub struct Host {
    pub caller: Arc<Caller>,
    pub watchdog: Watchdog,
    /// The exception that ended the last run, if one did.
    pub raised: Mutex<Option<PyErr>>,
    /// The traceback of each run that a limit stopped, by its pair. That of a heuristic is its
    /// first prime and its target.
    pub stops: Mutex<HashMap<(u64, u64), String>>,
}

impl Host {
    pub fn solver(self: &Arc<Self>, name: String, search: Py<PyAny>, account: Account) -> Solver {
        let host = Arc::clone(self);
        Solver::from_closure(name, "a Python function", move |graph, from, to, meter| {
            Python::attach(|py| host.search(search.bind(py), account, graph, (from, to), meter))
        })
    }

    pub fn heuristic(self: &Arc<Self>, heuristic: Py<PyAny>, account: Account) -> HeuristicFn {
        let host = Arc::clone(self);
        let heuristic = Arc::new(heuristic);
        HeuristicFn::in_bulk(move |_, target, _| {
            let host = Arc::clone(&host);
            let heuristic = Arc::clone(&heuristic);
            Ok(Box::new(move |primes| {
                Python::attach(|py| host.estimate(heuristic.bind(py), account, primes, target))
            }))
        })
    }

    fn search(
        &self,
        search: &Bound<PyAny>,
        account: Account,
        graph: &Graph,
        (from, to): (u64, u64),
        meter: &mut Meter,
    ) -> SearchResult {
        // Every search gets the same object, as in the command. A cache that is keyed on it is
        // then found out.
        static EXPAND: PyOnceLock<Py<PyCFunction>> = PyOnceLock::new();
        let py = search.py();
        let mut sides = Sides::new(from, to, meter)?;
        // Why `expand` stopped the search, once it has.
        let mut failure = None;
        let mut on_expand = |prime: &Bound<PyAny>| {
            if failure.is_some() {
                self.watchdog.insist(prime.py());
                return None;
            }
            match read_prime(graph, prime).and_then(|prime| Ok(sides.expand(graph, prime, meter)?))
            {
                Ok(neighbours) => Some(neighbours),
                Err(error) => {
                    failure = Some(error);
                    None
                }
            }
        };
        let result = self.run(py, account, (from, to), "", || {
            let expand =
                EXPAND.get_or_try_init(py, || wrap_pyfunction!(expand, py).map(Bound::unbind))?;
            SEARCH.set(&mut on_expand, || read_ladder(&search.call1((from, to, expand))?))
        });
        match failure {
            Some(error) => Err(error),
            None => result,
        }
    }

    fn estimate(
        &self,
        h: &Bound<PyAny>,
        account: Account,
        primes: &[u64],
        target: u64,
    ) -> Result<Vec<f64>, Error> {
        let Some(&first) = primes.first() else { return Ok(Vec::new()) };
        let subject = "has a heuristic that, called by itself with two ints, ";
        self.run(h.py(), account, (first, target), subject, || {
            let mut values = Vec::with_capacity(primes.len());
            for prime in primes {
                let value = h.call1((prime, target))?;
                let Ok(number) = value.extract() else {
                    let value = format!("{value:?}");
                    return Ok(Err(bad_format(format!(
                        "has a heuristic that gives {value:.80}, where it must give a number"
                    ))));
                };
                values.push(number);
            }
            Ok(Ok(values))
        })
    }

    /// Runs some of the user's code within the limits. An exception is a crash of `subject`.
    fn run<T>(
        &self,
        py: Python,
        account: Account,
        pair: (u64, u64),
        subject: &str,
        code: impl FnOnce() -> PyResult<Result<T, Error>>,
    ) -> Result<T, Error> {
        // Its frames may hold all the memory of the last run.
        let last = lock(&self.raised).take();
        drop(last);
        if self.caller.is_interrupted() {
            return Err(Limit::Cancelled.into());
        }
        let (result, overrun) = self.watchdog.during(py, account, code);
        let exception = match (result, &overrun) {
            (Ok(result), None) => return result,
            (Ok(_), Some(limit)) => return Err(limit.clone().into()),
            (Err(exception), _) => exception,
        };
        if is_interrupt(py, &exception) {
            _ = self.caller.interrupt.set(exception);
            return Err(Limit::Cancelled.into());
        }
        let failure = match overrun {
            Some(limit) => limit.into(),
            None => self.failure(py, &exception, subject),
        };
        if matches!(failure, Error::Limit(_)) {
            let traceback = traceback(py, &exception);
            lock(&self.stops).insert(pair, traceback);
        }
        *lock(&self.raised) = Some(exception);
        Err(failure)
    }

    /// What an exception means, in a run that kept within the watchdog's limits.
    fn failure(&self, py: Python, exception: &PyErr, subject: &str) -> Error {
        if exception.is_instance_of::<Stopped>(py) {
            // `expand` raised it, and has kept the cause.
            return Limit::Cancelled.into();
        }
        if exception.is_instance_of::<PyMemoryError>(py) {
            return Limit::memory(self.watchdog.max_memory()).into();
        }
        let name = exception.get_type(py).name().map(|name| name.to_string()).unwrap_or_default();
        let complaint = format!("{subject}raised {name}{}", traceback(py, exception));
        Bug::new(Verdict::Crash, complaint).into()
    }
}

/// Whether an exception is meant for the whole call, as `KeyboardInterrupt` is.
fn is_interrupt(py: Python, exception: &PyErr) -> bool {
    !exception.is_instance_of::<PyException>(py)
        && !exception.is_instance_of::<PySystemExit>(py)
        && !exception.is_instance_of::<Stopped>(py)
}

/// Each line is indented, and has a line break before it.
fn traceback(py: Python, error: &PyErr) -> String {
    let text = format_exception(py, error).unwrap_or_else(|_| error.to_string());
    indented(text.lines())
}

fn format_exception(py: Python, error: &PyErr) -> PyResult<String> {
    let arguments = (error.value(py), error.traceback(py));
    let text = py.import("primepath._tracebacks")?.call_method1("traceback_text", arguments)?;
    Ok(text.to_string())
}

fn read_prime(graph: &Graph, value: &Bound<PyAny>) -> Result<u64, Error> {
    if let Ok(prime) = value.extract()
        && graph.contains(prime)
    {
        return Ok(prime);
    }
    let shown = format!("{value:?}");
    let digits = graph.space().digits();
    Err(bad_format(if value.hasattr("__index__").unwrap_or(false) {
        format!("asked about {shown:.40}, which is not a {digits}-digit prime")
    } else {
        format!("called expand with {shown:.80}, which is not an int")
    }))
}

/// The outer error is an exception in the user's code, and the inner one a bad result.
fn read_ladder(result: &Bound<PyAny>) -> PyResult<SearchResult> {
    if result.is_none() {
        return Ok(Ok(None));
    }
    // A generator does its searching only now.
    let items: Vec<Bound<PyAny>> = match result.try_iter() {
        Ok(iterator) => iterator.take(ENDLESS).collect::<PyResult<_>>()?,
        Err(_) => Vec::new(),
    };
    let primes: PyResult<Vec<u64>> = items.iter().map(|item| item.extract()).collect();
    if let Ok(primes) = primes
        && (1..ENDLESS).contains(&primes.len())
    {
        return Ok(Ok(Some(primes)));
    }
    let shown = format!("{result:?}");
    Ok(Err(bad_format(format!(
        "returned {shown:.80}, where it must return the primes of a ladder as ints, or None if \
         there is no ladder"
    ))))
}

fn bad_format(complaint: String) -> Error {
    Bug::new(Verdict::BadFormat, complaint).into()
}
