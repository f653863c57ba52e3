use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::thread;

use primepath_algos::compare::{Group, PairResult, Score, Standings};
use primepath_algos::search::Capabilities;
use primepath_algos::{
    Bug, Graph, Limit, Meter, Options, Query, Race, RandomPairs, Solver, Verdict, solvers,
};

use crate::contract::detour;
use crate::{decimal, pairs, solve, space};

fn run(race: Race, pairs: &[Query]) -> Standings {
    race.run(pairs.iter().copied(), &Options::new()).unwrap()
}

#[test]
fn scores_are_means_over_the_pairs() {
    let pairs: Vec<Query> = pairs(space(10, 3, false)).take(250).collect();
    let Standings { groups, stopped, .. } = run(Race::new(Solver::all()), &pairs);
    assert_eq!((groups.len(), groups[0].pairs, groups[0].unsearched, stopped), (1, 250, 0, vec![]));
    let fastest = groups[0].scores.iter().map(|score| score.seconds).fold(f64::MAX, f64::min);
    for (score, solver) in groups[0].scores.iter().zip(Solver::all()) {
        let stats = || pairs.iter().map(|query| solve(solver.name(), query).stats);
        let sums: [u64; 3] = [
            stats().map(|s| s.expanded).sum(),
            stats().map(|s| s.tested).sum(),
            stats().map(|s| s.stored).sum(),
        ];
        assert_eq!(
            [score.expanded, score.tested, score.stored],
            sums.map(|sum| sum as f64 / 250.0)
        );
        assert_eq!((score.ratio, score.extra_steps), (score.seconds / fastest, Some(0.0)));
        assert_eq!(score.ratio_spread.is_some(), score.ratio > 1.0);
    }
}

#[test]
fn pairs_are_grouped_and_extra_steps_counted() {
    let pairs = [decimal(2, 7), decimal(7, 11), decimal(3733, 8779), decimal(13, 17)];
    let solvers = [Solver::new("long", "", detour).inexact(), Solver::all()[0].clone()];
    let groups = run(Race::new(&solvers).by_steps(), &pairs).groups;
    let sizes = groups.iter().map(|group| (group.steps, group.pairs, group.unsearched));
    assert!(sizes.eq([(None, 1, 1), (Some(1), 2, 0), (Some(3), 1, 0)]));
    let idle = &groups[0].scores[0];
    assert_eq!((idle.seconds, idle.seconds_spread, idle.ratio), (0.0, None, 1.0));

    let once = |solvers| {
        run(Race::new(solvers).with_rounds(NonZeroUsize::MIN), &pairs).groups[0].scores[0].clone()
    };
    assert_eq!((once(&solvers).extra_steps, once(&solvers).seconds_spread), (Some(2.0), None));
    assert_eq!(once(&solvers[..1]).extra_steps, None);
}

#[test]
fn a_stopped_solver_drops_out_and_a_wrong_one_ends_the_race() {
    let pairs = || [decimal(2, 7), decimal(440_497, 995_833)].into_iter();
    let solvers = ["bfs", "bae"].map(|name| Solver::named(name).unwrap());
    let tight = Options::new().with_max_memory(1 << 19);
    let Standings { groups, stopped, .. } = Race::new(&solvers).run(pairs(), &tight).unwrap();
    assert!(matches!(&stopped[..], [(solver, Limit::Memory { .. })] if *solver == solvers[0]));
    assert!(
        groups[0].scores.iter().map(|score| score.solver.name()).eq(["bae"])
            && groups[0].pairs == 2
    );
    assert!(Race::new(&solvers[..1]).run(pairs(), &tight).unwrap().groups.is_empty());

    for wrong in [Solver::new("long", "", detour), Solver::new("bae", "", solvers::bfs)] {
        let bug = Race::new(&[wrong.clone(), solvers[1].clone()]).run(pairs(), &tight).unwrap_err();
        assert!(bug.to_string().contains(wrong.name()));
        let many = std::iter::repeat_n(decimal(2, 7), 1000).enumerate().map(|(index, query)| {
            assert!(index < 500, "the race went on after a wrong answer");
            query
        });
        assert!(Race::new(&[wrong, solvers[1].clone()]).run(many, &tight).is_err());
    }
}

#[test]
fn a_solver_that_is_wrong_in_one_set_has_no_score_in_any() {
    let solvers = [
        Solver::new("long", "", |graph, from, to, meter| {
            (if from == 13 { detour } else { solvers::bfs })(graph, from, to, meter)
        }),
        Solver::new("leaper", "", |_, from, to, _| Ok(Some(vec![from, to]))),
        Solver::all()[0].clone(),
        Solver::all()[3].clone(),
    ];
    let pairs = [decimal(2, 7), decimal(13, 17), decimal(3733, 8779), decimal(13, 97)];
    let (options, sets) =
        (Options::new(), || [&pairs[..1], &pairs, &pairs[..1]].map(|set| set.iter().copied()));
    for (standings, count) in
        Race::new(&solvers).run_sets(sets(), &options).unwrap().iter().zip([1, 4, 1])
    {
        let wrong: Vec<String> = standings.wrong.iter().map(|(_, bug)| bug.to_string()).collect();
        assert!(wrong.len() == 2 && wrong[0].contains("13 and 17") && wrong[1].contains("leaper"));
        let Group { pairs, scores, .. } = &standings.groups[0];
        assert!(*pairs == count && scores.iter().map(|score| &score.solver).eq(&solvers[2..]));
        assert!(scores.iter().any(|Score { ratio, .. }| *ratio == 1.0));
    }

    let mut sizes = Vec::new();
    let watched = Race::new(&solvers).watch_sets(sets(), &options, |set, result| {
        sizes.push((
            set,
            result.outcomes().len(),
            result.wrong.len(),
            result.fewest_steps().unwrap(),
        ));
        if sizes.len() < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(sizes, [(0, 4, 0, 1), (1, 4, 0, 1), (1, 3, 1, 1), (1, 2, 1, 3), (1, 2, 0, 2)]);
    assert!(watched.unwrap().iter().all(|it| it.groups.is_empty() && it.wrong.len() == 2));
}

#[test]
fn a_race_by_work_gives_the_spread_and_the_floor() {
    // A* expands 3, 80 and 1 primes. The floors are 3 and 6, and the last pair has no ladder.
    let pairs = [decimal(3733, 8779), decimal(1033, 8179), decimal(294_001, 100_003)];
    let race = Race::new(&Solver::all()[3..4]);
    let group = &run(race.by_work(), &pairs).groups[0];
    let (score, work) = (&group.scores[0], group.scores[0].work.unwrap());
    assert_eq!((group.floor, work.over_floor), (Some(4.5), Some(83.0 / 9.0)));
    assert_eq!((score.expanded, work.median, work.max, work.worst), (41.5, 41.5, 80, pairs[1]));
    assert_eq!((group.pairs, group.no_ladder, score.no_ladder.unwrap().expanded), (3, 1, 1.0));
    assert!((work.p90 - 72.3).abs() < 1e-9);
    let error = |count: usize| {
        let pairs: Vec<Query> = pairs.iter().copied().cycle().take(count).collect();
        run(race.by_work(), &pairs).groups[0].scores[0].work.unwrap().error
    };
    // 25 threes and 25 eighties have a standard error of 5.5.
    assert!(error(73).is_none() && (error(74).unwrap() - 1.96 * 5.5).abs() < 1e-9);
    assert!(run(race, &pairs).groups[0].scores[0].work.is_none());

    // Greedy search finishes within this limit, and the second floor does not.
    let (greedy, options) =
        ([Solver::variants()[1].clone()], Options::new().with_max_expansions(100));
    let pairs = [decimal(3733, 8779), decimal(1373, 8017)].into_iter();
    let group = &Race::new(&greedy).by_work().run(pairs, &options).unwrap().groups[0];
    assert_eq!((group.floor, group.scores[0].work.unwrap().over_floor), (None, None));
}

#[test]
fn only_a_solver_that_skips_the_meter_has_incomplete_counts() {
    let cheat = Solver::new("cheat", "", |graph, from, to, _| {
        let query = Query::in_space(graph.space(), from, to).unwrap();
        Ok(solve("bfs", &query).answer.ladder().map(|ladder| ladder.primes().to_vec()))
    });
    let solvers = [&[cheat], Solver::all(), Solver::variants()].concat();
    let pairs: Vec<Query> = pairs(space(10, 3, false)).take(500).collect();
    let scores = &run(Race::new(&solvers).by_work(), &pairs).groups[0].scores;
    assert!(
        scores
            .iter()
            .filter(|score| score.incomplete.is_some())
            .map(|it| it.solver.name())
            .eq(["cheat"])
    );
}

/// Those of a program, as far as a race goes.
const PARALLEL: Capabilities =
    Capabilities { is_timed: false, races_in_parallel: true, ..Capabilities::DEFAULT };

/// Stands in for the processes of some programs.
#[derive(Default)]
struct Processes {
    /// By the program's name, the searches that its process has made.
    alive: BTreeMap<String, usize>,
    most_alive: usize,
    /// The same for each process that has ended.
    ended: Vec<(String, usize)>,
}

fn program(name: &str, processes: &Arc<Mutex<Processes>>) -> Solver {
    let search = {
        let name = name.to_owned();
        let processes = Arc::clone(processes);
        move |graph: &Graph, from, to, meter: &mut Meter| {
            let mut processes = processes.lock().unwrap();
            *processes.alive.entry(name.clone()).or_default() += 1;
            processes.most_alive = processes.most_alive.max(processes.alive.len());
            drop(processes);
            solvers::bfs(graph, from, to, meter)
        }
    };
    let reset = {
        let name = name.to_owned();
        let processes = Arc::clone(processes);
        move || {
            let mut processes = processes.lock().unwrap();
            let ended = processes.alive.remove_entry(&name);
            processes.ended.extend(ended);
        }
    };
    Solver::from_closure(name, "", search).with_capabilities(PARALLEL).with_reset(reset)
}

fn three_digit_pairs(count: usize) -> impl Iterator<Item = Query> + Clone {
    RandomPairs::new(space(10, 3, false), 1).unwrap().take(count)
}

#[test]
fn each_program_gets_one_process_and_none_is_alive_while_a_solver_is_timed() {
    let processes = Arc::new(Mutex::new(Processes::default()));
    let seen = Arc::clone(&processes);
    let mut entrants = vec![Solver::from_closure("timed", "", move |graph, from, to, meter| {
        assert!(seen.lock().unwrap().alive.is_empty());
        solvers::bfs(graph, from, to, meter)
    })];
    entrants.extend((0..10).map(|index| program(&format!("p{index}"), &processes)));
    let options = Options::new().with_threads(2.try_into().unwrap());
    let standings = Race::new(&entrants).run(three_digit_pairs(150), &options).unwrap();
    assert_eq!(standings.finishers, entrants);

    let processes = processes.lock().unwrap();
    assert!(processes.most_alive <= 2 && processes.alive.is_empty());
    // The probe makes two searches, and the later rounds make none.
    let searches: Vec<usize> = processes.ended.iter().map(|(_, searches)| *searches).collect();
    assert_eq!(searches, [150 + 2; 10]);
}

#[test]
fn a_program_runs_only_so_far_ahead_of_an_endless_race() {
    let processes = Arc::new(Mutex::new(Processes::default()));
    let entrants = [program("p", &processes)];
    let mut watched = 0;
    let watch = |_, _: &_| {
        watched += 1;
        if watched < 1001 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let endless = [three_digit_pairs(usize::MAX)];
    Race::new(&entrants).by_work().watch_sets(endless, &Options::new(), watch).unwrap();
    assert_eq!(processes.lock().unwrap().ended, [("p".into(), 1002), ("p".into(), 1000)]);
}

#[test]
fn a_program_that_hides_work_on_a_late_pair_has_no_counts_on_the_first() {
    let last = three_digit_pairs(20).last().unwrap();
    let hider = Solver::from_closure("hider", "", move |graph, from, to, meter| {
        if (from, to) != last.ends() {
            return solvers::bfs(graph, from, to, meter);
        }
        let outcome = Solver::fastest(&last).solve(&last, &Options::new())?;
        Ok(outcome.answer.ladder().map(|ladder| ladder.primes().to_vec()))
    });
    let entrants = [hider.with_capabilities(PARALLEL)];
    let mut marks = Vec::new();
    let watch = |_, pair: &PairResult| {
        marks.push(pair.outcomes()[0].incomplete.is_some());
        ControlFlow::Continue(())
    };
    let race = Race::new(&entrants).by_work();
    race.watch_sets([three_digit_pairs(20)], &Options::new(), watch).unwrap();
    assert_eq!(marks, [true; 20]);
}

#[test]
fn a_program_that_could_not_run_beside_others_is_run_again_alone() {
    let options = Options::new().with_threads(2.try_into().unwrap());
    if options.threads() < 2 {
        return;
    }
    let caller = thread::current().id();
    let crowded = Solver::from_closure("crowded", "", move |graph, from, to, meter| {
        if thread::current().id() != caller {
            return Err(Bug::new(Verdict::NotRun, "cannot be run").into());
        }
        solvers::bfs(graph, from, to, meter)
    });
    let entrants = [crowded.with_capabilities(PARALLEL), program("p", &Arc::default())];
    let standings = Race::new(&entrants).run(three_digit_pairs(5), &options).unwrap();
    assert_eq!(standings.finishers, entrants);
}
