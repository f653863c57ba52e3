//! The results of `compare`: [`tables`] for people, [`data`] for programs, and [`each`] pair's rows.

mod data;
mod each;
mod tables;

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use primepath_algos::unstable::remote;
use primepath_algos::{Group, Rules, Score, Solver, Space, Standings};

pub use self::each::EachPair;
use super::plot::{Chart, Line};
use super::{answer, json, messages};
use crate::units::counted;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Md,
    Csv,
    Json,
}

/// What some pairs have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label {
    pub digits: u32,
    pub steps: Option<usize>,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", counted(self.digits, "digit"))?;
        self.steps.map_or(Ok(()), |steps| write!(f, ", {}", counted(steps, "step")))
    }
}

pub struct Results<'a> {
    pub solvers: &'a [Solver],
    pub by_steps: bool,
    pub by_work: bool,
    pub races: Vec<(Label, Standings)>,
}

/// One solver at one length, and perhaps one ladder length.
struct Row<'a> {
    label: Label,
    solver: &'static str,
    status: Status<'a>,
}

#[derive(Clone, Copy)]
enum Status<'a> {
    Finished(&'a Group, &'a Score),
    Stopped,
    Wrong,
    NotRun,
}

impl<'a> Row<'a> {
    fn figures(&self) -> Option<(&'a Group, &'a Score)> {
        match self.status {
            Status::Finished(group, score) => Some((group, score)),
            Status::Stopped | Status::Wrong | Status::NotRun => None,
        }
    }
}

impl Results<'_> {
    pub fn write(
        &self,
        out: &mut impl Write,
        format: Format,
        base: u32,
        seed: Option<u64>,
        rounds: u8,
    ) -> io::Result<()> {
        match format {
            Format::Table => write!(out, "{}", self.text()),
            Format::Md => write!(out, "{}", self.markdown()),
            Format::Csv => self.write_csv(out),
            Format::Json => json::write_line(out, &self.json(base, seed, rounds)),
        }
    }

    pub fn charts(&self, rules: Rules) -> Vec<Chart> {
        let rows = self.rows();
        if self.by_steps {
            let chart = |rows: &[Row]| {
                let title = format!("Work at {} digits", rows[0].label.digits);
                self.chart(title, "steps of a shortest ladder", rows)
            };
            return rows.chunk_by(|a, b| a.label.digits == b.label.digits).map(chart).collect();
        }
        let title = if self.by_work { "Mean work for a pair" } else { "Mean time for a pair" };
        // Past the sieve, every candidate costs a primality test, so the times jump.
        let sieved = (1..).take_while(|&digits| rules.space(digits).is_ok_and(Space::is_small));
        let mark = (!self.by_work).then(|| (sieved.count() as i32, "the sieve ends"));
        vec![Chart { mark, ..self.chart(title.to_owned(), "digits", &rows) }]
    }

    fn chart(&self, title: String, x_label: &'static str, rows: &[Row]) -> Chart {
        let is_of_time = !self.by_steps && !self.by_work;
        let line = |name: &str| Line { name: name.to_owned(), points: Vec::new() };
        let mut lines: Vec<Line> = self.solvers.iter().map(|solver| line(solver.name())).collect();
        let mut floor = line("the floor");
        for row @ Row { label, solver, .. } in rows {
            let x = if self.by_steps { label.steps } else { Some(label.digits as usize) };
            let (Some(x), Some((group, score))) = (x, row.figures()) else { continue };
            let y = if is_of_time { score.seconds * 1e3 } else { score.expanded };
            if let Some(line) = lines.iter_mut().find(|line| line.name == *solver)
                && score.incomplete.is_none()
                && (!is_of_time || self.is_timed(solver))
            {
                line.points.push((x as i32, y));
            }
            floor.points.extend(group.floor.map(|floor| (x as i32, floor)));
        }
        floor.points.dedup();
        let y_label = if is_of_time { "milliseconds" } else { "primes expanded" };
        Chart { title, x_label, y_label, lines, dashed: self.by_work.then_some(floor), mark: None }
    }

    fn is_timed(&self, name: &str) -> bool {
        !self.by_work && !self.solvers.iter().any(|it| it.name() == name && remote::is_marked(it))
    }

    /// What a reader needs so as not to be misled.
    pub fn notes(&self) -> Vec<String> {
        let (mut notes, mut incomplete) = (Vec::new(), BTreeMap::new());
        let (mut has_searched, mut lacks_fewest) = (false, false);
        for (label, standings) in &self.races {
            for Group { pairs, unsearched, scores, .. } in &standings.groups {
                if *unsearched > 0 {
                    notes.push(format!(
                        "at {label}, {unsearched} of {} needed no search: the ends alone show that \
                         there is no ladder",
                        counted(pairs, "pair")
                    ));
                }
                let has_ladders = scores[0].work.is_some_and(|work| work.branching.is_some());
                if has_ladders && scores[0].work.is_some_and(|work| work.over_floor.is_none()) {
                    notes.push(format!("at {label}, working out the floor reached a limit"));
                }
                has_searched |= unsearched < pairs;
                lacks_fewest |= scores[0].extra_steps.is_none();
            }
            incomplete.extend(standings.incomplete());
        }
        notes.extend(incomplete.into_iter().map(|(solver, why)| answer::incomplete(solver, why)));
        if lacks_fewest {
            let note = "where no exact solver ran to the end, the extra steps are unknown, \
                        and steps may not be the fewest";
            notes.push(note.to_owned());
        }
        if has_searched && messages::has_bfs_and_dijkstra(self.solvers) {
            notes.push(messages::BFS_AND_DIJKSTRA.into());
        }
        notes
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for &(label, ref standings) in &self.races {
            for group in &standings.groups {
                let mut scores: Vec<&Score> = group.scores.iter().collect();
                if self.by_work {
                    // Counts that are incomplete must not win.
                    let work = |it: &Score| it.incomplete.map_or(it.expanded, |_| f64::INFINITY);
                    scores.sort_by(|a, b| work(a).total_cmp(&work(b)));
                }
                let label = Label { steps: label.steps.or(group.steps), ..label };
                for score in scores {
                    rows.push(Row {
                        label,
                        solver: score.solver,
                        status: Status::Finished(group, score),
                    });
                }
            }
            for solver in self.solvers.iter().map(Solver::name) {
                if standings.stopped.iter().any(|&(name, _)| name == solver) {
                    rows.push(Row { label, solver, status: Status::Stopped });
                } else if let Some((_, bug)) = standings.wrong.iter().find(|it| it.0 == solver) {
                    let status = if bug.was_not_run() { Status::NotRun } else { Status::Wrong };
                    rows.push(Row { label, solver, status });
                }
            }
        }
        rows
    }
}
