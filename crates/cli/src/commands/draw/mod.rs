//! `primepath draw FROM TO -o F.svg`

mod layout;
mod picture;

use std::path::PathBuf;

use primepath_algos::unstable::Position;
use primepath_algos::{Answer, Bug, CrossCheck, Outcome, Solver, Trace};

use self::layout::Layout;
use crate::exit::{Exit, Failure, with_advice};
use crate::render;
use crate::settings::{Ends, Settings};

/// Draw what each solver explored
///
/// A panel for each solver, with a dot for each prime: across by its steps from the start, and up
/// by its steps to the target. Up to 6 digits.
#[derive(clap::Args)]
#[command(after_long_help = "\
Example:
  primepath draw 1033 8179 -o searches.svg")]
pub struct Args {
    #[command(flatten)]
    ends: Ends,
    /// The SVG file to write
    #[arg(short, long, value_name = "F.svg", value_parser = render::svg_path)]
    output: PathBuf,
}

/// One solver's panel.
struct Exploration {
    solver: Solver,
    outcome: Outcome,
    trace: Trace,
}

pub fn run(args: &Args, settings: &Settings) -> Result<Exit, Failure> {
    let query = args.ends.query(settings)?;
    if query.space().is_some_and(|space| !space.is_small()) {
        return Err(Failure::bad_input(
            "draw shows every prime, so it goes up to 6 digits (base^digits ≤ 10^6)",
        ));
    }
    let options = settings.options_for(Solver::all().len());
    let explore = |&solver: &Solver| {
        solver.trace(&query, &options).map(|(outcome, trace)| Exploration {
            solver,
            outcome,
            trace,
        })
    };
    let explorations =
        Solver::all().iter().map(explore).collect::<Result<Vec<Exploration>, Bug>>()?;
    let outcomes = explorations.iter().map(|exploration| exploration.outcome.clone()).collect();
    match CrossCheck::of(&query, outcomes)?.answer() {
        Answer::Found(_) => {
            let layout = Layout::new(&Position::all(&query).unwrap_or_default(), &explorations);
            render::save(&args.output, &picture::svg(&query, &layout, &explorations))?;
            Ok(Exit::Done)
        }
        Answer::Impossible(reason) => Err(Failure::Message(
            Exit::No,
            format!("Impossible, so there is nothing to draw: {reason}"),
        )),
        Answer::Stopped(limit) => Err(Failure::Message(Exit::Limit, with_advice(*limit))),
    }
}
