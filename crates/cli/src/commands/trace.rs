//! `primepath trace FROM TO`

use std::io::{self, BufWriter, Write};

use primepath_algos::Answer;
use primepath_api::trace::{Request, trace};
use primepath_report::table::Format;

use crate::exit::{Error, Exit};
use crate::output::print;
use crate::roster::{Auto, Roster};
use crate::rows::PrintedRows;
use crate::settings::{Ends, Settings, formats};
use crate::{interrupt, messages};

/// Show a search step by step
///
/// A row for each expansion, as it is made: the prime, its steps from the end that its side started
/// at (g), its digits that differ from the other end, the priority that the solver gave it, the
/// size of the frontier, and what is newly found. For a search of your own that declares a
/// heuristic, it gives that heuristic's h and f = g + h, once the search has ended.
#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  primepath trace 11 97
  primepath trace 1033 8179 --algo astar --format json")]
pub struct Args {
    #[command(flatten)]
    ends: Ends,
    /// The solver to follow
    #[arg(long, value_name = "NAME", default_value = "bfs")]
    algo: String,
    /// The form of the output
    #[arg(long, default_value = "text", value_parser = formats(&["text", "json"]))]
    format: Format,
}

pub fn run(args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Error> {
    let query = args.ends.query(settings)?;
    let words: Vec<String> = args.algo.split(',').map(String::from).collect();
    let choice = roster.choose(&words, settings)?;
    let [solver] = &choice.solvers(Auto::Fastest(&query))[..] else {
        return Err(Error::bad_input(
            "trace follows one solver; `draw -o F.html` shows several side by side",
        ));
    };
    let request = Request { query, solver, limits: settings.limits() };
    let mut rows = PrintedRows::new(args.format, BufWriter::new(io::stdout()));
    let traced = trace(&request, interrupt::listener(), &mut rows)?;
    rows.finish()?;
    interrupt::check()?;

    if args.format == Format::Text {
        print(|out| {
            if traced.expansions > 0 {
                writeln!(out)?;
            }
            write!(out, "{}", traced.ending)
        })?;
    }
    messages::notes(&traced.notes);
    if let Some(bug) = traced.too_long {
        return Err(bug.into());
    }
    if let Some(stop) = traced.stopped {
        return Err(stop.into());
    }
    match traced.answer {
        // The rows of JSON have no place for the reason.
        Answer::Impossible(reason) if args.format == Format::Json => {
            Err(Error::Message(Exit::No, format!("Impossible: {reason}")))
        }
        Answer::Impossible(_) => Ok(Exit::No),
        _ => Ok(Exit::Done),
    }
}
