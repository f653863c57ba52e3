//! The whole process on every four-digit pair, against `wc -w` reading the same file.
#![allow(missing_docs, reason = "criterion's macro defines a public function")]

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use primepath_core::{Graph, Rules};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

const PRIMES: usize = 1061;
/// Unordered pairs at distance 1 to 8.
const PAIRS_BY_STEPS: [usize; 8] = [4107, 19_832, 73_836, 183_389, 221_667, 58_603, 892, 4];

fn every_pair() -> String {
    let graph = Graph::new(Rules::DECIMAL.space(4).unwrap());
    let mut lines: Vec<String> =
        graph.primes().flat_map(|a| graph.primes().map(move |b| format!("{a} {b}\n"))).collect();
    lines.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    lines.concat()
}

fn run(command: &mut Command, output: &Path) {
    assert!(command.stdout(File::create(output).unwrap()).status().unwrap().success());
}

fn batch(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("output");
    let input = std::cell::LazyCell::new(|| {
        let path = folder.path().join("input");
        fs::write(&path, every_pair()).unwrap();
        path
    });
    let mut group = criterion.benchmark_group("batch");
    group.sampling_mode(SamplingMode::Flat).sample_size(30);

    group.bench_function("primepath", |bencher| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_primepath"));
        command.arg("batch").arg(&*input);
        bencher.iter(|| run(&mut command, &output));
        let mut counts = [0; 9];
        fs::read_to_string(&output)
            .unwrap()
            .lines()
            .for_each(|line| counts[line.parse::<usize>().unwrap()] += 1);
        assert_eq!((counts[0], &counts[1..]), (PRIMES, &PAIRS_BY_STEPS.map(|pairs| 2 * pairs)[..]));
    });
    if cfg!(unix) {
        group.bench_function("wc -w", |bencher| {
            let mut command = Command::new("wc");
            command.env("LC_ALL", "C").arg("-w").arg(&*input);
            bencher.iter(|| run(&mut command, &output));
            let words = (2 * PRIMES * PRIMES).to_string();
            assert!(fs::read_to_string(&output).unwrap().trim_start().starts_with(&words));
        });
    }
    group.finish();
}

criterion_group!(benches, batch);
criterion_main!(benches);
