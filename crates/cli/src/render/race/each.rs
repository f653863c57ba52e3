//! A row for each pair and solver. Widths are fixed beforehand, so that the rows can stream.

use std::collections::BTreeSet;
use std::io::{self, Write};

use primepath_algos::unstable::remote;
use primepath_algos::{Heat, Outcome, Solver, Space};
use serde_json::json;

use super::{Format, Label};
use crate::render::answer;
use crate::render::json::{self, Object};
use crate::render::table::{column_width, markdown_row, markdown_rule, write_csv_row};
use crate::units::time;

pub struct EachPair<'a> {
    format: Format,
    solvers: &'a [Solver],
    by_work: bool,
    prime_width: usize,
    has_heading: bool,
    notes: BTreeSet<String>,
}

impl<'a> EachPair<'a> {
    pub fn new(
        format: Format,
        solvers: &'a [Solver],
        by_work: bool,
        widest: Option<Space>,
    ) -> Self {
        let prime_width = widest.map_or(0, column_width);
        Self { format, solvers, by_work, prime_width, has_heading: false, notes: BTreeSet::new() }
    }

    pub fn write(&mut self, out: &mut impl Write, label: Label, heat: &Heat) -> io::Result<()> {
        for solver in self.solvers {
            let object = self.object(label, heat, solver);
            let keys: Vec<&str> = object.0.iter().map(|&(key, _)| key).collect();
            if self.format == Format::Json {
                json::write_line(out, &object)?;
                continue;
            }
            if !std::mem::replace(&mut self.has_heading, true) {
                self.write_cells(out, &keys, keys.iter().map(ToString::to_string).collect())?;
                if self.format == Format::Md {
                    write!(out, "{}", markdown_rule(keys.len()))?;
                }
            }
            self.write_cells(out, &keys, object.cells())?;
        }
        self.notes.extend(answer::miscounted(heat.outcomes()));
        if let Some(Err(limit)) = heat.floor {
            self.notes.insert(format!("at {label}, working out the floor stopped: {limit}"));
        }
        Ok(())
    }

    pub fn notes(self) -> BTreeSet<String> {
        self.notes
    }

    fn object(&self, label: Label, heat: &Heat, solver: &Solver) -> Object {
        let outcome = heat.outcomes().iter().find(|outcome| outcome.solver == solver.name());
        let status = match (outcome, heat.wrong.iter().find(|&&(name, _)| name == solver.name())) {
            (Some(outcome), _) => json::status(&outcome.answer),
            (None, Some((_, bug))) if bug.was_not_run() => "not_run",
            (None, Some(_)) => "wrong",
            (None, None) => "skipped",
        };
        // How far a stopped search came depends on the machine.
        let finished: Option<&Outcome> = outcome.filter(|outcome| outcome.answer.is_finished());
        let stats = finished.filter(|it| it.incomplete.is_none()).map(|outcome| outcome.stats);
        let taken = finished.and_then(remote::time).filter(|_| !self.by_work);
        let seconds = taken.map(|time| time.as_nanos() as f64 / 1e9);
        let mut members = vec![
            ("digits", json!(label.digits)),
            ("from", json!(heat.query.from().to_string())),
            ("to", json!(heat.query.to().to_string())),
            ("fewest_steps", json!(heat.fewest_steps())),
            ("solver", json!(solver.name())),
            ("status", json!(status)),
            ("steps", json!(finished.and_then(|outcome| outcome.answer.steps()))),
            ("expanded", json!(stats.map(|stats| stats.expanded))),
            ("generated", json!(stats.map(|stats| stats.generated))),
            ("tested", json!(stats.map(|stats| stats.tested))),
            ("stored", json!(stats.map(|stats| stats.stored))),
            ("seconds", json!(seconds)),
        ];
        if self.by_work {
            members.push(("floor", json!(heat.floor.and_then(Result::ok))));
        }
        members.push(("incomplete", json!(finished.map(|it| it.incomplete.is_some()))));
        Object(members)
    }

    fn write_cells(
        &self,
        out: &mut impl Write,
        keys: &[&str],
        cells: Vec<String>,
    ) -> io::Result<()> {
        match self.format {
            Format::Md => write!(out, "{}", markdown_row(&cells)),
            Format::Table => {
                let padded = keys.iter().zip(cells).map(|(key, cell)| self.padded(key, &cell));
                writeln!(out, "{}", padded.collect::<Vec<String>>().join("  ").trim_end())
            }
            Format::Csv | Format::Json => write_csv_row(out, &cells),
        }
    }

    fn padded(&self, key: &str, cell: &str) -> String {
        let names = self.solvers.iter().map(|solver| solver.name().chars().count());
        match key {
            "solver" => format!("{cell:<0$}", names.fold(key.len(), usize::max)),
            "status" => format!("{cell:<0$}", "impossible".len()),
            "seconds" => format!("{:>7}", cell.parse().map_or(cell.to_owned(), time)),
            "from" | "to" => format!("{cell:>0$}", self.prime_width.max(key.len())),
            "tested" => format!("{cell:>9}"),
            _ => format!("{cell:>0$}", key.len()),
        }
    }
}
