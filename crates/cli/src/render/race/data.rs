//! The summary for programs. CSV and JSON are written from the same keys and values.

use std::io::{self, Write};

use primepath_algos::{Group, Score, Work};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Results, Row, Status};
use crate::render::json::Object;
use crate::render::table::TextTable;

type Column<T> = (&'static str, fn(&Group, &T) -> Value);

const KEYS: [&str; 4] = ["digits", "steps", "solver", "status"];
const TIMES: [&str; 5] = ["seconds", "seconds_spread", "ratio", "ratio_spread", "set_up_seconds"];

const FIGURES: [Column<Score>; 11] = [
    ("pairs", |group, _| json!(group.pairs)),
    ("seconds", |_, score| json!(score.seconds)),
    ("seconds_spread", |_, score| json!(score.seconds_spread)),
    ("ratio", |_, score| json!(score.ratio)),
    ("ratio_spread", |_, score| json!(score.ratio_spread)),
    ("expanded", |_, score| json!(score.expanded)),
    ("tested", |_, score| json!(score.tested)),
    ("stored", |_, score| json!(score.stored)),
    ("extra_steps", |_, score| json!(score.extra_steps)),
    ("generated", |_, score| json!(score.generated)),
    ("set_up_seconds", |_, score| json!(score.set_up_seconds)),
];

const WORK: [Column<Work>; 9] = [
    ("expanded_median", |_, work| json!(work.median)),
    ("expanded_p90", |_, work| json!(work.p90)),
    ("expanded_max", |_, work| json!(work.max)),
    ("expanded_error", |_, work| json!(work.error)),
    ("worst_from", |_, work| json!(work.worst.from().to_string())),
    ("worst_to", |_, work| json!(work.worst.to().to_string())),
    ("branching", |_, work| json!(work.branching)),
    ("floor", |group, _| json!(group.floor)),
    ("over_floor", |_, work| json!(work.over_floor)),
];

/// The figures that do not depend on the solver.
const OF_THE_PAIRS: [&str; 2] = ["pairs", "floor"];
const INCOMPLETE: &str = "incomplete";

impl Results<'_> {
    pub(super) fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        let work = WORK.iter().filter(|_| self.by_work).map(|&(key, _)| key);
        let keys = KEYS.into_iter().chain(FIGURES.map(|(key, _)| key));
        let mut table = TextTable::new(keys.chain(work).chain([INCOMPLETE]));
        for row in self.rows() {
            table.push(self.object(&row).cells());
        }
        table.write_csv(out)
    }

    pub(super) fn json(&self, base: u32, seed: Option<u64>, rounds: u8) -> impl Serialize {
        #[derive(Serialize)]
        struct Json {
            base: u32,
            seed: Option<u64>,
            rounds: u8,
            rows: Vec<Object>,
        }
        Json { base, seed, rounds, rows: self.rows().iter().map(|row| self.object(row)).collect() }
    }

    fn object(&self, row @ Row { label, solver, status }: &Row) -> Object {
        let status = match status {
            Status::Finished(..) => "finished",
            Status::Stopped => "limit",
            Status::Wrong => "wrong",
            Status::NotRun => "not_run",
        };
        let values = [json!(label.digits), json!(label.steps), json!(solver), json!(status)];
        let mut members: Vec<(&str, Value)> = KEYS.into_iter().zip(values).collect();
        if let Some((group, score)) = row.figures() {
            for (key, figure) in FIGURES {
                let is_hidden = TIMES.contains(&key) && !self.is_timed(solver);
                members.push((key, if is_hidden { Value::Null } else { figure(group, score) }));
            }
            if let Some(work) = &score.work {
                members.extend(WORK.map(|(key, figure)| (key, figure(group, work))));
            }
            if score.incomplete.is_some() {
                let own =
                    members[KEYS.len()..].iter_mut().filter(|(key, _)| !OF_THE_PAIRS.contains(key));
                own.for_each(|(_, figure)| *figure = Value::Null);
            }
            members.push((INCOMPLETE, json!(score.incomplete.is_some())));
        }
        Object(members)
    }
}
