//! `primepath compare`

use std::collections::BTreeMap;
use std::io::Write;
use std::num::{NonZeroU8, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::ValueEnum;
use primepath_algos::{Race, RandomPairs};

use super::exit::{Exit, Failure, with_advice};
use super::output::{print, save};
use super::roster::{Auto, Roster};
use super::settings::{Settings, parse_lengths, svg_path};
use crate::render::race::Results;
use crate::render::{json, messages, plot, progress};

/// Race the solvers on the same random pairs
///
/// Checks that they agree, and gives each one's mean time and work for a pair. The spread is the
/// standard deviation between rounds. A solver that reaches a limit sits out the rest of that length.
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  primepath compare
  primepath compare --digits 8,10,12 --algo bidir,astar,bae --plot long.svg
  primepath compare --digits 4 --pairs 1000 --by-steps --format csv")]
pub struct Args {
    /// The lengths to race at: a list, or a range such as 4..8
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "4,5,6", value_parser = parse_lengths)]
    digits: Vec<RangeInclusive<u32>>,
    /// How many pairs at each length
    #[arg(long, value_name = "N", default_value = "100")]
    pairs: NonZeroUsize,
    /// Chooses the pairs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The solvers to race
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "all")]
    algo: Vec<String>,
    /// How often to run all the pairs
    #[arg(long, value_name = "N", default_value = "3")]
    rounds: NonZeroU8,
    /// Give a row for each ladder length
    #[arg(long)]
    by_steps: bool,
    /// Also draw a chart: time against digits, or with --by-steps, work against steps
    #[arg(long, value_name = "F.svg", value_parser = svg_path)]
    plot: Option<PathBuf>,
    /// The form of the output
    #[arg(long, default_value = "table")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Md,
    Csv,
    Json,
}

pub fn run(args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Failure> {
    let choice = roster.choose(&args.algo)?;
    let solvers = choice.solvers(Auto::All);
    let mut streams = BTreeMap::new();
    for space in settings.spaces(&args.digits)? {
        streams.insert(space.digits(), RandomPairs::new(space, args.seed)?);
    }
    let race = Race::new(&solvers).with_rounds(args.rounds.into());
    let race = if args.by_steps { race.by_steps() } else { race };

    let mut results = Results { solvers: &solvers, by_steps: args.by_steps, lengths: Vec::new() };
    let mut exit = Exit::Done;
    for (digits, stream) in streams {
        let standings = progress::watch(settings.options_for(solvers.len()), |options| {
            race.run(stream.take(args.pairs.get()), options)
        })?;
        for &(solver, limit) in &standings.stopped {
            messages::note(format_args!("{solver} at {digits} digits: {}", with_advice(limit)));
        }
        if standings.groups.is_empty() {
            exit = Exit::Limit;
        }
        results.lengths.push((digits, standings));
    }

    let (base, rounds) = (settings.rules()?.base(), args.rounds.get());
    let printed = print(|out| match args.format {
        Format::Table => write!(out, "{}", results.text()),
        Format::Md => write!(out, "{}", results.flat_table().markdown()),
        Format::Csv => results.data_table().write_csv(out),
        Format::Json => json::write_line(out, &results.json(base, args.seed, rounds)),
    });
    if let Some(path) = &args.plot {
        save(path, &plot::svg(&results.charts()))?;
    }
    results.notes().into_iter().for_each(messages::note);
    printed.map(|()| exit)
}
