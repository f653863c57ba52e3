//! The solvers and their peers on the same seeded pairs, and apart from them, the set-up.
//!
//! One iteration is all the pairs of a length, and checks every answer.
#![allow(missing_docs, reason = "criterion's macro defines a public function")]

mod peers;

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use criterion::{
    AxisScale, Bencher, BenchmarkGroup, BenchmarkId, Criterion, PlotConfiguration, SamplingMode,
    Throughput, criterion_group, criterion_main, measurement::WallTime,
};
use primepath_algos::{CrossCheck, Options, Query, RandomPairs, Rules, Solver};
use primepath_core::Sieve;
use primepath_core::unstable::Table;

const SEED: u64 = 1;

/// Pairs with the steps on which two different searches agree.
fn cases(digits: u32) -> Vec<(Query, Option<usize>)> {
    let referees = ["astar", "bae"].map(|name| Solver::named(name).unwrap());
    let steps = |query: &Query| {
        CrossCheck::run(&referees, query, &Options::new()).unwrap().answer().steps()
    };
    let pairs = RandomPairs::new(Rules::DECIMAL.space(digits).unwrap(), SEED).unwrap();
    pairs.take(pair_count(digits)).map(|query| (query, steps(&query))).collect()
}

/// Enough that the branch predictor cannot learn them, and few enough for the slowest solver.
fn pair_count(digits: u32) -> usize {
    if digits == 4 { 200 } else { 20 }
}

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    group.sampling_mode(SamplingMode::Flat);
    group
}

fn time(
    bencher: &mut Bencher,
    cases: &[(Query, Option<usize>)],
    steps: impl Fn(&Query) -> Option<usize>,
) {
    bencher.iter(|| {
        cases.iter().for_each(|(query, expected)| assert_eq!(steps(black_box(query)), *expected))
    });
}

fn time_solver(bencher: &mut Bencher, cases: &[(Query, Option<usize>)], name: &str) {
    let (solver, options) = (Solver::named(name).unwrap(), Options::new());
    time(bencher, cases, |query| solver.solve(query, &options).unwrap().answer.steps());
}

fn solvers(criterion: &mut Criterion) {
    let mut group = group(criterion, "solvers");
    for digits in [4, 5, 6, 9, 12] {
        let cases = LazyCell::new(|| cases(digits));
        let is_quick_enough = |name: &&str| match *name {
            "bfs" | "dijkstra" => digits <= 6,
            "bidir" => digits <= 9,
            _ => true,
        };
        group.throughput(Throughput::Elements(pair_count(digits) as u64));
        for name in Solver::all().iter().map(Solver::name).filter(is_quick_enough) {
            group.bench_function(BenchmarkId::new(name, digits), |bencher| {
                time_solver(bencher, &cases, name)
            });
        }
    }
    group.finish();
}

/// Each solver runs right beside its peer, so that both meet the same load on the machine.
fn against_peers(criterion: &mut Criterion) {
    for name in ["bfs", "bidir", "astar"] {
        let mut group = group(criterion, &format!("{name} and its peer"));
        for digits in [4, 6] {
            let cases = LazyCell::new(|| cases(digits));
            group.throughput(Throughput::Elements(pair_count(digits) as u64));
            group.bench_function(BenchmarkId::new("primepath", digits), |bencher| {
                time_solver(bencher, &cases, name)
            });
            group.bench_function(BenchmarkId::new("pathfinding", digits), |bencher| {
                time(bencher, &cases, |query| peers::steps(name, query, None));
            });
        }
        group.finish();
    }
}

fn set_up(criterion: &mut Criterion) {
    let mut group = group(criterion, "set-up");
    for (digits, last_prime, edges) in [(4, 9973, 4107), (5, 99_991, 33_393), (6, 999_983, 279_563)]
    {
        let space = Rules::DECIMAL.space(digits).unwrap();
        group.bench_function(BenchmarkId::new("sieve", digits), |bencher| {
            let sieve = || Sieve::new(black_box(space.last() as u32));
            assert_eq!(sieve().primes().last(), Some(last_prime));
            bencher.iter(sieve);
        });
        group.bench_function(BenchmarkId::new("table", digits), |bencher| {
            bencher.iter(|| assert_eq!(Table::new(black_box(space)).unwrap().edges(), edges));
        });
    }
    group.finish();
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = solvers, against_peers, set_up
}
criterion_main!(benches);
