use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::{from_fn, successors};

use rustc_hash::FxHashMap;

use crate::heuristic::{Heuristic, HeuristicFn};
use crate::search::{Policy, Priority, Ties};
use crate::{Direction, Graph, Meter, SearchResult};

/// Best-first search: expand the open prime with the least f, which is made of g, its steps from the
/// start, and h, the heuristic's estimate of its steps to the target.
///
/// A prime is opened again whenever a shorter way to it turns up. With a consistent heuristic and
/// f = g + h, that never happens to one that has been expanded.
///
/// With f = g + weight × h, the ladder has at most weight × the fewest steps: I. Pohl, "Heuristic search
/// viewed as path finding in a graph", 1970. With f = h the search is greedy, and its ladder may have any
/// length: J. E. Doran and D. Michie, "Experiments with the Graph Traverser program", 1966.
#[derive(Clone, Copy)]
pub struct BestFirst {
    pub priority: Priority,
    pub heuristic: Heuristic,
    pub ties: Ties,
    pub direction: Direction,
}

impl BestFirst {
    /// The same search as [`astar`](crate::solvers::astar()).
    pub const ASTAR: Self = Self {
        priority: Priority::Weighted(1.0),
        heuristic: Heuristic::Hamming,
        ties: Ties::Deep,
        direction: Direction::Forward,
    };
    pub const GREEDY: Self = Self { priority: Priority::Greedy, ties: Ties::Fifo, ..Self::ASTAR };

    pub const fn policy(self) -> Policy {
        Policy::best_first(self.priority, self.ties).with(self.heuristic)
    }

    /// The most steps that its ladder may have, as a multiple of the fewest.
    pub fn bound(self) -> f64 {
        match self.priority {
            Priority::Weighted(weight) => weight,
            _ => f64::INFINITY,
        }
    }

    /// `own` takes the place of the built-in heuristic.
    pub fn search(
        self,
        own: Option<&HeuristicFn>,
        graph: &Graph,
        (from, to): (u64, u64),
        meter: &mut Meter,
    ) -> SearchResult {
        let is_forward = self.direction == Direction::Forward;
        let (from, to) = if is_forward { (from, to) } else { (to, from) };
        let mut h = match own {
            Some(own) => own.toward(graph.space(), to, meter.options())?,
            None => self.heuristic.estimates(graph.space(), to),
        };
        let mut nodes = FxHashMap::from_iter([(from, Node { g: 0, parent: None })]);
        let (mut open, mut pushes) = (BinaryHeap::new(), 0);
        // The primes to which the last expansion found a shorter way than was known.
        let mut reached = vec![from];

        loop {
            let values = h(&reached)?;
            if own.is_some() {
                meter.note_estimates(&reached, &values);
            }
            for (next, h) in reached.drain(..).zip(values) {
                pushes += 1;
                open.push(self.entry(next, nodes[&next].g, h, pushes));
            }
            meter.hold(nodes.len().max(open.len()))?;

            // An entry is stale if a shorter way to its prime was found after it was pushed.
            let is_fresh = |entry: &Entry| entry.g == nodes[&entry.prime].g;
            let Some(Entry { prime, g, .. }) = from_fn(|| open.pop()).find(is_fresh) else {
                return Ok(None);
            };
            if prime == to {
                let mut ladder = Vec::from_iter(successors(Some(to), |prime| nodes[prime].parent));
                if is_forward {
                    ladder.reverse();
                }
                return Ok(Some(ladder));
            }
            for &next in meter.expand(graph, prime, self.direction)?.iter() {
                if nodes.get(&next).is_none_or(|known| g + 1 < known.g) {
                    nodes.insert(next, Node { g: g + 1, parent: Some(prime) });
                    reached.push(next);
                }
            }
        }
    }

    fn entry(self, prime: u64, g: u32, h: f64, pushes: i64) -> Entry {
        let f = self.priority.of(g, h, 0.0);
        let tie = match self.ties {
            Ties::Deep => i64::from(g),
            Ties::Fifo => -pushes,
        };
        // Floats that are not negative have the order of their bits.
        Entry { f: Reverse(f.to_bits()), tie, prime, g }
    }
}

/// An entry of the open list. The heap pops the greatest, comparing field by field.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    f: Reverse<u64>,
    tie: i64,
    prime: u64,
    g: u32,
}

/// The best known way to a prime.
struct Node {
    g: u32,
    parent: Option<u64>,
}
