//! `primepath compare [FILE]`

use std::io::{self, Write};
use std::num::{NonZeroU8, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use primepath_api::compare::{Measure, Pairs, Request, Sample, compare};
use primepath_report::race::Results;
use primepath_report::table::{Format, write_json};

use crate::exit::{Error, Exit, FLAGS, report_wrong};
use crate::output::{check_target, print, save};
use crate::roster::{Auto, Roster};
use crate::rows::PrintedRows;
use crate::settings::{Settings, formats, numbers_in, parse_range, svg_path};
use crate::{interrupt, messages, pair_file, progress};

/// Far more than any shortest ladder has.
const MOST_STEPS: u32 = 999;

/// Race the solvers on the same pairs, by time or by work
///
/// Checks that they agree, and gives each one's mean time and work for a pair. The spread is the
/// standard deviation between rounds. A solver that reaches a limit sits out the rest of that
/// length, and one that is wrong gets no figures. Pairs with no ladder are reported apart.
/// Programs race side by side, each in one process for a length, and never while a solver is timed.
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  primepath compare
  primepath compare --work --algo all,greedy,ida,astar:ties=fifo,astar:weight=2
  primepath compare --work --digits 6 --steps 1..8 --plot depth.svg
  primepath compare --digits 8,10,12 --algo bidir,astar,bae --plot long.svg
  primepath compare pairs.txt --each --format csv")]
pub struct Args {
    /// Race on these pairs, read as by `batch`; - is standard input [default: random pairs]
    #[arg(conflicts_with_all = ["digits", "pairs", "seed", "steps"])]
    file: Option<PathBuf>,
    /// The lengths to race at: a list, or a range such as 4..8
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "4,5,6")]
    #[arg(value_parser = parse_range)]
    digits: Vec<RangeInclusive<u32>>,
    /// How many pairs at each length
    #[arg(long, value_name = "N", default_value = "100")]
    pairs: NonZeroUsize,
    /// Take that many pairs at each of these numbers of steps, such as 1..8, and give a row for
    /// each
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = parse_steps)]
    steps: Vec<RangeInclusive<u32>>,
    /// Chooses the pairs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The solvers to race
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "all")]
    algo: Vec<String>,
    /// How often to run all the pairs; --work and --each run them once
    #[arg(long, value_name = "N", default_value = "3")]
    rounds: NonZeroU8,
    /// Count the work, with no clock, and compare it with a lower bound: the floor
    #[arg(long)]
    work: bool,
    /// Give a row for each pair and solver, in place of the summary
    #[arg(long, conflicts_with_all = ["by_steps", "plot"])]
    each: bool,
    /// Give a row for each ladder length
    #[arg(long)]
    by_steps: bool,
    /// Also draw a chart: time or work against digits, or work against steps
    #[arg(long, value_name = "F.svg", value_parser = svg_path)]
    plot: Option<PathBuf>,
    /// The form of the output
    #[arg(long, default_value = "table", value_parser = formats(&["table", "md", "csv", "json"]))]
    format: Format,
}

pub fn run(args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Error> {
    if let Some(path) = &args.plot {
        check_target(path, args.file.as_slice())?;
    }
    let choice = roster.choose_even_broken(&args.algo, settings)?;
    let solvers = choice.solvers(Auto::All);
    let request = Request {
        solvers: &solvers,
        pairs: args.pairs(settings)?,
        measure: if args.work {
            Measure::Work
        } else {
            Measure::Time { rounds: args.rounds.into() }
        },
        by_steps: args.by_steps,
        limits: settings.limits(),
    };

    let mut rows = PrintedRows::new(args.format, io::stdout());
    let compared = if args.each {
        compare(&request, interrupt::listener(), Some(&mut rows))?
    } else {
        compare(&request, progress::listener(), None)?
    };
    interrupt::check()?;
    if let Err(error) = rows.finish() {
        // A closed pipe must not hide a solver that was wrong before it closed.
        return Ok(Error::from(error).report().max(report_wrong(compared.wrong)));
    }
    messages::notes(compared.stopped.iter().map(|note| note.in_words(&FLAGS)));
    if !args.each {
        summarise(args, &compared.results, settings)?;
    }
    messages::notes(&compared.notes);
    let exit = if compared.results.least_finishers() == 0 { Exit::Limit } else { Exit::Done };
    Ok(exit.max(report_wrong(compared.wrong)))
}

fn summarise(args: &Args, results: &Results, settings: &Settings) -> Result<(), Error> {
    let rules = settings.rules()?;
    let seed = args.file.is_none().then_some(args.seed);
    let rounds = if args.work { 1 } else { args.rounds.get() };
    let printed = print(|out| match args.format {
        Format::Text => write!(out, "{}", results.text()),
        Format::Markdown => write!(out, "{}", results.markdown()),
        Format::Csv => write!(out, "{}", results.csv()),
        Format::Json => write_json(out, &results.json(rules.base(), seed, rounds)),
    });
    // The chart is saved even if the table could not be printed.
    if let Some(path) = &args.plot {
        save(path, &results.svg(rules))?;
    }
    printed
}

impl Args {
    fn pairs(&self, settings: &Settings) -> Result<Pairs, Error> {
        let rules = settings.rules()?;
        if let Some(path) = &self.file {
            return Ok(Pairs::Listed(pair_file::read(path, rules)?));
        }
        Ok(Pairs::Random(Sample {
            spaces: settings.spaces(&self.digits)?,
            steps: numbers_in(&self.steps).map(|steps| steps as usize).collect(),
            count: self.pairs.get(),
            seed: self.seed,
        }))
    }
}

fn parse_steps(text: &str) -> Result<RangeInclusive<u32>, String> {
    let range = parse_range(text)?;
    if *range.end() > MOST_STEPS {
        Err(format!("the limit is {MOST_STEPS} steps"))
    } else {
        Ok(range)
    }
}
