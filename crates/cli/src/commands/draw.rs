//! `primepath draw FROM TO -o F.svg|F.html`

use std::path::{Path, PathBuf};

use primepath_algos::unstable::{Attempt, Position};
use primepath_algos::{Answer, Bug, CrossCheck, Graph, Options, Outcome, Probe, Query, floor};

use super::exit::{Exit, Failure, with_advice};
use super::output::{check_target, save};
use super::roster::{Auto, Roster};
use super::settings::{Ends, Settings, svg_path};
use crate::render::picture::{self, Exploration, Layout};
use crate::render::{answer, messages};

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

pub fn run(args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Failure> {
    let query = args.ends.query(settings)?;
    if query.space().is_some_and(|space| !space.is_small()) {
        return Err(Failure::bad_input(
            "draw shows every prime, so it goes up to 6 digits (base^digits ≤ 10^6)",
        ));
    }
    check_target(&args.output, &args.algo)?;
    let choice = roster.choose(&args.algo, settings)?;
    let solvers = choice.solvers(Auto::All);
    let options = choice.settings.options_for(solvers.len());
    let (mut explorations, mut outcomes) = (Vec::new(), Vec::new());
    for solver in solvers {
        let mut attempt = Attempt::traced(&solver, &query, &options);
        let mut outcome = attempt.outcome(&solver);
        if let Ok(outcome) = &mut outcome {
            Probe::default().mark(&query, outcome, &options);
            attempt.incomplete = outcome.incomplete;
        }
        outcomes.push(outcome);
        explorations.push(Exploration { solver, attempt });
    }
    let outcomes: Result<Vec<Outcome>, Bug> = outcomes.into_iter().collect();
    let check = outcomes.and_then(|outcomes| CrossCheck::of(&query, outcomes));
    if let Ok(check) = &check {
        let doubts = answer::doubt(check).into_iter().chain(answer::miscounted(check.outcomes()));
        answer::unchecked(check).into_iter().chain(doubts).for_each(messages::note);
        match check.answer() {
            Answer::Found(_) => {}
            Answer::Impossible(reason) => {
                let message = format!("Impossible, so there is nothing to draw: {reason}");
                return Err(Failure::Message(Exit::No, message));
            }
            Answer::Stopped(limit) => {
                return Err(Failure::Message(Exit::Limit, with_advice(*limit)));
            }
        }
    }
    // A wrong search is drawn too, since the picture may show why it is wrong.
    check_memory(&query, &explorations, args, settings)?;
    let positions = Position::all(&query).filter(|positions| !positions.is_empty());
    if let Some((space, positions)) = query.space().zip(positions) {
        let layout = Layout::new(space, &positions, &explorations);
        let drawn = if is_page(&args.output) {
            let ladder = explorations.iter().find_map(Exploration::ladder);
            let floor = ladder.and_then(|ladder| floor(ladder, &Options::new()).ok());
            picture::html(&query, &layout, &explorations, floor)
        } else {
            picture::svg(&query, &layout, &explorations)
        };
        save(&args.output, &drawn)?;
    }
    check?;
    Ok(Exit::Done)
}

/// Refuses a picture that passes the memory limit. A small one is part of the program's own needs.
fn check_memory(
    query: &Query,
    explorations: &[Exploration],
    args: &Args,
    settings: &Settings,
) -> Result<(), Failure> {
    let primes = query.space().map_or(0, |space| Graph::new(space).primes().count()) as u64;
    let [once, each_panel, each_repeat] =
        if is_page(&args.output) { PAGE_BYTES } else { SVG_BYTES };
    let mut needed = primes * once;
    for Exploration { attempt, .. } in explorations {
        needed += primes * each_panel + attempt.stats.expanded.saturating_sub(primes) * each_repeat;
    }
    if needed <= settings.max_memory().max(8 << 20) {
        return Ok(());
    }
    let message =
        format!("the picture needs {} MiB of memory; raise --max-memory", needed.div_ceil(1 << 20));
    Err(Failure::Message(Exit::Limit, message))
}

fn is_page(path: &Path) -> bool {
    path.extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"))
}

fn output_path(text: &str) -> Result<PathBuf, &'static str> {
    if is_page(text.as_ref()) {
        Ok(text.into())
    } else {
        svg_path(text).or(Err("end the name in .svg or .html"))
    }
}
