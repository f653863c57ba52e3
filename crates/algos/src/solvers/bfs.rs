//! Breadth-first search: all primes one step away, then all two steps away, and so on.
//!
//! It stops when it *generates* the goal. Dijkstra's algorithm must wait until it *pops* the goal,
//! and that is the only reason why this expands less.

use std::collections::VecDeque;

use super::SearchResult;
use super::parents::{INITIAL_CAPACITY, Parents};
use crate::memory::list_bytes;
use crate::meter::{Meter, Source};
use crate::trace::Direction;

pub(crate) fn search(graph: &impl Source, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
    if from == to {
        return Ok(Some(vec![from]));
    }
    let mut parents = Parents::new(from);
    let mut queue = VecDeque::with_capacity(INITIAL_CAPACITY);
    queue.push_back(from);

    while let Some(prime) = queue.pop_front() {
        for &next in meter.expand(graph, prime, Direction::Forward)?.iter() {
            if parents.discover(next, prime) {
                queue.push_back(next);
            }
        }
        meter.hold(parents.len(), parents.bytes() + list_bytes::<u64>(queue.len()))?;
        if parents.contains(to) {
            return Ok(Some(parents.ladder_to(to)));
        }
    }
    Ok(None)
}
