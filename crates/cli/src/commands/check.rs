//! `primepath check SOURCE…` and `primepath check -- COMMAND…`

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use primepath_algos::Verdict;
use primepath_algos::audit::Order;
use primepath_api::Listener;
use primepath_api::check::{Graphs, Request, check};
use primepath_judge::{Builder, Judge, Submission};
use primepath_report::audit::{self, Grid, Rerun};
use primepath_report::check::Report;
use primepath_report::table::Format;

use crate::entrants::ProgramWord;
use crate::exit::{Error, Exit, FLAGS};
use crate::output::check_target;
use crate::roster::{Auto, Roster};
use crate::settings::{Settings, formats, numbers_in, parse_range};
use crate::verdicts::{Layout, ShowStatus, Verdicts};
use crate::{interrupt, invocation, submissions};

/// The length of the primes for a judge's solution, and how many random pairs it gets.
const JUDGE_DIGITS: u32 = 4;
const JUDGE_PAIRS: u32 = 500;

/// Find a small input that your solution gets wrong, and the mistake behind it
///
/// Builds each source file (.c .cpp .cc .cxx .java .py .js .rs) as a judge would, or runs a
/// command, with no shell. An input holds a count and up to 100 pairs. A hint is given only where
/// further runs bear it out. --timeout is the CPU time for one run, 10 seconds by default. On Linux
/// a source file can reach only the system, its toolchain and its build folder, unless you give
/// --trust.
///
/// With --algo it audits searches instead: a Python file's search(start, target, expand), a program
/// that asks for each prime's neighbours in lines, or a built-in one. Each gets a report card, with
/// a result and a smallest counterexample for each check. astar:h=FILE audits only a file's
/// heuristic(prime, target), for admissibility and consistency.
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  primepath check solution.cpp
  primepath check submissions/ --format csv
  primepath check --function primePassword solution.js
  primepath check --single --save failing.in -- ./a.out
  primepath check --algo mine.py
  primepath check --algo class/ --like astar --digits 4 --format csv
  primepath check --algo astar:h=mine.py")]
pub struct Args {
    /// Audit these solvers, source files or folders as searches
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["words", "single", "impossible", "function"])]
    pub algo: Vec<String>,
    /// With --algo: also require this search's order of expansions, and no wasted work
    #[arg(long, value_name = "SEARCH", requires = "algo", conflicts_with = "words")]
    #[arg(value_parser = orders())]
    like: Option<Order>,
    /// Give one pair to each run, with no count, as JUNGOL 1336 does
    #[arg(long)]
    single: bool,
    /// The length of the primes, up to 6; with --algo, a list or a range [default: 4; with --algo,
    /// 1..6]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = parse_range)]
    digits: Vec<RangeInclusive<u32>>,
    /// What the solution should print when there is no ladder
    #[arg(long, value_name = "TEXT", default_value = "Impossible", allow_hyphen_values = true)]
    impossible: String,
    /// How many random pairs to try at each length [default: 500; with --algo, as many as a budget
    /// of expansions allows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pairs: Option<u32>,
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
    #[arg(long, default_value = "text", value_parser = formats(&["text", "json", "csv"]))]
    format: Format,
    /// Source files and folders of them, or a command and its arguments
    #[arg(value_name = "SOLUTION", required_unless_present = "algo", trailing_var_arg = true)]
    pub words: Vec<OsString>,
}

pub fn run(args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Error> {
    args.check_save_target(&args.words)?;
    if args.algo.is_empty() {
        judge_solutions(args, settings)
    } else {
        audit_solvers(args, settings, roster)
    }
}

fn judge_solutions(args: &Args, settings: &Settings) -> Result<Exit, Error> {
    let digits = match &args.digits[..] {
        [] => JUDGE_DIGITS,
        [one] if one.start() == one.end() => *one.start(),
        _ => return Err(Error::bad_input("a judge's solution takes one length for --digits")),
    };
    let pairs = args.pairs.unwrap_or(JUDGE_PAIRS) as usize;
    // Here --timeout is for the solution, and not for choosing its cases.
    let plan = settings.without_timeout().plan("check", digits, pairs, args.seed)?;

    let function = args.function.as_deref();
    let submissions = submissions::find(&args.words, function, settings.sandbox())?;
    let first_source = submissions[0].source();
    if let Some(source) = first_source {
        args.check_save_target(&source.helpers)?;
    }
    if function.is_some() && (settings.rules()?.radix() != 10 || first_source.is_none()) {
        return Err(Error::bad_input(
            "--function takes a source file, and decimal primes: in another base, add --decimal",
        ));
    }
    let judge = Judge {
        plan: &plan,
        single: args.single,
        function,
        impossible: &args.impossible,
        timeout: settings.limits().program_timeout(),
        builder: &Builder::new(
            settings.sandbox(),
            submissions.iter().filter_map(Submission::source),
        ),
    };
    let names: Vec<String> = submissions.iter().map(Submission::name).collect();
    let table = Report::table(args.format, &names);
    let verdicts = Verdicts {
        names: &names,
        is_one: submissions::are_one_solution(&args.words),
        layout: match args.format {
            Format::Text => Layout::Solutions(table),
            _ => Layout::Records(table),
        },
        save: args.save.as_deref(),
    };
    interrupt::catch();
    // One at a time, since their times are measured. After Ctrl-C, a report says what had passed.
    verdicts.test_each(1, |index, show| Ok(judge.check(&submissions[index], &*show).into_report()))
}

fn audit_solvers(args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Error> {
    let graphs = Graphs::new(settings.rules()?, numbers_in(&args.digits))?;
    let choice = roster.choose_even_broken(&args.algo, settings)?;
    if let Some((program, _)) = choice.programs.iter().next() {
        args.check_save_target(&program.source.helpers)?;
    }
    let solvers = choice.solvers(Auto::All);
    let names: Vec<String> = solvers.iter().map(ToString::to_string).collect();
    let is_folder = ProgramWord::parse(&args.algo[0]).is_some_and(|word| word.path.is_dir());
    let verdicts = Verdicts {
        names: &names,
        is_one: solvers.len() == 1 && !is_folder,
        layout: match args.format {
            Format::Text => Layout::Cards(Grid::new(&names)),
            _ => Layout::Records(audit::table(args.format)),
        },
        save: args.save.as_deref(),
    };
    verdicts.test_each(settings.sandbox().at_once, |index, show| {
        let solver = &solvers[index];
        let request = Request {
            solver,
            graphs: &graphs,
            like: args.like,
            pairs: args.pairs.map(|pairs| pairs as usize),
            seed: args.seed,
            limits: settings.limits(),
        };
        let (Ok(audited) | Err(audited)) = choice.programs.test_and_free(solver, || {
            let audited = check(&request, listener(&show));
            if audited.card.verdict() == Verdict::Pass { Ok(audited) } else { Err(audited) }
        });
        // An audit that Ctrl-C cancelled has no verdict.
        interrupt::check()?;
        let program = &invocation::program();
        let word = choice.word(solver);
        let rerun = word.as_ref().map(|algo| Rerun::Command { program, algo });
        Ok(audited.report(choice.student(solver), &FLAGS, rerun))
    })
}

fn listener(show: &ShowStatus) -> Listener {
    let show = Arc::clone(show);
    Listener {
        on_progress: Some(Box::new(move |progress| show(&progress.to_string()))),
        ..interrupt::listener()
    }
}

fn orders() -> impl TypedValueParser<Value = Order> {
    PossibleValuesParser::new(Order::NAMES.map(|(name, _)| name))
        .map(|name| Order::named(&name).expect("it is one of the names"))
}

impl Args {
    /// Fails if `--save` would replace one of these files, or any source.
    fn check_save_target(&self, inputs: &[impl AsRef<Path>]) -> Result<(), Error> {
        match &self.save {
            Some(path) => check_target(path, inputs),
            None => Ok(()),
        }
    }
}

/// The name goes into a program's text, so it must be nothing but a name.
fn identifier(text: &str) -> Result<String, &'static str> {
    let is_name = text.starts_with(|c: char| !c.is_numeric())
        && text.chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
    if is_name { Ok(text.to_owned()) } else { Err("give just the function's name") }
}
