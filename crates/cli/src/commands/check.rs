//! `primepath check SOURCE…` and `primepath check -- COMMAND…`

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use super::answers::Format;
use super::audit;
use super::exit::{Exit, Failure};
use super::output::{check_target, print, save};
use super::roster::Roster;
use super::settings::{PROGRAM_TIMEOUT, Settings};
use super::submissions::{self, Submission};
use crate::judge::clues;
use crate::judge::examine::{Ending, Report, examine};
use crate::judge::plan::Plan;
use crate::judge::solution::{Protocol, Solution};
use crate::programs::build::BuildFolder;
use crate::programs::language::Language;
use crate::programs::source::Code;
use crate::programs::{Halt, Terms, interrupt};
use crate::render::report::{self, Row};
use crate::render::{json, messages, progress};

/// Find a small input that your solution gets wrong, and the mistake behind it
///
/// Builds each source file (.c .cpp .cc .cxx .java .py .js .rs) as a judge would, or runs a command, with
/// no shell. An input holds a count and up to 100 pairs. A hint is given only where further runs
/// bear it out. --timeout is the CPU time for one run, 10 seconds by default. On Linux a source
/// file is confined to its build folder, unless you give --trust.
///
/// With --algo it audits searches instead: built-in ones, or programs that ask for each prime's
/// neighbours, as those in `starters/` do.
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  primepath check solution.cpp
  primepath check submissions/ --format csv
  primepath check --function primePassword solution.js
  primepath check --single --save failing.in -- ./a.out
  primepath check --algo mine.py")]
pub struct Args {
    /// Audit these solvers, source files or folders as searches
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["words", "single", "digits", "impossible", "pairs", "seed", "function"])]
    pub algo: Vec<String>,
    /// Give one pair to each run, with no count, as JUNGOL 1336 does
    #[arg(long)]
    single: bool,
    /// The length of the primes, up to 6
    #[arg(long, default_value_t = 4)]
    digits: u32,
    /// What the solution should print when there is no ladder
    #[arg(long, value_name = "TEXT", default_value = "Impossible", allow_hyphen_values = true)]
    impossible: String,
    /// How many random pairs to finish with
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pairs: u32,
    /// Varies the pairs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write the failing input to this file
    #[arg(long, value_name = "F")]
    save: Option<PathBuf>,
    /// Call NAME(from, to) for each pair, in Python or JavaScript
    #[arg(long, value_name = "NAME", value_parser = identifier)]
    function: Option<String>,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Format,
    /// Source files and folders of them, or a command and its arguments
    #[arg(value_name = "SOLUTION", required_unless_present = "algo", trailing_var_arg = true)]
    pub words: Vec<OsString>,
}

pub fn run(args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Failure> {
    if let Some(path) = &args.save {
        check_target(path, &args.words)?;
    }
    if !args.algo.is_empty() {
        return audit::run(&args.algo, args.format, args.save.as_deref(), settings, roster);
    }
    // Here --timeout is for the solution.
    let plan =
        settings.without_timeout().plan("check", args.digits, args.pairs as usize, args.seed)?;
    let (submissions, is_one) =
        submissions::find(&args.words, args.function.as_deref(), settings.terms())?;
    if let (Some(path), Submission::Source(source)) = (&args.save, &submissions[0]) {
        check_target(path, &source.helpers)?;
    }
    if args.save.is_some() && !is_one {
        return Err(Failure::bad_input(
            "--save takes one solution; --format csv gives the inputs of several",
        ));
    }
    if args.function.is_some()
        && (plan.puzzle.space.rules().radix() != 10
            || matches!(submissions[0], Submission::Command(_)))
    {
        return Err(Failure::bad_input(
            "--function takes a source file, and decimal primes: in another base, add --decimal",
        ));
    }
    let timeout = settings.timeout.unwrap_or(PROGRAM_TIMEOUT);
    let protocol = Protocol {
        puzzle: &plan.puzzle,
        single: args.single,
        is_function: args.function.is_some(),
        has_ladders: false,
        impossible: &args.impossible,
        timeout,
    };

    interrupt::catch();
    if args.format == Format::Csv {
        print(|out| writeln!(out, "{}", Row::CSV_HEADING))?;
    }
    let mut reports = Vec::new();
    for (index, submission) in submissions.iter().enumerate() {
        let name = submission.name();
        let status = progress::Status::new(format!("{}/{} {name}", index + 1, submissions.len()));
        let report = judge(submission, args, &plan, protocol, settings.terms(), status);
        write_row(args.format, &name, &protocol, &report)?;
        reports.push((name, report));
        if interrupt::check().is_err() {
            if !is_one {
                messages::note(format_args!(
                    "interrupted at solution {} of {}",
                    index + 1,
                    submissions.len()
                ));
            }
            break;
        }
    }
    let exit = conclude(args, &protocol, reports, is_one);
    interrupt::die_if_caught();
    exit
}

fn judge(
    submission: &Submission,
    args: &Args,
    plan: &Plan,
    protocol: Protocol,
    terms: Terms,
    status: progress::Status,
) -> Report {
    let run = |solution: Solution, language: Option<Language>| {
        let mut report = examine(plan, solution, |doing| status.show(&doing));
        report.warn_if_slow(plan, Language::allowance(language));
        report
    };
    match submission {
        Submission::Command(program) => {
            run(Solution { program, protocol }, Language::run_by(&program.words[0]))
        }
        Submission::Source(source) => {
            status.show("building");
            let build_and_run = || {
                let code = Code::read(source)?;
                let build_folder = BuildFolder::new(&code, terms)?;
                let built = build_folder.build(args.function.as_deref())?;
                let solution = Solution { program: &built.process, protocol };
                let mut report = run(solution, Some(code.language));
                clues::add(&mut report, &code, &built, &solution, terms);
                Ok(report)
            };
            let mut report = build_and_run().unwrap_or_else(Report::halted);
            clues::add_withheld(&mut report, source);
            report
        }
    }
}

/// A class takes minutes, so a row of JSON or CSV is written as soon as it is known.
fn write_row(
    format: Format,
    name: &str,
    protocol: &Protocol,
    report: &Report,
) -> Result<(), Failure> {
    let row = Row::new(name, protocol, report);
    match format {
        Format::Text => return Ok(()),
        Format::Json => print(|out| json::write_line(out, &row))?,
        Format::Csv => print(|out| row.write_csv(out))?,
    }
    report.warnings.iter().for_each(|warning| messages::note(format_args!("{name}: {warning}")));
    Ok(())
}

fn conclude(
    args: &Args,
    protocol: &Protocol,
    reports: Vec<(String, Report)>,
    is_one: bool,
) -> Result<Exit, Failure> {
    let printed = print(|out| match args.format {
        Format::Text if is_one => report::write_in_full(out, protocol, &reports[0].1),
        Format::Text => report::write_table(out, protocol, &reports),
        Format::Json | Format::Csv => Ok(()),
    });
    let mut exit = Exit::Done;
    for (name, report) in reports {
        exit = exit.max(match report.end {
            Ending::Passed | Ending::Halted(Halt::Interrupted) => Exit::Done,
            Ending::Failed(finding) => {
                if let Some(path) = &args.save {
                    save(path, &protocol.input(&finding.trial.cases))?;
                }
                Exit::No
            }
            Ending::Halted(Halt::CompileError(_)) => Exit::No,
            Ending::Halted(Halt::CannotRun(cause)) => {
                messages::error(if is_one { cause } else { format!("{name}: {cause}") });
                Exit::BadInput
            }
            Ending::Halted(Halt::Plan(error)) => Failure::from(error).report(),
        });
    }
    printed.map(|()| exit)
}

/// The name goes into a program's text, so it must be nothing but a name.
fn identifier(text: &str) -> Result<String, &'static str> {
    let is_name = text.starts_with(|c: char| !c.is_numeric())
        && text.chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
    if is_name { Ok(text.to_owned()) } else { Err("give just the function's name") }
}
