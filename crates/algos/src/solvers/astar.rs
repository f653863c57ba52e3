//! A*: expand the prime with the least `steps so far + digits still wrong`.
//!
//! A step changes one digit, so the Hamming distance never overestimates and changes by at most 1
//! along an edge. A prime therefore has its fewest steps by the time that it is expanded.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use primepath_core::Graph;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::SearchResult;
use super::parents::INITIAL_CAPACITY;
use crate::memory::{list_bytes, map_bytes};
use crate::meter::Meter;
use crate::trace::Direction;

/// Ordered field by field, and the heap pops the greatest: the least estimate, then the most steps.
/// Breaking ties toward the primes nearest to the goal saves most of the expansions.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    estimate: Reverse<u32>,
    steps: u32,
    prime: u64,
}

/// The best known way to a prime.
struct Route {
    steps: u32,
    parent: u64,
}

pub(super) fn search(graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
    let open = |prime: u64, steps: u32| Open {
        estimate: Reverse(steps + graph.space().hamming(prime, to)),
        steps,
        prime,
    };
    let mut routes = FxHashMap::with_capacity_and_hasher(INITIAL_CAPACITY, FxBuildHasher);
    let mut heap = BinaryHeap::with_capacity(INITIAL_CAPACITY);
    routes.insert(from, Route { steps: 0, parent: from });
    heap.push(open(from, 0));

    while let Some(Open { steps, prime, .. }) = heap.pop() {
        if prime == to {
            let back = successors(Some(to), |prime| Some(routes[prime].parent));
            let mut ladder: Vec<u64> = back.take(steps as usize + 1).collect();
            ladder.reverse();
            return Ok(Some(ladder));
        }
        if steps > routes[&prime].steps {
            continue; // A shorter way to it was found after this entry was pushed.
        }
        for &next in meter.expand(graph, prime, Direction::Forward)?.iter() {
            let route = routes.entry(next).or_insert(Route { steps: u32::MAX, parent: prime });
            if steps + 1 < route.steps {
                *route = Route { steps: steps + 1, parent: prime };
                heap.push(open(next, steps + 1));
            }
        }
        let bytes = map_bytes::<(u64, Route)>(routes.len()) + list_bytes::<Open>(heap.len());
        meter.hold(routes.len(), bytes)?;
    }
    Ok(None)
}
