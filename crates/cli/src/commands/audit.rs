//! `primepath check --algo LIST`

use std::io::Write;
use std::path::Path;

use primepath_algos::unstable::remote;
use primepath_algos::{Answer, Audit, Counterexample, Limit, Options};

use super::answers::Format;
use super::exit::{Exit, Failure};
use super::output::{check_target, print, save};
use super::roster::{Auto, Roster};
use super::settings::Settings;
use super::sources;
use crate::judge::solution::Verdict;
use crate::programs::protocol::Fault;
use crate::programs::solvers::Program;
use crate::programs::{Halt, causes};
use crate::render::audit::{self, Ending, Report};
use crate::render::progress::Status;
use crate::render::report::Row;
use crate::render::{json, messages};

pub fn run(
    algo: &[String],
    format: Format,
    save_to: Option<&Path>,
    settings: &Settings,
    roster: &Roster,
) -> Result<Exit, Failure> {
    let (rules, choice) = (settings.rules()?, roster.choose_even_broken(algo, settings)?);
    let (solvers, options) = (choice.solvers(Auto::All), choice.settings.options());
    // The audit shows no counts, and looks for state that one search leaves to the next.
    choice.programs.reuse_processes();
    // A folder gets a table however few it holds.
    let is_one = solvers.len() == 1 && !sources::path(&algo[0]).is_dir();
    if let Some((path, program)) = save_to.zip(choice.programs.iter().next()) {
        check_target(path, &program.entrant.source.helpers)?;
    }
    if save_to.is_some() && !is_one {
        return Err(Failure::bad_input(
            "--save takes one solver; --format csv gives the inputs of several",
        ));
    }
    // A class takes minutes, so each row is printed when it is ready, and outlasts Ctrl-C.
    let width = solvers.iter().map(|solver| solver.name().chars().count()).max().unwrap_or(0);
    print(|out| match format {
        Format::Text if !is_one => writeln!(out, "{}", audit::table_line(width, None)),
        Format::Csv => writeln!(out, "{}", Row::CSV_HEADING),
        Format::Text | Format::Json => Ok(()),
    })?;
    let mut reports = Vec::new();
    for (index, &solver) in solvers.iter().enumerate() {
        let name = solver.name();
        let status = Status::new(format!("{}/{} {name}", index + 1, solvers.len()));
        let ending = examine(
            Audit::new(solver).with_rules(rules),
            choice.program(&solver),
            &options,
            status,
        );
        let report =
            Report { name, ending, cause: choice.program(&solver).and_then(Program::hint) };
        print(|out| match format {
            Format::Text if is_one => audit::write_in_full(out, &report),
            Format::Text => writeln!(out, "{}", audit::table_line(width, Some(&report))),
            Format::Json => json::write_line(out, &report.row()),
            Format::Csv => report.row().write_csv(out),
        })?;
        reports.push(report);
    }
    if format == Format::Text && !is_one {
        print(|out| reports.iter().try_for_each(|report| audit::write_remarks(out, report)))?;
    }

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
    Ok(exit)
}

fn examine(audit: Audit, program: Option<&Program>, options: &Options, status: Status) -> Ending {
    if let Some((program, complaint)) = program.and_then(|it| Some((it, it.complaint()?))) {
        let is_refused = matches!(program.built, Err(Halt::CompileError(_)));
        let verdict = if is_refused { Verdict::CompileError } else { Verdict::NotRun };
        return Ending::Unbuilt(verdict, complaint);
    }
    let watched = options.clone().with_progress(move |progress| {
        status.show(&format!("{} {}", progress.done, progress.unit));
    });
    let ending = audit.run(&watched).map_or_else(|it| failed(it, program, options), Ending::Passed);
    program.inspect(|program| program.stop());
    ending
}

fn failed(
    mut failure: Box<Counterexample>,
    program: Option<&Program>,
    options: &Options,
) -> Ending {
    let verdict = match (&failure.answer, program.and_then(Program::last_fault)) {
        _ if failure.is_wrong_answer() => Verdict::WrongAnswer,
        (Ok(Answer::Stopped(Limit::Memory { .. })), _) => Verdict::MemoryLimit,
        (Ok(_), _) => Verdict::Timeout,
        (Err(bug), _) if bug.was_not_run() => {
            let complaint = bug.to_string().split_off(failure.solver.name().len() + 1);
            return Ending::Unbuilt(Verdict::NotRun, complaint);
        }
        (Err(_), Some(Fault::Flood)) => Verdict::EndlessOutput,
        (Err(_), Some(Fault::BadRequest)) => Verdict::BadFormat,
        (Err(_), Some(Fault::Crash) | None) => Verdict::Crash,
    };
    let Some(program) = program else {
        return Ending::Failed { verdict, algo: Some(failure.solver.name().to_owned()), failure };
    };
    // The commands in the report start it afresh, so the report must hold for a fresh start.
    program.stop();
    if remote::retry(&mut failure, options) {
        let hint = "It gets this pair right as its first search. So look for state that is not reset, \
                    for chance, or for a stray line that begins with expand, ladder or none.";
        failure.hint = Some(hint.to_owned());
        return Ending::Failed { verdict, failure, algo: None };
    }
    if verdict == Verdict::MemoryLimit {
        failure.hint = Some(causes::OUT_OF_MEMORY.replacen("it", "It", 1));
    }
    Ending::Failed { verdict, failure, algo: sources::word(&program.entrant) }
}
