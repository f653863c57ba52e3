//! A search's expansions as rows.

use primepath_algos::heuristic::Heuristic;
use primepath_algos::search::{Expansion, Policy, Trace};
use primepath_algos::{Direction, Outcome, Query, Solver, Space};
use serde::Serialize;
use serde_json::json;

use crate::answer;
use crate::table::{Format, Table};
use crate::text::{column_width, or_empty, written};

/// Makes each row as its expansion is made.
pub struct TraceRows<'a> {
    query: &'a Query,
    policy: Option<Policy>,
    /// Whether the solver's h needs a column beside the Hamming distance.
    has_other_h: bool,
    /// Whether h is a declared heuristic's. Its search's priority is unknown, so f is shown.
    shows_f: bool,
    table: Table,
    /// The rows that have been written as text.
    text_rows: u64,
    /// Whether one of those found the goal, or met the other side.
    has_met: bool,
    /// Whether another came after that.
    went_on: bool,
}

/// One expansion, for programs.
#[derive(Serialize)]
struct ExpansionRecord {
    prime: String,
    side: &'static str,
    steps: Option<u32>,
    hamming: u32,
    found: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    found_late: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<u32>,
    h: Option<f64>,
    /// g + h. Only the rows of a declared heuristic have this key.
    #[serde(skip_serializing_if = "Option::is_none")]
    f: Option<Option<f64>>,
    priority: Option<f64>,
}

/// One direction of a search.
struct Side {
    name: &'static str,
    origin: u64,
    goal: u64,
}

impl<'a> TraceRows<'a> {
    /// For the search of `query` by `solver`.
    pub fn new(query: &'a Query, solver: &Solver) -> Self {
        Self::with_columns(query, solver, false)
    }

    /// The same for a search that has ended. If its `trace` has the values of a declared heuristic,
    /// the rows show h and f.
    pub fn of_trace(query: &'a Query, solver: &Solver, trace: &Trace) -> Self {
        Self::with_columns(query, solver, trace.has_declared_estimates())
    }

    fn with_columns(query: &'a Query, solver: &Solver, shows_f: bool) -> Self {
        let policy = solver.policy();
        let is_outside_h = shows_f || solver.is_hosted();
        let built_in_h = policy.and_then(|policy| policy.heuristic);
        let has_other_h = is_outside_h || built_in_h.is_some_and(|h| h != Heuristic::Hamming);

        let mut columns = vec!["#", "side", "prime", "steps", "hamming"];
        if has_other_h {
            columns.push("h");
        }
        columns.push(if shows_f { "f" } else { "priority" });
        columns.extend(["frontier", "found"]);
        let table = Table::new(Format::Text, columns)
            .with_min_width("#", 5)
            .with_min_width("h", if is_outside_h { 8 } else { 2 })
            .with_min_width("f", 8)
            .with_min_width("prime", query.space().map_or(0, column_width))
            .left_aligned("side", ["target"])
            .left_aligned("found", []);
        Self {
            query,
            policy,
            has_other_h,
            shows_f,
            table,
            text_rows: 0,
            has_met: false,
            went_on: false,
        }
    }

    /// The lines for the next expansion: one of JSON, or else text for people.
    pub fn lines(&mut self, format: Format, expansion: &Expansion) -> String {
        match format {
            Format::Json => format!("{}\n", json!(self.record(expansion))),
            _ => self.text(expansion),
        }
    }

    /// What a reader should know once the search has ended. Some notes explain the text, and so are
    /// given only if there was any.
    pub fn notes(&self, outcome: &Outcome) -> Vec<String> {
        let solver = &outcome.solver;
        let has_text = self.text_rows > 0;
        let mut notes = Vec::from_iter(answer::miscounted(std::slice::from_ref(outcome)));
        if has_text && let Some(policy) = self.policy {
            notes.push(format!("{solver}: {policy}"));
        }
        if has_text && self.shows_f {
            notes.push(format!(
                "h is the heuristic that {solver} declares, and f is steps + h. Whether its \
                 search goes by them is unknown"
            ));
        }
        if self.went_on && solver.is_exact() && outcome.answer.is_finished() {
            notes.push("it went on after the first mark, until it was sure of its ladder".into());
        }
        if has_text && solver.is_built_in() && solver.name() == "bae" {
            notes.push(
                "bae expands a prime in parts, so a row has only the neighbours that were due"
                    .into(),
            );
        }
        if outcome.answer.ladder().is_some() && !solver.is_exact() {
            notes.push(answer::caveat(solver));
        }
        notes
    }

    fn record(&self, expansion: &Expansion) -> ExpansionRecord {
        let side = self.side(expansion);
        let h = self.built_in_h(expansion.prime, side.goal).or(expansion.estimate);
        ExpansionRecord {
            prime: self.written(expansion.prime),
            side: side.name,
            steps: expansion.steps,
            hamming: self.space().hamming(expansion.prime, side.goal),
            found: written(self.space(), &expansion.found),
            found_late: written(self.space(), &expansion.found_late),
            bound: expansion.bound,
            h,
            f: self.shows_f.then(|| Some(f64::from(expansion.steps?) + h?)),
            priority: self.priority(expansion, h),
        }
    }

    fn built_in_h(&self, prime: u64, goal: u64) -> Option<f64> {
        let heuristic = self.policy?.heuristic?;
        Some(f64::from(heuristic.toward(self.space(), goal)(prime)))
    }

    fn priority(&self, expansion: &Expansion, h: Option<f64>) -> Option<f64> {
        let priority = self.policy?.priority?;
        let h_back = self.built_in_h(expansion.prime, self.side(expansion).origin);
        Some(priority.of(expansion.steps?, h.unwrap_or(0.0), h_back.unwrap_or(0.0)))
    }

    /// The next row for people, after the heading if it is the first.
    fn text(&mut self, expansion: &Expansion) -> String {
        let record = self.record(expansion);
        let mut text = if self.text_rows == 0 { self.table.heading() } else { String::new() };
        if record.steps == Some(0)
            && let Some(bound) = record.bound
        {
            text += &format!("       begins a pass with a bound of {bound}\n");
        }
        if !record.found_late.is_empty() {
            let side = record.side;
            let found = record.found_late.join(" ");
            text += &format!("       {side:<6}  goes back to earlier primes, and finds {found}\n");
        }
        self.text_rows += 1;
        self.went_on |= self.has_met;
        self.has_met |= expansion.meets.is_some();

        let mut cells = vec![
            self.text_rows.to_string(),
            record.side.to_owned(),
            record.prime,
            or_empty(record.steps),
            record.hamming.to_string(),
        ];
        if self.has_other_h {
            cells.push(rounded(record.h));
        }
        cells.push(rounded(record.f.unwrap_or(record.priority)));
        // A search that goes in passes keeps no frontier.
        cells.push(or_empty(record.bound.is_none().then_some(expansion.frontier)));
        let found = if record.found.is_empty() { "-".to_owned() } else { record.found.join(" ") };
        cells.push(found + &self.mark(expansion));
        text + &self.table.line(cells)
    }

    fn mark(&self, expansion: &Expansion) -> String {
        match expansion.meets {
            Some(prime) if prime == self.side(expansion).goal => "  <- finds the goal".to_owned(),
            Some(prime) => format!("  <- meets the other side at {}", self.written(prime)),
            None => String::new(),
        }
    }

    fn side(&self, expansion: &Expansion) -> Side {
        let (from, to) = self.query.ends();
        match expansion.direction {
            Direction::Forward => Side { name: "start", origin: from, goal: to },
            Direction::Backward => Side { name: "target", origin: to, goal: from },
        }
    }

    fn space(&self) -> Space {
        self.query.space().expect("ends of different lengths are not searched")
    }

    fn written(&self, prime: u64) -> String {
        self.space().numeral(prime).to_string()
    }
}

/// Without the noise in the last digits of a float.
fn rounded(value: Option<f64>) -> String {
    match value {
        Some(value) => format!("{value:.6}").parse().unwrap_or(value).to_string(),
        None => "-".to_owned(),
    }
}
