//! Building and running somebody's source file.
//!
//! | Files | Job |
//! | --- | --- |
//! | [`source`], [`language`], [`compile`] | Reads it, and builds it in a folder of its own. |
//! | [`process`], [`stopwatch`] | Runs it once, on a whole input. |
//! | [`solvers`], [`protocol`], [`pipes`] | Keeps it running as a solver, and talks to it in lines. |
//! | [`interrupt`] | Lets us tidy up after Ctrl-C. |

pub mod compile;
pub mod interrupt;
pub mod language;
mod pipes;
pub mod process;
pub mod protocol;
pub mod solvers;
pub mod source;
mod stopwatch;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What keeps a program from being run.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("{0}")]
    CannotRun(String),
    /// What the compiler said.
    #[error("{0}")]
    CompileError(String),
    #[error("interrupted")]
    Interrupted,
    /// Choosing the cases reached a limit.
    #[error(transparent)]
    Plan(#[from] primepath_algos::Error),
}

/// Processes must be ended even after a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
