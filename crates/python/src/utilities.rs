//! The functions that run no search.

use std::ffi::CString;

use primepath_algos::audit::Check;
use primepath_algos::{Graph, Query, RandomPairs, Solver};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::arguments::{number, rules};
use crate::caller::check_exit;
use crate::exceptions::bad_input;

#[pyfunction]
pub fn all_solvers() -> Vec<&'static str> {
    Solver::all().iter().map(Solver::name).collect()
}

/// The name and the summary of each built-in solver, the variants included.
#[pyfunction]
pub fn summaries() -> Vec<(&'static str, &'static str)> {
    let solvers = Solver::all().iter().chain(Solver::variants());
    solvers.map(|solver| (solver.name(), solver.summary())).collect()
}

/// The first pair that `compare` takes at this length and seed.
#[pyfunction]
pub fn random_pair(digits: u32, seed: u64) -> PyResult<(u64, u64)> {
    let space = rules(10)?.space(digits).map_err(bad_input)?;
    let mut pairs = RandomPairs::new(space, seed).map_err(bad_input)?;
    Ok(pairs.next().expect("the pairs never end").ends())
}

/// The name of each check of a report card, and what it asks.
#[pyfunction]
pub fn questions() -> Vec<(&'static str, &'static str)> {
    Check::ALL.iter().map(|check| (check.key(), check.question())).collect()
}

#[pyfunction]
pub fn neighbours(prime: &Bound<PyAny>, base: u32) -> PyResult<Vec<u64>> {
    let rules = rules(base)?;
    let prime = number(rules, prime)?;
    let space = Query::new(rules, prime, prime).map_err(bad_input)?.space();
    Ok(space.map_or(Vec::new(), |space| Graph::new(space).neighbours(prime).to_vec()))
}

/// Says why `function` cannot be called with these parameters, in the words of the command.
#[pyfunction]
pub fn signature_fault(
    function: &Bound<PyAny>,
    parameters: Vec<String>,
) -> PyResult<Option<String>> {
    const SOURCE: &str = include_str!("../../judge/src/programs/harness/signature.py");
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    check_exit()?;
    let py = function.py();
    let module = MODULE.get_or_try_init(py, || {
        let source = CString::new(SOURCE)?;
        PyModule::from_code(py, &source, c"signature.py", c"primepath._signature")
            .map(Bound::unbind)
    })?;
    module.call_method1(py, "fault", (function, parameters))?.extract(py)
}
