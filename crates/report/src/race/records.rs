//! The summary for programs.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::results::{Results, Row, RowStatus};
use crate::table::{Format, Table, fields};

/// One row. A figure is null if it is unknown, or would mislead.
#[derive(Default, Serialize)]
struct RaceRecord<'a> {
    #[serde(flatten)]
    entry: EntryRecord<'a>,
    pairs: Option<usize>,
    seconds: Option<f64>,
    seconds_spread: Option<f64>,
    ratio: Option<f64>,
    ratio_spread: Option<f64>,
    expanded: Option<f64>,
    tested: Option<f64>,
    stored: Option<f64>,
    extra_steps: Option<f64>,
    generated: Option<f64>,
    set_up_seconds: Option<f64>,
    /// Only a race by work has these keys.
    #[serde(flatten)]
    work: Option<WorkRecord>,
    incomplete: Option<bool>,
    no_ladder: Option<usize>,
    no_ladder_expanded: Option<f64>,
    no_ladder_seconds: Option<f64>,
    uniform: Option<bool>,
}

/// The keys that a row has even if its solver did not finish.
#[derive(Default, Serialize)]
struct EntryRecord<'a> {
    digits: u32,
    steps: Option<usize>,
    solver: &'a str,
    status: &'static str,
}

#[derive(Serialize)]
struct WorkRecord {
    expanded_median: Option<f64>,
    expanded_p90: Option<f64>,
    expanded_max: Option<u64>,
    expanded_error: Option<f64>,
    worst_from: Option<String>,
    worst_to: Option<String>,
    branching: Option<f64>,
    floor: Option<f64>,
    over_floor: Option<f64>,
}

impl Results<'_> {
    /// A row for each solver and group of pairs. All have the same keys.
    pub fn records(&self) -> Vec<Map<String, Value>> {
        self.rows().iter().map(|row| fields(&self.record(row))).collect()
    }

    /// The same as CSV.
    pub fn csv(&self) -> String {
        let records = self.records();
        let table = Table::for_record(Format::Csv, &records.first().cloned().unwrap_or_default());
        let rows: String = records.iter().map(|record| table.row(record)).collect();
        table.heading() + &rows
    }

    /// The same rows, with what they were measured on. One with no figures has no keys for them.
    pub fn json(&self, base: u32, seed: Option<u64>, rounds: u8) -> Value {
        let mut rows = Vec::new();
        for row in self.rows() {
            let mut record = fields(&self.record(&row));
            if row.score().is_none() {
                let entry = fields(&EntryRecord::new(&row));
                record.retain(|key, _| entry.contains_key(key) || key.starts_with("worst_"));
            }
            rows.push(record);
        }
        json!({ "base": base, "seed": seed, "rounds": rounds, "rows": rows })
    }

    fn record<'a>(&self, row: &Row<'a>) -> RaceRecord<'a> {
        let counts = row.score_on_ladders();
        let no_ladder = row.complete_score().and_then(|score| score.no_ladder);
        let mut record = RaceRecord {
            entry: EntryRecord::new(row),
            pairs: row.group().map(|group| group.pairs),
            expanded: counts.map(|score| score.expanded),
            tested: counts.map(|score| score.tested),
            stored: counts.map(|score| score.stored),
            extra_steps: counts.and_then(|score| score.extra_steps),
            generated: counts.map(|score| score.generated),
            work: self.by_work.then(|| WorkRecord::new(row)),
            incomplete: row.score().map(|score| score.incomplete.is_some()),
            no_ladder: row.group().map(|group| group.no_ladder),
            no_ladder_expanded: no_ladder.map(|no_ladder| no_ladder.expanded),
            uniform: row.label.is_uniform,
            ..RaceRecord::default()
        };
        if self.is_timed(row.solver) {
            record.add_times(row);
        }
        record
    }
}

impl RaceRecord<'_> {
    fn add_times(&mut self, row: &Row) {
        if let Some(score) = row.score_on_ladders() {
            self.seconds = Some(score.seconds);
            self.seconds_spread = score.seconds_spread;
            self.ratio = Some(score.ratio);
            self.ratio_spread = score.ratio_spread;
        }
        if let Some(score) = row.complete_score() {
            self.set_up_seconds = Some(score.set_up_seconds);
            self.no_ladder_seconds = score.no_ladder.map(|no_ladder| no_ladder.seconds);
        }
    }
}

impl<'a> EntryRecord<'a> {
    fn new(row: &Row<'a>) -> Self {
        let status = match row.status {
            RowStatus::Finished(..) => "finished",
            RowStatus::Stopped => "limit",
            RowStatus::Wrong => "wrong",
            RowStatus::NotRun => "not_run",
        };
        Self { digits: row.label.digits, steps: row.label.steps, solver: row.solver.name(), status }
    }
}

impl WorkRecord {
    fn new(row: &Row) -> Self {
        let work = row.score_on_ladders().and_then(|score| score.work);
        Self {
            expanded_median: work.map(|work| work.median),
            expanded_p90: work.map(|work| work.p90),
            expanded_max: work.map(|work| work.max),
            expanded_error: work.and_then(|work| work.error),
            worst_from: row.worst.map(|pair| pair.from().to_string()),
            worst_to: row.worst.map(|pair| pair.to().to_string()),
            branching: work.and_then(|work| work.branching),
            floor: row.group().and_then(|group| group.floor),
            over_floor: work.and_then(|work| work.over_floor),
        }
    }
}
