//! Whether a search is what it claims to be.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;

use primepath_algos::Direction::{Backward, Forward};
use primepath_algos::audit::{Card, Check, Grade, Order};
use primepath_algos::graph::Neighbours;
use primepath_algos::heuristic::{Heuristic, HeuristicFn};
use primepath_algos::{Audit, Limit, Options, Parents, Solver, Verdict, solvers};
use rayon::prelude::*;

use super::searches::{AStar, Guess, Habit, hamming, patchy};
use super::{assert_fails, assert_grade, assert_says, card_like, card_of, has_findings};
use crate::{decimal, space};

fn audit(solver: &Solver, order: Order) -> Card {
    card_of(Audit::new(solver.clone()).with_digits([1, 2, 4]).with_pairs(150).with_order(order))
}

fn halved(prime: u64, target: u64) -> f64 {
    hamming(prime, target) / 2.0
}

fn mod3(prime: u64, target: u64) -> f64 {
    Heuristic::Mod3.toward(space(10, target.ilog10() + 1, false), target)(prime).into()
}

#[test]
fn each_built_in_search_has_its_own_order_and_no_other() {
    let orders = [Order::Bfs, Order::Bidir, Order::AStar, Order::Greedy];
    for (name, own) in [
        ("bfs", Order::Bfs),
        ("dijkstra", Order::Bfs),
        ("bidir", Order::Bidir),
        ("astar", Order::AStar),
        ("astar:ties=fifo:h=mod3", Order::AStar),
        ("astar:from=target", Order::AStar),
        ("greedy", Order::Greedy),
    ] {
        for order in orders {
            let card = audit(&Solver::named(name).unwrap(), order);
            if order == own {
                assert_fails(&card, &[]);
                assert_grade(&card, &[Check::Order, Check::NoRepeats, Check::Stops], Grade::Pass);
            } else {
                assert_eq!(card.verdict(), Verdict::WrongOrder, "{name} as {order}: {card}");
            }
        }
    }
}

#[test]
fn any_rule_for_ties_either_goal_test_and_either_end_pass_every_check() {
    for habit in [Habit::Textbook, Habit::TestsGoalEarly, Habit::StartsAtTarget] {
        for seed in 0..3 {
            let card = audit(&AStar { seed, ..AStar::with(habit) }.declared(), Order::AStar);
            assert_grade(&card, &Check::ALL, Grade::Pass);
            assert!(!has_findings(&card), "{card}");
        }
    }
}

/// The page on teaching says so.
#[test]
#[ignore = "takes several seconds; CI runs it"]
fn a_goal_test_on_generation_is_harmless_with_any_heuristic_above_zero() {
    let uneven: Guess = |prime, target| patchy(prime, target).max(hamming(prime, target) / 9.0);
    for h in [halved, mod3, uneven] {
        let solver = AStar { h, ..AStar::with(Habit::TestsGoalEarly) }.declared();
        assert_fails(&card_of(Audit::new(solver).with_digits([3]).with_order(Order::AStar)), &[]);
    }
}

#[test]
fn the_report_has_the_smallest_pair_and_the_first_wrong_expansion() {
    let bfs = Solver::named("bfs").unwrap();
    let card = audit(&bfs, Order::AStar);
    assert_fails(&card, &[Check::Order]);
    assert_says(&card, Check::Order, "for 11 and 29, ");
    let breach = "at expansion 2 it took 13, with f = 3, while 19 was open with f = 2";
    assert_says(&card, Check::Order, breach);
    assert_says(&card, Check::Order, "A heuristic as weak as that must be declared");
    assert_says(&audit(&bfs, Order::Bidir), Check::Order, "it worked from one end only");
}

#[test]
fn a_heuristic_that_is_not_declared_is_inferred() {
    let capped: Guess = |prime, target| hamming(prime, target).min(2.0);
    [halved, mod3, patchy, capped].into_par_iter().for_each(|h| {
        for habit in [Habit::Textbook, Habit::StartsAtTarget, Habit::ExpandsStaleEntries] {
            let solver = AStar { h, habit, seed: 0 }.undeclared();
            let card = card_like(&solver, Order::AStar);
            assert_fails(&card, &[]);
            assert_says(&card, Check::Order, "some admissible one explains its order");
            assert_grade(&card, &[Check::Admissible, Check::Consistent], Grade::Untested);
            assert_says(&card, Check::Admissible, "declares no heuristic");
        }
    });
    for digits in [2..=2, 1..=3, 5..=5] {
        let audit = Audit::new(AStar::by(mod3).undeclared()).with_digits(digits);
        assert_fails(&card_of(audit.with_budget(256_000).with_order(Order::AStar)), &[]);
    }
}

#[test]
#[ignore = "takes several seconds; CI runs it"]
fn no_heuristic_explains_a_wrong_order() {
    let mut searches = vec![AStar::by(|prime, target| 2.0 * hamming(prime, target))];
    for habit in [
        Habit::Greedy,
        Habit::SumsPriorities,
        Habit::UsesParentsEstimate,
        Habit::OrdersByLadder,
        Habit::NeverLowers,
    ] {
        searches.push(AStar::with(habit));
    }
    searches.into_par_iter().for_each(|search| {
        for seed in 0..6 {
            let audit = Audit::new(AStar { seed, ..search }.undeclared()).with_digits([4]);
            let card = card_of(audit.with_seed(seed).with_budget(256_000).with_order(Order::AStar));
            assert_says(&card, Check::Order, "No other admissible heuristic would do");
            assert!(!card.failed().contains(&Check::Stops), "{:?}: {card}", search.habit);
        }
    });
}

#[test]
fn an_order_that_could_not_be_inferred_is_untested() {
    let search = AStar::by(halved).undeclared();
    let solver = Solver::from_closure("mine", "", move |graph, from, to, meter| {
        let ladder = primepath_algos::shortest_ladder(from, to)?;
        if ladder.is_some_and(|ladder| ladder.steps() > 7) {
            return Err(Limit::Stuck { report: "it hangs".to_owned() }.into());
        }
        let (outcome, trace) = search.trace(&decimal(from, to), &Options::new())?;
        for expansion in &trace {
            meter.expand(graph, expansion.prime, Forward)?;
        }
        Ok(outcome.answer.ladder().map(|ladder| ladder.primes().to_vec()))
    });
    let card = card_like(&solver, Order::AStar);
    assert_fails(&card, &[Check::Runs]);
    assert_says(&card, Check::Order, "another fault kept it from being inferred");
    assert_grade(&card, &[Check::Order], Grade::Untested);
}

#[test]
fn a_dropped_shorter_way_is_named() {
    for seed in 0..8 {
        let card = card_like(
            &AStar { seed, ..AStar::with(Habit::NeverLowers) }.undeclared(),
            Order::AStar,
        );
        assert_says(&card, Check::Order, "as if it had dropped this shorter way");
    }
}

#[test]
fn only_the_heuristic_is_at_fault_if_the_order_follows_it() {
    let inflated = AStar::by(|prime, target| 1.2 * hamming(prime, target));
    assert_fails(&audit(&inflated.undeclared(), Order::AStar), &[]);
    let card = audit(&inflated.declared(), Order::AStar);
    assert_fails(&card, &[Check::Admissible]);
    assert_grade(&card, &[Check::Valid, Check::Shortest, Check::Order], Grade::Pass);
    assert_eq!(card.verdict(), Verdict::Inadmissible);
    assert_eq!(card.counterexample().unwrap().actual.as_deref(), Some("1.2"));
    // A search that has no h is not blamed for the heuristic beside it.
    let bfs = Solver::new("bfs", "", solvers::bfs).with_heuristic(HeuristicFn::new(inflated.h));
    assert_fails(&audit(&bfs, Order::Bfs), &[]);
}

#[test]
fn a_search_must_go_by_the_heuristic_that_it_declares() {
    let card = audit(&AStar::by(patchy).declared(), Order::AStar);
    assert_fails(&card, &[]);
    assert_says(&card, Check::Consistent, "inconsistent");

    let liar = AStar::by(halved).undeclared().with_heuristic(HeuristicFn::new(hamming));
    assert_says(&audit(&liar, Order::AStar), Check::Order, "Here h is its own heuristic");
}

#[test]
fn a_heuristic_that_cannot_be_called_stops_no_other_check() {
    let broken = HeuristicFn::new(|_, _| panic!("it needs a string"));
    let card = card_like(&AStar::by(halved).undeclared().with_heuristic(broken), Order::AStar);
    assert_grade(&card, &[Check::Runs, Check::Shortest, Check::Order, Check::Stops], Grade::Pass);
    assert_grade(&card, &[Check::Admissible], Grade::Untested);
    assert_says(&card, Check::Admissible, "it needs a string");
}

#[test]
fn hidden_work_has_no_order() {
    let copyist = Solver::new("copyist", "", |_, from, to, _| {
        Ok(primepath_algos::shortest_ladder(from, to)?.map(|ladder| ladder.primes().to_vec()))
    });
    let cache: Mutex<HashMap<u64, Neighbours>> = Mutex::default();
    let hoarder = Solver::from_closure("hoarder", "", move |graph, from, to, meter| {
        let mut cache = cache.lock().unwrap();
        let mut parents = Parents::new(from);
        let mut queue = VecDeque::from([from]);
        while let Some(prime) = queue.pop_front().filter(|_| !parents.contains(to)) {
            if let Entry::Vacant(entry) = cache.entry(prime) {
                entry.insert(meter.expand(graph, prime, Forward)?);
            }
            queue.extend(cache[&prime].iter().filter(|&&next| parents.discover(next, prime)));
        }
        Ok(parents.ladder_to(to))
    });
    for solver in [copyist, hoarder] {
        let card = card_like(&solver, Order::Bfs);
        assert_fails(&card, &[Check::UsesExpand]);
        assert_eq!(card.verdict(), Verdict::WrongOrder);
        let hidden = [Check::NoLadder, Check::Order, Check::NoRepeats, Check::Stops];
        assert_grade(&card, &hidden, Grade::Untested);
        let card = card_of(Audit::new(solver).with_digits([4]).with_budget(1000));
        assert_grade(&card, &[Check::UsesExpand], Grade::Warn);
    }
}

#[test]
fn a_heuristic_that_guides_nothing_gets_a_warning() {
    let stub = Solver::new("stub", "", solvers::bfs).with_heuristic(HeuristicFn::new(|_, _| 0.0));
    for order in [Order::AStar, Order::Greedy] {
        let card = audit(&stub, order);
        assert_fails(&card, &[]);
        assert_says(&card, Check::Order, "makes no difference");
    }
}

#[test]
fn a_look_at_the_target_is_not_a_second_side() {
    let wary = Solver::new("wary", "", |graph, from, to, meter| {
        meter.expand(graph, to, Backward)?;
        solvers::bfs(graph, from, to, meter)
    });
    assert_says(&audit(&wary, Order::Bidir), Check::Order, "from one end only");
    assert_says(&audit(&wary, Order::Bfs), Check::Order, "though it had begun at the other end");

    let token = Solver::new("token", "", |graph, from, to, meter| {
        if let Some(&next) = meter.expand(graph, to, Backward)?.first() {
            meter.expand(graph, next, Backward)?;
        }
        solvers::bfs(graph, from, to, meter)
    });
    let card = card_like(&token, Order::Bidir);
    assert_fails(&card, &[Check::Order]);
    assert_says(&card, Check::Order, "one side made only 2 of");
}
