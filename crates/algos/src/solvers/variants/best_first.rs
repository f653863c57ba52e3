use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use rustc_hash::FxHashMap;

use crate::heuristic::Heuristic;
use crate::search::{Policy, Priority, Ties};
use crate::{Direction, Graph, Meter, SearchResult};

/// Best-first search: expand the open prime with the least f, which is made of g, its steps from the
/// start, and h, the heuristic's estimate of its steps to the target.
///
/// A prime is opened again whenever a shorter way to it turns up. Every heuristic here is consistent,
/// so with a weight of 1 that never happens to one that has been expanded.
#[derive(Clone, Copy)]
pub struct BestFirst {
    pub priority: Priority,
    pub heuristic: Heuristic,
    pub ties: Ties,
}

impl BestFirst {
    /// The same search as [`astar`](crate::solvers::astar()).
    pub const ASTAR: Self =
        Self { priority: Priority::Weighted(1.0), heuristic: Heuristic::Hamming, ties: Ties::Deep };
    pub const GREEDY: Self = Self { priority: Priority::Greedy, ties: Ties::Fifo, ..Self::ASTAR };

    /// A\* with the settings `KEY=VALUE[:KEY=VALUE…]`.
    pub fn astar_with(settings: &str) -> Result<Self, String> {
        let (mut search, mut keys) = (Self::ASTAR, Vec::new());
        for setting in settings.split(':') {
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            match (key, value) {
                _ if keys.contains(&key) => return Err(format!("{key} is set twice")),
                ("weight", _) => match value.parse() {
                    // Past 10^9, g only breaks ties in h anyway, and it must not be rounded away.
                    Ok(weight @ 1.0..=f64::MAX) => {
                        search.priority = Priority::Weighted(weight.min(1e9))
                    }
                    _ => return Err("weight is 1 or any greater number".to_owned()),
                },
                ("ties", "deep") => search.ties = Ties::Deep,
                ("ties", "fifo") => search.ties = Ties::Fifo,
                ("ties", _) => return Err("ties is deep or fifo".to_owned()),
                ("h", "hamming") => search.heuristic = Heuristic::Hamming,
                ("h", "mod3") => search.heuristic = Heuristic::Mod3,
                ("h", "zero") => search.heuristic = Heuristic::Zero,
                ("h", _) => return Err("h is hamming, mod3 or zero".to_owned()),
                _ => {
                    return Err(format!(
                        "there is no key {key:?}; the keys are weight, ties and h"
                    ));
                }
            }
            keys.push(key);
        }
        Ok(search)
    }

    pub const fn policy(self) -> Policy {
        Policy::best_first(self.heuristic, self.priority, self.ties)
    }

    /// The most steps that its ladder may have, as a multiple of the fewest.
    pub fn bound(self) -> f64 {
        match self.priority {
            Priority::Weighted(weight) => weight,
            Priority::Greedy => f64::INFINITY,
        }
    }

    pub fn search(self, graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
        let h = self.heuristic.toward(graph.space(), to);
        let mut nodes = FxHashMap::from_iter([(from, Node { g: 0, parent: None })]);
        let mut open = BinaryHeap::from([self.entry(from, 0, h(from), 0)]);
        let mut pushes = 0;

        while let Some(Entry { prime, g, .. }) = open.pop() {
            if prime == to {
                let back = successors(Some(to), |prime| nodes[prime].parent);
                let mut ladder: Vec<u64> = back.collect();
                ladder.reverse();
                return Ok(Some(ladder));
            }
            if g > nodes[&prime].g {
                continue; // A shorter way to it was found after this entry was pushed.
            }
            for &next in meter.expand(graph, prime, Direction::Forward)?.iter() {
                if nodes.get(&next).is_none_or(|known| g + 1 < known.g) {
                    nodes.insert(next, Node { g: g + 1, parent: Some(prime) });
                    pushes += 1;
                    open.push(self.entry(next, g + 1, h(next), pushes));
                }
            }
            meter.hold(nodes.len().max(open.len()))?;
        }
        Ok(None)
    }

    fn entry(self, prime: u64, g: u32, h: u32, pushes: i64) -> Entry {
        let f = match self.priority {
            Priority::Weighted(weight) => f64::from(g) + weight * f64::from(h),
            Priority::Greedy => f64::from(h),
        };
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
