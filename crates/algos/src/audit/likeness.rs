//! Holds all of a solver's searches to an [`Order`].

use std::ops::ControlFlow;

use primepath_core::{Graph, Query};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cases::NEAR;
use super::counterexample::Counterexample;
use super::order::{Conduct, Order, judge};
use crate::error::{Bug, Error};
use crate::heuristic::Heuristic;
use crate::limits::Options;
use crate::search::{Incomplete, Outcome, Solver};
use crate::verdict::Verdict;

pub struct Likeness {
    order: Order,
    /// Whether the solver is a program that hides expansions unless its process is fresh.
    pub has_cache: bool,
    wrong: Option<Counterexample>,
    /// The first pair that was long enough for two sides, and whether any pair had two.
    long_pair: Option<Counterexample>,
    is_two_sided: bool,
    note: Option<String>,
}

/// Searches, and gives the primes that were expanded.
pub fn follow(
    solver: &Solver,
    query: &Query,
    limits: &Options,
) -> (Result<Outcome, Bug>, Vec<u64>) {
    let mut expanded = Vec::new();
    let outcome = solver.watch(query, limits, |expansion| {
        expanded.push(expansion.prime);
        ControlFlow::Continue(())
    });
    (outcome, expanded)
}

impl Likeness {
    pub const fn new(order: Order) -> Self {
        Self {
            order,
            has_cache: false,
            wrong: None,
            long_pair: None,
            is_two_sided: false,
            note: None,
        }
    }

    /// Judges a search that gave a right answer to `case`.
    pub fn add(
        &mut self,
        case: &Counterexample,
        mut expanded: Vec<u64>,
        incomplete: Option<Incomplete>,
        may_start_afresh: bool,
        limits: &Options,
    ) {
        if self.wrong.is_some() || self.has_cache && !may_start_afresh {
            return;
        }
        let mut conduct = self.judge(case, &expanded, incomplete, limits);
        if case.solver.is_in_another_process() && (self.has_cache || conduct.is_err()) {
            let kept = expanded.len();
            let outcome;
            (outcome, expanded) =
                follow(&case.solver, &case.query, &limits.clone().with_reused_processes(false));
            self.has_cache |= expanded.len() > kept;
            if self.has_cache {
                let incomplete = incomplete.or(outcome.ok().and_then(|it| it.incomplete));
                conduct = self.judge(case, &expanded, incomplete, limits);
            }
        }
        let Conduct { is_two_sided, stale } = match conduct {
            Ok(conduct) => conduct,
            Err(error) => return self.wrong = Some(case.failing_with(error)),
        };
        self.is_two_sided |= is_two_sided;
        if self.long_pair.is_none() && case.shortest.as_ref().is_some_and(|it| it.steps() >= NEAR) {
            self.long_pair = Some(case.clone());
        }
        if let Some((count, prime)) = stale.filter(|_| self.note.is_none()) {
            let (from, to, prime) =
                (case.query.from(), case.query.to(), case.space().numeral(prime));
            self.note = Some(format!(
                "It does not skip stale entries of its open list: for {from} and {to}, expansion {count} takes {prime} \
                 again for nothing. That is allowed, but it is wasted work."
            ));
        }
    }

    /// Gives a note, if there is one.
    pub fn finish(self) -> Result<Option<String>, Box<Counterexample>> {
        let one_sided = self.long_pair.filter(|_| self.order == Order::Bidir && !self.is_two_sided);
        let fact = "it worked from one end only, here and on every other pair";
        let one_sided = one_sided.map(|case| case.failing_with(complaint(self.order, fact)));
        self.wrong.or(one_sided).map_or(Ok(self.note), |failure| Err(Box::new(failure)))
    }

    fn judge(
        &self,
        case: &Counterexample,
        expanded: &[u64],
        incomplete: Option<Incomplete>,
        limits: &Options,
    ) -> Result<Conduct, Error> {
        if let Some(why) = incomplete {
            return Err(complaint(self.order, &format!("its order is hidden, since {why}")));
        }
        let (graph, (from, to)) = (Graph::new(case.space()), case.query.ends());
        let (root, goal) = if expanded.first() == Some(&to) { (to, from) } else { (from, to) };
        let (mut values, mut which) = (FxHashMap::default(), "");
        if self.order.is_informed() {
            let mut seen = FxHashSet::from_iter([root, goal]);
            for &prime in expanded {
                seen.extend(graph.neighbours(prime).iter());
            }
            let built_in = case.solver.policy().and_then(|policy| policy.heuristic);
            let mut h = match case.solver.heuristic() {
                Some(own) => own.toward(graph.space(), goal, limits)?,
                None => built_in.unwrap_or(Heuristic::Hamming).estimates(graph.space(), goal),
            };
            let has_own = built_in.is_some() || case.solver.heuristic().is_some();
            which = if has_own {
                ". Here h is its own heuristic"
            } else {
                ". Here h is the Hamming distance"
            };
            let seen = Vec::from_iter(seen);
            values.extend(seen.iter().copied().zip(h(&seen)?));
        }
        let h = |prime| values.get(&prime).copied().unwrap_or(0.0);
        judge(self.order, &graph, (root, goal), expanded, h)
            .map_err(|fact| complaint(self.order, &(fact + which)))
    }
}

fn complaint(order: Order, fact: &str) -> Error {
    Bug::new(Verdict::WrongOrder, format!("gave a right answer, but not by {order}: {fact}."))
        .into()
}
