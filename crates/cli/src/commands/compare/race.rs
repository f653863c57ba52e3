//! Runs the race and does its arithmetic.

use std::collections::BTreeMap;

use indicatif::ProgressBar;
use primepath_algos::{Answer, Bug, CrossCheck, Options, Outcome, Query, RandomPairs, Solver};
use serde::Serialize;

use crate::exit::with_advice;
use crate::render::messages;

/// A solver takes this many pairs in a row, so that it is not timed in another's cache.
const BLOCK: usize = 100;

pub struct Race {
    pub solvers: Vec<Solver>,
    pub options: Options,
    pub pairs: usize,
    pub rounds: usize,
    pub by_steps: bool,
    pub bar: ProgressBar,
}

/// One solver at one length, and perhaps one ladder length.
#[derive(Serialize)]
pub struct Row {
    pub digits: u32,
    /// With `--by-steps`, `None` stands for the pairs that have no ladder.
    pub steps: Option<usize>,
    pub solver: &'static str,
    pub status: &'static str,
    /// `None` if a limit stopped the solver: means over only the easy pairs would flatter it.
    #[serde(flatten)]
    pub figures: Option<Figures>,
}

/// Means for one pair.
#[derive(Clone, Copy, Serialize)]
pub struct Figures {
    pub pairs: usize,
    pub seconds: f64,
    pub seconds_spread: Option<f64>,
    pub ratio: f64,
    pub ratio_spread: Option<f64>,
    pub expanded: f64,
    pub tested: f64,
    pub stored: f64,
}

/// Sums over all rounds.
#[derive(Clone, Default)]
struct Tally {
    searches: usize,
    seconds_by_round: Vec<f64>,
    expanded: u64,
    tested: u64,
    stored: u64,
}

impl Race {
    pub fn run(&self, digits: u32, stream: &RandomPairs) -> Result<Vec<Row>, Bug> {
        let mut running = self.solvers.clone();
        let mut tallies: BTreeMap<Option<usize>, BTreeMap<&str, Tally>> = BTreeMap::new();
        for round in 0..self.rounds {
            let mut queries = stream.clone().take(self.pairs).peekable();
            while queries.peek().is_some() && !running.is_empty() {
                let block: Vec<Query> = queries.by_ref().take(BLOCK).collect();
                for check in self.run_block(digits, &block, &mut running)? {
                    let group = tallies
                        .entry(check.answer().steps().filter(|_| self.by_steps))
                        .or_default();
                    for outcome in check.outcomes() {
                        group.entry(outcome.solver).or_default().add(round, outcome);
                    }
                }
            }
        }

        let row = |steps: Option<usize>, solver: &Solver, figures: Option<Figures>| {
            let status = if figures.is_some() { "finished" } else { "limit" };
            Row { digits, steps, solver: solver.name(), status, figures }
        };
        let mut rows = Vec::new();
        for (steps, group) in tallies {
            let finished = || running.iter().map(|solver| (solver, &group[solver.name()]));
            let fastest =
                finished().map(|(_, tally)| tally).min_by(|a, b| a.time().0.total_cmp(&b.time().0));
            rows.extend(finished().map(|(solver, tally)| {
                row(steps, solver, fastest.map(|fastest| tally.figures(fastest)))
            }));
        }
        let is_stopped =
            |solver: &&Solver| running.iter().all(|other| other.name() != solver.name());
        rows.extend(self.solvers.iter().filter(is_stopped).map(|solver| row(None, solver, None)));
        Ok(rows)
    }

    /// Gives every pair to every running solver, and drops those that a limit stops.
    fn run_block(
        &self,
        digits: u32,
        block: &[Query],
        running: &mut Vec<Solver>,
    ) -> Result<Vec<CrossCheck>, Bug> {
        let mut outcomes: Vec<Vec<Outcome>> = vec![Vec::new(); block.len()];
        for solver in running.clone() {
            self.bar.set_message(format!("{} at {digits} digits", solver.name()));
            for (query, outcomes) in block.iter().zip(&mut outcomes) {
                let outcome = solver.solve(query, &self.options)?;
                self.bar.inc(1);
                if let Answer::Stopped(limit) = outcome.answer {
                    let message =
                        format!("{} at {digits} digits: {}", solver.name(), with_advice(limit));
                    self.bar.suspend(|| messages::note(message));
                    running.retain(|other| other.name() != solver.name());
                    break;
                }
                outcomes.push(outcome);
            }
        }
        let answered = block.iter().zip(outcomes).filter(|(_, outcomes)| !outcomes.is_empty());
        answered.map(|(query, outcomes)| CrossCheck::of(query, outcomes)).collect()
    }
}

impl Tally {
    fn add(&mut self, round: usize, Outcome { stats, .. }: &Outcome) {
        self.seconds_by_round.resize(round + 1, 0.0);
        self.seconds_by_round[round] += stats.time.as_secs_f64();
        self.searches += 1;
        self.expanded += stats.expanded;
        self.tested += stats.tested;
        self.stored += stats.stored;
    }

    /// The mean seconds of a round, and their standard deviation as a share of that.
    fn time(&self) -> (f64, Option<f64>) {
        let rounds = self.seconds_by_round.len() as f64;
        // Pairs that need no search take no time, and a ratio needs something to divide by.
        let mean = (self.seconds_by_round.iter().sum::<f64>() / rounds).max(1e-9);
        let squares: f64 =
            self.seconds_by_round.iter().map(|seconds| (seconds - mean).powi(2)).sum();
        (mean, (rounds > 1.0).then(|| (squares / (rounds - 1.0)).sqrt() / mean))
    }

    fn figures(&self, fastest: &Self) -> Figures {
        let ((time, spread), (best, best_spread)) = (self.time(), fastest.time());
        let pairs = self.searches / self.seconds_by_round.len();
        let (seconds, ratio) = (time / pairs as f64, time / best);
        let mean = |sum: u64| sum as f64 / self.searches as f64;
        Figures {
            pairs,
            seconds,
            seconds_spread: spread.map(|spread| spread * seconds),
            ratio,
            ratio_spread: spread
                .zip(best_spread)
                .filter(|_| ratio > 1.0)
                .map(|(a, b)| a.hypot(b) * ratio),
            expanded: mean(self.expanded),
            tested: mean(self.tested),
            stored: mean(self.stored),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ratio_carries_the_spread_of_both_times() {
        let tally = |seconds: [f64; 3]| Tally {
            searches: 30,
            seconds_by_round: seconds.into(),
            expanded: 60,
            ..Tally::default()
        };
        let figures = tally([19.4, 20.0, 20.6]).figures(&tally([9.6, 10.0, 10.4]));
        assert_eq!(
            (figures.pairs, figures.seconds, figures.ratio, figures.expanded),
            (10, 2.0, 2.0, 2.0)
        );
        assert!((figures.seconds_spread.unwrap() - 0.06).abs() < 1e-9);
        assert!((figures.ratio_spread.unwrap() - 0.1).abs() < 1e-9); // 3% and 4% make 5%.
    }
}
