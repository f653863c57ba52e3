//! The functions that run no search.

use std::ffi::CString;
use std::path::PathBuf;

use primepath_algos::audit::Check;
use primepath_algos::{Graph, Query, Solver};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::arguments::{number, rules};
use crate::caller::check_exit;
use crate::exceptions::bad_input;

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

#[pyfunction]
pub fn all_solvers() -> Vec<&'static str> {
    Solver::all().iter().map(Solver::name).collect()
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
