//! `primepath FROM TO`

use std::io::{self, IsTerminal, Write};

use clap::CommandFactory;
use primepath_algos::{Answer, CrossCheck, Outcome, Query, Reason, Solver};

use super::batch;
use crate::args::{Cli, suggest_command};
use crate::exit::{Exit, Failure, with_advice};
use crate::render::table::Table;
use crate::render::{self, counted, json, messages, progress};
use crate::settings::{Algo, Format, Settings};

#[derive(clap::Args)]
#[group(id = "solve")]
pub struct Args {
    /// The prime to start from
    #[arg(allow_negative_numbers = true)]
    from: Option<String>,
    /// The prime to reach
    #[arg(allow_negative_numbers = true)]
    to: Option<String>,
    /// Print only the steps, `Impossible` or `Unknown`
    #[arg(short, long, conflicts_with = "path")]
    quiet: bool,
    #[command(flatten)]
    answers: batch::Answers,
}

pub fn run(args: Args, settings: &Settings) -> Result<Exit, Failure> {
    let Some(from) = &args.from else {
        if io::stdin().is_terminal() {
            write!(anstream::stderr(), "{}", Cli::command().render_help().ansi())?;
            return Ok(Exit::BadInput);
        }
        return batch::run(&batch::Args { file: None, answers: args.answers }, settings);
    };
    let query = read_query(from, args.to.as_deref(), settings)?;
    let fastest = [Solver::fastest(&query)];
    let is_small = query.space().is_some_and(|space| space.is_small());
    let solvers =
        args.answers.algo.solvers().unwrap_or(if is_small { Solver::all() } else { &fastest });
    let check = progress::watch(settings.options_for(solvers.len()), |options| {
        CrossCheck::run(solvers, &query, options)
    })?;

    let out = &mut anstream::stdout().lock();
    if args.answers.format == Format::Json {
        json::write_line(out, &json::Report::new(None, &query, &check))?;
    } else if args.quiet || args.answers.path {
        args.answers.write_line(out, check.answer())?;
    } else {
        write_in_full(out, &check, &args.answers)?;
        if matches!(args.answers.algo, Algo::All) && check.answer().steps() > Some(1) {
            messages::explain_dijkstra(solvers);
        }
    }
    Ok(match check.answer() {
        Answer::Found(_) => Exit::Done,
        Answer::Impossible(_) => Exit::No,
        Answer::Stopped(limit) => {
            let has_tried_fastest = solvers.iter().any(|solver| solver.name() == fastest[0].name());
            let other = format!(", or use --algo {}", fastest[0].name());
            messages::error(with_advice(*limit) + if has_tried_fastest { "" } else { &other });
            Exit::Limit
        }
    })
}

fn read_query(from: &str, to: Option<&str>, settings: &Settings) -> Result<Query, Failure> {
    let rules = settings.rules()?;
    if let Some(suggestion) = rules.parse(from).err().and_then(|_| suggest_command(from)) {
        return Err(Failure::bad_input(suggestion));
    }
    match to {
        Some(to) => Ok(Query::parse(rules, from, to)?),
        None if std::path::Path::new(from).is_file() => {
            Err(Failure::bad_input(format_args!("to read a file, use `primepath batch {from}`")))
        }
        None => Err(Failure::bad_input("two primes are needed, as in `primepath 3733 8779`")),
    }
}

fn write_in_full(
    out: &mut impl Write,
    check: &CrossCheck,
    answers: &batch::Answers,
) -> io::Result<()> {
    match check.answer() {
        Answer::Found(ladder) => {
            writeln!(out, "{}\n{}", render::marked(ladder), counted(ladder.steps(), "step"))?
        }
        Answer::Impossible(reason) => writeln!(out, "{}\n{reason}", answers.impossible)?,
        Answer::Stopped(_) => writeln!(out, "Unknown")?,
    }
    match answers.algo {
        Algo::All => writeln!(out, "\n{}\n{}", table(check.outcomes()).text(), verdict(check)),
        Algo::Auto if check.answer().is_finished() => writeln!(out, "{}", verdict(check)),
        Algo::Auto | Algo::One(_) => Ok(()),
    }
}

fn table(outcomes: &[Outcome]) -> Table {
    let mut table = Table::new(["solver", "steps", "expanded", "tested", "stored", "time"]);
    for Outcome { solver, answer, stats, .. } in outcomes {
        let steps = match answer {
            Answer::Found(ladder) => ladder.steps().to_string(),
            Answer::Impossible(_) => "none".to_owned(),
            Answer::Stopped(_) => "stopped".to_owned(),
        };
        let counts = [stats.expanded, stats.tested, stats.stored].map(|count| count.to_string());
        let time = render::units::time(stats.time.as_secs_f64());
        table.push([(*solver).to_owned(), steps].into_iter().chain(counts).chain([time]));
    }
    table
}

fn verdict(check: &CrossCheck) -> String {
    let finished = check.outcomes().iter().filter(|outcome| outcome.answer.is_finished());
    let names = finished.map(|outcome| outcome.solver).collect::<Vec<&str>>().join(", ");
    match (check.finished(), check.outcomes().len()) {
        _ if matches!(
            check.answer(),
            Answer::Impossible(
                Reason::Lengths { .. } | Reason::Parity { .. } | Reason::BinaryParity { .. }
            )
        ) =>
        {
            "No search was needed.".to_owned()
        }
        (0, _) => "No solver finished.".to_owned(),
        (1, 1) => format!("{names} ran alone; --algo all cross-checks it."),
        (1, _) => format!("Only {names} finished, so nothing was cross-checked."),
        (finished, all) if finished == all => format!("All {all} solvers agree: {names}."),
        (_, _) => format!("The solvers that finished agree: {names}. A limit stopped the rest."),
    }
}
