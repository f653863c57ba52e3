//! The solver under test. Every call of its code goes through here.

use std::ops::ControlFlow;
use std::time::Instant;

use primepath_core::Space;

use super::cases::Cases;
use super::order::Order;
use super::run::{Case, Ending, Run};
use super::watchdog::Watch;
use crate::compare::probe;
use crate::error::Error;
use crate::heuristic::Heuristic;
use crate::limits::{Limit, Options};
use crate::search::{Answer, Attempt, Expansion, Incomplete, Solver, driver};

/// A search that is known to be wasteful is abandoned after this many expansions. They are enough
/// to cover the graph of four digits twice.
const WASTEFUL_EXPANSIONS: usize = 2500;

pub struct Subject<'a> {
    pub solver: &'a Solver,
    /// The search that it is to be like.
    pub order: Option<Order>,
    pub limits: Options,
    pub watch: &'a Watch<'a>,
    /// Whether its declared heuristic has failed when called, and so is of no use to the checks.
    pub has_broken_heuristic: bool,
}

impl Subject<'_> {
    /// Runs one search. If the solver `is_wasteful`, a long one would only cost time.
    pub fn search<'a>(&'a self, case: Case<'a>, is_wasteful: bool) -> Run<'a> {
        // A textbook search has no need to cover the graph twice, and then go on past its goal.
        let twice_over = WASTEFUL_EXPANSIONS.max(2 * case.cases.primes());
        let is_textbook = self.order.is_some() && case.is_ordinary();
        let mut expanded = Vec::new();
        let started = Instant::now();
        let mut has_seen_goal = false;
        let mut is_abandoned = false;
        let attempt = self.attempt(&case, &self.limits, |expansion| {
            expanded.push(expansion.prime);
            has_seen_goal |= expansion.meets.is_some();
            is_abandoned = is_wasteful && expanded.len() >= WASTEFUL_EXPANSIONS
                || is_textbook && has_seen_goal && expanded.len() >= twice_over;
            if is_abandoned { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });

        let took_long = self.limits.timeout.is_some_and(|limit| started.elapsed() >= limit / 2);
        let ending = match &attempt.answer {
            _ if is_abandoned => Ending::Abandoned,
            Ok(Answer::Stopped(limit)) if self.is_excused(&case, limit, attempt.has_stalled) => {
                Ending::StillAtWork
            }
            _ => Ending::of(self.solver, &case, &attempt),
        };
        Run { subject: self, case, attempt, expanded, took_long, ending }
    }

    /// Searches the pair again, in a new process if the solver is a program.
    pub fn search_afresh(&self, case: &Case) -> Attempt {
        self.attempt(case, &self.limits.clone().with_fresh_state(), |_| ControlFlow::Continue(()))
    }

    fn attempt(
        &self,
        case: &Case,
        limits: &Options,
        observer: impl FnMut(&Expansion) -> ControlFlow<()> + Send,
    ) -> Attempt {
        let hidden = case.cut_off.map(|end| end.value());
        self.watch
            .during(|| driver::run_observed(self.solver, &case.query, limits, hidden, observer))
    }

    /// Whether a sound search might have reached this limit on this case.
    fn is_excused(&self, case: &Case, limit: &Limit, has_stalled: bool) -> bool {
        let is_at_work = match limit {
            Limit::Time { .. } => !has_stalled,
            Limit::Stuck { .. } | Limit::Cancelled => false,
            // No graph here is large enough to explain it, unless it is only an estimate.
            Limit::Memory { .. } => !self.solver.capabilities().measures_memory,
            _ => true,
        };
        is_at_work && !case.is_easy_for(self.solver)
    }

    pub fn probe(&self, space: Space) -> Option<Incomplete> {
        self.watch.during(|| probe(self.solver, space, &self.limits))
    }

    /// Whether its h is known. It is for a built-in search that has one.
    pub fn has_known_heuristic(&self) -> bool {
        let has_built_in = self.solver.policy().is_some_and(|policy| policy.heuristic.is_some());
        has_built_in || self.solver.heuristic().is_some() && !self.has_broken_heuristic
    }

    /// The values of its h toward `goal`, or of the Hamming distance if it declares none.
    pub fn estimates(&self, cases: &Cases, goal: u32, primes: &[u32]) -> Result<Vec<f64>, Error> {
        self.limits.check_cancel()?;
        let goal = cases.prime(goal);
        let primes: Vec<u64> = primes.iter().map(|&prime| cases.prime(prime)).collect();
        if let Some(own) = self.solver.heuristic()
            && !self.has_broken_heuristic
        {
            return self.watch.during(|| own.toward(cases.space, goal, &self.limits)?(&primes));
        }
        let built_in = self.solver.policy().and_then(|policy| policy.heuristic);
        built_in.unwrap_or(Heuristic::Hamming).estimates(cases.space, goal)(&primes)
    }
}
