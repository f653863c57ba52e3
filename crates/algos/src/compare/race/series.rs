//! Takes a race through its sets of pairs, and carries who was wrong from each set to the next.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use primepath_core::Query;

use super::progress::SearchCounter;
use super::runner::Runner;
use super::tally::GroupTally;
use super::{PairResult, Race, Standings};
use crate::compare::Probe;
use crate::compare::cross_check::check_names;
use crate::error::Bug;
use crate::limits::{Limit, Options};
use crate::search::Solver;

/// Whether the results are summed up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scoring {
    On,
    /// Nothing is kept of a pair once the observer has seen it.
    Off,
}

/// A race under way.
pub(super) struct Series<'a> {
    race: Race<'a>,
    options: &'a Options,
    scoring: Scoring,
    /// The solvers and the referee, less those that have been wrong.
    sound: Vec<Solver>,
    wrong: Vec<(Solver, Bug)>,
    /// The pair that each of those got wrong.
    wrong_pairs: Vec<(Solver, Query)>,
    probe: Probe,
    /// Whether the observer has asked to stop.
    is_abandoned: bool,
}

/// How one set ended.
struct SetResult {
    /// By the steps of the group, as in [`Group::steps`](super::Group::steps).
    tallies: BTreeMap<Option<usize>, GroupTally>,
    running: Vec<Solver>,
    stopped: Vec<(Solver, Limit)>,
    /// The pair at which each of those was stopped.
    stopped_pairs: Vec<(Solver, Query)>,
}

impl<'a> Series<'a> {
    /// Fails if a solver from outside shares its name.
    pub fn new(race: Race<'a>, options: &'a Options, scoring: Scoring) -> Result<Self, Bug> {
        let sound: Vec<Solver> = race.solvers.iter().chain(race.referee).cloned().collect();
        check_names(&sound)?;
        Ok(Self {
            race,
            options,
            scoring,
            sound,
            wrong: Vec::new(),
            wrong_pairs: Vec::new(),
            probe: Probe::default(),
            is_abandoned: false,
        })
    }

    /// Hands each result to `observer` with the index of its set, until that breaks.
    pub fn run(
        mut self,
        sets: impl IntoIterator<Item = impl Iterator<Item = Query> + Clone>,
        mut observer: impl FnMut(usize, &PairResult) -> ControlFlow<()>,
    ) -> Vec<Standings> {
        let sets = Vec::from_iter(sets);
        let searches_per_pair = self.sound.len() * self.race.rounds_to_run();
        let counter = SearchCounter::start(self.options, searches_in(&sets, searches_per_pair));
        let mut results = Vec::new();
        for (index, set) in sets.iter().enumerate() {
            results.push(self.run_set(set.clone(), &counter, |result| observer(index, result)));
            if let Some(searches) = searches_in(&sets[..=index], searches_per_pair) {
                counter.skip_to(searches);
            }
        }
        // Only now is it known who is wrong or miscounted anywhere.
        results.into_iter().map(|result| self.standings(result)).collect()
    }

    fn run_set(
        &mut self,
        set: impl Iterator<Item = Query> + Clone,
        counter: &SearchCounter,
        mut observer: impl FnMut(&PairResult) -> ControlFlow<()>,
    ) -> SetResult {
        let race = self.race;
        let mut runner =
            Runner::new(race, self.sound.clone(), &mut self.probe, counter, self.options);
        let mut tallies: BTreeMap<Option<usize>, GroupTally> = BTreeMap::new();
        for round in 0..race.rounds_to_run() {
            let mut pairs = set.clone();
            while !self.is_abandoned {
                // The referee gets no score, so it need not go on alone.
                let can_score = race.solvers.iter().any(|solver| runner.running.contains(solver));
                if self.scoring == Scoring::On && !can_score {
                    break;
                }
                let Some(results) = runner.run_block(&mut pairs) else { break };
                for result in &results {
                    self.wrong.extend_from_slice(&result.wrong);
                    for (solver, _) in &result.wrong {
                        self.wrong_pairs.push((solver.clone(), result.query));
                    }
                    if self.scoring == Scoring::On {
                        let new_tally = || GroupTally::new(race);
                        let tally = tallies.entry(group_of(race, result)).or_insert_with(new_tally);
                        tally.add(round, result);
                    }
                }
                self.is_abandoned = results.iter().any(|result| observer(result).is_break());
            }
        }
        self.sound.retain(|solver| self.wrong.iter().all(|(other, _)| other != solver));
        SetResult {
            tallies,
            running: runner.running,
            stopped: runner.stopped,
            stopped_pairs: runner.stopped_pairs,
        }
    }

    fn standings(&self, result: SetResult) -> Standings {
        let SetResult { tallies, running, mut stopped, stopped_pairs } = result;
        let mut last_pairs = stopped_pairs;
        last_pairs.retain(|(solver, _)| self.sound.contains(solver));
        last_pairs.extend_from_slice(&self.wrong_pairs);
        stopped.retain(|(solver, _)| self.sound.contains(solver));
        let mut finishers = self.race.solvers.to_vec();
        finishers.retain(|solver| running.contains(solver) && self.sound.contains(solver));
        let mut groups = Vec::new();
        if !finishers.is_empty() {
            for (steps, tally) in tallies {
                groups.push(tally.group(steps, &finishers, &self.probe));
            }
        }
        Standings { groups, finishers, stopped, wrong: self.wrong.clone(), last_pairs }
    }
}

/// Gives `None` if a set does not know its size.
fn searches_in(sets: &[impl Iterator], searches_per_pair: usize) -> Option<u64> {
    let mut pairs: u64 = 0;
    for set in sets {
        let (_, most) = set.size_hint();
        pairs = pairs.checked_add(most? as u64)?;
    }
    pairs.checked_mul(searches_per_pair as u64)
}

/// The [`steps`](super::Group::steps) of the group that this pair counts in.
fn group_of(race: Race, result: &PairResult) -> Option<usize> {
    if race.by_steps { result.check.as_ref()?.answer().steps() } else { None }
}
