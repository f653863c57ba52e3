use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use primepath_algos::limits::Progress;
use primepath_algos::search::Capabilities;
use primepath_algos::{
    About, Answer, Audit, CrossCheck, Error, Limit, Options, Query, Race, ShortestLadders, Solver,
    Survey, Verdict, floor, pairs, shortest_ladder,
};

use crate::{decimal, space};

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
        let Answer::Stopped(limit) = &outcome.answer else { panic!("{outcome:?}") };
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

/// Gives the last count, once it has seen that each has the `total` and that none goes back.
fn last_count(total: u64, work: impl FnOnce(&Options)) -> u64 {
    let reports: Arc<Mutex<Vec<Progress>>> = Arc::default();
    let seen = Arc::clone(&reports);
    work(&Options::new().with_progress(move |progress| seen.lock().unwrap().push(*progress)));
    let reports = reports.lock().unwrap();
    assert!(reports.iter().all(|progress| progress.total == Some(total)));
    assert!(reports.is_sorted_by_key(|progress| progress.done));
    reports.last().unwrap().done
}

#[test]
fn a_race_counts_up_to_its_total_over_all_sets_though_a_solver_drops_out() {
    let solvers = [Solver::all()[0].clone(), Solver::new("none", "", |_, _, _, _| Ok(None))];
    let sets = [[decimal(11, 97); 5], [decimal(1033, 8179); 5]];
    let race = |options: &Options| {
        Race::new(&solvers).by_work().run_sets(sets.map(IntoIterator::into_iter), options).unwrap();
    };
    assert_eq!(last_count(20, race), 20);
}

#[test]
fn an_audit_counts_up_to_its_last_stage() {
    // On the caller's thread it reports at every case, and not by the clock.
    let capabilities = Capabilities { needs_callers_thread: true, ..Capabilities::DEFAULT };
    let solver = Solver::named("astar").unwrap().clone().with_capabilities(capabilities);
    let audit = Audit::new(solver).with_digits([2, 6]).with_budget(1000);
    assert_eq!(last_count(14, |options| _ = audit.run(options)), 13);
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

#[test]
fn a_cancel_that_only_the_calling_thread_sees_stops_the_work_of_a_pool() {
    let (caller, is_cancelled) = (std::thread::current().id(), AtomicBool::new(false));
    let pool_has_asked = AtomicBool::new(false);
    let options = Options::new().with_cancel(move || {
        if std::thread::current().id() != caller {
            pool_has_asked.store(true, Ordering::Relaxed);
        } else if pool_has_asked.load(Ordering::Relaxed) {
            is_cancelled.store(true, Ordering::Relaxed);
        }
        is_cancelled.load(Ordering::Relaxed)
    });
    let survey = Survey::new(space(10, 10, false)).run(&options);
    assert_eq!(survey.err(), Some(Error::Limit(Limit::Cancelled)));
}

#[test]
fn every_long_call_can_be_cancelled_on_its_way() {
    let after = |checks: u64| {
        let asked = AtomicU64::new(0);
        Options::new().with_cancel(move || asked.fetch_add(1, Ordering::Relaxed) >= checks)
    };
    for solver in Solver::all().iter().chain(&Solver::named("ida")) {
        let answer = solver.solve(&hard_pair(), &after(3)).unwrap().answer;
        assert_eq!(answer, Answer::Stopped(Limit::Cancelled), "{solver}");
    }
    let (nine, cancelled) = (space(10, 9, false), Some(Error::Limit(Limit::Cancelled)));
    assert_eq!(Survey::new(nine).run(&after(3)).err(), cancelled);
    assert_eq!(About::prime_with_farthest(nine, 100_000_007, &after(3)).err(), cancelled);
    assert_eq!(ShortestLadders::find(&hard_pair(), &after(3)).err(), cancelled);
    assert_eq!(pairs::farthest(space(10, 6, false), &after(50)).err(), cancelled);
    assert_eq!(
        pairs::BySteps::new(nine, 99, 1, &after(3)).unwrap().next().unwrap().err(),
        cancelled
    );
    let ladder = shortest_ladder(440_497, 995_833).unwrap().unwrap();
    assert_eq!(floor(&ladder, &after(1)), Err(Limit::Cancelled));

    let raced =
        Race::new(Solver::all()).run(crate::pairs(space(10, 4, false)), &after(1000)).unwrap();
    assert!(raced.groups.is_empty() && raced.stopped.iter().all(|it| it.1 == Limit::Cancelled));
    let audit = Audit::new(Solver::all()[0].clone()).run(&after(30_000));
    assert_eq!(audit.unwrap_err().verdict(), Verdict::NotRun);
}
