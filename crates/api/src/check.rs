//! The audit of one solver.

use primepath_algos::audit::{Card, Check, Grade, Order};
use primepath_algos::{Audit, RandomPairs, Rules, Solver, Verdict};
use primepath_report::audit::Audited;

use crate::error::{Error, require_small};
use crate::limits::Limits;
use crate::listener::Listener;

/// The graphs to try. Each is small enough for an audit, and has some primes.
#[derive(Clone, Debug)]
pub struct Graphs {
    rules: Rules,
    digits: Vec<u32>,
}

impl Graphs {
    /// Those of these lengths. With no length, it is every graph that is small enough.
    ///
    /// # Errors
    /// If a graph is too large, or has no primes and so no case to fail.
    pub fn new(rules: Rules, digits: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        let mut checked = Vec::new();
        for length in digits {
            let space = rules.space(length)?;
            require_small("check", space)?;
            RandomPairs::new(space, 0)?;
            checked.push(length);
        }
        Ok(Self { rules, digits: checked })
    }
}

/// What [`check()`] is asked.
pub struct Request<'a> {
    /// The solver to test.
    pub solver: &'a Solver,
    /// Where to test it.
    pub graphs: &'a Graphs,
    /// The textbook search whose order of expansions it must keep, if any.
    pub like: Option<Order>,
    /// How many random pairs to try in each large graph. By default a budget of expansions decides.
    pub pairs: Option<usize>,
    /// Chooses those pairs.
    pub seed: u64,
    /// The limits for each search.
    pub limits: Limits,
}

/// Gives a solver its report card. That of an audit that was cancelled says that it was not run.
pub fn check(request: &Request, listener: Listener) -> Audited {
    let Graphs { rules, digits } = request.graphs;
    let mut audit = Audit::new(request.solver.clone()).with_rules(*rules).with_seed(request.seed);
    if !digits.is_empty() {
        audit = audit.with_digits(digits.iter().copied());
    }
    if let Some(pairs) = request.pairs {
        audit = audit.with_pairs(pairs);
    }
    if let Some(order) = request.like {
        audit = audit.with_order(order);
    }
    let options = request.limits.options_for(std::slice::from_ref(request.solver));
    let (Ok(card) | Err(card)) = audit.run(&listener.listen_to(options));
    Audited { may_need_one_length: digits.is_empty() && crashed_at_one_digit(&card), card }
}

/// The default graphs start at one digit, which a program for four may not expect.
fn crashed_at_one_digit(card: &Card) -> bool {
    let runs = &card[Check::Runs];
    let query = runs.finding.as_ref().and_then(|finding| finding.query);
    runs.grade == Grade::Fail(Verdict::Crash) && query.is_some_and(|it| it.from().digits() == 1)
}
