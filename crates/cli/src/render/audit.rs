//! What `check --algo` found: in full for one solver, and as a row for each of several.

use std::io::{self, Write};

use primepath_algos::{Answer, Counterexample, Ladder, Passed};

use super::messages::printable;
use super::report::{self, Row, names};
use crate::judge::solution::Verdict;

pub struct Report {
    pub name: &'static str,
    pub ending: Ending,
    /// The hint that the message of a failed program ends with.
    pub cause: Option<String>,
}

pub enum Ending {
    Passed(Passed),
    /// `algo` is the word with which a command would repeat the failure, if one would.
    Failed {
        verdict: Verdict,
        failure: Box<Counterexample>,
        algo: Option<String>,
    },
    /// With what is wrong, to follow the name.
    Unbuilt(Verdict, String),
}

impl Report {
    fn verdict(&self) -> Verdict {
        match self.ending {
            Ending::Passed(_) => Verdict::Pass,
            Ending::Failed { verdict, .. } | Ending::Unbuilt(verdict, _) => verdict,
        }
    }

    pub fn row(&self) -> Row<'_> {
        let row = Row { solution: self.name, verdict: names(self.verdict()).0, ..Row::default() };
        match &self.ending {
            Ending::Passed(passed) => {
                let hint = (!passed.notes.is_empty()).then(|| passed.notes.join("\n"));
                Row { cases: passed.count(), hint, ..row }
            }
            Ending::Unbuilt(_, complaint) => {
                Row { actual: Some(format!("it {complaint}")), hint: self.cause.clone(), ..row }
            }
            Ending::Failed { failure, .. } => Row {
                cases: failure.passed,
                input: Some(format!("{} {}", failure.query.from(), failure.query.to())),
                expected: Some(written(failure.shortest.as_ref())),
                actual: Some(match &failure.answer {
                    Ok(Answer::Stopped(limit)) => limit.to_string(),
                    Ok(answer) => format!("{:.4000}", written(answer.ladder())),
                    Err(bug) => bug.to_string(),
                }),
                hint: failure.hint.clone().or(self.cause.clone()),
                ..row
            },
        }
    }

    /// All that there is to say, but for the cases that passed.
    fn remarks(&self) -> String {
        let verdict = names(self.verdict()).1;
        printable(&match &self.ending {
            Ending::Passed(passed) => {
                passed.notes.iter().map(|it| format!("Note: {it}\n")).collect()
            }
            Ending::Unbuilt(_, complaint) => format!("{verdict}: it {complaint}\n"),
            Ending::Failed { failure, algo, .. } => {
                let commands = algo.as_ref().map(|algo| commands(failure, algo));
                format!("{verdict}: {failure}\n{}", commands.unwrap_or_default())
            }
        })
    }
}

fn written(ladder: Option<&Ladder>) -> String {
    ladder.map_or("none".to_owned(), Ladder::to_string)
}

pub fn write_in_full(out: &mut impl Write, report: &Report) -> io::Result<()> {
    if let Ending::Passed(passed) = &report.ending {
        report::write_passed(out, &passed.cases)?;
    }
    write!(out, "{}", report.remarks())
}

/// A line of the table. Its widths are fixed, so that each line can be printed when it is ready.
pub fn table_line(name_width: usize, report: Option<&Report>) -> String {
    let (name, verdict, cases) = report.map_or(("solver", "verdict", "cases".to_owned()), |it| {
        (it.name, names(it.verdict()).1, it.row().cases.to_string())
    });
    format!("{name:<0$}  {cases:>6}  {verdict}", name_width.max("solver".len()))
}

/// What there is to say about one solver, below the table.
pub fn write_remarks(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let lines: String = report.remarks().lines().map(|line| format!("  {line}\n")).collect();
    if lines.is_empty() { Ok(()) } else { write!(out, "\n{}\n{lines}", report.name) }
}

/// The commands that show the failing search.
fn commands(failure: &Counterexample, algo: &str) -> String {
    let (query, rules) = (failure.query, failure.query.rules());
    let mut flags = String::new();
    if rules.base() != 10 {
        flags += &format!(" --base {}", rules.base());
    }
    flags += if rules.writes_decimal() { " --decimal" } else { "" };
    flags += if rules.leading_zeros() { " --leading-zeros" } else { "" };
    let is_endless = matches!(failure.answer, Ok(Answer::Stopped(_)));
    flags += if is_endless { " --timeout 1" } else { "" };

    let us = std::env::args_os().next().map_or("primepath".into(), |it| it.display().to_string());
    let algo = if algo.starts_with('-') {
        format!("={}", quoted(algo))
    } else {
        format!(" {}", quoted(algo))
    };
    let command = |name: &str| {
        format!("  {} {name} {} {}{flags} --algo{algo}", quoted(&us), query.from(), query.to())
    };
    let mut text = format!("To watch this search:\n{}\n", command("trace"));
    // A picture places each prime by its steps from both ends, and needs a search that ends.
    if failure.shortest.is_some() && !is_endless {
        text += &format!("{} -o search.svg\n", command("draw"));
    }
    text
}

/// A word as a POSIX shell will take it.
fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "_-./:=".contains(c)) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
