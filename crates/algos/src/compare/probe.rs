//! Whether a solver's counts are all of its work.

use primepath_core::{Graph, Ladder, Query, RandomPairs, Space};
use rustc_hash::FxHashMap;

use crate::graph::reachable;
use crate::limits::Options;
use crate::search::{Answer, Incomplete, Origin, Outcome, Solver, driver};
use crate::verdict::Verdict;

/// A solver that needs more for a few steps is not judged.
const MOST_EXPANSIONS: u64 = 100_000;
/// The starts that are tried in looking for a pair.
const STARTS: usize = 20;
/// The most primes that are looked at around one start.
const NEARBY: usize = 4000;
/// A prime is hidden only if that leaves a ladder of at most this many steps.
const LONGEST_WAY_ROUND: usize = 5;

/// A test of whether a solver from outside relies on [`Meter::expand`](crate::Meter::expand).
///
/// The solver gets a pair of a few steps, and then the same pair with a middle prime of its ladder
/// left out of every reply. One that relies on `expand` goes round that prime. One that has a sieve
/// of its own, or remembers the first search, does not. A hidden prime only lengthens ladders, so
/// an admissible heuristic stays admissible, whatever work went into it.
///
/// A [`Race`](crate::Race) and an [`Audit`](crate::Audit) probe their solvers themselves.
#[derive(Debug, Default)]
pub struct Probe {
    /// By the solver's name.
    findings: FxHashMap<String, Findings>,
}

/// What is known of one solver.
#[derive(Clone, Debug, Default)]
struct Findings {
    /// The graphs in which it has been probed.
    probed: Vec<Space>,
    /// Once this is set, in any graph, it stays.
    incomplete: Option<Incomplete>,
}

impl Probe {
    /// Marks the outcome if its solver's counts are incomplete. A solver is probed once in each
    /// graph, after the first search that it finishes there.
    pub fn mark(&mut self, query: &Query, outcome: &mut Outcome, options: &Options) {
        let Outcome { solver, answer, .. } = &*outcome;
        let Origin::Outside { .. } = solver.origin() else { return };
        let Some(space) = query.space() else { return };
        let findings = self.findings.entry(solver.to_string()).or_default();
        findings.incomplete = findings.incomplete.or(outcome.incomplete);
        let has_searched = answer.is_finished() && answer.needed_search();
        if findings.incomplete.is_none() && has_searched && !findings.probed.contains(&space) {
            findings.probed.push(space);
            findings.incomplete = probe(solver, space, options);
            // What it has learnt of a graph with a prime missing must not spoil a later search.
            solver.reset();
        }
        outcome.incomplete = findings.incomplete;
    }

    /// Why the solver has been marked, if it has.
    pub fn found(&self, solver: &Solver) -> Option<Incomplete> {
        self.findings.get(solver.name())?.incomplete
    }

    /// A copy of what is known of one solver, for the thread that runs it.
    pub(super) fn about(&self, solver: &Solver) -> Self {
        let mut copy = Self::default();
        if let Some(findings) = self.findings.get(solver.name()) {
            copy.findings.insert(solver.to_string(), findings.clone());
        }
        copy
    }

    /// Takes over what such a copy has found out.
    pub(super) fn update(&mut self, copy: &Self) {
        self.findings.extend(copy.findings.clone());
    }
}

/// Gives `None` if it passes, or if nothing can be told: no prime has a short way round, as is
/// usual in bases 2 and 3, or the solver reaches a limit.
pub(crate) fn probe(solver: &Solver, space: Space, options: &Options) -> Option<Incomplete> {
    let graph = Graph::new(space);
    let (query, gate) = pair_with_a_gate(&graph, 3).or_else(|| pair_with_a_gate(&graph, 2))?;
    let most = options.max_expansions.min(MOST_EXPANSIONS);
    let mut options = options.unobserved().with_max_expansions(most);
    options.planned_pairs = None;

    let first = driver::run(solver, &query, &options, None);
    if !first.is_all_by_expand {
        return None;
    }
    let hidden = prime_to_hide(&graph, first.ladder()?, gate)?;
    match driver::run_hiding(solver, &query, &options, None, hidden).answer {
        Ok(Answer::Found(ladder)) => {
            ladder.primes().contains(&hidden).then_some(Incomplete::UsedHiddenPrime)
        }
        Ok(Answer::Stopped(_)) => None,
        Err(bug) if bug.verdict == Verdict::NotRun => None,
        Ok(Answer::Impossible(_)) | Err(_) => Some(Incomplete::FoundNoWayRound),
    }
}

/// A middle prime of `ladder` that has a short way round: the `gate` if possible. An inexact solver
/// may have gone round the gate of its own accord, so the first three are tried too.
fn prime_to_hide(graph: &Graph, ladder: &Ladder, gate: u64) -> Option<u64> {
    let (from, to) = ladder.ends();
    let middle = &ladder.primes()[1..ladder.steps()];
    let has_way_round = |hidden: u64| {
        nearby(graph, from, Some(hidden), LONGEST_WAY_ROUND).any(|(prime, _)| prime == to)
    };
    if middle.contains(&gate) && has_way_round(gate) {
        return Some(gate);
    }
    middle.iter().copied().take(3).find(|&prime| has_way_round(prime))
}

/// A pair `steps` apart, and its *gate*: a prime on all its shortest ladders, whose way round is
/// one step longer.
fn pair_with_a_gate(graph: &Graph, steps: usize) -> Option<(Query, u64)> {
    for random in RandomPairs::new(graph.space(), 1).ok()?.take(STARTS) {
        let from = random.from().value();
        let direct: FxHashMap<u64, usize> = nearby(graph, from, None, steps).collect();
        let Some(&gate) = graph.neighbours(from).first() else { continue };
        for (to, round) in nearby(graph, from, Some(gate), steps + 1) {
            if round == steps + 1 && direct.get(&to) == Some(&steps) {
                return Some((Query::in_space(graph.space(), from, to).ok()?, gate));
            }
        }
    }
    None
}

/// The primes within `steps` of `from`, with their steps, if `hidden` is taken out of the graph.
fn nearby(
    graph: &Graph,
    from: u64,
    hidden: Option<u64>,
    steps: usize,
) -> impl Iterator<Item = (u64, usize)> {
    let neighbours = move |prime| {
        graph.neighbours(prime).iter().copied().filter(|&next| Some(next) != hidden).collect()
    };
    reachable(from, neighbours).take(NEARBY).take_while(move |&(_, far)| far <= steps)
}
