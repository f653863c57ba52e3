use std::collections::hash_map::Entry;
use std::iter::successors;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::memory::map_bytes;

/// Room for a typical four-digit search, which would otherwise spend its time growing the map.
pub(super) const INITIAL_CAPACITY: usize = 200;

/// The primes that a search has found, each with the prime from which it was first reached.
pub(super) struct Parents(FxHashMap<u64, u64>);

impl Parents {
    pub fn new(root: u64) -> Self {
        let mut parents = FxHashMap::with_capacity_and_hasher(INITIAL_CAPACITY, FxBuildHasher);
        parents.insert(root, root);
        Self(parents)
    }

    /// Records `prime` and gives `true`, unless it was found before.
    #[inline]
    pub fn discover(&mut self, prime: u64, parent: u64) -> bool {
        match self.0.entry(prime) {
            Entry::Occupied(_) => false,
            Entry::Vacant(entry) => {
                entry.insert(parent);
                true
            }
        }
    }

    pub fn contains(&self, prime: u64) -> bool {
        self.0.contains_key(&prime)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn bytes(&self) -> u64 {
        map_bytes::<(u64, u64)>(self.len())
    }

    /// The ladder from the root to `prime`.
    pub fn ladder_to(&self, prime: u64) -> Vec<u64> {
        follow(prime, |prime| self.0[&prime])
    }
}

/// The ladder to `end` from the root, which is its own parent.
pub(super) fn follow(end: u64, parent_of: impl Fn(u64) -> u64) -> Vec<u64> {
    let step_back = |&prime: &u64| Some(parent_of(prime)).filter(|&parent| parent != prime);
    let mut ladder: Vec<u64> = successors(Some(end), step_back).collect();
    ladder.reverse();
    ladder
}
