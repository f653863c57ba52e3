//! What a solver from outside has been shown, to hold its ladder against.

use primepath_core::Neighbours;
use rustc_hash::FxHashSet;

/// This bounds the ledger at 8 MiB. A search that expands more has hidden little.
const MOST_ENTRIES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Ledger {
    expanded: Vec<u64>,
    /// The prime that a [probe](crate::Probe) leaves out of every reply.
    hidden: Option<u64>,
}

impl Ledger {
    pub fn hiding(hidden: Option<u64>) -> Self {
        Self { hidden, ..Self::default() }
    }

    pub fn note(&mut self, prime: u64, neighbours: &mut Neighbours) {
        if self.expanded.len() < MOST_ENTRIES {
            self.expanded.push(prime);
        }
        if let Some(hidden) = self.hidden {
            *neighbours = neighbours.iter().copied().filter(|&next| next != hidden).collect();
        }
    }

    /// Whether it has all of so many expansions. It lacks those of a solver that calls `bae`.
    pub fn is_whole(&self, expansions: u64) -> bool {
        self.expanded.len() as u64 == expansions
    }

    /// Whether the ladder has a step with neither of its primes expanded.
    pub fn lacks_a_step_of(&self, ladder: &[u64]) -> bool {
        let mut unexpanded: FxHashSet<u64> = ladder.iter().copied().collect();
        for prime in &self.expanded {
            unexpanded.remove(prime);
        }
        ladder.windows(2).any(|step| step.iter().all(|prime| unexpanded.contains(prime)))
    }
}
