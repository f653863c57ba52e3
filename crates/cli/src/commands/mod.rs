//! One file, or folder, a command.

pub mod batch;
pub mod check;
pub mod compare;
pub mod completions;
pub mod draw;
pub mod export;
pub mod generate;
pub mod ladders;
pub mod solve;
pub mod survey;
pub mod verify;

use crate::args::{Cli, Command};
use crate::exit::{Exit, Failure};

pub fn run(Cli { command, solve, settings }: Cli) -> Result<Exit, Failure> {
    match command {
        None => solve::run(solve, &settings),
        Some(Command::Batch(args)) => batch::run(&args, &settings),
        Some(Command::Check(args)) => check::run(&args, &settings),
        Some(Command::Verify(args)) => verify::run(&args, &settings),
        Some(Command::Ladders(args)) => ladders::run(&args, &settings),
        Some(Command::Draw(args)) => draw::run(&args, &settings),
        Some(Command::Compare(args)) => compare::run(&args, &settings),
        Some(Command::Survey(args)) => survey::run(&args, &settings),
        Some(Command::Export(args)) => export::run(&args, &settings),
        Some(Command::Gen(args)) => generate::run(&args, &settings),
        Some(Command::Completions(args)) => completions::run(&args),
    }
}
