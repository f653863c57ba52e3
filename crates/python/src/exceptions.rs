//! Errors as Python's exceptions.

use std::fmt::Display;

use primepath_algos::Limit;
use primepath_api::{Error, Stop};
use primepath_report::vocabulary::Vocabulary;
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError};

/// What the module calls the settings that advice names.
pub const KEYWORDS: Vocabulary = Vocabulary {
    timeout: "timeout",
    max_memory: "max_memory",
    digits_example: "digits=4",
    declare_heuristic: "passed as heuristic=, and works on any two ints, a prime and the target",
    choose_solver: |name| format!("algo={name:?}"),
};

pub fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::BadInput(cause) | Error::NotFound(cause) => bad_input(cause),
        Error::Stopped(stop) => limit_exception(&stop),
        Error::Bug(bug) => PyRuntimeError::new_err(bug.to_string()),
    }
}

pub fn limit_exception(stop: &Stop) -> PyErr {
    let message = stop.note.in_words(&KEYWORDS);
    match stop.limit {
        Limit::Memory { .. } | Limit::Machine { .. } => PyMemoryError::new_err(message),
        _ => PyTimeoutError::new_err(message),
    }
}
