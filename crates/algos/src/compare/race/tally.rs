//! The sums from which a race's figures are made.

use std::collections::BTreeMap;
use std::time::Duration;

use primepath_core::Query;

use super::statistics::{Mean, deviation};
use super::work::{WorkTally, WorstPair};
use super::{Group, NoLadder, PairResult, Race, Score};
use crate::compare::Probe;
use crate::search::{Solver, Stats};

/// Sums over all rounds, for one [`Group`].
#[derive(Default)]
pub(super) struct GroupTally {
    by_work: bool,
    rounds: usize,
    /// The results with a ladder.
    ladders: usize,
    /// The results with none.
    no_ladder: usize,
    /// Those of `no_ladder` that needed no search.
    unsearched: usize,
    /// Whether the fewest steps are unknown for any ladder.
    lacks_fewest: bool,
    floors: Mean,
    by_solver: BTreeMap<String, SolverTally>,
}

/// Sums over all rounds, for one [`Score`].
#[derive(Default)]
struct SolverTally {
    seconds_by_round: Vec<f64>,
    set_up: Duration,
    expanded: u64,
    generated: u64,
    tested: u64,
    stored: u64,
    extra_steps: usize,
    work: WorkTally,
    no_ladder_seconds: Mean,
    no_ladder_expanded: Mean,
    no_ladder_worst: WorstPair,
}

impl GroupTally {
    pub fn new(race: Race) -> Self {
        Self { by_work: race.by_work, ..Self::default() }
    }

    pub fn add(&mut self, round: usize, result: &PairResult) {
        let Some(check) = &result.check else { return };
        let best = check.answer();
        self.rounds = round + 1;
        if best.ladder().is_some() {
            self.ladders += 1;
            self.lacks_fewest |= result.fewest_steps().is_none();
        } else {
            self.no_ladder += 1;
            self.unsearched += usize::from(!best.needed_search());
        }
        if let Some(Ok(floor)) = result.floor {
            self.floors.add(floor as f64);
        }
        for outcome in check.outcomes().iter().filter(|outcome| outcome.answer.is_finished()) {
            let stats = &outcome.stats;
            let tally = self.by_solver.entry(outcome.solver.to_string()).or_default();
            tally.set_up = tally.set_up.max(stats.set_up);
            if let (Some(steps), Some(fewest)) = (outcome.answer.steps(), best.steps()) {
                tally.add_ladder(round, stats, steps - fewest);
                if self.by_work {
                    tally.work.add(result, stats, steps);
                }
            } else {
                tally.add_no_ladder(result.query, stats);
            }
        }
    }

    pub fn group(&self, steps: Option<usize>, finishers: &[Solver], probe: &Probe) -> Group {
        let has_every_floor = self.floors.count == self.ladders;
        let floor = if has_every_floor { self.floors.value() } else { None };
        let each_round = |results: usize| results.div_ceil(self.rounds);
        let mut group = Group {
            steps,
            pairs: each_round(self.ladders) + each_round(self.no_ladder),
            no_ladder: each_round(self.no_ladder),
            unsearched: each_round(self.unsearched),
            floor,
            scores: finishers.iter().map(|solver| self.score(solver, floor, probe)).collect(),
        };
        group.set_ratios();
        group
    }

    fn score(&self, solver: &Solver, floor: Option<f64>, probe: &Probe) -> Score {
        let tally = &self.by_solver[solver.name()];
        let searches = self.ladders.max(1) as f64;
        let times = &tally.seconds_by_round;
        // `sum` would give -0.0 for no times.
        let seconds = times.iter().fold(0.0, |sum, time| sum + time) / searches;
        let seconds_spread = match deviation(times) {
            Some(spread) if seconds > 0.0 => Some(spread * times.len() as f64 / searches),
            _ => None,
        };
        Score {
            solver: solver.clone(),
            seconds,
            seconds_spread,
            ratio: 1.0,
            ratio_spread: None,
            set_up_seconds: tally.set_up.as_secs_f64(),
            expanded: tally.expanded as f64 / searches,
            generated: tally.generated as f64 / searches,
            tested: tally.tested as f64 / searches,
            stored: tally.stored as f64 / searches,
            extra_steps: (!self.lacks_fewest).then_some(tally.extra_steps as f64 / searches),
            incomplete: probe.found(solver),
            work: tally.work.work(floor),
            no_ladder: tally.no_ladder(),
        }
    }
}

impl SolverTally {
    fn add_ladder(&mut self, round: usize, stats: &Stats, extra_steps: usize) {
        self.seconds_by_round.resize(round + 1, 0.0);
        self.seconds_by_round[round] += stats.time.as_secs_f64();
        self.expanded += stats.expanded;
        self.generated += stats.generated;
        self.tested += stats.tested;
        self.stored += stats.stored;
        self.extra_steps += extra_steps;
    }

    fn add_no_ladder(&mut self, query: Query, stats: &Stats) {
        self.no_ladder_worst.add(query, stats);
        self.no_ladder_seconds.add(stats.time.as_secs_f64());
        self.no_ladder_expanded.add(stats.expanded as f64);
    }

    fn no_ladder(&self) -> Option<NoLadder> {
        let seconds = self.no_ladder_seconds.value()?;
        let expanded = self.no_ladder_expanded.value()?;
        let worst = self.no_ladder_worst.query?;
        Some(NoLadder { seconds, expanded, worst })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_carries_the_spread_of_both_times() {
        let mut tally = GroupTally { rounds: 3, ladders: 30, ..GroupTally::default() };
        let solvers = ["slow", "fast"].map(|name| Solver::new(name, "", |_, _, _, _| Ok(None)));
        for (name, seconds) in [("slow", [19.5, 20.0, 20.5]), ("fast", [9.25, 10.0, 10.75])] {
            let seconds_by_round = seconds.into();
            let sums = SolverTally { seconds_by_round, expanded: 60, ..SolverTally::default() };
            tally.by_solver.insert(name.to_owned(), sums);
        }
        let score = tally.group(None, &solvers, &Probe::default()).scores.remove(0);
        assert_eq!((score.seconds, score.ratio, score.expanded), (2.0, 2.0, 2.0));
        assert!((score.seconds_spread.unwrap() - 0.05).abs() < 1e-9);
        // 2.5% and 7.5% make 7.906%.
        assert!((score.ratio_spread.unwrap() - 0.158_114).abs() < 1e-6);
    }
}
