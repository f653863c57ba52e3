//! The rows of a race, in each form.

use primepath_algos::Solver;
use serde::Serialize;

use super::race::{Figures, Row};
use crate::render::plot::Chart;
use crate::render::table::Table;
use crate::render::units::time;

#[derive(Serialize)]
pub struct Json<'a> {
    pub base: u32,
    pub seed: u64,
    pub rounds: u8,
    pub rows: &'a [Row],
}

pub fn table(rows: &[Row], by_steps: bool) -> Table {
    let heading = [
        "solver", "digits", "steps", "pairs", "time", "spread", "ratio", "expanded", "tested",
        "stored",
    ];
    let mut table = Table::new(heading.into_iter().filter(|&name| by_steps || name != "steps"));
    for row in rows {
        let mut cells = vec![row.solver.to_owned(), row.digits.to_string()];
        if by_steps {
            let no_steps = if row.figures.is_some() { "none" } else { "" };
            cells.push(row.steps.map_or(no_steps.to_owned(), |steps| steps.to_string()));
        }
        match row.figures {
            None => cells.extend([String::new(), "stopped".to_owned()]),
            Some(figures) => cells.extend([
                figures.pairs.to_string(),
                time(figures.seconds),
                optional(figures.seconds_spread, |spread| {
                    format!("±{:.0}%", 100.0 * spread / figures.seconds)
                }),
                format!(
                    "{:.2}{}",
                    figures.ratio,
                    optional(figures.ratio_spread, |spread| format!(" ± {spread:.2}"))
                ),
                format!("{:.0}", figures.expanded),
                format!("{:.0}", figures.tested),
                format!("{:.0}", figures.stored),
            ]),
        }
        table.push(cells);
    }
    table
}

pub fn csv(rows: &[Row]) -> String {
    let mut csv = "digits,steps,solver,status,pairs,seconds,seconds_spread,ratio,ratio_spread,expanded,tested,stored\n".to_owned();
    for Row { digits, steps, solver, status, figures } in rows {
        let numbers = figures.map_or([None; 8], |f| {
            let Figures {
                pairs,
                seconds,
                seconds_spread,
                ratio,
                ratio_spread,
                expanded,
                tested,
                stored,
            } = f;
            [
                Some(pairs as f64),
                Some(seconds),
                seconds_spread,
                Some(ratio),
                ratio_spread,
                Some(expanded),
                Some(tested),
                Some(stored),
            ]
        });
        let numbers = numbers.map(|number| optional(number, |number| number.to_string())).join(",");
        csv += &format!(
            "{digits},{},{solver},{status},{numbers}\n",
            optional(*steps, |steps| steps.to_string())
        );
    }
    csv
}

fn optional<T>(value: Option<T>, write: impl Fn(T) -> String) -> String {
    value.map(write).unwrap_or_default()
}

pub fn charts(rows: &[Row], by_steps: bool) -> Vec<Chart> {
    if !by_steps {
        let lines = lines(rows, |row| Some((row.digits, row.figures?.seconds * 1e3)));
        return vec![Chart {
            title: "Mean time for a pair".to_owned(),
            x_label: "digits",
            y_label: "milliseconds",
            lines,
        }];
    }
    let chart = |rows: &[Row]| Chart {
        title: format!("Work at {} digits", rows[0].digits),
        x_label: "steps of a shortest ladder",
        y_label: "primes expanded",
        lines: lines(rows, |row| Some((row.steps? as u32, row.figures?.expanded))),
    };
    rows.chunk_by(|a, b| a.digits == b.digits).map(chart).collect()
}

fn lines(
    rows: &[Row],
    point: impl Fn(&Row) -> Option<(u32, f64)>,
) -> Vec<(String, Vec<(u32, f64)>)> {
    let rows_of = |name: &'static str| rows.iter().filter(move |row| row.solver == name);
    let raced =
        Solver::all().iter().map(Solver::name).filter(|name| rows_of(name).next().is_some());
    raced.map(|name| (name.to_owned(), rows_of(name).filter_map(&point).collect())).collect()
}
