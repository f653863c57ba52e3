//! `survey`, `export`, `ladders`, `gen` and `completions`.

use std::collections::BTreeSet;
use std::io::Read;

use serde_json::json;

use crate::{HARD_PAIR, feed, finish, run, spawn};

#[test]
fn survey_json_has_the_fixed_keys() {
    let object = run("survey 6 --farthest --list --format json").json();
    let expected = json!({
        "digits": 6, "base": 10, "primes": 68906, "edges": 279563, "components": 7, "largest": 68900, "isolated": 6,
        "sizes": {"1": 6, "68900": 1}, "diameter": 12, "diameter_bounds": [12, 12], "farthest_pairs": [["440497", "995833"]],
    });
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&object[key], value, "{key}"));
    assert_eq!(
        (object["ladder"].as_array().unwrap().len(), &object["outside"][0]),
        (13, &json!(["294001"]))
    );
    assert!(run("survey 4 --format json").json().get("diameter").is_none());
    assert_eq!(run("survey 1 --base 2 --farthest --format json").json()["components"], 0);
}

#[test]
fn survey_refuses_what_cannot_fit() {
    run("survey 23 --base 3").is(3, "").says("giant component").says("the limit is 2 GiB");
    run("survey 12 --max-memory 100M").is(3, "").says("error: this needs 4");
    run("survey 20").is(2, "").says("the limit is 19 digits");
    run("survey 0").is(2, "").says("at least one digit");
    run("survey 9 --timeout 0.001").is(3, "").says("time limit");
}

#[test]
fn export_gives_each_edge_once() {
    let edges = run("export 4").stdout;
    let distinct: BTreeSet<(&str, &str)> =
        edges.lines().map(|line| line.split_once(' ').unwrap()).collect();
    assert!(
        edges.lines().count() == 4107
            && distinct.len() == 4107
            && distinct.iter().all(|(a, b)| a < b)
    );
    run("export 4 --base 2 --format dot").is(0, "graph primes {\n  \"1011\";\n  \"1101\";\n}\n");
    run("export 19 --timeout 0.01").says("incomplete").prints(3, "");
}

#[test]
fn ladders_are_counted_or_listed() {
    run("ladders 1753 4561 --count").is(0, "98\n");
    run("ladders 3733 8779").is(0, "3733 -> 3739 -> 3779 -> 8779\n");
    assert_eq!(run("ladders 1753 4561 --max 5").says("listed 5 of 98").stdout.lines().count(), 5);
    run("ladders 294001 100003 --count").is(1, "0\n").says("no prime neighbour");
    run(&format!("ladders {HARD_PAIR} --max-memory 1M")).is(3, "").says("memory limit");
}

#[test]
fn batch_reads_what_gen_writes() {
    for rules in ["", "--base 36", "--base 2", "--leading-zeros"] {
        let input = run(&format!("gen --digits 3 --pairs 50 --seed 9 {rules}")).stdout;
        let answers = feed(&format!("batch {rules}"), &input);
        assert_eq!(answers.stdout.lines().count(), 50);
        feed(&format!("batch --algo all {rules}"), &input).is(0, &answers.stdout);
    }
    assert_ne!(run("gen --seed 1").stdout, run("gen --seed 2").stdout);
    run("gen --base 2 --digits 1").is(2, "").says("no 1-digit primes");
}

#[test]
fn gen_gives_pairs_so_many_steps_apart() {
    for (rules, flags, steps) in [
        ("", "", 0),
        ("", "", 2),
        ("", "", 8),
        ("", "--tricky", 7),
        ("", "--digits 12", 9),
        ("--base 3", "--digits 9", 4),
    ] {
        let input = run(&format!("gen {rules} {flags} --steps {steps} --pairs 20")).stdout;
        feed(&format!("batch {rules}"), input).is(0, &format!("{steps}\n").repeat(20));
    }
    run("gen --steps 9").is(1, "").says("found no pair that lies 9 steps apart");
}

#[test]
fn listings_stop_at_the_time_limit() {
    run("gen --digits 19 --pairs 99999999 --timeout 0.01").says("incomplete").prints(3, "");
}

#[test]
fn help_lists_only_the_limits_that_matter() {
    assert!(!run("gen --help").prints(0, "--timeout").stdout.contains("--threads"));
    run("survey --help").prints(0, "--threads");
    for arguments in ["gen --threads 2 --max-memory 1G", "--threads 2 --max-memory 1G gen"] {
        run(arguments).is(0, &run("gen").stdout);
    }
}

#[test]
fn completions_know_the_commands_and_solvers() {
    for shell in ["bash", "zsh", "fish"] {
        run(&format!("completions {shell}")).prints(0, "survey").prints(0, "dijkstra");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let pairs = "1033 8179\n".repeat(200_000);
    for arguments in [
        "export 9",
        &format!("trace {HARD_PAIR}"),
        "gen --pairs 99999999",
        "compare --each --pairs 99999999",
        "batch",
        "batch --format json",
        "survey 22 --base 2 --list",
    ] {
        let mut child = spawn(arguments.split(' '));
        let mut stdout = child.stdout.take().unwrap();
        let reader = std::thread::spawn(move || stdout.read_exact(&mut [0]).unwrap());
        assert_eq!(finish(child, pairs.as_bytes()).is(0, "").stderr, "", "{arguments}");
        reader.join().unwrap();
    }
}
