//! The record of one query, as JSON or a row of CSV. Primes are strings, since they pass 2^53.

use std::io::{self, Write};
use std::ops::Not;

use primepath_algos::unstable::remote;
use primepath_algos::{Answer, CrossCheck, Ladder, Outcome, Query, Space};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::messages::printable;
use super::table::{or_empty, write_csv_row};

#[derive(Default, Serialize)]
pub struct Record {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    from: Option<String>,
    to: Option<String>,
    base: u32,
    status: &'static str,
    steps: Option<usize>,
    ladder: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    inexact: bool,
    solvers: Vec<SolverRecord>,
}

#[derive(Serialize)]
struct SolverRecord {
    name: &'static str,
    status: &'static str,
    steps: Option<usize>,
    expanded: Option<u64>,
    tested: Option<u64>,
    stored: Option<u64>,
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Not::not")]
    inexact: bool,
    #[serde(skip_serializing_if = "Not::not")]
    incomplete: bool,
}

impl Record {
    pub fn new(line: Option<u64>, query: &Query, check: &CrossCheck) -> Self {
        let answer = check.answer();
        Self {
            line,
            from: Some(query.from().to_string()),
            to: Some(query.to().to_string()),
            base: query.rules().base(),
            status: status(answer),
            steps: answer.steps(),
            ladder: answer.ladder().map(primes),
            reason: match answer {
                Answer::Found(_) => None,
                Answer::Impossible(reason) => Some(reason.to_string()),
                Answer::Stopped(limit) => Some(limit.to_string()),
            },
            inexact: check.may_be_longer(),
            solvers: check.outcomes().iter().map(SolverRecord::new).collect(),
        }
    }

    pub fn invalid(line: u64, base: u32, reason: &str) -> Self {
        Self {
            line: Some(line),
            base,
            status: "invalid",
            reason: Some(reason.to_owned()),
            ..Self::default()
        }
    }

    /// Ends that could not be read are shown as `typed`.
    pub fn write_csv(self, out: &mut impl Write, typed: [&str; 2]) -> io::Result<()> {
        let [from, to] = [(self.from, typed[0]), (self.to, typed[1])]
            .map(|(end, typed)| end.unwrap_or_else(|| printable(&format!("{typed:.100}"))));
        let ladder = self.ladder.unwrap_or_default().join(" -> ");
        write_csv_row(
            out,
            &[&*or_empty(self.line), &from, &to, self.status, &or_empty(self.steps), &ladder],
        )
    }
}

impl SolverRecord {
    fn new(outcome @ Outcome { solver, answer, stats, .. }: &Outcome) -> Self {
        let stats = outcome.incomplete.is_none().then_some(stats);
        Self {
            name: solver,
            status: status(answer),
            steps: answer.steps(),
            expanded: stats.map(|stats| stats.expanded),
            tested: stats.map(|stats| stats.tested),
            stored: stats.map(|stats| stats.stored),
            seconds: remote::time(outcome).map(|time| time.as_secs_f64()),
            inexact: !outcome.is_exact(),
            incomplete: stats.is_none(),
        }
    }
}

pub fn status(answer: &Answer) -> &'static str {
    match answer {
        Answer::Found(_) => "found",
        Answer::Impossible(_) => "impossible",
        Answer::Stopped(_) => "limit",
    }
}

pub fn primes(ladder: &Ladder) -> Vec<String> {
    written(ladder.space(), ladder.primes())
}

pub fn written(space: Space, primes: &[u64]) -> Vec<String> {
    primes.iter().map(|&prime| space.numeral(prime).to_string()).collect()
}

/// Keys and values in a fixed order, which serve as a row of a table too.
pub struct Object(pub Vec<(&'static str, Value)>);

impl Object {
    pub fn cells(&self) -> Vec<String> {
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Number(number) if number.is_f64() => or_empty(number.as_f64()),
            other => other.to_string(),
        };
        self.0.iter().map(|(_, value)| cell(value)).collect()
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// Writes `value` as one line.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
