//! Errors as Python's exceptions.

use std::fmt::Display;

use primepath_algos::Limit;
use primepath_api::{Error, Stop};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError};

use crate::system::VOCABULARY;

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
    let message = stop.note.in_words(&VOCABULARY);
    match stop.limit {
        Limit::Memory { .. } | Limit::Machine { .. } => PyMemoryError::new_err(message),
        _ => PyTimeoutError::new_err(message),
    }
}
