use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::memory::{list_bytes, map_bytes};

/// Room for a typical small search, which would otherwise spend its time growing its collections.
pub(super) const INITIAL_CAPACITY: usize = 448;

/// The primes that a search has found, each with the prime from which it was first reached.
///
/// Parents are read only once, at the end. So they go in a list, and the hash table that every step
/// consults is half the size.
pub(super) struct Parents {
    found: FxHashSet<u64>,
    /// (prime, parent), in the order found. The root has no entry.
    trail: Vec<(u64, u64)>,
}

impl Parents {
    pub fn new(root: u64) -> Self {
        let mut found = FxHashSet::with_capacity_and_hasher(INITIAL_CAPACITY, FxBuildHasher);
        found.insert(root);
        Self { found, trail: Vec::with_capacity(INITIAL_CAPACITY.next_power_of_two()) }
    }

    /// Records `prime` and gives `true`, unless it was found before.
    #[inline]
    pub fn discover(&mut self, prime: u64, parent: u64) -> bool {
        let is_new = self.found.insert(prime);
        if is_new {
            self.trail.push((prime, parent));
        }
        is_new
    }

    pub fn contains(&self, prime: u64) -> bool {
        self.found.contains(&prime)
    }

    pub fn len(&self) -> usize {
        self.found.len()
    }

    pub fn bytes(&self) -> u64 {
        map_bytes::<u64>(self.len()) + list_bytes::<(u64, u64)>(self.len())
    }

    /// The ladder from the root to `end`. A parent comes before its child, so one pass finds them all.
    pub fn ladder_to(&self, end: u64) -> Vec<u64> {
        let (mut ladder, mut wanted) = (vec![end], end);
        for &(prime, parent) in self.trail.iter().rev() {
            if prime == wanted {
                ladder.push(parent);
                wanted = parent;
            }
        }
        ladder.reverse();
        ladder
    }
}
