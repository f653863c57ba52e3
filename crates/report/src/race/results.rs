//! The standings at each length, as rows.

use std::fmt;

use primepath_algos::compare::{Group, Score, Standings};
use primepath_algos::{Query, Solver, Verdict};

use crate::text::counted;

/// What some pairs have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label {
    /// Their length.
    pub digits: u32,
    /// The steps of their shortest ladders, if they were chosen by that.
    pub steps: Option<usize>,
    /// Whether they were drawn uniformly from all the pairs so far apart, if they were chosen by
    /// their steps.
    pub is_uniform: Option<bool>,
}

impl Label {
    /// For pairs that were not chosen by their steps.
    pub const fn new(digits: u32) -> Self {
        Self { digits, steps: None, is_uniform: None }
    }

    /// Whether the pairs were chosen by their steps, and not uniformly.
    pub(super) fn is_biased(self) -> bool {
        self.is_uniform == Some(false)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", counted(self.digits, "digit"))?;
        if let Some(steps) = self.steps {
            write!(f, ", {}", counted(steps, "step"))?;
        }
        Ok(())
    }
}

/// All the races of one comparison.
pub struct Results<'a> {
    /// Those that entered.
    pub solvers: &'a [Solver],
    /// Whether there is a row for each number of steps.
    pub by_steps: bool,
    /// Whether work was counted, in place of time.
    pub by_work: bool,
    /// The standings on each set of pairs.
    pub races: Vec<(Label, Standings)>,
}

/// One solver at one length, and perhaps one ladder length.
pub(super) struct Row<'a> {
    pub label: Label,
    pub solver: &'a Solver,
    pub status: RowStatus<'a>,
    /// The pair that took it the most expansions, or at which it dropped out. Every row of a race
    /// by work has one: a single null would make pandas turn the column's primes into floats.
    pub worst: Option<Query>,
}

#[derive(Clone, Copy)]
pub(super) enum RowStatus<'a> {
    Finished(&'a Group, &'a Score),
    Stopped,
    Wrong,
    NotRun,
}

impl<'a> Row<'a> {
    pub fn group(&self) -> Option<&'a Group> {
        match self.status {
            RowStatus::Finished(group, _) => Some(group),
            RowStatus::Stopped | RowStatus::Wrong | RowStatus::NotRun => None,
        }
    }

    pub fn score(&self) -> Option<&'a Score> {
        match self.status {
            RowStatus::Finished(_, score) => Some(score),
            RowStatus::Stopped | RowStatus::Wrong | RowStatus::NotRun => None,
        }
    }

    /// The score, unless the solver did work that was not counted.
    pub fn complete_score(&self) -> Option<&'a Score> {
        self.score().filter(|score| score.incomplete.is_none())
    }

    /// The complete score, if some of the pairs have a ladder.
    pub fn score_on_ladders(&self) -> Option<&'a Score> {
        if self.group()?.has_ladders() { self.complete_score() } else { None }
    }
}

impl Results<'_> {
    pub(super) fn is_timed(&self, solver: &Solver) -> bool {
        !self.by_work && solver.capabilities().is_timed
    }

    /// The fewest solvers that finished any one race.
    pub fn least_finishers(&self) -> usize {
        self.races.iter().map(|(_, standings)| standings.finishers.len()).min().unwrap_or(0)
    }

    /// The groups of all the races.
    pub(super) fn groups(&self) -> impl Iterator<Item = &Group> {
        self.races.iter().flat_map(|(_, standings)| &standings.groups)
    }

    /// In each race, the solvers that finished come first.
    pub(super) fn rows(&self) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for (label, standings) in &self.races {
            for group in &standings.groups {
                let label = Label { steps: label.steps.or(group.steps), ..*label };
                for score in self.ranked_scores(group) {
                    let status = RowStatus::Finished(group, score);
                    rows.push(Row {
                        label,
                        solver: &score.solver,
                        status,
                        worst: worst_pair(score),
                    });
                }
            }
            for solver in self.solvers {
                if let Some(status) = dropped_out(standings, solver) {
                    let worst = last_pair(standings, solver);
                    rows.push(Row { label: *label, solver, status, worst });
                }
            }
        }
        rows
    }

    fn ranked_scores<'a>(&self, group: &'a Group) -> Vec<&'a Score> {
        let mut scores: Vec<&Score> = group.scores.iter().collect();
        if self.by_work {
            scores
                .sort_by(|a, b| work_for_ranking(group, a).total_cmp(&work_for_ranking(group, b)));
        }
        scores
    }
}

fn work_for_ranking(group: &Group, score: &Score) -> f64 {
    // Counts that are incomplete must not win.
    if score.incomplete.is_some() {
        return f64::INFINITY;
    }
    match score.no_ladder {
        Some(no_ladder) if !group.has_ladders() => no_ladder.expanded,
        _ => score.expanded,
    }
}

/// Pairs with no ladder count only if there are no others.
fn worst_pair(score: &Score) -> Option<Query> {
    match score.work {
        Some(work) => Some(work.worst),
        None => Some(score.no_ladder?.worst),
    }
}

fn last_pair(standings: &Standings, solver: &Solver) -> Option<Query> {
    let (_, pair) = standings.last_pairs.iter().find(|(other, _)| other == solver)?;
    Some(*pair)
}

/// Why `solver` did not finish the race, if it did not.
fn dropped_out(standings: &Standings, solver: &Solver) -> Option<RowStatus<'static>> {
    if standings.stopped.iter().any(|(stopped, _)| stopped == solver) {
        return Some(RowStatus::Stopped);
    }
    let (_, bug) = standings.wrong.iter().find(|(wrong, _)| wrong == solver)?;
    Some(if bug.verdict == Verdict::NotRun { RowStatus::NotRun } else { RowStatus::Wrong })
}
