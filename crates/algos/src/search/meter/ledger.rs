//! The primes that a solver from outside has expanded, to check that its ladder came from them.

use primepath_core::{Ladder, Neighbours};
use rustc_hash::FxHashSet;

/// This bounds the ledger at 8 MiB. A longer search is not checked: its counts are already so high
/// that it can have left little work out of them.
const MOST_ENTRIES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Ledger {
    expanded: Vec<u64>,
    /// The prime that a [probe](crate::Probe) leaves out of every reply.
    pub(super) hidden: Option<u64>,
}

impl Ledger {
    pub fn hiding(hidden: u64) -> Self {
        Self { hidden: Some(hidden), ..Self::default() }
    }

    pub fn hides(&self, prime: u64) -> bool {
        self.hidden == Some(prime)
    }

    /// Enters an expansion, and cuts the hidden prime off from its `neighbours`.
    pub fn note(&mut self, prime: u64, neighbours: &mut Neighbours) {
        if self.expanded.len() < MOST_ENTRIES {
            self.expanded.push(prime);
        }
        if let Some(hidden) = self.hidden {
            let is_shown = |&next: &u64| next != hidden && prime != hidden;
            *neighbours = neighbours.iter().copied().filter(is_shown).collect();
        }
    }

    /// Whether it has all the search's `expansions`. It lacks those that did not go through
    /// `expand`, as when the solver calls a built-in search that makes its own neighbours.
    pub fn is_whole(&self, expansions: u64) -> bool {
        self.expanded.len() as u64 == expansions
    }

    /// Whether the ladder has a step that no expansion showed: it has more steps than there were
    /// expansions, or a step with neither of its primes expanded.
    pub fn lacks_a_step_of(&self, ladder: &Ladder) -> bool {
        if self.expanded.len() < ladder.steps() {
            return true;
        }
        let ladder = ladder.primes();
        let mut unexpanded: FxHashSet<u64> = ladder.iter().copied().collect();
        for prime in &self.expanded {
            unexpanded.remove(prime);
        }
        ladder.windows(2).any(|step| step.iter().all(|prime| unexpanded.contains(prime)))
    }
}
