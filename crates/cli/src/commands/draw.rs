//! `primepath draw FROM TO -o F.svg|F.html`

use std::path::{Path, PathBuf};

use primepath_algos::{
    Answer, Attempt, Bug, CrossCheck, Graph, Limit, Options, Outcome, Probe, Query, Solver,
};
use primepath_report::text::shell_words;
use primepath_report::{answer, picture};

use crate::exit::{Error, Exit};
use crate::messages;
use crate::output::{check_target, save};
use crate::roster::{Auto, Roster};
use crate::settings::{Ends, Settings, svg_path};

/// The most memory that drawing takes for each prime of the graph, for each of them in each panel, and
/// for each expansion of a search beyond the number of primes.
const PAGE_BYTES: [u64; 3] = [480, 64, 560];
const SVG_BYTES: [u64; 3] = [200, 16, 0];

/// Draw what each solver explored, or replay it in a browser
///
/// A panel for each solver, with a dot for each prime: across by its steps from the start, and up
/// by its steps to the target. Up to 6 digits.
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  primepath draw 1033 8179 -o searches.svg
  primepath draw 11 97 --algo bfs,astar -o replay.html")]
pub struct Args {
    #[command(flatten)]
    ends: Ends,
    /// A picture (F.svg, or - for standard output), or a page that replays the searches (F.html)
    #[arg(short, long, value_name = "F", value_parser = output_path)]
    output: PathBuf,
    /// The solvers to draw
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "all")]
    algo: Vec<String>,
}

pub fn run(args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Error> {
    let query = args.ends.query(settings)?;
    if query.space().is_some_and(|space| !space.is_small()) {
        return Err(Error::bad_input(
            "draw shows every prime, so it goes up to 6 digits (base^digits ≤ 10^6)",
        ));
    }
    check_target(&args.output, &args.algo)?;
    let choice = roster.choose(&args.algo, settings)?;
    // A one-sided solver might search for ever to learn this.
    let referee = Solver::named("bidir").expect("it is built in");
    if let Answer::Impossible(reason) = referee.solve(&query, &Options::new())?.answer {
        let message = format!("Impossible, so there is nothing to draw: {reason}");
        return Err(Error::Message(Exit::No, message));
    }
    let solvers = choice.solvers(Auto::All);
    let options = choice.settings.options_for(solvers.len());
    let (mut attempts, mut outcomes) = (Vec::new(), Vec::new());
    for solver in solvers {
        // The record of a deepening search would fill the memory long before it reached this limit.
        if solver.is_built_in()
            && let Answer::Stopped(limit @ Limit::Expansions { .. }) =
                solver.solve(&query, &options)?.answer
        {
            let message = format!("{solver} is too long a search to draw: {limit}");
            return Err(Error::Message(Exit::Limit, message));
        }
        let mut attempt = solver.attempt(&query, &options);
        let mut outcome = attempt.outcome();
        if let Ok(outcome) = &mut outcome {
            Probe::default().mark(&query, outcome, &options);
            attempt.incomplete = outcome.incomplete;
        }
        outcomes.push(outcome);
        attempts.push(attempt);
    }
    let outcomes: Result<Vec<Outcome>, Bug> = outcomes.into_iter().collect();
    let check = outcomes.and_then(|outcomes| CrossCheck::of(&query, outcomes));
    if let Ok(check) = &check {
        let doubts = answer::doubt(check).into_iter().chain(answer::miscounted(check.outcomes()));
        answer::unchecked(check).into_iter().chain(doubts).for_each(messages::note);
        if let Answer::Stopped(limit) = check.answer() {
            return Err(limit.clone().into());
        }
    }
    // A wrong search is drawn too, since the picture may show why it is wrong.
    check_memory(&query, &attempts, args, settings)?;
    let drawn = if is_page(&args.output) {
        picture::html(&query, &attempts, &command(&args.output))
    } else {
        picture::svg(&query, &attempts)
    };
    drawn.map_or(Ok(()), |drawn| save(&args.output, &drawn))?;
    check?;
    Ok(Exit::Done)
}

/// This command, without the folders of our program and of the page, which are nothing to its readers.
fn command(output: &Path) -> String {
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let mut words = Vec::new();
    for (index, word) in wild::args_os().enumerate() {
        let typed = word.display().to_string();
        words.push(match typed.strip_suffix(&output.display().to_string()) {
            _ if index == 0 => name(word.as_ref()),
            Some(flag) => flag.to_owned() + &name(output),
            None => typed,
        });
    }
    shell_words(&words)
}

/// Refuses a picture that passes the memory limit. A small one is part of the program's own needs.
fn check_memory(
    query: &Query,
    attempts: &[Attempt],
    args: &Args,
    settings: &Settings,
) -> Result<(), Error> {
    let primes = query.space().map_or(0, |space| Graph::new(space).primes().count()) as u64;
    let [once, each_panel, each_repeat] =
        if is_page(&args.output) { PAGE_BYTES } else { SVG_BYTES };
    let mut needed = primes * once;
    for attempt in attempts {
        needed += primes * each_panel + attempt.stats.expanded.saturating_sub(primes) * each_repeat;
    }
    if needed <= settings.max_memory().max(8 << 20) {
        return Ok(());
    }
    let message =
        format!("the picture needs {} MiB of memory; raise --max-memory", needed.div_ceil(1 << 20));
    Err(Error::Message(Exit::Limit, message))
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("html"))
}

fn output_path(text: &str) -> Result<PathBuf, &'static str> {
    if is_page(text.as_ref()) {
        Ok(text.into())
    } else {
        svg_path(text).or(Err("end the name in .svg or .html"))
    }
}
