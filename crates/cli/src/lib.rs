//! The `primepath` command line as one function, so that it can be run with solvers of your own.
//!
//! The searching is in [`primepath_algos`], which also shows how to write a solver.

mod commands;
mod input;
mod judge;
mod programs;
mod render;
mod units;

use std::process::ExitCode;

use primepath_algos::Solver;

/// Runs the command line on this process's arguments, with `extra_solvers` after the built-in ones.
///
/// They are offered wherever those are: by `--algo`, in the cross-check, in `compare` and in `draw`.
/// Each needs a name of its own, with no comma in it.
///
/// ```no_run
/// use primepath_algos::{Solver, solvers};
///
/// fn main() -> std::process::ExitCode {
///     primepath::run(&[Solver::new("mine", "so far, just bfs", solvers::bfs)])
/// }
/// ```
pub fn run(extra_solvers: &[Solver]) -> ExitCode {
    ExitCode::from(commands::run(extra_solvers).code())
}
