//! Report cards: searches with real mistakes, each of which must fail its own checks and no other.

mod answers;
mod heuristics;
mod order;
mod searches;
mod work;

use std::sync::{Arc, Mutex};

use primepath_algos::audit::{Card, Check, Finding, Grade, Order};
use primepath_algos::heuristic::HeuristicFn;
use primepath_algos::{Audit, Options, RandomPairs, Rules, Solver, Verdict, audit, solvers};
use rayon::prelude::*;

use crate::space;

const SMALL_BUDGET: u64 = 128_000;

fn card_of(audit: Audit) -> Card {
    let (Ok(card) | Err(card)) = audit.run(&Options::new());
    card
}

/// The card at four digits, with a program's budget.
fn card_like(solver: &Solver, order: Order) -> Card {
    card_of(Audit::new(solver.clone()).with_digits([4]).with_budget(256_000).with_order(order))
}

#[track_caller]
fn finding(card: &Card, check: Check) -> &Finding {
    card[check].finding.as_ref().unwrap_or_else(|| panic!("{check} has no finding:\n{card}"))
}

#[track_caller]
fn assert_says(card: &Card, check: Check, part: &str) {
    assert!(finding(card, check).to_string().contains(part), "{check} lacks {part:?}:\n{card}");
}

#[track_caller]
fn assert_fails(card: &Card, checks: &[Check]) {
    assert_eq!(card.failed(), checks, "{card}");
}

#[track_caller]
fn assert_grade(card: &Card, checks: &[Check], grade: Grade) {
    for &check in checks {
        assert_eq!(card[check].grade, grade, "{check}:\n{card}");
    }
}

fn has_findings(card: &Card) -> bool {
    Check::ALL.into_iter().any(|check| card[check].finding.is_some())
}

#[test]
fn every_built_in_solver_passes() {
    let settings = ["astar:weight=1.5", "astar:weight=3:ties=fifo:h=mod3", "astar:h=zero"];
    let with_settings = settings.map(|name| name.parse().unwrap());
    [Solver::all(), Solver::variants(), &with_settings].concat().par_iter().for_each(|solver| {
        let card = card_of(Audit::new(solver.clone()).with_budget(SMALL_BUDGET));
        assert_fails(&card, &[]);
        assert_grade(&card, &[Check::Valid, Check::EqualEnds, Check::UsesExpand], Grade::Pass);
        match solver.name() {
            "iddfs" | "ida" => assert_grade(&card, &[Check::NoLadder], Grade::Warn),
            _ if solver.is_exact() => {
                assert_grade(&card, &[Check::Runs, Check::Shortest, Check::NoLadder], Grade::Pass);
            }
            _ => {}
        }
    });
}

#[test]
fn the_default_audit_tries_every_pair_up_to_three_digits() {
    let bidir = Solver::named("bidir").unwrap();
    let small = card_of(Audit::new(bidir.clone()).with_digits(1..=3));
    // Two more have an end cut off.
    assert_eq!(small.cases, 4 * 4 + 21 * 21 + 143 * 143 + 2);
    assert!(!has_findings(&audit(bidir).unwrap()));
}

#[test]
fn a_check_that_nothing_tried_is_untested() {
    use Check::*;
    let card = card_of(Audit::new(Solver::new("mine", "", solvers::bfs)).with_digits([2]));
    assert_grade(&card, &[Admissible, Consistent, Order, NoRepeats, Stops], Grade::Untested);

    let broken = Solver::new("broken", "", |_, _, _, _| panic!("not written yet"));
    let card = card_like(&broken, self::Order::Bfs);
    assert_fails(&card, &[Runs]);
    assert_grade(&card, &Check::ALL[1..], Grade::Untested);
    assert_eq!(format!("{card:?}"), card.to_string());
}

#[test]
fn other_rules_have_their_own_graphs() {
    let ida = Solver::named("ida").unwrap();
    assert_fails(
        &card_of(Audit::new(ida).with_rules(Rules::new(2).unwrap()).with_budget(1000)),
        &[],
    );
}

#[test]
fn the_lengths_and_the_sample_can_be_chosen() {
    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&asked);
    let spy = Solver::from_closure("spy", "", move |graph, from, to, meter| {
        log.lock().unwrap().push((from, to));
        solvers::bidir(graph, from, to, meter)
    });
    let card = card_of(Audit::new(spy).with_digits([4]).with_pairs(30).with_seed(7).with_budget(1));
    // With no budget, the near pairs, the farthest, equal ends and each cut-off end get one.
    assert_eq!(card.cases, 30 + 5);
    let asked = asked.lock().unwrap();
    let sample = RandomPairs::new(space(10, 4, false), 7).unwrap();
    assert!(asked.iter().all(|(from, _)| (1000..10_000).contains(from)));
    assert!(sample.take(30).all(|query| asked.contains(&query.ends())));
}

#[test]
fn a_panic_of_the_audit_is_reported_and_nothing_is_run_again() {
    let calls = Arc::new(Mutex::new(0));
    let counter = Arc::clone(&calls);
    // Unlike a search, this is called outside any guard against panics.
    let heuristic = HeuristicFn::in_bulk(move |_, _, _| {
        *counter.lock().unwrap() += 1;
        panic!("no table")
    });
    let card =
        audit(Solver::new("mine", "", solvers::astar).with_heuristic(heuristic)).unwrap_err();
    assert_eq!(card.verdict(), Verdict::NotRun);
    assert_says(&card, Check::Runs, "its audit panicked: no table");
    assert_eq!(*calls.lock().unwrap(), 1);
}
