//! Looks for a case that a solver gets wrong.

mod cases;
mod counterexample;
mod watchdog;

use std::time::Duration;

use primepath_core::Rules;

use self::cases::{Cases, FEW_PRIMES, Pair};
pub use self::counterexample::Counterexample;
use self::watchdog::Current;
use crate::compare::Probe;
use crate::limits::{Limit, Options};
use crate::search::{Answer, Outcome, Solver};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// In expansions. A round trip to another process costs as much as a hundred of ours.
const BUDGET: u64 = 8_000_000;
const REMOTE_BUDGET: u64 = 128_000;
/// Any one search may expand every prime of the largest graph.
const LEAST_EXPANSIONS: u64 = 80_000;

/// Tests a solver with the default [`Audit`]. This is the one line for its `#[test]`:
///
/// ```no_run
/// # let mine = primepath_algos::Solver::all()[0].clone();
/// primepath_algos::audit(mine).unwrap();
/// ```
///
/// # Errors
/// The first case that it fails.
pub fn audit(solver: Solver) -> Result<Passed, Box<Counterexample>> {
    Audit::new(solver).run(&Options::new())
}

/// A search for the smallest case that a solver gets wrong.
///
/// It takes the graphs from 1 digit up to 6, so that the first failure is a small one. In each it
/// tries every pair or a sample, then the farthest pairs, equal ends, and pairs with no ladder. An
/// inexact solver is held to valid ladders and to its [bound](Solver::within).
///
/// A sound search may be unable to finish the hard cases, so there a limit is only a note. It is a
/// fault up to 3 digits, with equal ends, and with an isolated start.
///
/// ```
/// use primepath_algos::{Audit, Options, Solver, solvers};
///
/// let hasty = Solver::new("hasty", "gives up after 4 steps", |graph, from, to, meter| {
///     Ok(solvers::bfs(graph, from, to, meter)?.filter(|ladder| ladder.len() <= 5))
/// });
/// let failure = Audit::new(hasty).run(&Options::new()).unwrap_err();
/// assert_eq!(failure.query.from().digits(), 3);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Audit {
    solver: Solver,
    rules: Rules,
    budget: u64,
}

/// What an [`Audit`] tried, if it found no fault.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Passed {
    /// Each kind of case, and how many of that kind the solver got right.
    pub cases: Vec<(&'static str, usize)>,
    /// The hard cases that it could not finish, and whether its counts were incomplete.
    pub notes: Vec<String>,
}

impl Passed {
    /// The cases of all kinds.
    pub fn count(&self) -> usize {
        self.cases.iter().map(|(_, count)| count).sum()
    }
}

impl Audit {
    /// An audit in base 10, which takes a few seconds in a release build.
    pub const fn new(solver: Solver) -> Self {
        let budget = if solver.is_in_another_process() { REMOTE_BUDGET } else { BUDGET };
        Self { solver, rules: Rules::DECIMAL, budget }
    }

    /// Takes the graphs of these rules, up to base^digits = 10^6.
    pub const fn with_rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self
    }

    /// Spreads about so many expansions over the kinds of case, in place of 8 million. Each kind
    /// gets at least one pair of each graph.
    pub const fn with_budget(mut self, expansions: u64) -> Self {
        self.budget = expansions;
        self
    }

    /// Runs the audit. Each search has the limits in `options`, and 10 seconds if it has no other time.
    ///
    /// The searches run on a thread of their own. One that loops without calling its meter cannot be
    /// stopped: it is reported, and its thread runs on until the process ends.
    ///
    /// # Errors
    /// The first case that the solver fails, or the one at which the audit was cancelled.
    pub fn run(self, options: &Options) -> Result<Passed, Box<Counterexample>> {
        let timeout = options.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let most = options.max_expansions.min(LEAST_EXPANSIONS.max(self.budget / 4));
        // The audit shows no counts, and looks for state that one search leaves to the next.
        let limits = options.unobserved().with_reused_processes(true);
        let limits = limits.with_timeout(timeout).with_max_expansions(most);
        // A program is ended from outside, by its CPU time.
        let patience = if self.solver.is_in_another_process() { Duration::MAX } else { timeout };
        watchdog::run(&self.solver.to_string(), patience, options, move |current| {
            self.try_graphs(&limits, current)
        })
    }

    fn try_graphs(
        &self,
        limits: &Options,
        current: &Current,
    ) -> Result<Passed, Box<Counterexample>> {
        let (mut passed, mut probe, mut incomplete) = (Passed::default(), Probe::default(), None);
        for cases in (1..).map_while(|digits| Cases::of(self.rules.space(digits).ok()?)) {
            // Most mistakes show in the small graphs, where searches are cheap.
            let share = self.budget / if cases.primes() <= FEW_PRIMES { 2 } else { 16 };
            for (index, &(kind, ref pairs)) in cases.kinds.iter().enumerate() {
                if passed.cases.len() == index {
                    passed.cases.push((kind, 0));
                }
                let mut spent = 0;
                for &pair in pairs {
                    let (mut outcome, if_stuck) =
                        self.try_pair(&cases, pair, passed.count(), limits, current)?;
                    let query = if_stuck.query;
                    if let Answer::Stopped(limit) = &outcome.answer {
                        let ends = format!("{} {}", query.from(), query.to());
                        passed.notes.push(format!("It did not finish {ends} ({kind}): {limit}."));
                        break;
                    }
                    passed.cases[index].1 += 1;
                    spent += 1 + outcome.stats.expanded;
                    // Here a program keeps its process, and so a cache that no race would let it keep.
                    let has_cache = outcome
                        .incomplete
                        .take_if(|_| self.solver.is_in_another_process())
                        .is_some();
                    current.during(&if_stuck, || probe.mark(&query, &mut outcome, limits));
                    incomplete = outcome.incomplete;
                    if has_cache || incomplete.is_some() {
                        spent += cases.primes() as u64 / 2; // A guess at the work that it hid.
                    }
                    if spent > share {
                        break;
                    }
                }
            }
        }
        passed.notes.extend(incomplete.map(|why| format!("Its counts are incomplete: {why}.")));
        passed.cases.retain(|&(_, count)| count > 0);
        Ok(passed)
    }

    /// Gives the outcome, and the report for a search that never comes back.
    fn try_pair(
        &self,
        cases: &Cases,
        pair @ (from, to): Pair,
        passed: usize,
        limits: &Options,
        current: &Current,
    ) -> Result<(Outcome, Counterexample), Box<Counterexample>> {
        let (solver, query, shortest) = (&self.solver, cases.query(pair), cases.shortest(pair));
        let is_easy = from == to
            || cases.is_isolated(from)
            || cases.primes() <= FEW_PRIMES && shortest.is_some();
        let is_excused = |answer: &Answer| match answer {
            Answer::Stopped(Limit::Stuck { .. } | Limit::Cancelled) => false,
            // No graph here is large enough to explain that.
            Answer::Stopped(Limit::Memory { .. }) if solver.is_in_another_process() => false,
            answer => !is_easy && !answer.is_finished(),
        };
        let answer = Ok(Answer::Stopped(watchdog::stuck()));
        let (hint, is_right_afresh) = Default::default();
        let mut failure = Counterexample {
            solver: solver.clone(),
            passed,
            query,
            shortest,
            answer,
            hint,
            is_right_afresh,
        };
        failure.answer = match current.during(&failure, || solver.solve(&query, limits)) {
            Ok(outcome) if failure.accepts(&outcome.answer) || is_excused(&outcome.answer) => {
                return Ok((outcome, failure));
            }
            result => result.map(|outcome| outcome.answer),
        };
        Err(Box::new(current.during(&failure, || failure.clone().with_hint(limits))))
    }
}
