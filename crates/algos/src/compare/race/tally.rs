//! The sums from which a race's figures are made.

use std::collections::BTreeMap;
use std::time::Duration;

use super::work::{WorkTally, deviation, mean};
use super::{Group, Heat, Score};
use crate::compare::{CrossCheck, Probe};
use crate::search::{Answer, Solver};

/// Sums over all rounds, for one [`Group`].
#[derive(Default)]
pub(super) struct GroupTally {
    unsearched: usize,
    /// The heats that found a ladder, and whether the fewest steps are unknown for any.
    ladders: usize,
    lacks_fewest: bool,
    floors: Vec<f64>,
    by_solver: BTreeMap<String, Tally>,
}

/// Sums over all rounds, for one [`Score`].
#[derive(Default)]
struct Tally {
    searches: usize,
    seconds_by_round: Vec<f64>,
    set_up: Duration,
    expanded: u64,
    generated: u64,
    tested: u64,
    stored: u64,
    extra_steps: usize,
    work: WorkTally,
}

impl GroupTally {
    pub fn add(&mut self, round: usize, heat: &Heat, by_work: bool) {
        let finished = || heat.outcomes().iter().filter(|outcome| outcome.answer.is_finished());
        let answer = heat.check.as_ref().map(CrossCheck::answer);
        match answer {
            Some(Answer::Found(_)) => self.ladders += 1,
            Some(answer) if !answer.needed_search() => self.unsearched += 1,
            _ => {}
        }
        self.lacks_fewest |= !finished().any(|outcome| outcome.solver.is_exact());
        self.floors.extend(heat.floor.clone().and_then(Result::ok).map(|floor| floor as f64));
        let fewest = answer.and_then(Answer::steps).unwrap_or(0);
        for outcome in finished() {
            let tally = self.by_solver.entry(outcome.solver.to_string()).or_default();
            let stats = outcome.stats;
            tally.seconds_by_round.resize(round + 1, 0.0);
            tally.seconds_by_round[round] += stats.time.as_secs_f64();
            tally.set_up = tally.set_up.max(stats.set_up);
            tally.searches += 1;
            tally.expanded += stats.expanded;
            tally.generated += stats.generated;
            tally.tested += stats.tested;
            tally.stored += stats.stored;
            tally.extra_steps += outcome.answer.steps().unwrap_or(0) - fewest;
            if by_work {
                tally.work.add(heat, outcome);
            }
        }
    }

    /// Gives `None` if there are no finishers.
    pub fn group(
        &self,
        steps: Option<usize>,
        finishers: &[Solver],
        probe: &Probe,
    ) -> Option<Group> {
        let first = &self.by_solver[finishers.first()?.name()];
        let rounds = first.seconds_by_round.len();
        let floor = mean(&self.floors).filter(|_| self.floors.len() == self.ladders);
        let mut group = Group {
            steps,
            pairs: first.searches.div_ceil(rounds),
            unsearched: self.unsearched / rounds,
            floor,
            scores: finishers.iter().map(|solver| self.score(solver, floor, probe)).collect(),
        };
        group.set_ratios();
        Some(group)
    }

    fn score(&self, solver: &Solver, floor: Option<f64>, probe: &Probe) -> Score {
        let tally = &self.by_solver[solver.name()];
        let (times, searches) = (&tally.seconds_by_round, tally.searches as f64);
        let seconds = times.iter().sum::<f64>() / searches;
        let spread = deviation(times).map(|spread| spread * times.len() as f64 / searches);
        let extra_steps = tally.extra_steps as f64 / self.ladders.max(1) as f64;
        Score {
            solver: solver.clone(),
            seconds,
            seconds_spread: spread.filter(|_| seconds > 0.0),
            ratio: 1.0,
            ratio_spread: None,
            set_up_seconds: tally.set_up.as_secs_f64(),
            expanded: tally.expanded as f64 / searches,
            generated: tally.generated as f64 / searches,
            tested: tally.tested as f64 / searches,
            stored: tally.stored as f64 / searches,
            extra_steps: (!self.lacks_fewest).then_some(extra_steps),
            incomplete: probe.found(solver),
            work: tally.work.work(floor),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_carries_the_spread_of_both_times() {
        let mut tally = GroupTally::default();
        let solvers = ["slow", "fast"].map(|name| Solver::new(name, "", |_, _, _, _| Ok(None)));
        for (name, seconds) in [("slow", [19.5, 20.0, 20.5]), ("fast", [9.25, 10.0, 10.75])] {
            let seconds_by_round = seconds.into();
            let sums = Tally { searches: 30, seconds_by_round, expanded: 60, ..Tally::default() };
            tally.by_solver.insert(name.to_owned(), sums);
        }
        let score = tally.group(None, &solvers, &Probe::default()).unwrap().scores.remove(0);
        assert_eq!((score.seconds, score.ratio, score.expanded), (2.0, 2.0, 2.0));
        assert!((score.seconds_spread.unwrap() - 0.05).abs() < 1e-9);
        // 2.5% and 7.5% make 7.906%.
        assert!((score.ratio_spread.unwrap() - 0.158_114).abs() < 1e-6);
    }
}
