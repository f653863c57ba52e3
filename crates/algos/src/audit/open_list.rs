//! The open list that a textbook search would have had, along a [`History`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::history::{Expanded, History};

/// It holds only primes that have never been expanded, since a search need not open one again. It
/// leaves out the goal too: when that is taken is a matter of stopping, and not of order.
pub struct OpenList {
    /// For each side, the bits of a priority and its prime. Floats that are not negative sort in
    /// the same order as their bits.
    heaps: [BinaryHeap<Reverse<(u64, u32)>>; 2],
    is_taken: Vec<bool>,
    goal: u32,
}

/// An open prime.
#[derive(Clone, Copy)]
pub struct Entry {
    pub prime: u32,
    pub priority: f64,
}

impl OpenList {
    pub fn new(history: &History) -> Self {
        Self {
            heaps: Default::default(),
            is_taken: vec![false; history.primes],
            goal: history.goal,
        }
    }

    /// Takes out the prime of `expansion`, and gives the best one that its side passed over.
    pub fn take(&mut self, expansion: &Expanded) -> Option<Entry> {
        self.is_taken[expansion.prime as usize] = true;
        let heap = &mut self.heaps[expansion.side];
        while let Some(&Reverse((bits, prime))) = heap.peek() {
            if !self.is_taken[prime as usize] {
                return Some(Entry { prime, priority: f64::from_bits(bits) });
            }
            heap.pop();
        }
        None
    }

    /// Adds the primes that `expansion` reached. `priority` takes a prime and its g.
    pub fn add_reached(&mut self, expansion: &Expanded, priority: impl Fn(u32, u32) -> f64) {
        for &prime in &expansion.reached {
            if prime != self.goal {
                let bits = priority(prime, expansion.g + 1).to_bits();
                self.heaps[expansion.side].push(Reverse((bits, prime)));
            }
        }
    }
}
