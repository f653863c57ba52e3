//! Whether a declared heuristic is admissible and consistent.

use primepath_core::Graph;

use crate::audit::card::{Card, Grade};
use crate::audit::cases::{Cases, Pair, Sample};
use crate::audit::check::Check;
use crate::audit::finding::Finding;
use crate::audit::order::{Order, ROUNDING, rounded};
use crate::audit::run::verdict_at;
use crate::audit::subject::Subject;
use crate::error::{Bug, Error};
use crate::graph::adjacency_bfs::{UNREACHED, steps_from};
use crate::graph::reachable;
use crate::limits::Limit;
use crate::plural::counted;
use crate::verdict::Verdict;

/// A graph that is not tried whole gets so many random pairs, or the fewer if the audit is not
/// about the heuristic.
const PAIRS: usize = 100;
const FEWER_PAIRS: usize = 20;
/// The heuristic is tried at so many primes around each end of such a pair.
const AROUND: usize = 500;

/// A call of the heuristic that failed.
pub struct Breakdown {
    /// The prime and the target.
    pub pair: Pair,
    pub error: Error,
}

/// The heuristic at one prime. Of two faults, the one with fewer steps is reported.
#[derive(Clone, Copy)]
struct Estimate {
    /// The true steps.
    steps: u32,
    /// The prime and the target.
    pair: Pair,
    value: f64,
}

/// A step over which the heuristic falls by more than 1.
#[derive(Clone, Copy)]
struct Fall {
    before: Estimate,
    next: u32,
    after: f64,
}

/// The smallest fault of each kind in one graph.
#[derive(Default)]
struct Faults {
    too_high: Option<Estimate>,
    too_steep: Option<Fall>,
}

/// Tries the heuristic in one graph.
pub fn observe(
    subject: &Subject,
    cases: &Cases,
    sample: Sample,
    card: &mut Card,
) -> Result<(), Breakdown> {
    let mut faults = Faults::default();
    let mut targets = targets(subject, cases, sample);
    let result = targets.try_for_each(|(target, primes)| {
        subject.watch.begin_case(card, Some(cases.query((primes[0], target))), Check::Runs);
        let values = values(subject, cases, target, &primes)?;
        faults.add(cases, target, &primes, &values);
        card.cases += primes.len();
        card.pass(Check::Admissible);
        card.pass(Check::Consistent);
        Ok(())
    });
    faults.report(subject, cases, card);
    match result {
        Err(Breakdown { error: Error::Limit(limit @ Limit::Time { .. }), pair })
            if !cases.is_modest() =>
        {
            let digits = cases.space.digits();
            let fact = format!("its heuristic did not finish at {digits} digits: {limit}.");
            card.warn(Check::Runs, || Finding::at(cases.query(pair), fact));
            Ok(())
        }
        result => result,
    }
}

/// Each target, with the primes at which to try it, in order.
fn targets<'a>(
    subject: &Subject,
    cases: &'a Cases,
    sample: Sample,
) -> Box<dyn Iterator<Item = (u32, Vec<u32>)> + 'a> {
    let is_thorough = subject.solver.is_hosted() || subject.order == Some(Order::AStar);
    if cases.has_few_primes() || is_thorough && cases.is_modest() {
        let all = 0..cases.primes() as u32;
        return Box::new(all.clone().map(move |target| (target, all.clone().collect())));
    }
    let graph = Graph::new(cases.space);
    let pairs = cases.random(sample, if is_thorough { PAIRS } else { FEWER_PAIRS });
    Box::new(pairs.into_iter().map(move |(from, to)| {
        let mut primes = Vec::new();
        for end in [from, to] {
            let around = reachable(cases.prime(end), |prime| graph.neighbours(prime));
            primes.extend(around.take(AROUND).map(|(prime, _)| cases.index(prime)));
        }
        primes.sort_unstable();
        primes.dedup();
        (to, primes)
    }))
}

fn values(
    subject: &Subject,
    cases: &Cases,
    target: u32,
    primes: &[u32],
) -> Result<Vec<f64>, Breakdown> {
    let error = match subject.estimates(cases, target, primes) {
        Ok(values) => return Ok(values),
        Err(error) => error,
    };
    if matches!(error, Error::Bug(_)) {
        // One prime at a time shows which it fails on.
        for &prime in primes {
            if let Err(error) = subject.estimates(cases, target, &[prime]) {
                return Err(Breakdown { pair: (prime, target), error });
            }
        }
    }
    Err(Breakdown { pair: (primes[0], target), error })
}

impl Breakdown {
    /// A search of its own may do well without its heuristic being called by itself, so this fails
    /// only a solver that is nothing but a heuristic.
    pub fn report(self, subject: &Subject, cases: &Cases, card: &mut Card) {
        let bug = match self.error {
            Error::Bug(bug) => bug,
            Error::Limit(Limit::Cancelled) => Bug::new(Verdict::NotRun, "was cancelled"),
            Error::Limit(limit) => Bug::new(
                verdict_at(&limit),
                format!("has a heuristic that did not finish: {limit}"),
            ),
            Error::Input(error) => Bug::new(Verdict::Crash, format!("failed: {error}")),
        };
        if bug.verdict.never_ran() {
            let finding = Finding::note(format!("it {}", bug.complaint)).with_hint(bug.hint);
            return card.abort(bug.verdict, finding);
        }
        let query = cases.query(self.pair);
        let fact = format!(
            "for {} and {}, {} {}",
            query.from(),
            query.to(),
            subject.solver,
            bug.complaint
        );
        let finding = Finding::at(query, fact).with_hint(bug.hint);
        for check in [Check::Admissible, Check::Consistent] {
            if card[check].grade == Grade::Pass {
                card.withdraw(check, None);
            }
        }
        if subject.solver.is_hosted() {
            card.fail(Check::Runs, bug.verdict, || finding);
        } else {
            card.note(Check::Admissible, finding);
        }
    }
}

impl Estimate {
    fn is_smaller_than(self, other: Option<Self>) -> bool {
        other.is_none_or(|other| (self.steps, self.pair) < (other.steps, other.pair))
    }
}

impl Faults {
    fn add(&mut self, cases: &Cases, target: u32, primes: &[u32], values: &[f64]) {
        let steps = steps_from(&cases.table, target);
        // No comparison with NaN is true, so a neighbour that was not tried shows no fault.
        let mut h = vec![f64::NAN; cases.primes()];
        for (&prime, &value) in primes.iter().zip(values) {
            h[prime as usize] = value;
        }
        for (&prime, &value) in primes.iter().zip(values) {
            let here = Estimate { steps: steps[prime as usize], pair: (prime, target), value };
            if here.steps == UNREACHED {
                continue;
            }
            if value > f64::from(here.steps) + ROUNDING && here.is_smaller_than(self.too_high) {
                self.too_high = Some(here);
            }
            for &next in cases.table.neighbours(prime) {
                let after = h[next as usize];
                let smallest = self.too_steep.map(|fall| fall.before);
                if value > after + 1.0 + ROUNDING && here.is_smaller_than(smallest) {
                    self.too_steep = Some(Fall { before: here, next, after });
                }
            }
        }
    }

    fn report(self, subject: &Subject, cases: &Cases, card: &mut Card) {
        if let Some(estimate) = self.too_high {
            let finding = || overestimate(cases, estimate);
            // Only a solver that promises nothing can do without an admissible heuristic.
            if subject.solver.is_bounded() {
                card.fail(Check::Admissible, Verdict::Inadmissible, finding);
            } else {
                card.warn(Check::Admissible, finding);
            }
        }
        if let Some(Fall { before, next, after }) = self.too_steep {
            let query = cases.query(before.pair);
            let fact = format!(
                "its heuristic is inconsistent: toward {}, the step from {} to {} takes it from {} \
                 down to {}. With it, A* must open a prime again when it finds a shorter way there.",
                query.to(),
                query.from(),
                cases.numeral(next),
                rounded(before.value),
                rounded(after)
            );
            card.warn(Check::Consistent, || Finding::at(query, fact));
        }
    }
}

fn overestimate(cases: &Cases, Estimate { steps, pair, value }: Estimate) -> Finding {
    let query = cases.query(pair);
    let value = rounded(value);
    let mut fact = format!(
        "its heuristic gives {value} from {} to {}, which takes only {}.",
        query.from(),
        query.to(),
        counted(steps, "step")
    );
    if let Some(ladder) = cases.shortest(pair) {
        fact += &format!("\nA shortest ladder: {ladder}");
    }
    Finding {
        expected: Some(steps.to_string()),
        actual: Some(value.to_string()),
        ..Finding::at(query, fact)
    }
}
