use primepath_algos::{Options, Query, Space, floor};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::oracle::Oracle;
use crate::{decimal, pairs, solve, space};

fn floor_by(solver: &str, query: &Query) -> Option<u64> {
    solve(solver, query).answer.ladder().map(|ladder| floor(ladder, &Options::new()).unwrap())
}

#[test]
fn known_floors() {
    for (from, to, expected) in [
        (1033, 1033, 0),
        (3733, 8779, 3),
        (1033, 8179, 6),
        (1373, 8017, 60),
        (2441, 9199, 86),
        (88_259, 99_721, 329),
        (440_497, 995_833, 782),
    ] {
        for solver in ["bidir", "greedy", "dfs"] {
            assert_eq!(floor_by(solver, &decimal(from, to)), Some(expected), "{from} by {solver}");
        }
    }
    for (digits, sum) in [(4, 516), (5, 1195), (6, 1612)] {
        let floors = pairs(space(10, digits, false)).take(100).map(|query| floor_by("bae", &query));
        assert_eq!(floors.sum::<Option<u64>>(), Some(sum));
    }
}

/// The size of a smallest set that holds an end of every edge. Either the first edge's first end
/// is in it, or all that end's neighbours are.
fn vertex_cover(edges: &[(usize, usize)]) -> usize {
    let Some(&(first, _)) = edges.first() else { return 0 };
    let others: Vec<usize> = edges.iter().filter(|edge| edge.0 == first).map(|e| e.1).collect();
    let (mut with, mut without) = (edges.to_vec(), edges.to_vec());
    with.retain(|edge| edge.0 != first);
    without.retain(|edge| !others.contains(&edge.1));
    (1 + vertex_cover(&with)).min(others.len() + vertex_cover(&without))
}

/// Checks every seventh pair, and gives how many have a floor above their steps.
fn assert_floor_is_a_vertex_cover(space: Space) -> usize {
    let (Oracle { primes, steps, .. }, mut above) = (Oracle::new(space), 0);
    let all = || 0..primes.len();
    for (from, to) in all().flat_map(|from| all().map(move |to| (from, to))).step_by(7) {
        let Some(fewest) = steps[from][to] else { continue };
        let open = |near: usize, far: usize| -> Vec<(usize, usize)> {
            let h = |prime: usize| space.hamming(primes[prime], primes[far]) as usize;
            let reached = all().filter_map(|prime| Some((prime, steps[near][prime]?)));
            reached.filter(|&(prime, g)| g + h(prime) < fewest).collect()
        };
        let (forward, backward, mut edges) = (open(from, to), open(to, from), Vec::new());
        for (u, ours) in forward {
            let hiding = backward.iter().filter(|(_, theirs)| ours + 1 + theirs < fewest);
            edges.extend(hiding.map(|&(v, _)| (u, v)));
        }
        let cover = vertex_cover(&edges);
        let query = Query::in_space(space, primes[from], primes[to]).unwrap();
        assert_eq!(floor_by("bidir", &query), Some(cover.max(fewest) as u64), "{query:?}");
        above += usize::from(cover > fewest);
    }
    above
}

#[test]
fn the_floor_is_a_smallest_vertex_cover() {
    for space in [space(10, 3, false), space(4, 4, true)] {
        assert!(assert_floor_is_a_vertex_cover(space) > 0, "{space:?}");
    }
}

#[test]
fn knowing_more_can_beat_the_floor() {
    for solver in ["bae", "astar:h=mod3"] {
        let is_below =
            |query: Query| Some(solve(solver, &query).stats.expanded) < floor_by(solver, &query);
        assert!(pairs(space(10, 6, false)).take(100).any(is_below), "{solver}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn no_textbook_solver_goes_below_it(digits in 2..=5_u32, index in 0..1000_usize) {
        let query = pairs(space(10, digits, false)).nth(index).unwrap();
        let floor = floor_by("bidir", &query).unwrap();
        for solver in ["bfs", "bidir", "dijkstra", "astar", "ida"] {
            prop_assert!(solve(solver, &query).stats.expanded >= floor, "{}", solver);
        }
    }
}
