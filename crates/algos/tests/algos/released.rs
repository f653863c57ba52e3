//! Every public item of release 0.1, used as a program of that time would. Add to this file; change
//! nothing in it.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use primepath_algos::{
    Answer, Bug, CrossCheck, Diameter, Error, Facts, Fault, InputError, Ladder, Limit, NotPrime,
    Numeral, Options, Outcome, Profile, Progress, Query, RandomPairs, Reason, Rules,
    ShortestLadders, Solver, Space, Stats, Survey, Trace, Visit, shortest_ladder,
};

fn shared<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
fn unwind_safe<T: UnwindSafe + RefUnwindSafe>() {}
fn copy<T: Copy>() {}
fn equal<T: Eq>() {}
fn comparable<T: PartialEq>() {}
fn key<T: Ord + Hash>() {}
fn default<T: Default>() {}
fn error<T: std::error::Error>() {}
fn shown<T: Display>() {}

type Results = (Answer, Bug, CrossCheck, Error, Limit, Outcome, Progress, Reason, Stats, Visit);
type Tools = (Diameter, Facts, Profile, ShortestLadders, Solver, Survey, Trace);
type FromCore = (Fault, InputError, Ladder, NotPrime, Numeral, Query, RandomPairs, Rules, Space);

const _: fn() = || {
    shared::<(Results, Tools, FromCore, Options)>();
    unwind_safe::<(Results, Tools, FromCore)>();
    copy::<(Limit, Progress, Solver, Stats, Survey, Visit)>();
    equal::<(Answer, Bug, Diameter, Limit, Profile, Reason, Stats)>();
    comparable::<(Error, Facts)>();
    key::<Visit>();
    default::<(Options, Profile, Stats, Trace)>();
    (error::<Bug>(), error::<Error>(), error::<Limit>(), shown::<Reason>()).0
};
const _: [fn(Bug) -> Error; 2] = [Error::Bug, Error::from];
const _: [fn(Limit) -> Error; 2] = [Error::Limit, Error::from];
const _: [fn(InputError) -> Error; 2] = [Error::Input, Error::from];

#[allow(dead_code, reason = "it only has to compile")]
const fn constant(
    solver: &Solver,
    answer: &Answer,
    all: &ShortestLadders,
    space: Space,
) -> Options {
    let _: [&'static str; 2] = [solver.name(), solver.summary()];
    let _: (Option<&Ladder>, bool) = (answer.ladder(), answer.is_finished());
    let _: Option<&Reason> = all.reason();
    let _: Survey = Survey::new(space).with_list().with_farthest_pairs();
    Options::new()
}

#[test]
fn solving() -> Result<(), Error> {
    let shortest: Option<Ladder> = shortest_ladder(3733_u64, 8779_u64)?;
    let query = Query::new(Rules::DECIMAL, 3733, 8779)?;
    let options = Options::default()
        .with_timeout(Duration::from_secs(600))
        .with_max_memory(Options::DEFAULT_MAX_MEMORY)
        .with_threads(NonZeroUsize::MIN)
        .with_progress(|&Progress { unit, done, total, elapsed, .. }| {
            let _: (&'static str, u64, Option<u64>, Duration) = (unit, done, total, elapsed);
        });
    let all: &'static [Solver] = Solver::all();
    assert!(all[..5].iter().map(Solver::name).eq(["bfs", "bidir", "dijkstra", "astar", "bae"]));

    let solved: Result<Outcome, Bug> = Solver::named("bfs").unwrap().solve(&query, &options);
    let Outcome { solver, answer, stats, .. } = solved?;
    let Stats { expanded, tested, stored, time, .. } = stats;
    let _: (&'static str, [u64; 3], Duration) = (solver, [expanded, tested, stored], time);
    match answer {
        Answer::Found(ladder) => assert_eq!(Some(ladder), shortest),
        Answer::Impossible(_) | Answer::Stopped(_) => panic!("{answer:?}"),
    }

    let (outcome, trace): (Outcome, Trace) = Solver::fastest(&query).trace(&query, &options)?;
    assert_eq!((trace.visit(3733), trace.visit(4)), (Visit::Forward, Visit::Untouched));
    assert!([Visit::Untouched, Visit::Seen, Visit::Backward, Visit::Forward].is_sorted());

    let twice: Result<CrossCheck, Bug> = CrossCheck::run(&[all[0], all[0]], &query, &options);
    assert_eq!(twice?.finished(), 2_usize);
    let check = CrossCheck::of(&query, vec![outcome])?;
    assert_eq!((check.outcomes().len(), check.answer().steps()), (1, Some(3_usize)));

    let ladders = ShortestLadders::find(&query, &options)?;
    let first: Option<Result<Ladder, Bug>> = ladders.iter().next();
    assert_eq!((ladders.count(), first.transpose()?), (1_u128, shortest));
    Ok(())
}

#[test]
fn reasons() {
    let ends = |base: u32, from: u64, to: u64| {
        let query = Query::new(Rules::new(base).unwrap(), from, to).unwrap();
        let Answer::Impossible(reason) = crate::solve("bidir", &query).answer else { panic!() };
        match reason {
            Reason::Lengths { from, to, .. } => ("lengths", from.value(), to.value()),
            Reason::Parity { from, to, .. } => ("parity", from.value(), to.value()),
            Reason::BinaryParity { from, to, .. } => ("binary", from.value(), to.value()),
            Reason::Enclosed { end, others, .. } => ("enclosed", end.value(), others[0].value()),
            Reason::Apart { from, to, .. } => ("apart", from.value(), to.value()),
            other => panic!("{other}"),
        }
    };
    assert_eq!(ends(10, 7, 11), ("lengths", 7, 11));
    assert_eq!(ends(3, 5, 7), ("parity", 5, 7));
    assert_eq!(ends(2, 11, 13), ("binary", 11, 13));
    assert_eq!(ends(10, 10_000_019, 89_391_959), ("enclosed", 89_391_959, 89_591_959));
}

#[test]
fn surveys_and_limits() -> Result<(), Error> {
    let survey = |digits: u32| Survey::new(Rules::DECIMAL.space(digits).unwrap()).with_diameter();
    let facts: Facts = survey(3).with_list().with_farthest_pairs().run(&Options::new())?;
    assert_eq!([facts.components(), facts.largest(), facts.isolated()], [1_u64, 143, 0]);
    let Facts { primes, edges, sizes, outside, diameter, profile, .. } = facts;
    assert_eq!((primes, edges, sizes), (143_u64, 517_u64, BTreeMap::from([(143_u64, 1_u64)])));
    assert_eq!(outside, Some(Vec::<Vec<u64>>::new()));

    assert_eq!(diameter.as_ref().and_then(Diameter::exact), Some(6_usize));
    let Diameter { bounds, stopped, ladder, farthest_pairs, searches, .. } = diameter.unwrap();
    let _: (Option<Limit>, Option<Ladder>, u64) = (stopped, ladder, searches);
    assert_eq!((bounds, farthest_pairs), ((6_usize, 6_usize), Some(vec![(389_u64, 761_u64)])));

    let _: Option<f64> = profile.as_ref().and_then(Profile::mean_distance);
    let Profile { distances, degrees, radius, centre, .. } = profile.unwrap();
    let _: ([BTreeMap<usize, u64>; 2], usize, u64) = ([distances, degrees], radius, centre);

    let Err(Error::Limit(limit)) = survey(6).run(&Options::new().with_max_memory(1)) else {
        panic!()
    };
    match limit {
        Limit::Memory { limit, needed, .. } => assert!(needed > Some::<u64>(limit)),
        Limit::Time { limit, .. } => panic!("{}", Duration::as_secs(&limit)),
        Limit::Diameter { needed, .. } | Limit::Machine { needed, .. } => {
            panic!("{}", needed + 1_u64)
        }
        other => panic!("{other}"),
    }
    Ok(())
}

/// What came with solvers from outside: their contract, the race, the trace and `About`.
mod outside_solvers {
    use std::ops::ControlFlow;

    use primepath_algos::{
        About, Direction, Expansion, Farthest, Graph, Group, Meter, Neighbours, Parents, Race,
        Score, SearchFn, SearchResult, Standings, solvers,
    };

    use super::*;

    fn sent<T: Send>() {}

    type Records = (About, Direction, Expansion, Farthest, Group, Score, Standings);

    const _: fn() = || {
        shared::<(Records, Graph, Neighbours, Parents, Race<'static>)>();
        unwind_safe::<(Records, Parents, Race<'static>)>();
        copy::<(Direction, Race, Score)>();
        equal::<(About, Direction, Expansion, Farthest)>();
        sent::<Meter>();
    };
    const _: [SearchFn; 5] =
        [solvers::bfs, solvers::bidir, solvers::dijkstra, solvers::astar, solvers::bae];

    static MINE: [Solver; 1] =
        [Solver::new("mine", "one step", one_step).inexact().with_bytes_per_prime(8_usize)];
    const RACE: Race = Race::new(&MINE).with_rounds(NonZeroUsize::MIN).by_steps();

    #[allow(dead_code, reason = "it only has to compile")]
    const fn constant(solver: &Solver, outcome: &Outcome, bug: &Bug, reason: &Reason) -> [bool; 4] {
        [solver.is_exact(), outcome.is_exact(), bug.is_built_in(), reason.needed_search()]
    }

    fn one_step(graph: &Graph, from: u64, to: u64, meter: &mut Meter<'_>) -> SearchResult {
        let mut parents = Parents::new(from);
        let neighbours: Result<Neighbours, Limit> = meter.expand(graph, from, Direction::Forward);
        for &next in neighbours?.iter() {
            let _: [bool; 2] = [parents.discover(next, from), parents.contains(next)];
        }
        let held: Result<(), Limit> = meter.hold(parents.count());
        held.map(|()| -> Option<Vec<u64>> { parents.ladder_to(to) })
    }

    #[test]
    fn racing() -> Result<(), Error> {
        let query = Query::new(Rules::DECIMAL, 2, 7)?;
        let options = Options::new().with_progress(|progress| {
            let _: Option<Duration> = progress.remaining;
        });
        assert!(CrossCheck::run(&MINE, &query, &options)?.may_be_longer());

        let raced: Result<Standings, Bug> = RACE.run([query].into_iter(), &options);
        let Standings { groups, stopped, .. } = raced?;
        assert_eq!(stopped, Vec::<(&'static str, Limit)>::new());
        let Group { steps, pairs, unsearched, scores, .. } = groups[0].clone();
        assert_eq!((steps, pairs, unsearched), (Some(1_usize), 1_usize, 0_usize));
        let Score { solver, seconds, ratio, expanded, tested, stored, .. } = scores[0];
        let _: (&'static str, f64) = (solver, seconds);
        assert_eq!([ratio, expanded, tested, stored], [1.0_f64, 1.0, 8.0, 4.0]);
        let Score { seconds_spread, ratio_spread, extra_steps, .. } = scores[0];
        assert_eq!([seconds_spread, ratio_spread, extra_steps], [None::<f64>; 3]);
        Ok(())
    }

    #[test]
    fn watching() -> Result<(), Error> {
        let (query, options) = (Query::new(Rules::DECIMAL, 2, 7)?, Options::new());
        let (_, trace) = MINE[0].trace(&query, &options)?;
        let kept: std::slice::Iter<Expansion> = trace.iter();
        assert!(kept.eq(&trace));

        let watched: Result<Outcome, Bug> = MINE[0].watch(&query, &options, |expansion| {
            let Expansion { prime, steps, frontier, meets, .. } = *expansion;
            assert_eq!((prime, steps, frontier, meets), (2_u64, Some(0_u32), 3_u64, Some(7_u64)));
            assert_eq!([&expansion.found, &expansion.found_late], [&vec![3_u64, 5, 7], &vec![]]);
            match expansion.direction {
                Direction::Forward => ControlFlow::Break(()),
                Direction::Backward => ControlFlow::Continue(()),
            }
        });
        assert!(matches!(watched?.answer, Answer::Stopped(Limit::Observer { .. })));
        Ok(())
    }

    #[test]
    fn one_prime() -> Result<(), Error> {
        let space = Rules::DECIMAL.space(1)?;
        let near: Result<About, InputError> = About::prime(space, 2_u64);
        let About { neighbours, component_size, component, .. } = near?;
        assert_eq!((neighbours, component_size), (vec![3_u64, 5, 7], Some(4_u64)));
        assert_eq!(component, Some(vec![2_u64, 3, 5, 7]));
        let far: Result<About, Error> = About::prime_with_farthest(space, 2, &Options::new());
        let Farthest { steps, primes, .. } = far?.farthest.unwrap();
        assert_eq!((steps, primes), (1_usize, vec![3_u64, 5, 7]));

        let refusal = Survey::new(Rules::DECIMAL.space(15)?).run(&Options::new());
        let Err(Error::Limit(Limit::Memory { why_not_slabs, .. })) = refusal else { panic!() };
        assert!(why_not_slabs.is_some_and(|why: &'static str| !why.is_empty()));
        Ok(())
    }
}

#[test]
fn room_for_a_search_and_the_need_for_one() {
    let room: usize = primepath_algos::INITIAL_CAPACITY;
    let [near, unequal] = [1039, 7].map(|to| crate::solve("bfs", &crate::decimal(1033, to)));
    assert!(near.stats.stored <= room as u64);
    assert_eq!([near.answer.needed_search(), unequal.answer.needed_search()], [true, false]);
}
