//! The command line with solvers that are wrong, each in one way. `NAME` names one more.

use primepath_algos::{Direction, Graph, Meter, SearchResult, Solver, shortest_ladder, solvers};

/// A valid ladder that is two steps too long.
fn detour(graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
    let aside = [from, graph.neighbours(from)[0]];
    Ok(solvers::bfs(graph, from, to, meter)?.map(|ladder| [&aside[..], &ladder].concat()))
}

/// Forgets where it has been, so it goes round in circles.
fn bottomless(graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
    if from == to {
        return Ok(Some(vec![to]));
    }
    let next = meter.expand(graph, from, Direction::Forward)?[0];
    Ok(bottomless(graph, next, to, meter)?.map(|ladder| [&[from], &ladder[..]].concat()))
}

fn main() -> std::process::ExitCode {
    let name = std::env::var("NAME").unwrap_or("sound".to_owned()).leak();
    if name == "bottomless" {
        return primepath::run(&[Solver::new(name, "", bottomless)]);
    }
    primepath::run(&[
        Solver::new("detour", "", detour),
        Solver::new("quitter", "", |_, _, _, _| Ok(None)).inexact(),
        Solver::new("leaper", "", |_, from, to, _| Ok(Some(vec![from, to]))),
        Solver::new("panicker", "", |_, _, _, _| panic!("out of ideas")),
        Solver::new("tired", "", |graph, from, to, meter| {
            Ok(solvers::bfs(graph, from, to, meter)?.filter(|ladder| ladder.len() < 6))
        }),
        Solver::new("endless", "", |graph, from, _, meter| {
            loop {
                meter.expand(graph, from, Direction::Forward)?;
            }
        }),
        Solver::new("unmetered", "", |_, from, to, _| {
            Ok(shortest_ladder(from, to).unwrap().map(|ladder| ladder.primes().to_vec()))
        }),
        Solver::new("peeker", "", |graph, from, to, meter| {
            let ladder = shortest_ladder(from, to).unwrap().map(|ladder| ladder.primes().to_vec());
            for &prime in ladder.iter().flatten() {
                meter.expand(graph, prime, Direction::Forward)?;
            }
            Ok(ladder)
        }),
        Solver::new(name, "</text><script>", solvers::bfs),
    ])
}
