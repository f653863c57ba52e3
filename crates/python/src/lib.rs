//! `primepath._native`. The Python beside this crate has the public functions, and turns these
//! results into objects.
//!
//! | File | Job |
//! | --- | --- |
//! | `requests.rs` | A function for each request of `primepath-api` |
//! | `utilities.rs` | The functions that run no search |
//! | `arguments.rs`, `call.rs` | What Python gives us, and the solvers and limits made of it |
//! | `rows.rs`, `exceptions.rs` | What Python gets back |
//! | `functions.rs` | Python functions as solvers |
//! | `caller.rs` | Ctrl-C, progress and Python's exit |
//! | `watchdog.rs`, `growth.rs` | Stopping a function at its limits |
//! | `system/` | What differs between a computer and the web page |

mod arguments;
mod call;
mod caller;
mod exceptions;
mod functions;
mod growth;
mod requests;
mod rows;
mod system;
mod utilities;
mod watchdog;

// The watchdog relies on the global interpreter lock.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use super::caller::cancel_other_threads;
    #[pymodule_export]
    use super::requests::{check, compare, draw, ladder, trace};
    #[cfg(not(target_os = "emscripten"))]
    #[pymodule_export]
    use super::system::{run_command, save};
    #[pymodule_export]
    use super::utilities::{
        all_solvers, neighbours, questions, random_pair, signature_fault, summaries,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
