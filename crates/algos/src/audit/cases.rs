//! The pairs of one graph that an audit tries, and their right answers.

use std::sync::{Arc, Mutex, PoisonError};

use primepath_core::{Ladder, Query, Space};

use crate::limits::Options;
use crate::pairs;
use crate::search::Table;
use crate::search::table_search::steps_from;

/// A graph of up to this many primes has all its pairs tried. Three digits have 143.
pub const FEW_PRIMES: usize = 150;
/// In a larger graph, the right answers may cost this many visits to a prime.
const REFERENCE_WORK: usize = 5_000_000;
/// Of each rare kind, this many pairs are enough.
const RARE_PAIRS: usize = 8;
/// Multiplying by this prime shuffles the numbers below any count that it does not divide.
const SHUFFLER: u128 = 2_654_435_761;

/// Two primes, by their indices in the table.
pub type Pair = (u32, u32);

pub struct Cases {
    space: Space,
    table: Table,
    /// Each kind of case with its pairs, the plainest first. The first pair of all has equal ends.
    pub kinds: Vec<(&'static str, Vec<Pair>)>,
}

impl Cases {
    /// Gives `None` unless the space [is small](Space::is_small). They are kept for later audits,
    /// since choosing them may take longer than solving them.
    pub fn of(space: Space) -> Option<Arc<Self>> {
        static KEPT: Mutex<Vec<Arc<Cases>>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if space.is_small() && kept.iter().all(|cases| cases.space != space) {
            let mut cases = Self { space, table: Table::new(space)?, kinds: Vec::new() };
            if cases.primes() > 0 {
                cases.kinds = cases.choose();
            }
            kept.push(Arc::new(cases));
        }
        kept.iter().find(|cases| cases.space == space).cloned()
    }

    pub fn primes(&self) -> usize {
        self.table.primes().len()
    }

    fn choose(&self) -> Vec<(&'static str, Vec<Pair>)> {
        let count = self.primes();
        let most = if count <= FEW_PRIMES { count * count } else { REFERENCE_WORK / count };
        let sample = shuffled(count * count).take(most);
        let sample = sample.map(|number| ((number / count) as u32, (number % count) as u32));

        // The prime with the most neighbours stands for the main component.
        let degree = |prime: &u32| self.table.neighbours(*prime).len();
        let hub = (0..count as u32).max_by_key(degree).unwrap_or(0);
        // A graph this small is surveyed far within the default limits.
        let (space, options) = (self.space, &Options::new());
        let index = |prime: u64| self.table.index_of(prime).expect("the table has every prime");
        let cut_off = pairs::cut_off(space, options).unwrap_or_default().into_iter().map(index);
        let cut_off: Vec<u32> = cut_off.take(RARE_PAIRS).collect();
        let farthest =
            pairs::farthest(space, options).unwrap_or_default().into_iter().take(RARE_PAIRS);
        vec![
            ("pairs from the smallest graph up", sample.collect()),
            ("the farthest pairs", farthest.map(|(a, b)| (index(a), index(b))).collect()),
            ("equal ends", cut_off.iter().chain([&hub]).map(|&prime| (prime, prime)).collect()),
            ("a start that is cut off", cut_off.iter().map(|&prime| (prime, hub)).collect()),
            ("a target that is cut off", cut_off.iter().map(|&prime| (hub, prime)).collect()),
        ]
    }

    pub fn query(&self, (from, to): Pair) -> Query {
        Query::in_space(self.space, self.prime(from), self.prime(to)).expect("both are primes")
    }

    pub fn is_isolated(&self, prime: u32) -> bool {
        self.table.neighbours(prime).is_empty()
    }

    /// A shortest ladder, by a breadth-first search that shares no code with any solver.
    pub fn shortest(&self, (from, to): Pair) -> Option<Ladder> {
        let (steps, mut prime) = (steps_from(&self.table, to), from);
        let mut primes = vec![self.prime(from)];
        while prime != to {
            let is_nearer = |next: &&u32| steps[**next as usize] < steps[prime as usize];
            prime = *self.table.neighbours(prime).iter().find(is_nearer)?;
            primes.push(self.prime(prime));
        }
        Some(Ladder::new(self.space, primes).expect("the table's edges are steps"))
    }

    fn prime(&self, index: u32) -> u64 {
        self.table.primes()[index as usize]
    }
}

/// Every number below `count`, in an order whose start is a fair sample.
fn shuffled(count: usize) -> impl Iterator<Item = usize> {
    (0..count).map(move |index| (index as u128 * SHUFFLER % count as u128) as usize)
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
            assert_eq!(cases.shortest(cases.kinds[1].1[0]).unwrap().steps(), diameter);
        }
    }

    #[test]
    fn a_small_graph_has_every_pair_once() {
        let pairs = &Cases::of(Rules::DECIMAL.space(3).unwrap()).unwrap().kinds[0].1;
        assert_eq!((pairs.len(), BTreeSet::from_iter(pairs).len()), (143 * 143, 143 * 143));
    }
}
