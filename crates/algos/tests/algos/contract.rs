//! Solvers from outside the crate: what they get, and how wrong ones are caught.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use primepath_algos::search::{Reason, Visit};
use primepath_algos::{
    Answer, Bug, CrossCheck, Direction, Graph, Limit, Meter, Options, Outcome, Parents, Prepared,
    Query, Rules, SearchFn, SearchResult, Solver, Verdict, solvers,
};

use crate::{decimal, pairs, solve, space};

/// A valid ladder that is two steps too long.
pub fn detour(graph: &Graph, from: u64, to: u64, meter: &mut Meter) -> SearchResult {
    let aside = [from, graph.neighbours(from)[0]];
    Ok(solvers::bfs(graph, from, to, meter)?.map(|ladder| [&aside[..], &ladder].concat()))
}

fn against_bfs(solver: Solver) -> Result<CrossCheck, Bug> {
    CrossCheck::run(&[solver, Solver::all()[0].clone()], &decimal(1033, 1039), &Options::new())
}

#[test]
fn each_fault_is_named_and_laid_at_the_outsiders_door() {
    let faults: [(SearchFn, &str); 7] = [
        (
            |_, from, to, _| Ok(Some(vec![from, 1031, to])),
            "the solvers disagree, and wrong must be wrong:\n  wrong says 2: 1033 -> 1031 -> 1039\n  bfs says 1: 1033 -> 1039",
        ),
        (|_, _, _, _| Ok(None), "wrong says impossible, but there is a ladder"),
        (
            |_, from, to, _| Ok(Some(vec![from, 1035, to])),
            "the ladder from wrong failed the verifier: step 1: 1035 is not prime",
        ),
        (|_, from, _, _| Ok(Some(vec![from, 1031])), "wrong gave other ends: 1033 -> 1031"),
        (|_, from, to, _| Ok(Some(vec![to, from])), "wrong gave other ends: 1039 -> 1033"),
        (|_, _, _, _| panic!("stuck"), "wrong panicked: stuck"),
        (|_, from, _, _| panic!("stuck at {from}"), "wrong panicked: stuck at 1033"),
    ];
    for (search, complaint) in faults {
        let bug = against_bfs(Solver::new("wrong", "", search)).unwrap_err();
        assert!(bug.to_string().starts_with(&format!("for 1033 and 1039, {complaint}")), "{bug}");
        assert!(!bug.is_built_in(), "{bug}");
    }
}

#[test]
fn an_outsiders_no_ladder_is_refuted_confirmed_or_only_reported() {
    let quitter = Solver::new("quitter", "", |_, _, _, _| Ok(None));
    let said = |query: Query| match quitter.solve(&query, &Options::new()) {
        Ok(Outcome { answer: Answer::Impossible(reason), .. }) => reason.to_string(),
        other => other.unwrap_err().to_string(),
    };
    for (from, to) in [(89_391_959, 89_591_959), (1033, 1033), (2441, 9199), (1_000_003, 9_999_991)]
    {
        assert!(said(decimal(from, to)).ends_with("says impossible, but there is a ladder"));
    }
    assert_eq!(said(decimal(10_000_019, 89_391_959)), "89391959 reaches only 89591959");
    let is_apart = |query: &Query| {
        matches!(solve("bidir", query).answer, Answer::Impossible(Reason::Apart { .. }))
    };
    let apart = pairs(space(2, 19, false)).find(is_apart).unwrap();
    assert!(said(apart).ends_with("lie in different components"));

    let far = decimal(100_000_000_000_031, 999_999_999_999_989);
    assert_eq!(said(far), "quitter found no ladder, which has not been confirmed");
    let refuted = CrossCheck::run(&[quitter, Solver::fastest(&far)], &far, &Options::new());
    assert!(refuted.unwrap_err().to_string().contains("quitter says impossible\n  bae says"));
}

#[test]
fn a_name_is_not_shared() {
    let twice = [0, 0].map(|index| Solver::all()[index].clone());
    assert_eq!(CrossCheck::run(&twice, &decimal(2, 7), &Options::new()).unwrap().finished(), 2);
    let bug = against_bfs(Solver::new("bfs", "", solvers::astar)).unwrap_err();
    assert_eq!(
        (&*bug.to_string(), bug.is_built_in()),
        ("two solvers are named bfs; rename one", false)
    );
}

#[test]
fn an_inexact_solver_may_be_long_but_not_wrong() {
    let long = Solver::new("long", "", detour).inexact();
    let check = against_bfs(long.clone()).unwrap();
    assert_eq!((check.answer().steps(), check.may_be_longer()), (Some(1), false));
    assert_eq!((check.outcomes()[0].answer.steps(), check.finished()), (Some(3), 2));
    assert!(against_bfs(Solver::new("quitter", "", |_, _, _, _| Ok(None)).inexact()).is_err());

    let run = |solvers: &[Solver], query: Query| CrossCheck::run(solvers, &query, &Options::new());
    let lucky = Solver::new("lucky", "", solvers::bfs).inexact();
    let unproved = run(&[long, lucky.clone()], decimal(1033, 1039)).unwrap();
    assert_eq!((unproved.answer().steps(), unproved.may_be_longer()), (Some(1), true));
    assert!(!run(std::slice::from_ref(&lucky), decimal(294_001, 100_003)).unwrap().may_be_longer());

    let convicted = run(&[Solver::new("exact", "", detour), lucky], decimal(1033, 1039));
    assert!(convicted.unwrap_err().to_string().contains("and exact must be wrong"));
}

#[test]
fn outcomes_of_another_query_are_refused() {
    let padded = Query::new(Rules::DECIMAL.with_leading_zeros(true), 1373, 8017).unwrap();
    for other in [decimal(1373, 1033), decimal(8017, 1373), padded] {
        let bug = CrossCheck::of(&decimal(1373, 8017), vec![solve("bfs", &other)]).unwrap_err();
        assert!(bug.to_string().contains("bfs answered another query") && !bug.is_built_in());
    }
}

#[test]
fn a_limit_that_a_solver_swallows_still_stops_it() {
    let searches: [SearchFn; 2] = [
        |graph, from, _, meter| {
            while meter.expand(graph, from, Direction::Forward).is_ok() {}
            Ok(None)
        },
        |_, _, _, meter| Ok(meter.hold(usize::MAX).ok().map(|()| Vec::new())),
    ];
    let options = Options::new().with_timeout(Duration::from_millis(1));
    let answers = searches.map(|search| {
        let solver = Solver::new("careless", "", search).with_bytes_per_prime(usize::MAX);
        solver.solve(&decimal(2, 7), &options).unwrap().answer
    });
    assert!(
        matches!(
            answers,
            [Answer::Stopped(Limit::Time { .. }), Answer::Stopped(Limit::Memory { .. })]
        ),
        "{answers:?}"
    );
}

#[test]
fn the_memory_limit_follows_the_declared_size() {
    let stored = |bytes: usize| {
        let solver = Solver::new("mine", "", solvers::bfs).with_bytes_per_prime(bytes);
        let options = Options::new().with_max_memory(1 << 20);
        let Outcome { answer, stats, .. } =
            solver.solve(&decimal(440_497, 995_833), &options).unwrap();
        assert!(!answer.is_finished());
        stats.stored * bytes as u64
    };
    for bytes in [32, 100, 300] {
        assert!(((1 << 18)..(1 << 20)).contains(&stored(bytes)), "{bytes}");
    }
}

#[test]
fn an_outsider_is_counted_and_traced() {
    let backward = Solver::new("backward", "", |graph, from, to, meter| {
        let mut parents = Parents::new(to);
        for &next in meter.expand(graph, to, Direction::Backward)?.iter() {
            parents.discover(next, to);
        }
        meter.hold(parents.count())?;
        Ok(parents.ladder_to(from).map(|ladder| ladder.into_iter().rev().collect()))
    });
    let (Outcome { answer, stats, .. }, trace) =
        backward.trace(&decimal(17, 13), &Options::new()).unwrap();
    assert_eq!((answer.steps(), stats.expanded, stats.tested, stats.stored), (Some(1), 1, 17, 9));
    let visits = [13, 17, 97].map(|prime| trace.visit(prime));
    assert_eq!(visits, [Visit::Backward, Visit::Seen, Visit::Untouched]);
}

#[test]
fn a_value_is_prepared_once_for_each_graph_and_off_the_counters() {
    let (prepared, times) = (Prepared::new(), Arc::new(AtomicUsize::new(0)));
    let counter = Arc::clone(&times);
    let solver = Solver::from_closure("ready", "", move |graph, from, to, meter| {
        let space = prepared.get(graph, meter, |graph, meter| {
            counter.fetch_add(1, Ordering::Relaxed);
            match solvers::bfs(graph, from, to, meter) {
                Err(primepath_algos::Error::Limit(limit)) => Err(limit),
                _ => Ok(graph.space()),
            }
        })?;
        assert_eq!(*space, graph.space());
        solvers::astar(graph, from, to, meter)
    });
    let run = |query: Query, options: &Options| solver.trace(&query, options).unwrap();

    let (hard, tight) = (decimal(440_497, 995_833), Options::new().with_max_memory(1 << 20));
    let (Outcome { answer, stats, .. }, _) = run(hard, &tight);
    assert!(matches!(answer, Answer::Stopped(Limit::Memory { .. })) && stats.expanded == 0);

    let [first, second] = [(); 2].map(|()| run(decimal(1033, 8179), &Options::new()));
    for (Outcome { stats, .. }, trace) in [&first, &second] {
        assert_eq!((stats.expanded, trace.iter().len()), (80, 80));
    }
    assert!(first.0.stats.set_up == second.0.stats.set_up && !first.0.stats.set_up.is_zero());
    assert_eq!(run(hard, &Options::new()).0.answer.steps(), Some(12));
    assert_eq!(times.load(Ordering::Relaxed), 3);
}

#[test]
fn a_closure_is_dropped_with_the_last_thing_that_has_its_solver() {
    let state = Arc::new(());
    let held = Arc::clone(&state);
    let solver = Solver::from_closure("mine", "", move |graph, from, to, meter| {
        let _ = &held;
        solvers::bfs(graph, from, to, meter)
    });
    let outcome = solver.clone().solve(&decimal(2, 7), &Options::new()).unwrap();
    drop(solver);
    assert_eq!((outcome.solver.name(), Arc::strong_count(&state)), ("mine", 2));
    drop(outcome);
    assert_eq!(Arc::strong_count(&state), 1);
}

#[test]
fn a_search_may_fail_with_any_error() {
    let solver = Solver::new("mine", "", |graph, from, _, _| {
        Query::in_space(graph.space(), from, 9)?;
        Ok(None)
    });
    let bug = solver.solve(&decimal(2, 7), &Options::new()).unwrap_err();
    assert!(bug.to_string().starts_with("for 2 and 7, mine failed: 9 is not prime"), "{bug}");
    assert_eq!((bug.verdict, bug.is_built_in()), (Verdict::Crash, false));
    let vain = Solver::new("vain", "", |_, _, _, _| Err(Bug::new(Verdict::Pass, "gave up").into()));
    assert_eq!(primepath_algos::audit(vain).unwrap_err().verdict(), Verdict::Crash);
}

#[test]
fn only_a_built_in_solver_has_a_policy() {
    let rule = |name: &str| Solver::named(name).unwrap().policy().unwrap().to_string();
    assert_eq!(rule("greedy"), "Takes the least h. Ties: the oldest.");
    assert_eq!(
        rule("astar:weight=2"),
        "Takes the least g + 2h. Ties: greatest g, then largest prime."
    );
    assert!(Solver::new("greedy", "", solvers::bfs).policy().is_none());
}
