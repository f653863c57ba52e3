//! Gives a solver a report [`Card`]: separate checks, each with its own smallest counterexample.
//!
//! | File | Job |
//! | --- | --- |
//! | `check`, `card`, `finding` | The questions, their results, and what is said of each |
//! | `cases` | The pairs of each graph, and their right answers |
//! | `trial` | The loop that runs the cases, and shows each search to the checks |
//! | `subject`, `run` | Calls the solver; what came of one search |
//! | `checks/` | A file for each check |
//! | `order` | The textbook searches that can be required |
//! | `history`, `open_list`, `ranking` | What a search knew, and what it should have taken next |
//! | `watchdog` | Gives up on a search that never comes back |

mod card;
mod cases;
mod check;
mod checks;
mod finding;
mod history;
mod open_list;
mod order;
mod ranking;
mod run;
mod subject;
mod trial;
mod watchdog;

use primepath_core::Rules;

pub use self::card::{Card, Grade, Mark};
use self::cases::Sample;
pub use self::check::Check;
pub use self::finding::{Finding, View};
pub use self::order::Order;
use self::subject::Subject;
use self::trial::{Budget, Trial};
use self::watchdog::Watch;
use crate::limits::Options;
use crate::search::Solver;
use crate::verdict::Verdict;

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
/// Its card, if a check fails.
pub fn audit(solver: Solver) -> Result<Card, Card> {
    Audit::new(solver).run(&Options::new())
}

/// A test of a solver, which gives each [`Check`] a result and the smallest case that fails it.
///
/// It takes the graphs from 1 digit up to 6, so that the first failure is a small one. Up to 3
/// digits it tries every pair, the nearest first. Above that it tries near pairs, a sample, the
/// farthest pairs, equal ends, and pairs with no ladder. An inexact solver is held to valid ladders
/// and to its [bound](Solver::within).
///
/// A sound search may be unable to finish the hard cases. So there a limit is only a warning, if
/// the search was still expanding. It is a fault up to 3 digits, for a pair of up to 3 steps, and
/// with an isolated start.
///
/// A heuristic that is [declared](Solver::with_heuristic) or [hosted](Solver::astar) is tested by
/// itself, against the true steps.
///
/// ```
/// use primepath_algos::audit::{Check, Grade};
/// use primepath_algos::{Audit, Options, Solver, solvers};
///
/// let hasty = Solver::new("hasty", "gives up after 4 steps", |graph, from, to, meter| {
///     Ok(solvers::bfs(graph, from, to, meter)?.filter(|ladder| ladder.len() <= 5))
/// });
/// let card = Audit::new(hasty).with_digits([4]).run(&Options::new()).unwrap_err();
/// assert_eq!(card.failed(), [Check::Valid]);
/// assert_eq!(card[Check::Shortest].grade, Grade::Pass);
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
    /// for ties, and to no more work than that search needs. h is the solver's
    /// [own](Solver::with_heuristic). If it declares none, A\* may have any admissible h, and
    /// greedy search must go by the Hamming distance. Greedy search need not find a shortest
    /// ladder.
    ///
    /// ```
    /// use primepath_algos::audit::Order;
    /// use primepath_algos::{Audit, Options, Solver, Verdict, solvers};
    ///
    /// let audit = Audit::new(Solver::new("astar?", "", solvers::bfs)).with_digits([2]);
    /// let card = audit.with_order(Order::AStar).run(&Options::new()).unwrap_err();
    /// assert_eq!(card.verdict(), Verdict::WrongOrder);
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
    /// The card is an error if a check failed, or the audit was cancelled.
    pub fn run(self, options: &Options) -> Result<Card, Card> {
        let timeout = options.timeout.unwrap_or(Options::PROGRAM_TIMEOUT);
        let capabilities = self.solver.capabilities();
        let usual =
            self.budget.unwrap_or(if capabilities.is_slow { PROGRAM_BUDGET } else { BUDGET });
        // Most mistakes show in the small graphs, where searches are cheap.
        let budget = Budget { small_graph: self.budget.unwrap_or(BUDGET) / 2, kind: usual / 16 };
        let most = options.max_expansions.min(LEAST_EXPANSIONS.max(usual / 4));
        let limits = options.unobserved().with_timeout(timeout).with_max_expansions(most);
        let card = if capabilities.needs_callers_thread {
            // Whoever runs a program ends it at its limits.
            self.try_graphs(budget, &limits, &Watch::alone(options))
        } else {
            let name = self.solver.to_string();
            watchdog::run(&name, timeout, options, move |watch| {
                self.try_graphs(budget, &limits, watch)
            })
        };
        if card.verdict() == Verdict::Pass { Ok(card) } else { Err(card) }
    }

    fn try_graphs(&self, budget: Budget, limits: &Options, watch: &Watch) -> Card {
        let spaces = (1..).map_while(|digits| self.rules.space(digits).ok());
        let is_wanted = |digits| self.digits.as_ref().is_none_or(|it| it.contains(&digits));
        let small = spaces.take_while(|space| space.is_small());
        let spaces = Vec::from_iter(small.filter(|space| is_wanted(space.digits())));
        let subject = Subject {
            solver: &self.solver,
            order: self.order,
            limits: limits.clone(),
            watch,
            has_broken_heuristic: false,
        };
        Trial::new(subject, self.sample, budget).run(&spaces)
    }
}
