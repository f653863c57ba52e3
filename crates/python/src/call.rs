//! One call from Python: its rules, its limits and its solvers.

use std::sync::{Arc, Mutex};

use primepath_algos::search::Capabilities;
use primepath_algos::{Query, Rules, Solver};
use primepath_api::Limits;
use primepath_report::check::one_line;
use pyo3::prelude::*;

use crate::arguments::{Ends, Entrant, Own, Settings, number, rules};
use crate::caller::{Caller, check_exit, lock};
use crate::exceptions::bad_input;
use crate::functions::Host;
use crate::growth::Account;
use crate::watchdog::Watchdog;

/// Those of a solver that calls a Python function.
const PYTHON_CAPABILITIES: Capabilities = Capabilities {
    is_slow: true,
    needs_callers_thread: true,
    measures_memory: true,
    ..Capabilities::DEFAULT
};

pub struct Call {
    pub rules: Rules,
    pub solvers: Vec<Solver>,
    pub limits: Limits,
    pub caller: Arc<Caller>,
    /// Only a call with Python functions has one.
    host: Option<Arc<Host>>,
}

impl Call {
    pub fn new(py: Python, entrants: Vec<Entrant>, settings: &Settings) -> PyResult<Self> {
        check_exit()?;
        let mut call = Self {
            rules: rules(settings.base)?,
            solvers: Vec::new(),
            limits: settings.limits()?,
            caller: Arc::new(Caller::new()),
            host: None,
        };
        for entrant in entrants {
            match entrant {
                Entrant::BuiltIn(name) if name == "all" => {
                    for solver in Solver::all() {
                        call.add_built_in(solver.clone());
                    }
                }
                Entrant::BuiltIn(name) => call.add_built_in(name.parse().map_err(bad_input)?),
                Entrant::Own(own) => call.add_own(py, own)?,
            }
        }
        Ok(call)
    }

    /// One that is named twice runs once.
    fn add_built_in(&mut self, solver: Solver) {
        if !self.solvers.iter().any(|other| other.is_built_in() && *other == solver) {
            self.solvers.push(solver);
        }
    }

    fn add_own(&mut self, py: Python, own: Own) -> PyResult<()> {
        let name = one_line(&own.name);
        let host = self.host(py)?;
        let account = Account(self.solvers.len());
        let heuristic = own.heuristic.map(|function| host.heuristic(function, account));
        let mut solver = match (own.search, heuristic) {
            (Some(search), None) => host.solver(name, search, account),
            (Some(search), Some(h)) => host.solver(name, search, account).with_heuristic(h),
            (None, Some(h)) => Solver::hosting("astar", name, h).map_err(bad_input)?,
            (None, None) => return Err(bad_input(format_args!("{name} has no function"))),
        };
        if !own.is_exact {
            solver = solver.inexact();
        }
        self.solvers.push(solver.with_capabilities(PYTHON_CAPABILITIES));
        Ok(())
    }

    /// What runs the call's functions. It is started for the first of them.
    fn host(&mut self, py: Python) -> PyResult<Arc<Host>> {
        if let Some(host) = &self.host {
            return Ok(Arc::clone(host));
        }
        // A function has the limits of a program.
        let timeout = self.limits.program_timeout();
        let max_memory = self.limits.program_memory();
        let host = Arc::new(Host {
            caller: Arc::clone(&self.caller),
            watchdog: Watchdog::start(py, timeout, max_memory)?,
            raised: Mutex::new(None),
            stops: Mutex::default(),
        });
        self.host = Some(Arc::clone(&host));
        Ok(host)
    }

    pub fn has_functions(&self) -> bool {
        self.host.is_some()
    }

    pub fn only_solver(&self) -> PyResult<&Solver> {
        match &self.solvers[..] {
            [solver] => Ok(solver),
            _ => Err(bad_input("this takes one solver; compare and draw take several")),
        }
    }

    pub fn query(&self, (start, target): &Ends) -> PyResult<Query> {
        let start = number(self.rules, start)?;
        let target = number(self.rules, target)?;
        Query::new(self.rules, start, target).map_err(bad_input)
    }

    /// A function may loop without ever coming back to us, so its progress line starts beforehand.
    fn begin(&self, py: Python) -> PyResult<()> {
        if self.has_functions() { self.caller.start_line(py) } else { Ok(()) }
    }

    /// Runs `work` while other Python threads run.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        self.begin(py)?;
        let result = py.detach(work);
        self.caller.finish(py)?;
        Ok(result)
    }

    /// Runs `work` that is mostly Python, which lets other threads run by itself. If we released
    /// its lock between searches, a busy thread would keep each of them waiting for 5 ms.
    pub fn run_with_lock<T>(&self, py: Python, work: impl FnOnce() -> T) -> PyResult<T> {
        self.begin(py)?;
        let result = work();
        self.caller.finish(py)?;
        Ok(result)
    }

    /// The traceback of a function that was stopped at a limit while it worked on this pair.
    pub fn stopped_at(&self, pair: (u64, u64)) -> Option<String> {
        lock(&self.host.as_ref()?.stops).remove(&pair)
    }

    /// The exception that ended the last run of a function, if one did.
    pub fn raised(&self) -> Option<PyErr> {
        lock(&self.host.as_ref()?.raised).take()
    }
}
