use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use primepath_algos::{Answer, CrossCheck, Limit, Options, Query, Solver};

use crate::decimal;

fn hard_pair() -> Query {
    decimal(7_108_355_164_067_873_843, 5_320_607_479_120_258_639)
}

#[test]
fn every_solver_stops_at_the_time_limit() {
    let options = Options::new().with_timeout(Duration::from_micros(500));
    for solver in Solver::all() {
        let answer = solver.solve(&hard_pair(), &options).unwrap().answer;
        assert!(matches!(answer, Answer::Stopped(Limit::Time { .. })), "{}", solver.name());
    }
}

#[test]
fn every_solver_stops_at_the_memory_limit() {
    let options = Options::new().with_max_memory(1 << 19);
    for solver in Solver::all() {
        let outcome = solver.solve(&hard_pair(), &options).unwrap();
        let Answer::Stopped(limit) = outcome.answer else { panic!("{outcome:?}") };
        assert_eq!(limit.to_string(), "the memory limit of 512 KiB was reached");
        assert!((1000..(1 << 19) / 16).contains(&outcome.stats.stored), "{outcome:?}");
    }
}

#[test]
fn six_megabytes_hold_every_six_digit_prime() {
    for name in ["bfs", "astar"] {
        let outcome = Solver::named(name)
            .unwrap()
            .solve(&decimal(100_003, 294_001), &Options::new().with_max_memory(6 << 20));
        assert!(matches!(outcome.unwrap().answer, Answer::Impossible(_)), "{name}");
    }
}

#[test]
fn a_stopped_solver_is_no_disagreement() {
    let options = Options::new().with_max_memory(1 << 19);
    let check = CrossCheck::run(Solver::all(), &decimal(440_497, 995_833), &options).unwrap();
    assert!(!check.outcomes()[0].answer.is_finished());
    assert_eq!(check.answer().steps(), Some(12));
}

#[test]
fn every_solver_reports_progress() {
    for solver in Solver::all() {
        let done = Arc::new(AtomicU64::new(0));
        let seen = Arc::clone(&done);
        let options = Options::new()
            .with_max_memory(1 << 19)
            .with_progress(move |progress| seen.store(progress.done, Ordering::Relaxed));
        solver.solve(&hard_pair(), &options).unwrap();
        assert!(done.load(Ordering::Relaxed) > 100, "{}", solver.name());
    }
}

#[test]
fn every_solver_stops_at_the_limit_on_expansions() {
    let query = decimal(1033, 8179);
    for solver in Solver::all().iter().chain(Solver::variants()) {
        let solve = |most| solver.solve(&query, &Options::new().with_max_expansions(most)).unwrap();
        let needed = solve(u64::MAX).stats.expanded;
        assert!(solve(needed).answer.is_finished(), "{}", solver.name());
        let answer = solve(needed - 1).answer;
        assert!(matches!(answer, Answer::Stopped(Limit::Expansions { .. })), "{}", solver.name());
    }
}
