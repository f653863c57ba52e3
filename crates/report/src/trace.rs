//! A search's expansions as rows.

use primepath_algos::{Direction, Expansion, Query, Space};
use serde::Serialize;

use crate::table::{Format, Table};
use crate::text::{column_width, or_empty, written};

/// Makes each row as its expansion is made.
pub struct Rows<'a> {
    query: &'a Query,
    table: Table,
    count: u64,
    has_met: bool,
    /// Whether a row came after the goal or a meeting.
    pub went_on: bool,
}

/// One expansion, for programs.
#[derive(Serialize)]
pub struct Record {
    prime: String,
    side: &'static str,
    steps: Option<u32>,
    hamming: u32,
    found: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    found_late: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<u32>,
}

impl<'a> Rows<'a> {
    /// For a search of `query`.
    pub fn new(query: &'a Query) -> Self {
        let names = ["#", "side", "prime", "steps", "hamming", "sum", "frontier", "found"];
        let table = Table::new(Format::Text, names)
            .wide("#", 5)
            .wide("prime", query.space().map_or(0, column_width));
        let table = table.left("side", ["target"]).left("found", []);
        Self { query, table, count: 0, has_met: false, went_on: false }
    }

    /// The record of one expansion.
    pub fn record(&self, expansion: &Expansion) -> Record {
        let (side, other_end) = self.side(expansion);
        Record {
            prime: self.written(expansion.prime),
            side,
            steps: expansion.steps,
            hamming: self.space().hamming(expansion.prime, other_end),
            found: written(self.space(), &expansion.found),
            found_late: written(self.space(), &expansion.found_late),
            bound: expansion.bound,
        }
    }

    /// The next row for people, after the heading if it is the first.
    pub fn text(&mut self, expansion: &Expansion) -> String {
        let mut text = if self.count == 0 { self.table.heading() } else { String::new() };
        let Record { prime, side, steps, hamming, found, found_late, bound } =
            self.record(expansion);
        if let (Some(bound), Some(0)) = (bound, steps) {
            text += &format!("       begins a pass with a bound of {bound}\n");
        }
        if !found_late.is_empty() {
            let found = found_late.join(" ");
            text += &format!("       {side:<6}  goes back to earlier primes, and finds {found}\n");
        }
        self.count += 1;
        let mark = match expansion.meets {
            Some(prime) if prime == self.side(expansion).1 => "  <- finds the goal".to_owned(),
            Some(prime) => format!("  <- meets the other side at {}", self.written(prime)),
            None => String::new(),
        };
        self.went_on |= self.has_met;
        self.has_met |= expansion.meets.is_some();
        let sum = or_empty(steps.map(|steps| steps + hamming));
        let frontier = or_empty(bound.is_none().then_some(expansion.frontier));
        let found = if found.is_empty() { "-".to_owned() } else { found.join(" ") } + &mark;
        let (count, steps, hamming) =
            (self.count.to_string(), or_empty(steps), hamming.to_string());
        text + &self.table.line([&count, side, &prime, &steps, &hamming, &sum, &frontier, &found])
    }

    /// Its name, and the end that it heads for.
    fn side(&self, expansion: &Expansion) -> (&'static str, u64) {
        match expansion.direction {
            Direction::Forward => ("start", self.query.to().value()),
            Direction::Backward => ("target", self.query.from().value()),
        }
    }

    fn space(&self) -> Space {
        self.query.space().expect("ends of different lengths are not searched")
    }

    fn written(&self, prime: u64) -> String {
        self.space().numeral(prime).to_string()
    }
}
