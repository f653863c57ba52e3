//! The whole process: on every four-digit pair against `wc -w` reading the same file, and on longer
//! pairs against two processes. The contests are close, so the rivals take turns.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use primepath_algos::{Graph, RandomPairs, Rules};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::measure::{heading, in_turns, timed};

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

fn assert_answers(answers: &str) {
    let mut counts = [0; 9];
    answers.lines().for_each(|line| counts[line.parse::<usize>().unwrap()] += 1);
    assert_eq!((counts[0], &counts[1..]), (PRIMES, &PAIRS_BY_STEPS.map(|pairs| 2 * pairs)[..]));
}

/// The milliseconds that a program takes on some inputs at once, a process for each. Its output
/// lies beside each input, with the `extension`.
fn run(program: &str, arguments: &[&str], inputs: &[&Path], extension: &str) -> f64 {
    let start = |input: &&Path| {
        let output = File::create(input.with_extension(extension)).unwrap();
        let mut command = Command::new(program);
        command.env("LC_ALL", "C").args(arguments).arg(input);
        command.stdout(output).stderr(Stdio::null()).spawn().unwrap()
    };
    let ((), seconds) = timed(|| {
        for mut child in inputs.iter().map(start).collect::<Vec<Child>>() {
            assert!(matches!(child.wait().unwrap().code(), Some(0 | 2)), "2 is for a bad line");
        }
    });
    seconds * 1e3
}

fn output(input: &Path, extension: &str) -> String {
    fs::read_to_string(input.with_extension(extension)).unwrap()
}

fn against_wc(primepath: &str, folder: &Path, turns: usize) {
    let input = &*folder.join("every-pair");
    fs::write(input, every_pair()).unwrap();
    let [[_, ours, _], [_, theirs, _], [low, ratio, high]] = in_turns(turns, || {
        let ours = run(primepath, &["batch"], &[input], "answers");
        let theirs = run("wc", &["-w"], &[input], "words");
        [ours, theirs, ours / theirs]
    });
    assert_answers(&output(input, "answers"));
    assert!(output(input, "words").trim_start().starts_with("2251442 "));

    println!("All 1,125,721 four-digit pairs, shuffled. Medians of {turns} turns each.\n");
    heading(&["`batch`", "`LC_ALL=C wc -w`", "ratio", "middle half of the ratios"]);
    println!("| {ours:.0} ms | {theirs:.0} ms | {ratio:.2} | {low:.2}–{high:.2} |");
}

/// Random pairs, with the line `between` after every second one.
fn mix(count: usize, digits: u32, between: &str) -> Vec<String> {
    let pairs = RandomPairs::new(Rules::DECIMAL.space(digits).unwrap(), 1).unwrap().take(count);
    let lines: Vec<String> = pairs.map(|pair| format!("{} {}\n", pair.from(), pair.to())).collect();
    lines.chunks(2).map(|two| two.concat() + between).collect()
}

fn against_two_processes(primepath: &str, folder: &Path, turns: usize) {
    println!(
        "\nTwo processes take half of the lines each, on one thread. The share is the gain from a"
    );
    println!("second thread over the gain from a second process. Medians of {turns} turns each.\n");
    println!(
        "| pairs | after every second | one thread | two threads | two processes | share | middle half of the shares |"
    );
    println!("| --- | --- | ---: | ---: | ---: | ---: | ---: |");
    for (count, digits, name, between) in [
        (10_000, 9, "nothing", ""),
        (6_000, 7, "nothing", ""),
        (6_000, 7, "a four-digit pair", "1033 8179\n"),
        (6_000, 7, "a bad line", "1033 8178\n"),
        (500, 7, "4000 four-digit pairs", &"1033 8179\n".repeat(4000)),
    ] {
        let lines = mix(count, digits, between);
        let [whole, first, second] = ["whole", "first", "second"].map(|name| folder.join(name));
        fs::write(&whole, lines.concat()).unwrap();
        fs::write(&first, lines[..lines.len() / 2].concat()).unwrap();
        fs::write(&second, lines[lines.len() / 2..].concat()).unwrap();
        let [[_, one, _], [_, two, _], [_, apart, _], [low, share, high]] = in_turns(turns, || {
            let one = run(primepath, &["batch", "--threads=1"], &[&whole], "one");
            let two = run(primepath, &["batch", "--threads=2"], &[&whole], "two");
            let apart = run(primepath, &["batch", "--threads=1"], &[&first, &second], "half");
            [one, two, apart, apart / two]
        });
        let halves = output(&first, "half") + &output(&second, "half");
        assert!(output(&whole, "one") == halves && output(&whole, "two") == halves);
        assert_eq!(halves.lines().count(), lines.concat().lines().count());
        println!(
            "| {count} of {digits} digits | {name} | {one:.0} ms | {two:.0} ms | {apart:.0} ms | {share:.2} | {low:.2}–{high:.2} |"
        );
    }
}

/// `primepath` is the path of the command. A trial takes one turn, only to check the answers.
pub fn report(primepath: &str, is_trial: bool) {
    let folder = tempfile::tempdir().unwrap();
    against_wc(primepath, folder.path(), if is_trial { 1 } else { 41 });
    against_two_processes(primepath, folder.path(), if is_trial { 1 } else { 11 });
}
