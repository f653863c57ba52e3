//! The `primepath` command: arguments, reading and rendering. The searching is in `primepath-algos`.

mod args;
mod commands;
mod exit;
mod input;
mod render;
mod settings;

use std::process::ExitCode;

use crate::exit::Failure;

fn main() -> ExitCode {
    let exit = commands::run(args::Cli::from_environment()).unwrap_or_else(Failure::report);
    ExitCode::from(exit.code())
}
