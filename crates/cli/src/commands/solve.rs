//! `primepath FROM TO`

use std::io::{self, Write};
use std::path::Path;

use primepath_algos::{Answer, CrossCheck, Query, Solver};
use primepath_api::solve::{Request, solve};
use primepath_report::answer;
use primepath_report::table::Format;

use crate::answers::Answers;
use crate::exit::{Error, Exit};
use crate::output::print;
use crate::roster::{self, Auto, Roster};
use crate::settings::Settings;
use crate::{interrupt, messages, progress};

#[derive(clap::Args)]
#[group(id = "solve")]
pub struct Args {
    /// The prime to start from
    #[arg(allow_negative_numbers = true)]
    pub from: Option<String>,
    /// The prime to reach
    #[arg(allow_negative_numbers = true)]
    to: Option<String>,
    /// Print only the steps, `Impossible` or `Unknown`
    #[arg(short, long, conflicts_with = "path")]
    quiet: bool,
    #[command(flatten)]
    pub answers: Answers,
}

/// How much is printed.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// One line or record, as `batch` would write it.
    OneLine,
    /// The ladder and its steps.
    Ladder,
    /// Those, and who found them.
    Verdict,
    /// All that, and a table of each solver's work.
    Work,
}

pub fn run(from: &str, args: &Args, settings: &Settings, roster: &Roster) -> Result<Exit, Error> {
    let query = read_query(from, args.to.as_deref(), settings)?;
    let answers = &args.answers;
    let choice = roster.choose(&answers.algo, settings)?;
    let solvers = choice.solvers(Auto::AllIfSmall(&query));
    let detail = args.detail(&solvers);
    let request = Request {
        query,
        solvers: &solvers,
        limits: settings.limits(),
        shows_counts: detail == Detail::Work || answers.format == Format::Json,
    };
    let solved = solve(&request, progress::listener())?;
    interrupt::check()?;
    let answer = solved.check.answer();

    if detail == Detail::OneLine {
        print(|out| {
            answers.write_heading(out)?;
            answers.write(out, None, &query, &solved.check)
        })?;
        messages::notes(&solved.unchecked);
    } else {
        print(|out| write_in_full(out, &solved.check, detail, &answers.impossible))?;
    }
    if detail == Detail::Work && answer.steps() > Some(1) {
        messages::notes(answer::bfs_and_dijkstra(&solvers));
    }
    messages::notes(&solved.caveats);

    if let Some(stop) = solved.stopped {
        return Err(stop.into());
    }
    Ok(if matches!(answer, Answer::Found(_)) { Exit::Done } else { Exit::No })
}

impl Args {
    fn detail(&self, solvers: &[Solver]) -> Detail {
        if self.answers.format != Format::Text || self.quiet || self.answers.path {
            return Detail::OneLine;
        }
        if roster::is_auto(&self.answers.algo) {
            return Detail::Verdict;
        }
        match solvers {
            [solver] if solver.is_built_in() => Detail::Ladder,
            // For a solver from outside, it is said that it ran alone.
            [_] => Detail::Verdict,
            _ => Detail::Work,
        }
    }
}

fn write_in_full(
    out: &mut impl Write,
    check: &CrossCheck,
    detail: Detail,
    impossible: &str,
) -> io::Result<()> {
    write!(out, "{}", answer::in_full(check.answer(), impossible))?;
    if detail == Detail::Work && check.answer().needed_search() {
        writeln!(out, "\n{}\n{}", answer::work(check), answer::verdict(check))?;
    } else if detail != Detail::Ladder && check.answer().is_finished() {
        writeln!(out, "{}", answer::verdict(check))?;
    }
    Ok(())
}

fn read_query(from: &str, to: Option<&str>, settings: &Settings) -> Result<Query, Error> {
    match to {
        Some(to) => Ok(Query::parse(settings.rules()?, from, to)?),
        None if Path::new(from).is_file() => {
            Err(Error::bad_input(format_args!("to read a file, use `primepath batch {from}`")))
        }
        None => Err(Error::bad_input(
            "two primes are needed, as in `primepath 3733 8779`; for one, use `primepath about PRIME`",
        )),
    }
}
