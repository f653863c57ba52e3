//! A heuristic of one's own, in A\* and in its audit.

use primepath_algos::audit::{Check, Grade};
use primepath_algos::heuristic::HeuristicFn;
use primepath_algos::{Audit, CrossCheck, Options, Query, Solver, Verdict, audit};

use super::searches::{AStar, hamming, patchy};
use super::{assert_fails, assert_grade, assert_says, card_of, has_findings};
use crate::oracle::Oracle;
use crate::{decimal, pairs, solve, space};

/// The prime and the target at which the audit of `h` fails.
fn counterexample(h: fn(u64, u64) -> f64) -> Query {
    audit(Solver::astar("mine", h)).unwrap_err().counterexample().unwrap().query.unwrap()
}

#[test]
fn the_hamming_distance_gives_the_built_in_search_and_passes() {
    let solver = Solver::astar("mine", hamming);
    for query in pairs(space(10, 5, false)).take(30) {
        let (ours, theirs) =
            (solver.solve(&query, &Options::new()).unwrap(), solve("astar", &query));
        assert_eq!((ours.answer, ours.stats.expanded), (theirs.answer, theirs.stats.expanded));
    }
    let whole = Audit::new(solver.clone()).with_digits(1..=4).run(&Options::new()).unwrap();
    assert_eq!(whole.cases, [4, 21, 143, 1061].map(|primes| primes * primes).iter().sum());
    assert_grade(&whole, &[Check::Runs, Check::Admissible, Check::Consistent], Grade::Pass);
    assert_grade(&whole, &[Check::Valid, Check::Shortest], Grade::Untested);
    assert!(!has_findings(&audit(solver).unwrap()));
}

#[test]
fn one_wrong_value_among_a_million_is_found() {
    let h =
        |prime, target| if (prime, target) == (1033, 8179) { 6.5 } else { hamming(prime, target) };
    let card = audit(Solver::astar("mine", h)).unwrap_err();
    assert_eq!(card.verdict(), Verdict::Inadmissible);
    assert_eq!(card.counterexample().unwrap().query, Some(decimal(1033, 8179)));
    assert_says(&card, Check::Admissible, "gives 6.5 from 1033 to 8179, which takes only 6 steps");
}

#[test]
fn the_counterexample_is_the_smallest() {
    let h = |prime: u64, target: u64| (prime.abs_diff(target) / 400) as f64;
    let too_high = Vec::from_iter(
        Oracle::new(space(10, 3, false)).pairs().filter(|it| h(it.0, it.1) > it.2.unwrap() as f64),
    );
    let least = too_high.iter().min_by_key(|(from, to, steps)| (steps, from, to)).unwrap();
    assert_eq!(counterexample(h).ends(), (least.0, least.1));
}

#[test]
fn a_fault_that_shows_only_in_long_primes_is_in_the_sample() {
    let h = |prime, target| hamming(prime, target) * if prime > 99_999 { 1.01 } else { 1.0 };
    assert_eq!(counterexample(h).from().digits(), 6);
}

#[test]
fn an_inconsistent_one_passes_with_a_step_and_still_gives_shortest_ladders() {
    let solver = Solver::astar("mine", patchy);
    let step = "inconsistent: toward 29, the step from 13 to 11 takes it from 2 down to 0";
    assert_says(&audit(solver.clone()).unwrap(), Check::Consistent, step);
    let solvers = [solver, Solver::named("bfs").unwrap()];
    for query in pairs(space(10, 3, false)).take(2000) {
        CrossCheck::run(&solvers, &query, &Options::new()).unwrap();
    }
}

#[test]
fn rounding_is_no_fault_and_an_inexact_solver_may_overestimate() {
    let tenths = |prime, target| (0..hamming(prime, target) as u32 * 10).map(|_| 0.1).sum();
    let short = |solver| Audit::new(solver).with_digits([3]).run(&Options::new());
    assert!(!has_findings(&short(Solver::astar("mine", tenths)).unwrap()));
    let double = HeuristicFn::new(|prime, target| 2.0 * hamming(prime, target));
    let host = |name| Solver::hosting(name, "mine", double.clone());
    assert_grade(&short(host("greedy").unwrap()).unwrap(), &[Check::Admissible], Grade::Warn);
    assert_eq!(
        short(host("astar:weight=2").unwrap()).unwrap_err().verdict(),
        Verdict::Inadmissible
    );
    assert!(host("mm").is_err() && host("astar:h=zero").is_err());
}

#[test]
fn a_value_that_is_no_distance_gets_a_plain_message() {
    let faults: [(fn() -> f64, _, _); 3] = [
        (|| f64::NAN, Verdict::BadFormat, "gives NaN from 17 to 11"),
        (|| -1.0, Verdict::BadFormat, "gives -1 from 17 to 11"),
        (|| panic!("no idea"), Verdict::Crash, "has a heuristic that panicked: no idea"),
    ];
    for (fault, verdict, part) in faults {
        let solver = Solver::astar("mine", move |prime, _| if prime == 17 { fault() } else { 0.0 });
        let in_search = solver.solve(&decimal(13, 11), &Options::new()).unwrap_err();
        assert!(in_search.to_string().contains(part) && !in_search.is_built_in(), "{in_search}");
        let card = audit(solver).unwrap_err();
        assert_says(&card, Check::Runs, part);
        assert_eq!(card.verdict(), verdict);
        assert_eq!(card.counterexample().unwrap().query, Some(decimal(17, 11)));
    }
}

#[test]
fn a_declared_heuristic_is_tested_even_if_its_search_crashes_or_has_no_required_order() {
    let doubled = AStar::by(|prime, target| 2.0 * hamming(prime, target));
    let card = card_of(Audit::new(doubled.declared()).with_digits([4]));
    assert_fails(&card, &[Check::Admissible, Check::Shortest]);

    let broken = Solver::new("mine", "", |_, _, _, _| panic!("not written yet"));
    let solver = broken.with_heuristic(HeuristicFn::new(doubled.h));
    assert_fails(&card_of(Audit::new(solver).with_digits([2])), &[Check::Runs, Check::Admissible]);
}
