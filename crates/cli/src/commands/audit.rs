//! `primepath check --algo LIST`

use std::path::Path;

use primepath_algos::{Answer, Audit, Counterexample, Options};

use super::answers::Format;
use super::exit::{Exit, Failure};
use super::output::{print, save};
use super::roster::{Auto, Roster};
use super::settings::Settings;
use super::sources;
use crate::judge::solution::Verdict;
use crate::programs::Halt;
use crate::programs::protocol::Fault;
use crate::programs::solvers::{Program, complaint};
use crate::render::audit::{self, Ending, Report};
use crate::render::{messages, progress, report};

pub fn run(
    algo: &[String],
    format: Format,
    save_to: Option<&Path>,
    settings: &Settings,
    roster: &Roster,
) -> Result<Exit, Failure> {
    let (rules, choice) = (settings.rules()?, roster.choose_even_broken(algo, settings)?);
    let (solvers, options) = (choice.solvers(Auto::All), choice.settings.options());
    // A folder gets a table however few it holds.
    let is_one = solvers.len() == 1 && !sources::path(&algo[0]).is_dir();
    if save_to.is_some() && !is_one {
        return Err(Failure::bad_input(
            "--save takes one solver; --format csv gives the inputs of several",
        ));
    }
    let mut reports = Vec::new();
    for (index, &solver) in solvers.iter().enumerate() {
        let (name, program) = (solver.name(), choice.program(&solver));
        let status = progress::Status::new(format!("{}/{} {name}", index + 1, solvers.len()));
        let watched = options.clone().with_progress(move |progress| {
            status.show(&format!("{} {}", progress.done, progress.unit));
        });
        let ending = match program.map(|program| &program.built) {
            Some(Err(halt @ Halt::CompileError(_))) => {
                Ending::Unbuilt(Verdict::CompileError, complaint(halt))
            }
            Some(Err(halt)) => Ending::Unbuilt(Verdict::NotRun, complaint(halt)),
            _ => match Audit::new(solver).with_rules(rules).run(&watched) {
                Ok(passed) => Ending::Passed(passed),
                Err(failure) => failed(failure, program, &options),
            },
        };
        program.inspect(|program| program.stop());
        reports.push(Report { name, ending });
    }

    let printed = print(|out| match format {
        Format::Text if is_one => audit::write_in_full(out, &reports[0]),
        Format::Text => audit::write_table(out, &reports),
        Format::Json => report::write_json(out, reports.iter().map(Report::row)),
        Format::Csv => report::write_csv(out, reports.iter().map(Report::row)),
    });
    let mut exit = Exit::Done;
    for report in &reports {
        if let (Some(path), Some(input)) = (save_to, report.row().input) {
            save(path, &format!("{input}\n"))?;
        }
        exit = exit.max(match &report.ending {
            Ending::Passed(_) => Exit::Done,
            Ending::Unbuilt(Verdict::NotRun, complaint) => {
                messages::error(format_args!("{} {complaint}", report.name));
                Exit::BadInput
            }
            Ending::Unbuilt(..) | Ending::Failed { .. } => Exit::No,
        });
    }
    printed.map(|()| exit)
}

fn failed(
    mut failure: Box<Counterexample>,
    program: Option<&Program>,
    options: &Options,
) -> Ending {
    let verdict = match (&failure.answer, program.and_then(Program::last_fault)) {
        _ if failure.is_wrong_answer() => Verdict::WrongAnswer,
        (Ok(_), _) => Verdict::Timeout,
        (Err(_), Some(Fault::Flood)) => Verdict::EndlessOutput,
        (Err(_), Some(Fault::BadRequest)) => Verdict::BadFormat,
        (Err(_), Some(Fault::Crash) | None) => Verdict::Crash,
    };
    if program.is_some_and(|it| is_right_afresh(it, &failure, options)) {
        let hint = "It gets this pair right as its first search. So the fault comes of an earlier one, \
                    as when state is not reset, or of chance.";
        failure.hint = Some(hint.to_owned());
        // The commands start it afresh too, and would show nothing wrong.
        return Ending::Failed { verdict, failure, algo: None };
    }
    let algo =
        program.map_or(Some(failure.solver.name().to_owned()), |it| sources::word(&it.source));
    Ending::Failed { verdict, failure, algo }
}

fn is_right_afresh(program: &Program, failure: &Counterexample, options: &Options) -> bool {
    program.stop();
    let Ok(outcome) = failure.solver.solve(&failure.query, options) else { return false };
    match (outcome.answer, &failure.shortest) {
        (Answer::Found(ladder), Some(shortest)) => {
            ladder.steps() == shortest.steps() || !failure.solver.is_exact()
        }
        (answer, _) => answer.is_finished(),
    }
}
