//! Looks for a case that a solver gets wrong.
//!
//! | File | Job |
//! | --- | --- |
//! | `cases` | The pairs of each graph, and their right answers |
//! | `answers` | Tries the solver on them |
//! | `order`, `likeness` | Whether one search, and all of them, went as a textbook one would |
//! | `heuristics` | Whether a heuristic is admissible and consistent |
//! | `counterexample`, `hints` | What is said of a failure |
//! | `watchdog` | Gives up on a search that never comes back |

mod answers;
mod cases;
mod counterexample;
mod heuristics;
mod hints;
mod likeness;
mod order;
mod watchdog;

use primepath_core::Rules;

use self::answers::{Budget, Trial};
use self::cases::{Cases, Sample};
pub use self::counterexample::{Counterexample, Passed};
use self::likeness::Likeness;
pub use self::order::Order;
use self::watchdog::Current;
use crate::limits::Options;
use crate::search::{Origin, Solver};

/// In expansions. A round trip to another process costs as much as a hundred of ours, and an
/// interpreter tens.
const BUDGET: u64 = 8_000_000;
const PROGRAM_BUDGET: u64 = 256_000;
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
/// It takes the graphs from 1 digit up to 6, so that the first failure is a small one. Up to 3
/// digits it tries every pair, the nearest first. Above that it tries near pairs, a sample, the
/// farthest pairs, equal ends, and pairs with no ladder. An inexact solver is held to valid ladders
/// and to its [bound](Solver::within).
///
/// A sound search may be unable to finish the hard cases, so there a limit is only a note. It is a
/// fault up to 3 digits, for a pair of up to 3 steps, and with an isolated start.
///
/// For a solver that [hosts a heuristic](Solver::astar), it tests that heuristic: at every prime
/// and target up to 4 digits, and at a sample above. One that is admissible and not consistent gets
/// a note.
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
    /// `None` stands for all.
    digits: Option<Vec<u32>>,
    sample: Sample,
    budget: Option<u64>,
    order: Option<Order>,
}

impl Audit {
    /// An audit in base 10, which takes a few seconds in a release build.
    pub const fn new(solver: Solver) -> Self {
        let sample = Sample { size: None, seed: 1 };
        Self { solver, rules: Rules::DECIMAL, digits: None, sample, budget: None, order: None }
    }

    /// Takes the graphs of these rules, up to base^digits = 10^6.
    pub const fn with_rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self
    }

    /// Takes only the graphs of these lengths. It has none beyond base^digits = 10^6.
    pub fn with_digits(self, digits: impl IntoIterator<Item = u32>) -> Self {
        Self { digits: Some(digits.into_iter().collect()), ..self }
    }

    /// Takes so many random pairs in each graph that is too large to try whole, whatever the
    /// budget.
    pub const fn with_pairs(mut self, pairs: usize) -> Self {
        self.sample.size = Some(pairs);
        self
    }

    /// Chooses those pairs.
    pub const fn with_seed(mut self, seed: u64) -> Self {
        self.sample.seed = seed;
        self
    }

    /// Spreads about so many expansions over the kinds of case, in place of 8 million. Each kind
    /// gets at least one pair of each graph.
    pub const fn with_budget(mut self, expansions: u64) -> Self {
        self.budget = Some(expansions);
        self
    }

    /// Also holds the solver to the order in which a textbook search expands primes, under any rule
    /// for ties. h is the solver's [own](Solver::with_heuristic), which is audited too for A\*, or
    /// else the Hamming distance. Greedy search need not find a shortest ladder.
    ///
    /// ```
    /// use primepath_algos::audit::Order;
    /// use primepath_algos::{Audit, Options, Solver, Verdict, solvers};
    ///
    /// let audit = Audit::new(Solver::new("astar?", "", solvers::bfs)).with_digits([2]);
    /// let failure = audit.with_order(Order::AStar).run(&Options::new()).unwrap_err();
    /// assert_eq!(failure.verdict(), Verdict::WrongOrder);
    /// ```
    pub fn with_order(self, order: Order) -> Self {
        let solver = if order == Order::Greedy { self.solver.inexact() } else { self.solver };
        Self { solver, order: Some(order), ..self }
    }

    /// Runs the audit. Each search has the limits in `options`, and 10 seconds if it has no other
    /// time.
    ///
    /// Those of a Rust solver run on a thread of their own. One that loops without calling its
    /// meter cannot be stopped: it is reported, and its thread runs on until the process ends.
    ///
    /// # Errors
    /// The first case that the solver fails, or the one at which the audit was cancelled.
    pub fn run(self, options: &Options) -> Result<Passed, Box<Counterexample>> {
        let timeout = options.timeout.unwrap_or(Options::PROGRAM_TIMEOUT);
        let capabilities = self.solver.capabilities();
        let usual =
            self.budget.unwrap_or(if capabilities.is_slow { PROGRAM_BUDGET } else { BUDGET });
        // Most mistakes show in the small graphs, where searches are cheap.
        let budget = Budget { small_graph: self.budget.unwrap_or(BUDGET) / 2, kind: usual / 16 };
        let most = options.max_expansions.min(LEAST_EXPANSIONS.max(usual / 4));
        let limits = options.unobserved();
        let limits = limits.with_timeout(timeout).with_max_expansions(most);
        if capabilities.needs_callers_thread {
            // Whoever runs a program ends it at its limits.
            return self.try_graphs(budget, &limits, &Current::unwatched(options));
        }
        watchdog::run(&self.solver.to_string(), timeout, options, move |current| {
            self.try_graphs(budget, &limits, current)
        })
    }

    fn try_graphs(
        &self,
        budget: Budget,
        limits: &Options,
        current: &Current,
    ) -> Result<Passed, Box<Counterexample>> {
        let Self { ref solver, sample, order, .. } = *self;
        let spaces = (1..).map_while(|digits| self.rules.space(digits).ok());
        let is_wanted = |digits| self.digits.as_ref().is_none_or(|it| it.contains(&digits));
        let graphs = spaces.filter(|space| is_wanted(space.digits())).map_while(Cases::of);

        let is_hosted = matches!(solver.origin(), Origin::Hosted { .. });
        let mut passed = Passed::default();
        if is_hosted || order == Some(Order::AStar) {
            heuristics::audit(solver, graphs.clone(), sample, limits, current, &mut passed)?;
        }
        // With an admissible heuristic, our own search is right.
        if is_hosted && order.is_none() {
            return Ok(passed);
        }
        let likeness = order.map(Likeness::new);
        let mut trial = Trial::new(solver, likeness, limits.clone(), current, passed);
        for cases in graphs {
            trial.try_graph(&cases, sample, budget)?;
        }
        trial.finish()
    }
}
