//! The pairs of one graph that an audit tries, and their right answers.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use primepath_core::{Graph, Ladder, Numeral, Query, RandomPairs, Space};

use crate::graph::AdjacencyList;
use crate::graph::adjacency_bfs::{UNREACHED, steps_from};
use crate::limits::Options;
use crate::pairs;

/// A graph of up to this many primes has all its pairs tried. Three digits have 143.
const FEW_PRIMES: usize = 150;
/// In a larger graph, the right answers may cost this many visits to a prime.
const REFERENCE_WORK: usize = 5_000_000;
/// Of each rare kind, this many pairs are enough.
const RARE_PAIRS: usize = 8;
/// The most that [`Cases::kinds`] gives. A graph with few primes has fewer.
pub const MOST_KINDS: usize = 6;
/// Pairs up to so many steps apart come first, so that a failure there is short.
pub const NEAR: usize = 3;

/// Two primes, by their indices in the table.
pub type Pair = (u32, u32);

/// The kinds of case. Each has a budget of its own in each graph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// All the pairs of a small graph that have a ladder of a step or more.
    Every,
    Near,
    Random,
    Farthest,
    Equal,
    /// Pairs with no ladder.
    Apart,
    /// A pair with one end left out of every reply from `expand`, and given no neighbours.
    StartCutOff,
    TargetCutOff,
    /// Pairs with one goal, from which a heuristic is inferred.
    SameGoal,
}

/// How a graph that is too large to try whole is sampled.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub size: Option<usize>,
    pub seed: u64,
}

pub struct Cases {
    pub space: Space,
    pub table: AdjacencyList,
    /// The kinds that are the same in every audit.
    fixed: OnceLock<Vec<(Kind, Vec<Pair>)>>,
}

impl Cases {
    /// Gives `None` unless the space [is small](Space::is_small). They are kept for later audits,
    /// since choosing them may take longer than solving them.
    pub fn of(space: Space) -> Option<Arc<Self>> {
        static KEPT: Mutex<Vec<Arc<Cases>>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if space.is_small() && kept.iter().all(|cases| cases.space != space) {
            kept.push(Arc::new(Self {
                space,
                table: AdjacencyList::new(space)?,
                fixed: OnceLock::new(),
            }));
        }
        kept.iter().find(|cases| cases.space == space).cloned()
    }

    pub fn primes(&self) -> usize {
        self.table.primes().len()
    }

    pub fn has_few_primes(&self) -> bool {
        self.primes() <= FEW_PRIMES
    }

    /// Whether it is no larger than the graph of four digits, which has 1,061 primes.
    pub fn is_modest(&self) -> bool {
        self.primes() <= 1300
    }

    pub fn kinds(&self, sample: Sample) -> Vec<(Kind, Vec<Pair>)> {
        let mut kinds = self.fixed.get_or_init(|| self.choose()).clone();
        if !self.has_few_primes() {
            kinds.insert(1, (Kind::Random, self.random(sample, REFERENCE_WORK / self.primes())));
        }
        kinds
    }

    /// The pairs of `gen`, `usual` of them unless the sample has a size.
    pub fn random(&self, sample: Sample, usual: usize) -> Vec<Pair> {
        let pairs = RandomPairs::new(self.space, sample.seed).into_iter().flatten();
        pairs.take(sample.size.unwrap_or(usual)).map(|query| self.indices(query.ends())).collect()
    }

    fn choose(&self) -> Vec<(Kind, Vec<Pair>)> {
        if self.has_few_primes() { self.all_pairs() } else { self.telling_pairs() }
    }

    fn all_pairs(&self) -> Vec<(Kind, Vec<Pair>)> {
        let mut joined = Vec::new();
        let mut equal = Vec::new();
        let mut apart = Vec::new();
        for from in 0..self.primes() as u32 {
            for (to, steps) in (0..).zip(steps_from(&self.table, from)) {
                match steps {
                    0 => equal.push((from, to)),
                    UNREACHED => apart.push((from, to)),
                    _ => joined.push((steps, (from, to))),
                }
            }
        }
        joined.sort_unstable();
        let nearest_first = joined.into_iter().map(|(_, pair)| pair).collect();
        vec![(Kind::Every, nearest_first), (Kind::Equal, equal), (Kind::Apart, apart)]
    }

    fn telling_pairs(&self) -> Vec<(Kind, Vec<Pair>)> {
        // A graph this small is surveyed far within the default limits.
        let options = Options::new();
        let farthest = pairs::farthest(self.space, &options).unwrap_or_default();
        let farthest = farthest.into_iter().take(RARE_PAIRS).map(|ends| self.indices(ends));
        let strays = pairs::cut_off(self.space, &options).unwrap_or_default();
        let strays: Vec<u32> =
            strays.into_iter().take(RARE_PAIRS).map(|it| self.index(it)).collect();
        let hub = self.hub().expect("a large graph has primes");
        vec![
            (Kind::Near, self.near_pairs()),
            (Kind::Farthest, farthest.collect()),
            (Kind::Equal, strays.iter().chain([&hub]).map(|&prime| (prime, prime)).collect()),
            (Kind::Apart, strays.iter().map(|&prime| (prime, hub)).collect()),
            (Kind::Apart, strays.iter().map(|&prime| (hub, prime)).collect()),
        ]
    }

    fn near_pairs(&self) -> Vec<Pair> {
        let graph = Graph::new(self.space);
        let mut near = Vec::new();
        for steps in 1..=NEAR {
            for &from in &self.table.primes()[..RARE_PAIRS] {
                let layer = pairs::layer(&graph, from, steps);
                for &to in [layer.iter().min(), layer.iter().max()].into_iter().flatten() {
                    near.push(self.indices((from, to)));
                }
            }
        }
        near
    }

    /// The prime with the most neighbours, which stands for the main component.
    fn hub(&self) -> Option<u32> {
        (0..self.primes() as u32).max_by_key(|&prime| self.table.neighbours(prime).len())
    }

    /// The hub and a prime that is as far from it as any, unless the graph has no step.
    pub fn pair_to_cut_off(&self) -> Option<Pair> {
        let hub = self.hub()?;
        let reached = (0..).zip(steps_from(&self.table, hub)).filter(|&(_, far)| far != UNREACHED);
        let (target, _) = reached.max_by_key(|&(_, far)| far)?;
        (target != hub).then_some((hub, target))
    }

    pub fn index(&self, prime: u64) -> u32 {
        self.table.index_of(prime).expect("the table has every prime")
    }

    fn indices(&self, (from, to): (u64, u64)) -> Pair {
        (self.index(from), self.index(to))
    }

    pub fn query(&self, (from, to): Pair) -> Query {
        Query::in_space(self.space, self.prime(from), self.prime(to)).expect("both are primes")
    }

    pub fn is_isolated(&self, prime: u32) -> bool {
        self.table.neighbours(prime).is_empty()
    }

    /// A shortest ladder, by a breadth-first search that shares no code with any solver.
    pub fn shortest(&self, (from, to): Pair) -> Option<Ladder> {
        let steps = steps_from(&self.table, to);
        let mut prime = from;
        let mut primes = vec![self.prime(from)];
        while prime != to {
            let is_nearer = |next: &&u32| steps[**next as usize] < steps[prime as usize];
            prime = *self.table.neighbours(prime).iter().find(is_nearer)?;
            primes.push(self.prime(prime));
        }
        Some(Ladder::new(self.space, primes).expect("the table's edges are steps"))
    }

    pub fn prime(&self, index: u32) -> u64 {
        self.table.primes()[index as usize]
    }

    pub fn numeral(&self, index: u32) -> Numeral {
        self.space.numeral(self.prime(index))
    }

    /// The primes of a ladder, by their indices.
    pub fn along(&self, ladder: &Ladder) -> Vec<u32> {
        ladder.primes().iter().map(|&prime| self.index(prime)).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use primepath_core::Rules;

    use super::*;

    #[test]
    fn the_farthest_pairs_have_the_known_diameters() {
        for (digits, diameter) in (1..).zip([1, 3, 6, 8, 10, 12]) {
            let cases = Cases::of(Rules::DECIMAL.space(digits).unwrap()).unwrap();
            let pairs = cases
                .choose()
                .into_iter()
                .filter(|it| matches!(it.0, Kind::Every | Kind::Farthest));
            let last = pairs.flat_map(|it| it.1).next_back().unwrap();
            assert_eq!(cases.shortest(last).unwrap().steps(), diameter);
        }
    }

    #[test]
    fn a_large_graph_has_the_most_kinds() {
        let cases = Cases::of(Rules::DECIMAL.space(4).unwrap()).unwrap();
        assert_eq!(cases.kinds(Sample { size: None, seed: 1 }).len(), MOST_KINDS);
    }

    #[test]
    fn a_small_graph_has_every_pair_once() {
        let kinds = Cases::of(Rules::DECIMAL.space(3).unwrap()).unwrap().choose();
        let pairs: Vec<Pair> = kinds.into_iter().flat_map(|(_, pairs)| pairs).collect();
        assert_eq!((pairs.len(), BTreeSet::from_iter(pairs).len()), (143 * 143, 143 * 143));
    }
}
