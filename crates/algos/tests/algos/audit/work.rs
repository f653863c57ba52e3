//! Repeats, and searches that do not stop.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use primepath_algos::Direction::Forward;
use primepath_algos::audit::Check::{NoRepeats, Stops};
use primepath_algos::audit::{Check, Grade, Order};
use primepath_algos::{Audit, Rules, Solver, Verdict};

use super::searches::{AStar, Habit, Meeting, hamming, two_sided};
use super::{assert_fails, assert_grade, assert_says, card_like, card_of};

#[test]
fn a_stale_entry_or_an_unmarked_start_is_only_a_warning() {
    for (habit, hint) in [
        (Habit::ExpandsStaleEntries, "Skip such a stale entry"),
        (Habit::LeavesStartUnmarked, "Mark the start as seen"),
    ] {
        let card = card_like(&AStar::with(habit).declared(), Order::AStar);
        assert_fails(&card, &[]);
        assert_grade(&card, &[NoRepeats], Grade::Warn);
        assert_says(&card, NoRepeats, hint);
    }
}

#[test]
fn any_other_repeat_is_wasteful_whatever_its_share() {
    for seed in 0..3 {
        let solver = AStar { seed, ..AStar::with(Habit::QueuesEqualWays) }.declared();
        let card = card_like(&solver, Order::AStar);
        assert_fails(&card, &[NoRepeats]);
        assert_eq!(card.verdict(), Verdict::Wasteful);
        assert_says(&card, NoRepeats, "Queue a prime again only for a shorter way");
    }
    let card = card_like(&AStar::with(Habit::ExpandsTwice).declared(), Order::AStar);
    assert_fails(&card, &[NoRepeats]);
    assert_says(&card, NoRepeats, "calls expand twice in a row");
    assert_says(&card, NoRepeats, "or 50.0%");
}

#[test]
fn a_search_with_no_goal_test_does_not_stop() {
    let search = AStar::with(Habit::HasNoGoalTest);
    let halved = AStar { h: |prime, target| hamming(prime, target) / 2.0, ..search };
    for solver in [search.declared(), search.undeclared(), halved.undeclared()] {
        let card = card_like(&solver, Order::AStar);
        assert_fails(&card, &[Stops]);
        assert_eq!(card.verdict(), Verdict::Wasteful);
        assert_says(&card, Stops, "took the target itself");
        assert_grade(&card, &[Check::Valid, Check::Order, NoRepeats], Grade::Pass);
    }
}

#[test]
fn two_sides_that_never_test_for_a_meeting_do_not_stop() {
    let solver = two_sided(0, Meeting::Never);
    for digits in [4, 5] {
        // One pair would use up this budget.
        let audit = Audit::new(solver.clone()).with_digits([digits]).with_budget(1);
        let card = card_of(audit.with_order(Order::Bidir));
        assert_fails(&card, &[Stops]);
        assert_says(&card, Stops, "Over 12 random pairs");
    }
}

#[test]
fn where_two_sides_save_little_their_counts_are_not_judged() {
    let bidir = Audit::new(Solver::named("bidir").unwrap()).with_order(Order::Bidir);
    let binary = bidir.clone().with_rules(Rules::new(2).unwrap()).with_digits([12]);
    for audit in [bidir.with_digits([3]), binary] {
        let card = card_of(audit);
        assert_fails(&card, &[]);
        assert_grade(&card, &[Stops], Grade::Untested);
    }
}

#[test]
fn a_very_wasteful_search_is_cut_short() {
    let expansions = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&expansions);
    // It marks a prime only once it has expanded it, and walks on after the goal.
    let solver = Solver::from_closure("mine", "", move |graph, from, to, meter| {
        let mut waiting = VecDeque::from([vec![from]]);
        let mut done = HashSet::new();
        let mut best = None;
        while let Some(ladder) = waiting.pop_front() {
            let prime = ladder[ladder.len() - 1];
            counter.fetch_add(1, Ordering::Relaxed);
            for &next in meter.expand(graph, prime, Forward)?.iter() {
                waiting.extend((!done.contains(&next)).then(|| [&ladder[..], &[next]].concat()));
            }
            done.insert(prime);
            best = best.or((prime == to).then_some(ladder));
        }
        Ok(best)
    });
    assert_fails(&card_like(&solver, Order::Bfs), &[NoRepeats, Stops]);
    // One whole search of it makes 15,000.
    assert!(expansions.load(Ordering::Relaxed) <= 3 * 2500);
}
