//! A file for each command: arguments in, one call, rendering out.
//!
//! [`args`] puts them together. They share [`settings`], [`answers`], [`roster`], [`output`] and [`exit`].

mod about;
mod answers;
mod args;
mod audit;
mod batch;
mod check;
mod compare;
mod completions;
mod draw;
mod exit;
mod export;
mod generate;
mod ladders;
mod output;
mod roster;
mod settings;
mod solve;
mod sources;
mod submissions;
mod survey;
mod trace;
mod verify;
mod workers;

use std::io::{self, IsTerminal, Write};
use std::{panic, thread};

use primepath_algos::Solver;

use self::args::{Cli, Command};
use self::exit::{Exit, Failure};
use self::roster::Roster;
use self::settings::Settings;

pub fn run(extra_solvers: &[Solver]) -> Exit {
    exit::catch_resource_signals();
    let run = || {
        Roster::new(extra_solvers)
            .and_then(|roster| dispatch(&roster))
            .unwrap_or_else(Failure::report)
    };
    if extra_solvers.is_empty() {
        return run();
    }
    let names: Vec<&str> = extra_solvers.iter().map(Solver::name).collect();
    thread::scope(|scope| {
        match workers::named_thread(&names.join(" or ")).spawn_scoped(scope, run) {
            Ok(thread) => thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
            Err(_) => run(),
        }
    })
}

fn dispatch(roster: &Roster) -> Result<Exit, Failure> {
    let Cli { command, solve, settings } = Cli::from_environment(roster);
    match command {
        None => without_command(solve, &settings, roster),
        Some(Command::Batch(args)) => batch::run(&args, &settings, roster),
        Some(Command::Check(args)) => check::run(&args, &settings, roster),
        Some(Command::Verify(args)) => verify::run(&args, &settings),
        Some(Command::Ladders(args)) => ladders::run(&args, &settings),
        Some(Command::Trace(args)) => trace::run(&args, &settings, roster),
        Some(Command::Draw(args)) => draw::run(&args, &settings, roster),
        Some(Command::Compare(args)) => compare::run(&args, &settings, roster),
        Some(Command::About(args)) => about::run(&args, &settings),
        Some(Command::Survey(args)) => survey::run(&args, &settings),
        Some(Command::Export(args)) => export::run(&args, &settings),
        Some(Command::Gen(args)) => generate::run(&args, &settings),
        Some(Command::Completions(args)) => completions::run(&args, Cli::definition(roster)),
    }
}

fn without_command(
    args: solve::Args,
    settings: &Settings,
    roster: &Roster,
) -> Result<Exit, Failure> {
    let Some(from) = &args.from else {
        if io::stdin().is_terminal() {
            write!(anstream::stderr(), "{}", Cli::definition(roster).render_help().ansi())?;
            return Ok(Exit::BadInput);
        }
        return batch::run(&batch::Args { file: None, answers: args.answers }, settings, roster);
    };
    if settings.rules()?.parse(from).is_err()
        && let Some(suggestion) = args::suggest_command(from)
    {
        return Err(Failure::bad_input(suggestion));
    }
    solve::run(from, &args, settings, roster)
}
