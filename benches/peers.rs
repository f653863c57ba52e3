//! The same searches from the `pathfinding` crate, given primepath's own neighbours.
//!
//! Above six digits those come from `machine-prime`'s `is_prime` on every change of a digit. A peer's
//! ladder goes through the verifier, as a solver's does.

use std::cell::Cell;
use std::time::Instant;

use pathfinding::prelude::{astar, bfs, bfs_bidirectional};
use primepath_core::{Graph, Ladder, Query};

/// The steps that the peer of this solver finds. After `deadline` it finds no more neighbours.
pub fn steps(solver: &str, query: &Query, deadline: Option<Instant>) -> Option<usize> {
    let (space, from, to) = (query.space()?, query.from().value(), query.to().value());
    let (graph, calls, is_late) = (Graph::new(space), Cell::new(0_u32), Cell::new(false));
    let next = |&prime: &u64| {
        if let Some(deadline) = deadline
            && calls.replace(calls.get() + 1) % 1024 == 0
        {
            is_late.set(Instant::now() > deadline);
        }
        let neighbours = if is_late.get() { Default::default() } else { graph.neighbours(prime) };
        (0..neighbours.len()).map(move |index| neighbours[index])
    };
    let primes = match solver {
        "bfs" => bfs(&from, next, |&prime| prime == to)?,
        "bidir" => bfs_bidirectional(&from, &to, next, next)?,
        "astar" => {
            let successors = |prime: &u64| next(prime).map(|next| (next, 1));
            astar(
                &from,
                successors,
                |&prime| space.hamming(prime, to),
                |&prime| prime == to || is_late.get(),
            )?
            .0
        }
        _ => panic!("{solver} has no peer"),
    };
    (!is_late.get()).then(|| Ladder::new(space, primes).unwrap().steps())
}
