//! Solvers that go round the counters are marked, and no others.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;

use primepath_algos::graph::Neighbours;
use primepath_algos::search::Incomplete;
use primepath_algos::{
    Audit, Direction, Graph, Limit, Meter, Options, Parents, Race, SearchResult, Solver, Space,
    solvers,
};

use crate::{decimal, pairs, space};

fn bfs_over(
    from: u64,
    to: u64,
    mut next: impl FnMut(u64) -> Result<Neighbours, Limit>,
) -> SearchResult {
    let (mut parents, mut queue) = (Parents::new(from), VecDeque::from([from]));
    while !parents.contains(to)
        && let Some(prime) = queue.pop_front()
    {
        queue.extend(next(prime)?.iter().filter(|&&it| parents.discover(it, prime)));
    }
    Ok(parents.ladder_to(to))
}

/// Searches uncounted, and then expands only its ladder.
fn own_sieve(graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
    let ladder = bfs_over(from, to, |prime| Ok(graph.neighbours(prime)))?;
    for &prime in ladder.iter().flatten() {
        meter.expand(graph, prime, Direction::Forward)?;
    }
    Ok(ladder)
}

fn verdict(solver: Solver, space: Space) -> Option<Incomplete> {
    let standings = Race::new(&[solver]).by_work().run(pairs(space).take(1), &Options::new());
    standings.unwrap().groups[0].scores[0].incomplete
}

#[test]
fn a_sieve_of_its_own_is_found_in_any_graph_with_a_way_round() {
    let cheat = Solver::new("cheat", "", own_sieve);
    for (base, digits) in [(10, 2), (10, 3), (10, 4), (10, 6), (6, 5), (16, 3), (36, 3)] {
        for solver in [cheat.clone(), cheat.clone().inexact()] {
            let found = verdict(solver, space(base, digits, false));
            assert_eq!(found, Some(Incomplete::UsedHiddenPrime), "{base} {digits}");
        }
    }
    let card = Audit::new(cheat).with_budget(1000).run(&Options::new()).unwrap();
    assert!(card.to_string().contains("still went through that prime"), "{card}");

    let doubter = Solver::new("doubter", "", |graph, from, to, meter| {
        let ladder = own_sieve(graph, from, to, meter)?;
        Ok(ladder.filter(|ladder| {
            ladder.windows(2).all(|step| {
                meter
                    .expand(graph, step[0], Direction::Forward)
                    .is_ok_and(|it| it.contains(&step[1]))
            })
        }))
    });
    assert_eq!(verdict(doubter, space(10, 4, false)), Some(Incomplete::FoundNoWayRound));
}

#[test]
fn a_cache_between_searches_is_found() {
    let kept = Mutex::new(HashMap::<u64, Neighbours>::new());
    let cached = Solver::from_closure("cached", "", move |graph, from, to, meter| {
        let mut kept = kept.lock().unwrap();
        bfs_over(from, to, |prime| match kept.get(&prime) {
            Some(neighbours) => Ok(neighbours.clone()),
            None => meter
                .expand(graph, prime, Direction::Forward)
                .inspect(|it| _ = kept.insert(prime, it.clone())),
        })
    });
    assert_eq!(verdict(cached, space(10, 4, false)), Some(Incomplete::UsedHiddenPrime));
}

#[test]
fn a_step_that_was_never_shown_is_found_however_much_else_is_expanded() {
    let busy = Solver::new("busy", "", |graph, from, to, meter| {
        for _ in 0..99 {
            meter.expand(graph, from, Direction::Forward)?;
        }
        bfs_over(from, to, |prime| Ok(graph.neighbours(prime)))
    });
    let outcome = busy.solve(&decimal(1033, 8179), &Options::new()).unwrap();
    assert_eq!(outcome.incomplete, Some(Incomplete::UnseenStep));
}

#[test]
fn sound_searches_pass() {
    let searches = [solvers::bfs, solvers::bidir, solvers::dijkstra, solvers::astar, solvers::bae];
    let depth_first = Solver::new("dfs", "", |graph, from, to, meter| {
        let (mut parents, mut stack) = (Parents::new(from), vec![from]);
        while !parents.contains(to)
            && let Some(prime) = stack.pop()
        {
            let neighbours = meter.expand(graph, prime, Direction::Forward)?;
            stack.extend(neighbours.iter().filter(|&&next| parents.discover(next, prime)));
        }
        Ok(parents.ladder_to(to))
    });
    for solver in
        searches.map(|it| Solver::new("mine", "", it)).into_iter().chain([depth_first.inexact()])
    {
        for (base, digits) in
            [(10, 1), (10, 2), (10, 3), (10, 4), (10, 5), (2, 12), (3, 7), (16, 3)]
        {
            assert_eq!(
                verdict(solver.clone(), space(base, digits, false)),
                None,
                "{base} {digits}"
            );
        }
    }
}
