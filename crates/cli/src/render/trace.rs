//! A search's expansions as rows. Widths are fixed beforehand, so that they can stream.

use std::io::{self, Write};

use primepath_algos::{Direction, Expansion, Query, Space};
use serde::Serialize;

use super::table::{column_width, or_empty};

pub struct Rows<'a> {
    query: &'a Query,
    count: u64,
    has_met: bool,
    /// Whether a row came after the goal or a meeting.
    pub went_on: bool,
}

#[derive(Serialize)]
pub struct Row {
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
    pub fn new(query: &'a Query) -> Self {
        Self { query, count: 0, has_met: false, went_on: false }
    }

    pub fn json(&self, expansion: &Expansion) -> Row {
        let (side, other_end) = self.side(expansion);
        let written = |primes: &[u64]| primes.iter().map(|&prime| self.written(prime)).collect();
        Row {
            prime: self.written(expansion.prime),
            side,
            steps: expansion.steps,
            hamming: self.space().hamming(expansion.prime, other_end),
            found: written(&expansion.found),
            found_late: written(&expansion.found_late),
            bound: expansion.bound,
        }
    }

    pub fn write_text(&mut self, out: &mut impl Write, expansion: &Expansion) -> io::Result<()> {
        let width = column_width(self.space()).max("prime".len());
        if self.count == 0 {
            writeln!(
                out,
                "    #  side    {:>width$}  steps  hamming  sum  frontier  found",
                "prime"
            )?;
        }
        let Row { prime, side, steps, hamming, found, found_late, bound } = self.json(expansion);
        if let (Some(bound), Some(0)) = (bound, steps) {
            writeln!(out, "       begins a pass with a bound of {bound}")?;
        }
        if !found_late.is_empty() {
            writeln!(
                out,
                "       {side:<6}  goes back to earlier primes, and finds {}",
                found_late.join(" ")
            )?;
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
        let (count, steps) = (self.count, or_empty(steps));
        let frontier = or_empty(bound.is_none().then_some(expansion.frontier));
        let found = if found.is_empty() { "-".to_owned() } else { found.join(" ") };
        writeln!(
            out,
            "{count:>5}  {side:<6}  {prime:>width$}  {steps:>5}  {hamming:>7}  {sum:>3}  {frontier:>8}  {found}{mark}"
        )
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
