//! Puts what was found about a solution into words.

use primepath_algos::{Answer, Verdict};
use primepath_report::check::{Report, no_fault};
use primepath_report::text::{megabytes, time};

use super::examination::Examination;
use super::protocol::Protocol;
use super::solution::{Finding, Trial};
use crate::programs::Error;

pub fn report(solution: String, protocol: &Protocol, found: Examination) -> Report {
    let mut report = Report { solution, cases: found.cases(), ..Report::default() };
    let mut hints = Vec::from_iter(found.cause.clone());
    let (text, headline) = match found.result {
        Ok(None) => {
            report.verdict = Verdict::Pass;
            (no_fault(&found.passed) + &of_a_pass(protocol, &found), None)
        }
        Ok(Some(finding)) => {
            let (trial, text) = (&finding.trial, of_a_failure(protocol, &finding));
            report.verdict = trial.verdict;
            report.input = Some(protocol.input(&trial.cases));
            report.expected = Some(protocol.output(&trial.cases));
            report.actual = Some(format!("{:.4000}", trial.run.stdout));
            hints = finding.hints;
            match trial.cases[..] {
                [case] if trial.verdict != Verdict::WrongAnswer => {
                    (text, Some(format!("for {} {}", protocol.written(case), trial.detail)))
                }
                _ => (text, Some(trial.detail.clone())),
            }
        }
        Err(Error::Compile(errors)) => {
            (report.verdict, report.actual) =
                (Verdict::CompileError, Some(format!("{errors:.4000}")));
            let first = errors.lines().find(|line| line.to_lowercase().contains("error"));
            let first = first.or(errors.lines().next()).map(|line| format!("{line:.160}"));
            (format!("Compile error:\n\n{}", excerpt(&errors, 40)), first)
        }
        Err(Error::CannotRun(cause)) => {
            report.actual = Some(format!("{cause:.4000}"));
            (String::new(), cause.lines().next().map(str::to_owned))
        }
        Err(error) => {
            report.actual = Some(error.to_string());
            report.our_error = if let Error::Plan(error) = error { Some(error) } else { None };
            (format!("Stopped early. {}", no_fault(&found.passed)), report.actual.clone())
        }
    };
    let mut advice: String = hints.iter().map(|hint| format!("Hint: {hint}\n")).collect();
    advice.extend(found.warnings.iter().map(|warning| format!("Warning: {warning}\n")));
    Report {
        hint: (!hints.is_empty()).then(|| hints.join("\n")),
        cpu_seconds: found.usage.map(|usage| usage.cpu.as_secs_f64()),
        peak_bytes: found.usage.map(|usage| usage.peak_bytes),
        text: text + &advice,
        summary: headline.map_or(String::new(), |line| line + "\n") + &advice,
        warnings: found.warnings,
        ..report
    }
}

fn of_a_pass(protocol: &Protocol, found: &Examination) -> String {
    let usage = found.usage.unwrap_or_default();
    let (cpu, memory) = (time(usage.cpu.as_secs_f64()), megabytes(usage.peak_bytes));
    let mut text =
        format!("The most that a run took: {cpu} of CPU time, and {memory} of memory.\n");
    if !found.met_impossible_pair {
        let (digits, impossible) = (protocol.puzzle.space.digits(), protocol.impossible);
        text += &format!(
            "No {digits}-digit pair is impossible, so the branch that gives {impossible:?} went untested.\n"
        );
    }
    text
}

fn of_a_failure(protocol: &Protocol, Finding { trial, facts, hints }: &Finding) -> String {
    let mut text = format!("{}: {}\n\n", trial.verdict, trial.detail);
    // Slowness needs no particular input.
    if trial.verdict != Verdict::Timeout || trial.cases.len() == 1 || hints.is_empty() {
        text += &of_a_run(protocol, trial);
    }
    facts.iter().fold(text, |text, fact| text + fact + "\n")
}

fn of_a_run(protocol: &Protocol, trial: &Trial) -> String {
    let shown = |title: &str, output: &str| {
        format!("{title}:\n{}\n", excerpt(output, trial.cases.len() + 11))
    };
    let mut text = shown("Input", &protocol.input(&trial.cases));
    text += &shown("Expected", &protocol.output(&trial.cases));
    text += &shown("Actual", &trial.run.stdout);
    if !trial.run.stderr.trim().is_empty() {
        text += &format!("Its standard error:\n{}\n", excerpt(&trial.run.stderr, 12));
    }
    let culprit = trial.culprit.or((trial.cases.len() == 1).then_some(0));
    match culprit.map(|index| protocol.puzzle.answer(trial.cases[index].pair())) {
        Some(Answer::Found(ladder)) if trial.verdict == Verdict::WrongAnswer => {
            format!("{text}A shortest ladder: {ladder}\n")
        }
        Some(Answer::Impossible(reason)) => format!("{text}There is no ladder: {reason}\n"),
        _ => text,
    }
}

/// The start of some output.
fn excerpt(output: &str, lines: usize) -> String {
    let mut excerpt: String =
        output.lines().take(lines).map(|line| format!("{line:.160}\n")).collect();
    if output.lines().nth(lines).is_some() {
        excerpt += "…\n";
    }
    if excerpt.is_empty() { "(nothing)\n".to_owned() } else { excerpt }
}
