//! The whole process on every four-digit pair, against `wc -w` reading the same file.
#![allow(missing_docs, reason = "criterion's macro defines a public function")]

mod every_pair;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

use self::every_pair::{assert_answers, every_pair};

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
        assert_answers(&fs::read_to_string(&output).unwrap());
    });
    if cfg!(unix) {
        group.bench_function("wc -w", |bencher| {
            let mut command = Command::new("wc");
            command.env("LC_ALL", "C").arg("-w").arg(&*input);
            bencher.iter(|| run(&mut command, &output));
            assert!(fs::read_to_string(&output).unwrap().trim_start().starts_with("2251442 "));
        });
    }
    group.finish();
}

criterion_group!(benches, batch);
criterion_main!(benches);
