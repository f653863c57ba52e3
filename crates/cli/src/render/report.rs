//! What `check` found: in full for one solution, and as a row for each of several.

use std::fmt::Display;
use std::io::{self, Write};

use primepath_algos::Answer;
use serde::Serialize;

use super::messages::printable;
use super::table::{TextTable, or_empty, write_csv_row};
use crate::judge::examine::{Ending, Report};
use crate::judge::solution::{Finding, Protocol, Trial, Verdict};
use crate::programs::Halt;
use crate::units::{counted, time};

/// The key for programs, and the words for people.
pub fn names(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Pass => ("pass", "Pass"),
        Verdict::WrongAnswer => ("wrong_answer", "Wrong answer"),
        Verdict::BadFormat => ("bad_format", "Badly formatted output"),
        Verdict::Crash => ("crash", "Crash"),
        Verdict::Timeout => ("timeout", "Time-out"),
        Verdict::MemoryLimit => ("memory_limit", "Memory limit"),
        Verdict::EndlessOutput => ("endless_output", "Endless output"),
        Verdict::CompileError => ("compile_error", "Compile error"),
        Verdict::NotRun => ("not_run", "Not run"),
    }
}

pub fn write_in_full(out: &mut impl Write, protocol: &Protocol, report: &Report) -> io::Result<()> {
    match &report.end {
        Ending::Failed(finding) => write_finding(out, protocol, finding)?,
        Ending::Halted(Halt::CompileError(errors)) => {
            write!(out, "Compile error:\n\n{}", excerpt(errors, 40))?
        }
        Ending::Halted(Halt::CannotRun(_)) => {}
        Ending::Halted(_) | Ending::Passed => write_no_fault(out, protocol, report)?,
    }
    advice(report).iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
}

fn advice(report: &Report) -> Vec<String> {
    let hints = report.hints().into_iter().map(|hint| format!("Hint: {hint}"));
    hints.chain(report.warnings.iter().map(|warning| format!("Warning: {warning}"))).collect()
}

fn write_no_fault(out: &mut impl Write, protocol: &Protocol, report: &Report) -> io::Result<()> {
    if matches!(report.end, Ending::Halted(_)) {
        write!(out, "Stopped early. ")?;
    }
    write_passed(out, &report.passed)?;
    if let (Ending::Passed, Some(usage)) = (&report.end, report.usage) {
        let (cpu, memory) = (time(usage.cpu.as_secs_f64()), megabytes(usage.peak_bytes));
        writeln!(out, "The most that a run took: {cpu} of CPU time, and {memory} of memory.")?;
        if !report.met_impossible_pair {
            let (digits, impossible) = (protocol.puzzle.space.digits(), protocol.impossible);
            writeln!(
                out,
                "No {digits}-digit pair is impossible, so the branch that gives {impossible:?} went untested."
            )?;
        }
    }
    Ok(())
}

/// How many cases of each kind passed.
pub fn write_passed(out: &mut impl Write, kinds: &[(impl Display, usize)]) -> io::Result<()> {
    let total: usize = kinds.iter().map(|(_, count)| count).sum();
    writeln!(out, "No fault found in {}:", counted(total, "case"))?;
    kinds.iter().try_for_each(|(kind, count)| writeln!(out, "{count:>7}  {kind}"))
}

fn write_finding(out: &mut impl Write, protocol: &Protocol, finding: &Finding) -> io::Result<()> {
    let Finding { trial, facts, hints } = finding;
    writeln!(out, "{}: {}\n", names(trial.verdict).1, printable(&trial.detail))?;
    // Slowness needs no particular input.
    if trial.verdict != Verdict::Timeout || trial.cases.len() == 1 || hints.is_empty() {
        write_trial(out, protocol, trial)?;
    }
    facts.iter().try_for_each(|fact| writeln!(out, "{fact}"))
}

fn write_trial(out: &mut impl Write, protocol: &Protocol, trial: &Trial) -> io::Result<()> {
    let lines = trial.cases.len() + 11;
    writeln!(out, "Input:\n{}", excerpt(&protocol.input(&trial.cases), lines))?;
    writeln!(out, "Expected:\n{}", excerpt(&protocol.output(&trial.cases), lines))?;
    writeln!(out, "Actual:\n{}", excerpt(&trial.run.stdout, lines))?;
    if !trial.run.stderr.trim().is_empty() {
        writeln!(out, "Its standard error:\n{}", excerpt(&trial.run.stderr, 12))?;
    }
    if let Some(index) = trial.culprit.or((trial.cases.len() == 1).then_some(0)) {
        match protocol.puzzle.answer(trial.cases[index].pair()) {
            Answer::Found(ladder) if trial.verdict == Verdict::WrongAnswer => {
                writeln!(out, "A shortest ladder: {ladder}")?
            }
            Answer::Impossible(reason) => writeln!(out, "There is no ladder: {reason}")?,
            Answer::Found(_) | Answer::Stopped(_) => {}
        }
    }
    Ok(())
}

fn megabytes(bytes: u64) -> String {
    format!("{:.0} MB", bytes as f64 / 1e6)
}

/// The start of some output, made safe to show.
fn excerpt(output: &str, lines: usize) -> String {
    let mut excerpt = String::new();
    for line in output.lines().take(lines) {
        excerpt += &printable(&format!("{line:.160}\n"));
    }
    if output.lines().nth(lines).is_some() {
        excerpt += "…\n";
    }
    if excerpt.is_empty() { "(nothing)\n".to_owned() } else { excerpt }
}

/// One solution's record, as JSON or CSV.
#[derive(Default, Serialize)]
pub struct Row<'a> {
    pub solution: &'a str,
    pub verdict: &'static str,
    pub cases: usize,
    pub input: Option<String>,
    pub expected: Option<String>,
    /// What it printed, or what kept it from running.
    pub actual: Option<String>,
    pub hint: Option<String>,
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
}

impl<'a> Row<'a> {
    pub const CSV_HEADING: &'static str =
        "solution,verdict,cases,input,expected,actual,hint,cpu_seconds,peak_bytes";

    pub fn new(solution: &'a str, protocol: &Protocol, report: &Report) -> Self {
        let (finding, actual) = match &report.end {
            Ending::Passed => (None, None),
            Ending::Failed(finding) => (Some(finding), Some(finding.trial.run.stdout.clone())),
            Ending::Halted(halt) => (None, Some(halt.to_string())),
        };
        Self {
            solution,
            verdict: names(report.verdict()).0,
            cases: report.cases(),
            input: finding.map(|finding| protocol.input(&finding.trial.cases)),
            expected: finding.map(|finding| protocol.output(&finding.trial.cases)),
            actual: actual.map(|actual| format!("{actual:.4000}")),
            hint: Some(report.hints().join("\n")).filter(|hints| !hints.is_empty()),
            cpu_seconds: report.usage.map(|usage| usage.cpu.as_secs_f64()),
            peak_bytes: report.usage.map(|usage| usage.peak_bytes),
        }
    }

    pub fn write_csv(self, out: &mut impl Write) -> io::Result<()> {
        let Self {
            solution,
            verdict,
            cases,
            input,
            expected,
            actual,
            hint,
            cpu_seconds,
            peak_bytes,
        } = self;
        let [input, expected, actual, hint] =
            [input, expected, actual, hint].map(|text| or_empty(text).replace("\r\n", "\n"));
        let cells = [
            solution.into(),
            verdict.into(),
            cases.to_string(),
            input,
            expected,
            actual,
            hint,
            or_empty(cpu_seconds),
            or_empty(peak_bytes),
        ];
        write_csv_row(out, &cells.map(|cell| printable(cell.trim_end())))
    }
}

/// A row for each solution, and below the table what there is to say about any.
pub fn write_table(
    out: &mut impl Write,
    protocol: &Protocol,
    reports: &[(String, Report)],
) -> io::Result<()> {
    let mut table = TextTable::new(["solution", "verdict", "cases", "CPU", "memory"]);
    let mut remarks = String::new();
    for (name, report) in reports {
        let name = printable(name).replace('\n', "\\n");
        let cpu = or_empty(report.usage.map(|usage| time(usage.cpu.as_secs_f64())));
        let memory = or_empty(report.usage.map(|usage| megabytes(usage.peak_bytes)));
        table.push([
            name.clone(),
            names(report.verdict()).1.to_owned(),
            report.cases().to_string(),
            cpu,
            memory,
        ]);
        let lines = Vec::from_iter(headline(protocol, report).into_iter().chain(advice(report)));
        if !lines.is_empty() {
            remarks += &printable(&format!("\n{name}\n  {}\n", lines.join("\n  ")));
        }
    }
    write!(out, "{}{remarks}", table.text())
}

/// What went wrong, in one line.
fn headline(protocol: &Protocol, report: &Report) -> Option<String> {
    match &report.end {
        Ending::Passed => None,
        Ending::Failed(finding) => Some(match finding.trial.cases[..] {
            [case] if finding.trial.verdict != Verdict::WrongAnswer => {
                format!("for {} {}", protocol.written(case), finding.trial.detail)
            }
            _ => finding.trial.detail.clone(),
        }),
        Ending::Halted(Halt::CannotRun(cause)) => cause.lines().next().map(str::to_owned),
        Ending::Halted(halt) => {
            let text = halt.to_string();
            let error = text.lines().find(|line| line.to_lowercase().contains("error"));
            error.or(text.lines().next()).map(|line| format!("{line:.160}"))
        }
    }
}
