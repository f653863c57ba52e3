//! `primepath compare [FILE]`

mod checks;
mod pairs;

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::num::{NonZeroU8, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use primepath_algos::{Options, Race, Rules, Solver};

use self::checks::Checks;
use self::pairs::Pairs;
use super::exit::{Exit, Failure};
use super::output::{check_target, print, save};
use super::roster::{Auto, Roster};
use super::settings::{Settings, parse_range, svg_path};
use crate::render::race::{EachPair, Format, Results};
use crate::render::{messages, plot, progress};

/// With `--work` this takes the place of the time limit, which would differ between machines.
const MOST_EXPANSIONS: u64 = 10_000_000;
/// Far more than any shortest ladder has.
const MOST_STEPS: u32 = 999;

/// Race the solvers on the same pairs, by time or by work
///
/// Checks that they agree, and gives each one's mean time and work for a pair. The spread is the
/// standard deviation between rounds. A solver that reaches a limit sits out the rest of that length,
/// and one that is wrong gets no figures.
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
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "4,5,6", value_parser = parse_range)]
    digits: Vec<RangeInclusive<u32>>,
    /// How many pairs at each length
    #[arg(long, value_name = "N", default_value = "100")]
    pairs: NonZeroUsize,
    /// Take that many pairs at each of these numbers of steps, such as 1..8, and give a row for each
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = parse_depths)]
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
    /// Count the work and compare it with the least possible, with no clock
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
    #[arg(long, default_value = "table")]
    format: Format,
}

pub fn run(args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Failure> {
    if let Some(path) = &args.plot {
        check_target(path, args.file.as_slice())?;
    }
    let races = args.races(settings)?;
    let choice = roster.choose_even_broken(&args.algo, settings)?;
    let solvers = choice.solvers(Auto::All);
    let options = if args.work && settings.timeout.is_none() {
        choice.settings.options().with_max_expansions(MOST_EXPANSIONS)
    } else {
        choice.settings.options_for(solvers.len())
    };
    if args.each {
        each_pair(args, &solvers, &races, &options)
    } else {
        summary(args, &solvers, &races, &options, settings.rules()?)
    }
}

impl Args {
    fn races(&self, settings: &Settings) -> Result<Vec<Pairs>, Failure> {
        if let Some(path) = &self.file {
            return Pairs::read(path, settings.rules()?);
        }
        let mut spaces = settings.spaces(&self.digits)?;
        spaces.sort_by_key(|space| space.digits());
        spaces.dedup();
        let depths: BTreeSet<usize> =
            self.steps.iter().cloned().flatten().map(|steps| steps as usize).collect();
        let (count, mut races) = (self.pairs.get(), Vec::new());
        for space in spaces {
            if depths.is_empty() {
                races.push(Pairs::random(space, count, self.seed)?);
            } else {
                races.extend(Pairs::at_depths(
                    space,
                    &depths,
                    count,
                    self.seed,
                    &settings.options(),
                )?);
            }
        }
        if races.is_empty() {
            return Err(Failure::Message(Exit::No, "there is no pair to race on".to_owned()));
        }
        Ok(races)
    }

    fn race<'a>(&self, solvers: &'a [Solver]) -> Race<'a> {
        let race = Race::new(solvers).with_rounds(self.rounds.into()).keep_going();
        let race = if self.by_steps && self.steps.is_empty() { race.by_steps() } else { race };
        let race = if self.work { race.by_work() } else { race };
        self.referee(solvers).map_or(race, |referee| race.with_referee(referee))
    }

    /// Rows by depth and the floor both speak of the fewest steps, so somebody must know them.
    fn referee(&self, solvers: &[Solver]) -> Option<Solver> {
        let mut exact = solvers.iter().filter(|solver| solver.is_exact());
        let is_needed = if self.steps.is_empty() {
            self.work && exact.next().is_none()
        } else {
            !exact.any(Solver::is_built_in)
        };
        Solver::named("bae").filter(|_| is_needed)
    }
}

fn summary(
    args: &Args,
    solvers: &[Solver],
    races: &[Pairs],
    options: &Options,
    rules: Rules,
) -> Result<Exit, Failure> {
    let by_steps = args.by_steps || !args.steps.is_empty();
    let mut results = Results { solvers, by_steps, by_work: args.work, races: Vec::new() };
    let mut checks = Checks::new(solvers, args.referee(solvers));
    for pairs in races {
        let standings = progress::watch(options.clone(), |options| {
            args.race(&checks.not_wrong()).run(pairs.iter(), options)
        })?;
        checks.wrong.extend(standings.wrong.clone());
        checks.end_race(pairs.label, &standings.stopped);
        results.races.push((pairs.label, standings));
    }
    // A solver that is wrong or miscounted at one length has no figures at any.
    let incomplete: Vec<_> = results.races.iter().flat_map(|(_, it)| it.incomplete()).collect();
    for (_, standings) in &mut results.races {
        incomplete.iter().for_each(|&(solver, why)| standings.mark_incomplete(solver, why));
        checks.wrong.iter().for_each(|(solver, bug)| standings.disqualify(solver, bug));
    }

    let seed = args.file.is_none().then_some(args.seed);
    let rounds = if args.work { 1 } else { args.rounds.get() };
    let printed = print(|out| results.write(out, args.format, rules.base(), seed, rounds));
    if let Some(path) = &args.plot {
        save(path, &plot::svg(&results.charts(rules)))?;
    }
    results.notes().into_iter().for_each(messages::note);
    checks.say_what_was_checked();
    printed.map(|()| checks.conclude())
}

fn each_pair(
    args: &Args,
    solvers: &[Solver],
    races: &[Pairs],
    options: &Options,
) -> Result<Exit, Failure> {
    let mut checks = Checks::new(solvers, args.referee(solvers));
    let widest = races.last().and_then(|pairs| pairs.iter().next()?.space());
    let mut rows = EachPair::new(args.format, solvers, args.work, widest);
    let mut out = BufWriter::new(io::stdout().lock());
    for pairs in races {
        let (solvers, mut stopped) = (checks.not_wrong(), Vec::new());
        for heat in args.race(&solvers).heats(pairs.iter(), options)? {
            checks.wrong.extend(heat.wrong.clone());
            stopped.extend(heat.stopped());
            if let Err(error) = rows.write(&mut out, pairs.label, &heat).and_then(|()| out.flush())
            {
                return Ok(Failure::from(error).report().max(checks.conclude()));
            }
        }
        checks.end_race(pairs.label, &stopped);
    }
    rows.notes().into_iter().for_each(messages::note);
    checks.say_what_was_checked();
    Ok(checks.conclude())
}

fn parse_depths(text: &str) -> Result<RangeInclusive<u32>, String> {
    let range = parse_range(text)?;
    if *range.end() > MOST_STEPS {
        Err(format!("the limit is {MOST_STEPS} steps"))
    } else {
        Ok(range)
    }
}
