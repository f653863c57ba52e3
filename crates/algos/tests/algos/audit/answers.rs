//! Wrong answers and breakdowns. Each must be caught in a small case, and get a true hint.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::Duration;

use primepath_algos::Direction::{Backward, Forward};
use primepath_algos::audit::Check::{EqualEnds, NoLadder, Runs, Shortest, Valid};
use primepath_algos::audit::{Card, Check, Grade, Order};
use primepath_algos::{Audit, Options, Parents, SearchFn, Solver, Verdict, solvers};

use super::searches::{AStar, Habit, Meeting, bfs_with, hamming, patchy, two_sided};
use super::{SMALL_BUDGET, assert_fails, assert_grade, assert_says, card_like, card_of, finding};
use crate::{decimal, solve};

/// Tries the graphs up to `digits`, and asserts that `check` fails there first.
#[track_caller]
fn caught_in(solver: Solver, check: Check, digits: u32) -> Card {
    let mut audit = Audit::new(solver).with_digits(1..=digits);
    if digits > 3 {
        audit = audit.with_budget(SMALL_BUDGET);
    }
    let card = card_of(audit);
    assert_eq!(card.failed().first(), Some(&check), "{card}");
    assert_eq!(finding(&card, check).query.unwrap().from().digits(), digits, "{card}");
    card
}

#[track_caller]
fn caught(search: SearchFn, check: Check, digits: u32) -> Card {
    caught_in(Solver::new("mine", "", search), check, digits)
}

/// Breadth-first search whose ladders of a step or more are changed by `spoil`.
fn spoilt(spoil: fn(&mut Vec<u64>)) -> Solver {
    Solver::from_closure("mine", "", move |graph, from, to, meter| {
        let mut ladder = solvers::bfs(graph, from, to, meter)?;
        ladder.iter_mut().filter(|ladder| ladder.len() > 1).for_each(spoil);
        Ok(ladder)
    })
}

#[test]
fn trusting_the_first_meeting() {
    for h in [0, 1] {
        let card = caught_in(two_sided(h, Meeting::First), Shortest, 2);
        assert_fails(&card, &[Shortest]);
        assert_says(&card, Shortest, "which is more than the fewest\nIts ladder: ");
        assert_says(&card, Shortest, "its ladder goes through that meeting");
    }
    // Each side does go breadth first.
    assert_fails(&card_like(&two_sided(0, Meeting::First), Order::Bidir), &[Shortest]);
}

/// The documentation of `bidir` offers the first pair.
#[test]
fn changing_sides_after_each_prime_takes_a_step_too_many_on_the_known_pairs() {
    let hasty = two_sided(0, Meeting::First);
    for query in [decimal(1013, 1103), decimal(23, 37)] {
        assert_eq!(hasty.solve(&query, &Options::new()).unwrap().answer.steps(), Some(4));
        assert_eq!(solve("bidir", &query).answer.steps(), Some(3));
    }
}

#[test]
fn never_lowering_a_queued_cost() {
    for seed in 0..6 {
        let solver = AStar { seed, ..AStar::with(Habit::NeverLowers) }.undeclared();
        let card = card_of(Audit::new(solver).with_digits([3]));
        assert_fails(&card, &[Shortest]);
        assert_says(&card, Shortest, "already open");
        assert_says(&card, Shortest, "dropped");

        // The prime that is named lies on a shortest ladder.
        let failure = finding(&card, Shortest);
        let (from, to) = failure.query.unwrap().ends();
        let named = failure.hints[0].split_once("a way to ").unwrap().1.split(' ').next().unwrap();
        let named = named.parse().unwrap();
        let steps = |from, to| solve("bfs", &decimal(from, to)).answer.steps().unwrap();
        assert_eq!(steps(from, named) + steps(named, to), steps(from, to), "{card}");
    }
}

#[test]
#[ignore = "takes several seconds; CI runs it"]
fn a_wrong_priority_is_not_taken_for_a_dropped_way() {
    let doubled = AStar::by(|prime, target| 2.0 * hamming(prime, target));
    // A heap that goes by the ladder has no ties to vary.
    let mut searches = vec![AStar::with(Habit::OrdersByLadder)];
    for seed in 0..4 {
        searches.extend([AStar { seed, ..doubled }, AStar { seed, ..AStar::with(Habit::Greedy) }]);
    }
    for search in searches {
        for solver in [search.undeclared(), search.declared()] {
            for digits in [1..=3, 3..=3, 4..=4] {
                let audit = Audit::new(solver.clone()).with_digits(digits).with_budget(30_000);
                for audit in [audit.clone(), audit.with_order(Order::AStar)] {
                    let text = card_of(audit).to_string();
                    let is_blamed = text.contains("dropped") || text.contains("took the place");
                    assert!(!is_blamed, "{:?}: {text}", search.habit);
                }
            }
        }
    }
    let card = card_like(&doubled.declared(), Order::AStar);
    assert_says(&card, Shortest, "never expanded it");
    assert_says(&card, Shortest, "which is too high");
}

#[test]
fn a_long_ladder_is_shown_without_its_middle() {
    let card = card_like(&AStar::with(Habit::OrdersByLadder).declared(), Order::AStar);
    assert_says(&card, Shortest, "1009 -> 1019 -> 1013 -> 1033 -> (719 more) -> 9109 -> 9209 ->");
    assert!(finding(&card, Shortest).actual.as_ref().unwrap().len() < 100);
}

#[test]
fn replacing_a_parent_with_one_that_is_no_nearer() {
    let search: SearchFn = |graph, from, to, meter| {
        let mut ladders = HashMap::from([(from, vec![from])]);
        let mut queue = VecDeque::from([from]);
        while let Some(prime) = queue.pop_front().filter(|&prime| prime != to) {
            for &next in meter.expand(graph, prime, Forward)?.iter() {
                if !ladders.contains_key(&next) || queue.contains(&next) {
                    let ladder = [&ladders[&prime][..], &[next]].concat();
                    queue.extend(ladders.insert(next, ladder).is_none().then_some(next));
                }
            }
        }
        Ok(ladders.remove(&to))
    };
    let card = card_like(&Solver::new("mine", "", search), Order::Bfs);
    assert_fails(&card, &[Shortest]);
    assert_says(&card, Shortest, "in 1 step, but its ladder takes 2. A longer way");
    let card = caught(search, Shortest, 1);
    assert_says(&card, Shortest, "found a way to 5 in 1 step, but its ladder takes 2");
}

#[test]
fn a_weight_that_is_not_declared() {
    let weighted = Solver::named("astar:weight=2").unwrap();
    assert_says(&caught_in(weighted.clone().within(1.0), Shortest, 3), Shortest, "the fewest");
    let card = card_of(Audit::new(weighted.within(1.3)).with_digits([4]));
    assert_says(&card, Shortest, "more than its bound");
}

#[test]
fn never_reopening_with_an_inconsistent_heuristic() {
    let solver = AStar { h: patchy, ..AStar::with(Habit::NeverReopens) }.declared();
    let card = card_of(Audit::new(solver).with_digits([2, 3]).with_order(Order::AStar));
    assert_fails(&card, &[Shortest]);
    assert_grade(&card, &[Check::Consistent], Grade::Warn);
    assert_says(&card, Shortest, "and did not expand it again.");
}

#[test]
fn a_ladder_that_is_reversed_or_lacks_an_end() {
    type Spoil = fn(&mut Vec<u64>);
    let mistakes: [(Spoil, &str); 4] = [
        (|ladder| ladder.reverse(), "is reversed: it runs from the target"),
        (|ladder| _ = ladder.remove(0), "its ladder lacks the start."),
        (|ladder| _ = ladder.pop(), "its ladder lacks the target."),
        (|ladder| *ladder = ladder[1..ladder.len() - 1].to_vec(), "lacks both its ends."),
    ];
    for (spoil, hint) in mistakes {
        let card = card_like(&spoilt(spoil), Order::Bfs);
        assert_fails(&card, &[Valid]);
        assert_says(&card, Valid, hint);
        assert_grade(&card, &[Check::Order, Check::Stops, EqualEnds], Grade::Pass);
        assert_grade(&card, &[Shortest], Grade::Untested);
    }
}

#[test]
fn a_meeting_that_is_listed_twice() {
    let card = caught_in(spoilt(|ladder| ladder.insert(1, ladder[1])), Valid, 1);
    assert_says(&card, Valid, "failed the verifier");
    assert_says(&card, Valid, "mine says: ");
    assert_says(&card, Valid, "has a prime twice in a row");
}

#[test]
fn giving_no_ladder_after_the_target_was_found() {
    let one_sided: SearchFn = |graph, from, to, meter| {
        Ok(solvers::bfs(graph, from, to, meter)?.filter(|ladder| ladder.len() <= 8))
    };
    let card = caught(one_sided, Valid, 4);
    assert_fails(&card, &[Valid]);
    assert_says(&card, Valid, "says impossible, but there is a ladder");
    let query = finding(&card, Valid).query.unwrap();
    let last = solve("bfs", &query).stats.expanded;
    assert_says(&card, Valid, &format!("though expansion {last} had found the target"));

    let two_sided: SearchFn = |graph, from, to, meter| {
        Ok(solvers::bidir(graph, from, to, meter)?.filter(|ladder| ladder.len() <= 3))
    };
    let card = caught(two_sided, Valid, 2);
    assert_says(&card, Valid, "had joined its two sides");
    // It fails the probe too, whose way round is too long for it.
    assert_grade(&card, &[Check::UsesExpand], Grade::Pass);
}

#[test]
fn a_queue_of_fixed_size() {
    let overflowing: SearchFn = |graph, from, to, meter| {
        let push = |queue: &mut VecDeque<u64>, prime| {
            assert!(queue.len() < 10_000, "the queue is full");
            queue.push_back(prime);
        };
        bfs_with((graph, from, to, meter), push, |_| {})
    };
    let card = caught(overflowing, Runs, 6);
    assert_says(&card, Runs, "mine panicked: the queue is full");
    assert_eq!(card.verdict(), Verdict::Crash);

    let dropping: SearchFn = |graph, from, to, meter| {
        let push = |queue: &mut VecDeque<u64>, it| queue.extend((queue.len() < 1000).then_some(it));
        bfs_with((graph, from, to, meter), push, |_| {})
    };
    assert_says(&caught(dropping, Shortest, 5), Shortest, "and never expanded it");
}

#[test]
fn panicking_when_the_queue_runs_out() {
    let search: SearchFn = |graph, from, to, meter| {
        bfs_with((graph, from, to, meter), VecDeque::push_back, |_| panic!("empty"))
    };
    let card = caught(search, NoLadder, 6);
    assert_fails(&card, &[NoLadder]);
    assert_eq!(card.verdict(), Verdict::Crash);
    assert_says(&card, NoLadder, "for 294001 and ");
    assert_says(&card, NoLadder, "panicked: empty\nThere is no ladder.");

    // Four digits have no such pair, so there it is only a warning.
    let card = card_like(&Solver::new("mine", "", search), Order::Bfs);
    assert_fails(&card, &[]);
    assert_grade(&card, &[NoLadder], Grade::Warn);
    assert_says(&card, NoLadder, "when expand shows no step to or from");

    let from_the_target: SearchFn = |graph, from, to, meter| {
        assert!(from == to || !meter.expand(graph, to, Backward)?.is_empty());
        solvers::bidir(graph, from, to, meter)
    };
    assert_says(&caught(from_the_target, NoLadder, 6), NoLadder, " and 294001, ");
    assert_grade(
        &card_like(&Solver::new("mine", "", from_the_target), Order::Bidir),
        &[NoLadder],
        Grade::Warn,
    );
}

#[test]
fn counting_on_a_neighbour_is_a_warning_at_four_digits() {
    let hopeful = Solver::new("mine", "", |graph, from, to, meter| {
        assert!(!meter.expand(graph, from, Forward)?.is_empty(), "an empty reply");
        solvers::bfs(graph, from, to, meter)
    });
    let card = card_of(Audit::new(hopeful).with_digits([4]).with_budget(1));
    assert_says(&card, NoLadder, "an empty reply");
    assert!(card.headline().ends_with("but it has 1 warning."), "{card}");
}

#[test]
fn never_ending_when_the_queue_runs_out() {
    let search: SearchFn = |graph, from, to, meter| {
        bfs_with((graph, from, to, meter), VecDeque::push_back, |queue| queue.push_back(from))
    };
    let card = caught(search, NoLadder, 6);
    assert_eq!(card.verdict(), Verdict::Timeout);
    assert_says(&card, NoLadder, "for 294001 and ");
    assert_says(&card, NoLadder, "expansions was reached");
}

#[test]
fn a_loop_that_never_calls_the_meter() {
    static IS_OVER: AtomicBool = AtomicBool::new(false);
    let looper = Solver::new("looper", "", |graph, from, to, meter| {
        while from == to && !IS_OVER.load(Ordering::Relaxed) {
            sleep(Duration::from_millis(10));
        }
        solvers::bfs(graph, from, to, meter)
    });
    let options = Options::new().with_timeout(Duration::from_millis(500));
    let card = Audit::new(looper).run(&options).unwrap_err();
    IS_OVER.store(true, Ordering::Relaxed);
    assert_fails(&card, &[EqualEnds]);
    assert_says(&card, EqualEnds, "it must be in a loop");
    assert_grade(&card, &[Runs, Valid, Shortest], Grade::Pass);
}

#[test]
fn a_search_that_never_ends_fails_at_any_one_length() {
    let endless = Solver::new("endless", "", |graph, from, _, meter| {
        loop {
            meter.expand(graph, from, Forward)?;
        }
    });
    for digits in [4, 6] {
        let card = card_of(Audit::new(endless.clone()).with_digits([digits]).with_budget(1));
        assert_fails(&card, &[Runs]);
        assert_says(&card, Runs, "did not finish");
        assert_says(&card, Runs, "80000 expansions were of only 1 prime");
    }
}

#[test]
fn equal_ends() {
    let search: SearchFn = |graph, from, to, meter| {
        Ok(solvers::bfs(graph, from, to, meter)?.filter(|ladder| ladder.len() > 1))
    };
    let card = caught(search, EqualEnds, 1);
    assert_fails(&card, &[EqualEnds]);
    assert_says(&card, EqualEnds, "the two ends are equal");

    let isolated: SearchFn = |graph, from, to, meter| match graph.neighbours(from).is_empty() {
        true => Ok(None),
        false => solvers::bidir(graph, from, to, meter),
    };
    assert_says(&caught(isolated, EqualEnds, 6), EqualEnds, "for 294001 and 294001");
}

#[test]
fn an_answer_that_depends_on_earlier_searches() {
    let closed = Mutex::new(HashSet::new());
    let forgetful = Solver::from_closure("stale", "", move |graph, from, to, meter| {
        let is_new = closed.lock().unwrap().insert((from, to));
        let is_due = closed.lock().unwrap().len() == 50;
        if is_new && is_due { Ok(None) } else { solvers::bfs(graph, from, to, meter) }
    });
    assert_says(&caught_in(forgetful, Valid, 2), Valid, "it answered differently");
}

#[test]
fn the_hint_names_the_prime_that_was_passed_over() {
    // Each never expands a prime that ends in 3, except at its own end.
    for (is_backward, goal_name) in [(false, "the target"), (true, "the start")] {
        let picky = Solver::from_closure("picky", "", move |graph, from, to, meter| {
            let (root, goal) = if is_backward { (to, from) } else { (from, to) };
            let push = |queue: &mut VecDeque<u64>, it| queue.extend((it % 10 != 3).then_some(it));
            let mut ladder = bfs_with((graph, root, goal, meter), push, |_| {})?;
            ladder.iter_mut().filter(|_| is_backward).for_each(|ladder| ladder.reverse());
            Ok(ladder)
        });
        let card = card_of(Audit::new(picky).with_digits([2]));
        let failure = card.counterexample().unwrap();
        let mut ladder: Vec<&str> = failure.expected.as_ref().unwrap().split(" -> ").collect();
        if is_backward {
            ladder.reverse();
        }
        let steps = (1..ladder.len() - 1).find(|&at| ladder[at].ends_with('3')).unwrap();
        let hint = failure.hints.concat();
        assert!(hint.contains(&format!("reached {} in {steps} step", ladder[steps])), "{card}");
        assert!(
            hint.ends_with(&format!("{} from {goal_name}.", ladder.len() - 1 - steps)),
            "{card}"
        );
    }
}

#[test]
fn giving_up_after_fifty_expansions() {
    let search: SearchFn = |graph, from, to, meter| {
        let mut parents = Parents::new(from);
        let mut queue = VecDeque::from([from]);
        for _ in 0..50 {
            let Some(prime) = queue.pop_front() else { break };
            let neighbours = meter.expand(graph, prime, Forward)?;
            queue.extend(neighbours.iter().filter(|&&next| parents.discover(next, prime)));
        }
        Ok(parents.ladder_to(to))
    };
    assert_says(&caught(search, Valid, 3), Valid, "gave up after 50 expansions. It reached");
}
