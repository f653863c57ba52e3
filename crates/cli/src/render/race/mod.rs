//! The standings of a race, in each form.

use primepath_algos::{Group, Score, Solver, Standings};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::messages;
use super::plot::Chart;
use super::table::{TextTable, or_empty};
use crate::units::{counted, decimals, time};

/// Past this share of its figure, a spread is no error bar: something disturbed a round.
const NOISY: f64 = 0.5;

pub struct Results<'a> {
    pub solvers: &'a [Solver],
    pub by_steps: bool,
    /// By the number of digits.
    pub lengths: Vec<(u32, Standings)>,
}

/// One solver at one length, and perhaps one ladder length.
#[derive(Serialize)]
struct Row<'a> {
    digits: u32,
    steps: Option<usize>,
    solver: &'static str,
    status: &'static str,
    /// `None` if a limit stopped the solver.
    #[serde(flatten, serialize_with = "figures_as_json")]
    figures: Option<(&'a Group, &'a Score)>,
}

impl Results<'_> {
    /// A small table for each group, so that none passes 80 columns.
    pub fn text(&self) -> String {
        let mut blocks = Vec::new();
        for rows in self.rows().chunk_by(|a, b| a.digits == b.digits && self.is_beside(a, b)) {
            let mut title = counted(rows[0].digits, "digit");
            if let Some((group, _)) = rows[0].figures {
                match group.steps {
                    Some(steps) => title += &format!(", {}", counted(steps, "step")),
                    None if self.by_steps => title += ", no ladder",
                    None => {}
                }
                title += &format!(", {}", counted(group.pairs, "pair"));
                if group.unsearched == group.pairs {
                    blocks.push(format!("{title}: no pair needed a search.\n"));
                    continue;
                }
            }
            let mut table = TextTable::new(["solver"].into_iter().chain(self.figure_names()));
            for row in rows {
                table.push([row.solver.to_owned()].into_iter().chain(row.for_people()));
            }
            blocks.push(format!("{title}\n{}", table.text()));
        }
        blocks.join("\n")
    }

    /// One table for people.
    pub fn flat_table(&self) -> TextTable {
        let keys = ["solver", "digits", "steps", "pairs"];
        let keys = keys.into_iter().filter(|&name| self.by_steps || name != "steps");
        let mut table = TextTable::new(keys.chain(self.figure_names()));
        for row in self.rows() {
            let mut cells = vec![row.solver.to_owned(), row.digits.to_string()];
            if self.by_steps {
                let no_steps = if row.figures.is_some() { "none" } else { "" };
                cells.push(row.steps.map_or(no_steps.to_owned(), |steps| steps.to_string()));
            }
            cells.push(or_empty(row.figures.map(|(group, _)| group.pairs)));
            table.push(cells.into_iter().chain(row.for_people()));
        }
        table
    }

    /// One table for programs.
    pub fn data_table(&self) -> TextTable {
        let keys = ["digits", "steps", "solver", "status", "pairs"];
        let mut table = TextTable::new(keys.into_iter().chain(FIGURES.map(|(name, _)| name)));
        for Row { digits, steps, solver, status, figures } in self.rows() {
            let mut cells = vec![digits.to_string(), or_empty(steps), solver.into(), status.into()];
            if let Some((group, score)) = figures {
                cells.push(group.pairs.to_string());
                cells.extend(FIGURES.map(|(_, figure)| or_empty(figure(score))));
            }
            table.push(cells);
        }
        table
    }

    pub fn json(&self, base: u32, seed: u64, rounds: u8) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a> {
            base: u32,
            seed: u64,
            rounds: u8,
            rows: Vec<Row<'a>>,
        }
        Json { base, seed, rounds, rows: self.rows() }
    }

    pub fn charts(&self) -> Vec<Chart> {
        let rows = self.rows();
        if !self.by_steps {
            let lines = self.lines(&rows, |row| Some((row.digits, row.figures?.1.seconds * 1e3)));
            let title = "Mean time for a pair".to_owned();
            return vec![Chart { title, x_label: "digits", y_label: "milliseconds", lines }];
        }
        let chart = |rows: &[Row]| Chart {
            title: format!("Work at {} digits", rows[0].digits),
            x_label: "steps of a shortest ladder",
            y_label: "primes expanded",
            lines: self.lines(rows, |row| Some((row.steps? as u32, row.figures?.1.expanded))),
        };
        rows.chunk_by(|a, b| a.digits == b.digits).map(chart).collect()
    }

    /// What a reader needs so as not to be misled.
    pub fn notes(&self) -> Vec<String> {
        let (mut notes, mut has_searched, mut lacks_fewest) = (Vec::new(), false, false);
        for (digits, standings) in &self.lengths {
            for Group { pairs, unsearched, scores, .. } in &standings.groups {
                if *unsearched > 0 {
                    notes.push(format!(
                        "at {digits} digits, {unsearched} of {} needed no search: the ends alone \
                         show that there is no ladder",
                        counted(pairs, "pair")
                    ));
                }
                has_searched |= unsearched < pairs;
                lacks_fewest |= scores[0].extra_steps.is_none();
            }
        }
        if lacks_fewest {
            let note = "where no exact solver ran to the end, the extra steps are unknown, \
                        and steps may not be the fewest";
            notes.push(note.to_owned());
        }
        if has_searched && self.solvers.len() > 1 {
            notes.push("wherever several solvers finished, they passed the cross-check".into());
            if messages::has_bfs_and_dijkstra(self.solvers) {
                notes.push(messages::BFS_AND_DIJKSTRA.into());
            }
        }
        notes
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for &(digits, ref standings) in &self.lengths {
            for group in &standings.groups {
                for score in &group.scores {
                    let (steps, solver, figures) =
                        (group.steps, score.solver, Some((group, score)));
                    rows.push(Row { digits, steps, solver, status: "finished", figures });
                }
            }
            for solver in self.solvers.iter().map(Solver::name) {
                if standings.stopped.iter().any(|&(name, _)| name == solver) {
                    rows.push(Row { digits, steps: None, solver, status: "limit", figures: None });
                }
            }
        }
        rows
    }

    /// A stopped solver belongs to no one ladder length.
    fn is_beside(&self, a: &Row, b: &Row) -> bool {
        !self.by_steps || (a.steps, a.status) == (b.steps, b.status)
    }

    fn figure_names(&self) -> impl Iterator<Item = &'static str> {
        let extra = self.solvers.iter().any(|solver| !solver.is_exact()).then_some("extra");
        ["time", "spread", "ratio", "expanded", "tested", "stored"].into_iter().chain(extra)
    }

    fn lines(
        &self,
        rows: &[Row],
        point: impl Fn(&Row) -> Option<(u32, f64)>,
    ) -> Vec<(String, Vec<(u32, f64)>)> {
        let line = |solver: &Solver| {
            let rows = rows.iter().filter(|row| row.solver == solver.name());
            (solver.name().to_owned(), rows.filter_map(&point).collect())
        };
        self.solvers.iter().map(line).collect()
    }
}

type Figure = fn(&Score) -> Option<f64>;

/// The CSV columns and JSON keys after `pairs`.
const FIGURES: [(&str, Figure); 8] = [
    ("seconds", |score| Some(score.seconds)),
    ("seconds_spread", |score| score.seconds_spread),
    ("ratio", |score| Some(score.ratio)),
    ("ratio_spread", |score| score.ratio_spread),
    ("expanded", |score| Some(score.expanded)),
    ("tested", |score| Some(score.tested)),
    ("stored", |score| Some(score.stored)),
    ("extra_steps", |score| score.extra_steps),
];

fn figures_as_json<S: Serializer>(
    figures: &Option<(&Group, &Score)>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    if let Some((group, score)) = figures {
        map.serialize_entry("pairs", &group.pairs)?;
        for (name, figure) in FIGURES {
            map.serialize_entry(name, &figure(score))?;
        }
    }
    map.end()
}

impl Row<'_> {
    fn for_people(&self) -> Vec<String> {
        match self.figures {
            None => vec!["stopped".to_owned()],
            Some((group, _)) if group.unsearched == group.pairs => vec!["no search".to_owned()],
            Some((_, score)) => vec![
                time(score.seconds),
                or_empty(score.seconds_spread.map(|spread| percent(spread / score.seconds))),
                ratio(score.ratio, score.ratio_spread),
                count(score.expanded),
                count(score.tested),
                count(score.stored),
                score.extra_steps.map_or("?".to_owned(), |extra| format!("{extra:.2}")),
            ],
        }
    }
}

fn percent(share: f64) -> String {
    if share < NOISY { format!("±{:.0}%", 100.0 * share) } else { "noisy".to_owned() }
}

fn ratio(ratio: f64, spread: Option<f64>) -> String {
    let places = decimals(ratio);
    match spread {
        None => format!("{ratio:.places$}"),
        Some(spread) if spread < NOISY * ratio => format!("{ratio:.places$} ± {spread:.places$}"),
        Some(_) => format!("about {ratio:.*}", places.saturating_sub(1)),
    }
}

fn count(mean: f64) -> String {
    let millions = mean / 1e6;
    if millions < 1.0 {
        format!("{mean:.0}")
    } else {
        format!("{millions:.*}M", decimals(millions))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spread_as_large_as_its_figure_is_not_shown() {
        assert_eq!([ratio(40.01, Some(55.5)), percent(1.22)], ["about 40", "noisy"]);
        assert_eq!([ratio(1223.65, Some(213.03)), percent(0.16)], ["1224 ± 213", "±16%"]);
        assert_eq!([ratio(1.0, None), count(1_732_622.0)], ["1.00", "1.73M"]);
    }
}
