//! `primepath compare`

mod race;
mod report;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueEnum;
use primepath_algos::{InputError, RandomPairs, Solver};

use self::race::{Race, Row};
use crate::exit::{Exit, Failure};
use crate::render::{self, json, messages, plot, progress};
use crate::settings::{Algo, Settings};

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
    /// The lengths to race at
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "4,5,6")]
    digits: Vec<u32>,
    /// How many pairs at each length
    #[arg(long, value_name = "N", default_value = "100")]
    pairs: NonZeroUsize,
    /// Chooses the pairs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The solvers to race
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "all", value_parser = Algo::parser())]
    algo: Vec<Algo>,
    /// How often to run all the pairs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// Give a row for each ladder length
    #[arg(long)]
    by_steps: bool,
    /// Also draw a chart: time against digits, or with --by-steps, work against steps
    #[arg(long, value_name = "F.svg", value_parser = render::svg_path)]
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

pub fn run(args: &Args, settings: &Settings) -> Result<Exit, Failure> {
    let named = args.algo.iter().flat_map(|algo| algo.solvers().unwrap_or(Solver::all()));
    let is_named = |solver: &&Solver| named.clone().any(|named| named.name() == solver.name());
    let solvers: Vec<Solver> = Solver::all().iter().filter(is_named).copied().collect();
    let mut lengths = args.digits.clone();
    lengths.sort_unstable();
    lengths.dedup();
    let streams =
        lengths.iter().map(|&digits| RandomPairs::new(settings.space(digits)?, args.seed));
    let streams = streams.collect::<Result<Vec<RandomPairs>, InputError>>()?;

    let searches =
        (lengths.len() * solvers.len() * usize::from(args.rounds)).saturating_mul(args.pairs.get());
    let race = Race {
        options: settings.options_for(solvers.len()),
        solvers,
        pairs: args.pairs.get(),
        rounds: args.rounds.into(),
        by_steps: args.by_steps,
        bar: progress::bar(searches as u64),
    };
    let (mut rows, mut exit): (Vec<Row>, Exit) = (Vec::new(), Exit::Done);
    for (&digits, stream) in lengths.iter().zip(&streams) {
        let new_rows = race.run(digits, stream)?;
        if new_rows.iter().all(|row| row.figures.is_none()) {
            exit = Exit::Limit;
        }
        rows.extend(new_rows);
    }
    race.bar.finish_and_clear();

    let out = &mut io::stdout().lock();
    match args.format {
        Format::Table => write!(out, "{}", report::table(&rows, args.by_steps).text())?,
        Format::Md => write!(out, "{}", report::table(&rows, args.by_steps).markdown())?,
        Format::Csv => write!(out, "{}", report::csv(&rows))?,
        Format::Json => {
            let report = report::Json {
                base: settings.rules()?.base(),
                seed: args.seed,
                rounds: args.rounds,
                rows: &rows,
            };
            json::write_line(out, &report)?;
        }
    }
    if let Some(path) = &args.plot {
        render::save(path, &plot::svg(&report::charts(&rows, args.by_steps)))?;
    }
    messages::note("wherever several solvers finished, they agreed");
    messages::explain_dijkstra(&race.solvers);
    Ok(exit)
}
