//! Gives the pairs of one set to the solvers, and cross-checks every answer.

use std::collections::VecDeque;
use std::time::Duration;

use primepath_core::Query;

use super::progress::SearchCounter;
use super::turns::{Turn, Turns};
use super::{PairResult, Race};
use crate::compare::{CrossCheck, Probe, floor};
use crate::error::Bug;
use crate::limits::{Limit, Options};
use crate::search::{Answer, Outcome, Solver};

/// A solver takes this many pairs in a row, so that it is not timed in another's cache.
const BLOCK: usize = 100;
/// A program takes this many pairs in one process. Its results wait in memory for those of the
/// other solvers, so there must be a limit.
const PROGRAM_BLOCK: usize = 1000;
/// An untimed search comes first, so that the first round does not pay for a cold start.
const WARM_UP: Duration = Duration::from_millis(10);

/// Runs one set of pairs. The programs go ahead in parallel. Once they have all ended, the other
/// solvers catch up on this thread, so none of those is timed beside a program.
pub(super) struct Runner<'a> {
    /// The solvers that have not dropped out, and the referee.
    pub running: Vec<Solver>,
    pub stopped: Vec<(Solver, Limit)>,
    /// The pair at which each of those was stopped.
    pub stopped_pairs: Vec<(Solver, Query)>,
    block_size: usize,
    finds_floors: bool,
    needs_warm_up: bool,
    turns: Turns<'a>,
    /// The pairs that the programs have searched, and the other solvers have not.
    waiting: VecDeque<Query>,
    /// The programs' results for those pairs.
    program_turns: Vec<Turn>,
}

/// One solver's results for a block of pairs, up to the first that puts it out of the race.
struct BlockResults {
    solver: Solver,
    results: VecDeque<Result<Outcome, Bug>>,
}

impl<'a> Runner<'a> {
    pub fn new(
        race: Race,
        running: Vec<Solver>,
        probe: &'a mut Probe,
        counter: &'a SearchCounter<'a>,
        options: &Options,
    ) -> Self {
        Self {
            running,
            stopped: Vec::new(),
            stopped_pairs: Vec::new(),
            block_size: if race.by_work { 1 } else { BLOCK },
            finds_floors: race.by_work,
            needs_warm_up: !race.by_work,
            turns: Turns::new(race.rounds_to_run(), probe, counter, options),
            waiting: VecDeque::new(),
            program_turns: Vec::new(),
        }
    }

    /// The results of the next few pairs, or `None` if no pair is left.
    pub fn run_block(
        &mut self,
        pairs: &mut impl Iterator<Item = Query>,
    ) -> Option<Vec<PairResult>> {
        if self.waiting.is_empty() {
            self.run_programs(pairs);
        }
        let count = self.block_size.min(self.waiting.len());
        let block: Vec<Query> = self.waiting.drain(..count).collect();
        if block.is_empty() {
            return None;
        }
        let mut by_solver = Vec::new();
        for solver in self.running.clone() {
            let results = self.results_of(&solver, &block);
            by_solver.push(BlockResults { solver, results });
        }
        self.needs_warm_up = false;

        let mut results = Vec::new();
        for query in block {
            let result = self.check_pair(query, &mut by_solver);
            self.keep_finishers(&result);
            by_solver.retain(|block| self.running.contains(&block.solver));
            results.push(result);
        }
        Some(results)
    }

    /// Takes some more pairs, and has the programs search them, if there are any.
    fn run_programs(&mut self, pairs: &mut impl Iterator<Item = Query>) {
        let mut programs = self.running.clone();
        programs.retain(|solver| solver.capabilities().races_in_parallel);
        let count = if programs.is_empty() { self.block_size } else { PROGRAM_BLOCK };
        let pairs: Vec<Query> = pairs.take(count).collect();
        self.program_turns = self.turns.take_in_parallel(&programs, &pairs);
        self.waiting = pairs.into();
    }

    /// A program has its results already. Any other solver searches now.
    fn results_of(&mut self, solver: &Solver, block: &[Query]) -> VecDeque<Result<Outcome, Bug>> {
        if let Some(turn) = self.program_turns.iter_mut().find(|turn| turn.solver == *solver) {
            let count = block.len().min(turn.results.len());
            return turn.results.drain(..count).collect();
        }
        if self.needs_warm_up && solver.capabilities().is_timed {
            let briefly = self.turns.options.clone().with_timeout(WARM_UP);
            if let Err(bug) = solver.solve(&block[0], &briefly) {
                return VecDeque::from([Err(bug)]);
            }
        }
        self.turns.take(solver, block).results
    }

    /// Cross-checks the next result of each solver.
    fn check_pair(&mut self, query: Query, by_solver: &mut [BlockResults]) -> PairResult {
        let mut outcomes = Vec::new();
        let mut wrong = Vec::new();
        for block in by_solver {
            match block.results.pop_front() {
                Some(Ok(outcome)) => outcomes.push(outcome),
                Some(Err(bug)) => wrong.push((block.solver.clone(), bug)),
                None => {}
            }
        }
        let (check, refuted) = CrossCheck::without_refuted(&query, outcomes);
        wrong.extend(refuted);
        let floor = check.as_ref().and_then(|check| self.floor(check));
        PairResult { query, check, wrong, floor }
    }

    /// Only the solvers that finished this pair, and were right, go on running.
    fn keep_finishers(&mut self, result: &PairResult) {
        self.running.clear();
        for Outcome { solver, answer, .. } in result.outcomes() {
            match answer {
                Answer::Stopped(limit) => {
                    self.stopped.push((solver.clone(), limit.clone()));
                    self.stopped_pairs.push((solver.clone(), result.query));
                }
                Answer::Found(_) | Answer::Impossible(_) => self.running.push(solver.clone()),
            }
        }
    }

    fn floor(&mut self, check: &CrossCheck) -> Option<Result<u64, Limit>> {
        if !self.finds_floors {
            return None;
        }
        let floor = floor(check.answer().ladder()?, &self.turns.options);
        self.finds_floors = floor.is_ok();
        Some(floor)
    }
}
