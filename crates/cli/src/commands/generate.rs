//! `primepath gen`

use std::io::{self, BufWriter, Write};

use primepath_algos::RandomPairs;

use super::exit::{Exit, Failure};
use super::settings::Settings;
use crate::judge::by_steps::PairsBySteps;
use crate::judge::puzzle::Pair;
use crate::render::messages;
use crate::units::counted;

/// Write a judge input, of random pairs or of tricky ones
///
/// Without --tricky and --steps, a seed gives the same pairs on every platform and in every release,
/// and the same as in `compare`.
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  primepath gen --tricky > strong.in
  primepath gen --steps 8 --pairs 8
  primepath gen --pairs 100 --seed 7 > test.in && primepath batch test.in > test.out")]
pub struct Args {
    /// The length of the primes
    #[arg(long, default_value_t = 4)]
    digits: u32,
    /// How many pairs
    #[arg(long, value_name = "N", default_value_t = 100)]
    pairs: usize,
    /// Chooses the pairs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The pairs that catch the most mistakes, in place of random ones
    #[arg(long)]
    tricky: bool,
    /// Only pairs that lie this many steps apart
    #[arg(long, value_name = "N")]
    steps: Option<usize>,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit, Failure> {
    let (space, options) = (settings.space_for_pairs(args.digits)?, settings.options());
    let check_time = settings.start_clock();
    let mut first: Vec<Pair> = Vec::new();
    if args.tricky {
        let plan = settings.plan("--tricky", args.digits, 0, args.seed)?;
        let fits =
            |&pair: &Pair| args.steps.is_none() || plan.puzzle.case(pair).steps == args.steps;
        first.extend(plan.strongest()?.into_iter().filter(fits).take(args.pairs));
    }
    let mut random = RandomPairs::new(space, args.seed)?;
    let mut by_steps =
        args.steps.map(|steps| PairsBySteps::new(space, steps, args.seed, &options)).transpose()?;
    let mut first = first.into_iter();
    let mut next = || match (first.next(), &mut by_steps) {
        (Some(pair), _) => Ok(Some(pair)),
        (None, Some(by_steps)) => by_steps.next(&check_time),
        (None, None) => Ok(random.next().map(|query| query.ends())),
    };

    // The count waits until there is a pair to go with it.
    let (mut out, mut heading) = (BufWriter::new(io::stdout().lock()), format!("{}\n", args.pairs));
    for _ in 0..args.pairs {
        check_time()?;
        let Some((from, to)) = next()? else {
            let message = format!(
                "found no pair that lies {} apart",
                counted(args.steps.unwrap_or(0), "step")
            );
            return Err(Failure::Message(Exit::No, message));
        };
        writeln!(
            out,
            "{}{} {}",
            std::mem::take(&mut heading),
            space.numeral(from),
            space.numeral(to)
        )?;
    }
    write!(out, "{heading}")?;
    out.flush()?;
    if by_steps.is_some_and(|pairs| pairs.repeated.is_some()) {
        messages::note("few such pairs were found, so some may repeat");
    }
    Ok(Exit::Done)
}
