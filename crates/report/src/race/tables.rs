//! The summary for people.

use primepath_algos::{Score, Work};

use super::results::{Results, Row, Status};
use crate::table::{Format, Table};
use crate::text::{counted, decimals, or_empty, time};

/// Past this share of its figure, a spread is no error bar: something disturbed a round.
const NOISY: f64 = 0.5;

const TIME_HEADING: [&str; 6] = ["time", "spread", "ratio", "expanded", "tested", "stored"];
const WORK_HEADING: [&str; 6] = ["expanded", "±", "median", "worst", "branching", "over floor"];

const BELOW_THE_FLOOR: &str = "
The floor binds exact searches that know only the Hamming distance. One that
knows more, such as bae or h=mod3, may go below it, and so may an inexact one.
";

impl Results<'_> {
    /// A small table for each group, so that none passes 80 columns.
    pub fn text(&self) -> String {
        // In a race by steps, a solver that dropped out belongs to no one ladder length.
        let is_beside = |a: &Row, b: &Row| {
            let has_steps = !self.by_steps || a.label.steps.is_some();
            a.label == b.label && (has_steps || a.figures().is_some() == b.figures().is_some())
        };
        let mut blocks = Vec::new();
        for rows in self.rows().chunk_by(is_beside) {
            let mut title = rows[0].label.to_string();
            if let Some((group, _)) = rows[0].figures() {
                if self.by_steps && rows[0].label.steps.is_none() {
                    title += ", no ladder";
                }
                title += &format!(", {}", counted(group.pairs, "pair"));
                title += &or_empty(group.floor.map(|floor| format!(", floor {}", figure(floor))));
                if group.unsearched == group.pairs {
                    blocks.push(format!("{title}: no pair needed a search.\n"));
                    continue;
                }
            }
            let table = Table::new(Format::Text, ["solver"].into_iter().chain(self.heading()));
            let line = |row: &Row| {
                [vec![row.solver.to_string()], cells(row, self.is_timed(row.solver))].concat()
            };
            blocks.push(format!(
                "{title}\n{}",
                table.whole(&Vec::from_iter(rows.iter().map(line)), 80)
            ));
        }
        blocks.join("\n") + self.footnote()
    }

    /// One table of all the groups.
    pub fn markdown(&self) -> String {
        let keys =
            [Some("solver"), Some("digits"), self.by_steps.then_some("steps"), Some("pairs")];
        let keys = keys.into_iter().chain([self.by_work.then_some("floor")]).flatten();
        let (table, mut rows) =
            (Table::new(Format::Markdown, keys.chain(self.heading())), Vec::new());
        for row in self.rows() {
            let group = row.figures().map(|(group, _)| group);
            let mut keys = vec![row.solver.to_string(), row.label.digits.to_string()];
            if self.by_steps {
                let no_steps = if group.is_some() { "none" } else { "" };
                keys.push(row.label.steps.map_or(no_steps.to_owned(), |steps| steps.to_string()));
            }
            keys.push(or_empty(group.map(|group| group.pairs)));
            if self.by_work {
                keys.push(or_empty(group.and_then(|group| group.floor).map(figure)));
            }
            rows.push([keys, cells(&row, self.is_timed(row.solver))].concat());
        }
        table.whole(&rows, usize::MAX) + self.footnote()
    }

    fn heading(&self) -> impl Iterator<Item = &'static str> {
        let extra = self.solvers.iter().any(|solver| !solver.is_exact()).then_some("extra");
        (if self.by_work { WORK_HEADING } else { TIME_HEADING }).into_iter().chain(extra)
    }

    fn footnote(&self) -> &'static str {
        let mut groups = self.races.iter().flat_map(|(_, standings)| &standings.groups);
        if groups.any(|group| group.floor.is_some()) { BELOW_THE_FLOOR } else { "" }
    }
}

fn cells(row: &Row, is_timed: bool) -> Vec<String> {
    let score = match row.status {
        Status::Stopped => return vec!["stopped".to_owned()],
        Status::Wrong => return vec!["wrong".to_owned()],
        Status::NotRun => return vec!["not run".to_owned()],
        Status::Finished(_, score) if score.incomplete.is_some() => {
            return vec!["incomplete".to_owned()];
        }
        Status::Finished(group, _) if group.unsearched == group.pairs => {
            return vec!["no search".to_owned()];
        }
        Status::Finished(_, score) => score,
    };
    let (mut cells, counts) = match &score.work {
        Some(work) => (Vec::new(), work_cells(score, work)),
        None => {
            let times = if is_timed { time_cells(score) } else { vec![String::new(); 3] };
            (times, [score.expanded, score.tested, score.stored].map(count).into())
        }
    };
    cells.extend(counts);
    cells.push(score.extra_steps.map_or("?".to_owned(), figure));
    cells
}

fn time_cells(score: &Score) -> Vec<String> {
    let spread = score.seconds_spread.map(|spread| percent(spread / score.seconds));
    vec![time(score.seconds), or_empty(spread), ratio(score.ratio, score.ratio_spread)]
}

fn work_cells(score: &Score, work: &Work) -> Vec<String> {
    vec![
        figure(score.expanded),
        or_empty(work.error.map(figure)),
        count(work.median),
        count(work.max as f64),
        or_empty(work.branching.map(figure)),
        or_empty(work.over_floor.map(figure)),
    ]
}

/// Three figures, or all the whole ones.
fn figure(value: f64) -> String {
    if value < 100.0 { format!("{value:.*}", decimals(value)) } else { count(value) }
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
