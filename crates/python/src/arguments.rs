//! What the Python side passes. `_arguments.py` and `_solvers.py` have classes of the same names.

use std::time::Duration;

use primepath_algos::Rules;
use primepath_algos::audit::Order;
use primepath_api::Limits;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::exceptions::bad_input;
use crate::system::machine_memory;

/// A longer timeout, such as `math.inf`, is cut to this, which is some thirty years.
const MOST_SECONDS: f64 = 1e9;

/// The start and the target.
pub type Ends<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>);

/// The keywords that every search takes.
#[derive(FromPyObject)]
pub struct Settings {
    pub base: u32,
    timeout: Option<f64>,
    max_memory: Option<u64>,
}

impl Settings {
    pub fn limits(&self) -> PyResult<Limits> {
        let timeout = match self.timeout {
            None => None,
            Some(seconds) if seconds > 0.0 => {
                Some(Duration::from_secs_f64(seconds.min(MOST_SECONDS)))
            }
            Some(_) => {
                let advice = "for timeout, give a number of seconds above 0, such as 10 or 0.5";
                return Err(bad_input(advice));
            }
        };
        Ok(Limits {
            timeout,
            max_memory: self.max_memory,
            threads: None,
            machine_memory: machine_memory(),
        })
    }
}

/// Which random pairs to take.
#[derive(FromPyObject)]
pub struct Sample {
    /// Their lengths. For an audit, none stands for all.
    pub digits: Vec<u32>,
    /// How many at each length. Only an audit may leave it out.
    pub count: Option<usize>,
    pub seed: u64,
}

/// The name of a built-in solver, or a solver of the user's.
pub enum Entrant {
    BuiltIn(String),
    Own(Own),
}

/// With no search, it is the built-in A* with this heuristic.
#[derive(FromPyObject)]
pub struct Own {
    pub name: String,
    pub search: Option<Py<PyAny>>,
    pub heuristic: Option<Py<PyAny>>,
    pub is_exact: bool,
}

// A derived one would release Python's lock to build an error for the first variant, and would do
// so before `check_exit` has run.
impl FromPyObject<'_, '_> for Entrant {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            Ok(Self::BuiltIn(object.extract()?))
        } else {
            Ok(Self::Own(object.extract()?))
        }
    }
}

/// Primes are ints, so all text has them in decimal.
pub fn rules(base: u32) -> PyResult<Rules> {
    Ok(Rules::new(base).map_err(bad_input)?.with_decimal(true))
}

/// An int that is negative or too large gets the message that it would as text.
pub fn number(rules: Rules, value: &Bound<PyAny>) -> PyResult<u64> {
    let error: PyErr = match value.extract() {
        Ok(number) => return Ok(number),
        Err(error) => error,
    };
    if !error.is_instance_of::<PyOverflowError>(value.py()) {
        return Err(PyTypeError::new_err(format!("a prime must be an int, and not {value:?}")));
    }
    let text = value.str()?.to_string();
    Ok(rules.parse(&text).map_err(bad_input)?.value())
}

/// The textbook search that `like` names.
pub fn order(like: &str) -> PyResult<Order> {
    Order::named(like).ok_or_else(|| {
        let names = Order::NAMES.map(|(name, _)| name).join(", ");
        bad_input(format_args!("like is one of {names}, and not {like:?}"))
    })
}
