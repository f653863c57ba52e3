//! The summary as line charts.

use std::collections::BTreeSet;

use primepath_algos::{Rules, Space};

use super::results::{Results, Row};
use crate::plot::{self, Chart, Line};

impl Results<'_> {
    /// Time or work against digits, or work against steps, as SVG.
    pub fn svg(&self, rules: Rules) -> String {
        plot::svg(&self.charts(rules))
    }

    fn charts(&self, rules: Rules) -> Vec<Chart> {
        let rows = self.rows();
        if self.by_steps {
            let chart = |rows: &[Row]| {
                let biased = rows.iter().filter(|row| row.label.is_uniform == Some(false));
                let biased = BTreeSet::from_iter(biased.filter_map(|row| row.label.steps));
                let mut title = format!("Work at {} digits", rows[0].label.digits);
                if !biased.is_empty() {
                    title += &format!(" (not uniform at {biased:?} steps)").replace(['{', '}'], "");
                }
                self.chart(title, "steps of a shortest ladder", rows)
            };
            return rows.chunk_by(|a, b| a.label.digits == b.label.digits).map(chart).collect();
        }
        let title = if self.by_work { "Mean work for a pair" } else { "Mean time for a pair" };
        let has_no_ladder = rows.iter().filter_map(Row::figures).any(|(it, _)| it.no_ladder > 0);
        let title = format!("{title}{}", if has_no_ladder { " that has a ladder" } else { "" });
        // Past the sieve, every candidate costs a primality test, so the times jump.
        let sieved = (1..).take_while(|&digits| rules.space(digits).is_ok_and(Space::is_small));
        let mark = (!self.by_work).then(|| (sieved.count() as i32, "the sieve ends"));
        vec![Chart { mark, ..self.chart(title, "digits", &rows) }]
    }

    fn chart(&self, title: String, x_label: &'static str, rows: &[Row]) -> Chart {
        let is_of_time = !self.by_steps && !self.by_work;
        let x = |row: &Row| {
            if self.by_steps { row.label.steps } else { Some(row.label.digits as usize) }
        };
        let gaps = rows.iter().filter_map(x).map(|x| (x as i32, None));
        let line = |name: &str| Line { name: name.to_owned(), points: gaps.clone().collect() };
        let mut lines: Vec<Line> = self.solvers.iter().map(|solver| line(solver.name())).collect();
        let mut floor = line("the floor");
        for row @ Row { solver, .. } in rows {
            let (Some(x), Some((group, score))) = (x(row), row.figures()) else { continue };
            let y = if is_of_time { score.seconds * 1e3 } else { score.expanded };
            if let Some(line) = lines.iter_mut().find(|line| line.name == solver.name())
                && score.incomplete.is_none()
                && (!is_of_time || self.is_timed(solver))
            {
                line.points.insert(x as i32, Some(y));
            }
            floor.points.insert(x as i32, group.floor);
        }
        let y_label = if is_of_time { "milliseconds" } else { "primes expanded" };
        Chart { title, x_label, y_label, lines, dashed: self.by_work.then_some(floor), mark: None }
    }
}
