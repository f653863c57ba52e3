//! A *turn* is one solver's searches of several pairs in a row, and then its probe.

use std::collections::VecDeque;
use std::convert::Infallible;

use primepath_core::Query;
use rustc_hash::FxHashMap;

use super::progress::SearchCounter;
use crate::compare::Probe;
use crate::error::Bug;
use crate::limits::Options;
use crate::parallel::map_in_order;
use crate::search::{Outcome, Solver};
use crate::verdict::Verdict;

/// What came of one turn.
pub(super) struct Turn {
    pub solver: Solver,
    /// In the order of the pairs, up to the first that the solver failed or did not finish.
    pub results: VecDeque<Result<Outcome, Bug>>,
    /// What is now known of the solver's counts.
    probe: Probe,
}

impl Turn {
    fn could_not_run(&self) -> bool {
        matches!(self.results.back(), Some(Err(bug)) if bug.verdict == Verdict::NotRun)
    }
}

/// Gives solvers their turns at the pairs of one set.
pub(super) struct Turns<'a> {
    /// Without the observer, whose time would count as the solver's.
    pub options: Options,
    counter: &'a SearchCounter<'a>,
    probe: &'a mut Probe,
    /// If there are several rounds, the first round's outcomes of the solvers that are not timed.
    /// Running those again would show nothing new.
    untimed: Option<FxHashMap<(String, Query), Outcome>>,
}

impl<'a> Turns<'a> {
    pub fn new(
        rounds: usize,
        probe: &'a mut Probe,
        counter: &'a SearchCounter<'a>,
        options: &Options,
    ) -> Self {
        Self {
            options: options.unobserved(),
            counter,
            probe,
            untimed: (rounds > 1).then(FxHashMap::default),
        }
    }

    /// Gives one solver its turn, on this thread.
    pub fn take(&mut self, solver: &Solver, pairs: &[Query]) -> Turn {
        let turn = self.search_and_probe(solver, pairs);
        self.remember(&turn, pairs);
        turn
    }

    /// Gives each of the programs its turn, as many at once as there are threads. All that a
    /// program keeps is freed at the end of its turn, so the threads have no effect on its counts.
    pub fn take_in_parallel(&mut self, programs: &[Solver], pairs: &[Query]) -> Vec<Turn> {
        let threads = self.options.threads().min(programs.len());
        let take_turn = |index: usize| {
            let turn = self.search_and_probe(&programs[index], pairs);
            programs[index].reset();
            turn
        };
        let mut turns = Vec::new();
        let Ok(()) = map_in_order(programs.len(), threads, take_turn, |_, turn| {
            turns.push(turn);
            Ok::<(), Infallible>(())
        });
        for (index, turn) in turns.iter_mut().enumerate() {
            // The programs beside it may have left the machine short of processes or disk space.
            if threads > 1 && turn.could_not_run() {
                *turn = take_turn(index);
            }
        }
        for turn in &turns {
            self.remember(turn, pairs);
        }
        turns
    }

    fn search_and_probe(&self, solver: &Solver, pairs: &[Query]) -> Turn {
        let mut results = VecDeque::new();
        for query in pairs {
            let result = self.solve(solver, query);
            self.counter.add_one();
            let has_finished = result.as_ref().is_ok_and(|outcome| outcome.answer.is_finished());
            results.push_back(result);
            if !has_finished {
                break;
            }
        }

        // The probe comes last, so that a solver learns nothing from it that its counts leave out.
        let mut probe = self.probe.about(solver);
        for (query, outcome) in pairs.iter().zip(results.iter_mut().flatten()) {
            probe.mark(query, outcome, &self.options);
        }
        // What a late pair has shown holds for the earlier ones too.
        for outcome in results.iter_mut().flatten() {
            outcome.incomplete = probe.found(solver);
        }
        Turn { solver: solver.clone(), results, probe }
    }

    fn solve(&self, solver: &Solver, query: &Query) -> Result<Outcome, Bug> {
        if let Some(untimed) = &self.untimed
            && !solver.capabilities().is_timed
            && let Some(outcome) = untimed.get(&(solver.to_string(), *query))
        {
            return Ok(outcome.clone());
        }
        solver.solve(query, &self.options)
    }

    /// Keeps what later turns need to know of this one.
    fn remember(&mut self, turn: &Turn, pairs: &[Query]) {
        self.probe.update(&turn.probe);
        if let Some(untimed) = &mut self.untimed
            && !turn.solver.capabilities().is_timed
        {
            for (query, outcome) in pairs.iter().zip(turn.results.iter().flatten()) {
                untimed.insert((turn.solver.to_string(), *query), outcome.clone());
            }
        }
    }
}
