//! What `batch` answers, and when.

use std::io::{BufRead, BufReader, Write};

use serde_json::Value;

use crate::{HARD_PAIR, by_deadline, feed, run, run_with, spawn};

pub const SAMPLE: &str = "3\n1033 8179\n1373 8017\n1033 1033\n";
pub const ANSWERS: &str = "6\n7\n0\n";

#[test]
fn a_file_or_stdin_with_any_solver() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, SAMPLE).unwrap();
    run_with("batch", &file).is(0, ANSWERS);
    for arguments in
        ["", "batch", "batch -", "--algo bidir", "batch --algo all", "batch --algo bae"]
    {
        assert_eq!(feed(arguments, SAMPLE).is(0, ANSWERS).stderr, "");
    }
    run("batch no-such-file").is(2, "").says("cannot read no-such-file");
    run("batch .").is(2, "").says("cannot read .");
    run("batch").is(0, "").says("the input is empty");
}

#[test]
fn csv_gives_a_row_a_line_and_keeps_text_as_text() {
    let input = "2 7\n7 173\n=1+1 @x\n2\n\u{1b}c 7\n";
    let rows = "line,from,to,status,steps,ladder\n1,2,7,found,1,2 -> 7\n2,7,173,impossible,,\n\
                3,'=1+1,'@x,invalid,,\n4,,,invalid,,\n5,\\u{1b}c,7,invalid,,\n";
    feed("batch --format csv", input).is(2, rows);
    feed("batch", rows).is(2, "1\nImpossible\nInvalid\nInvalid\nInvalid\n");
    feed("batch --invalid -2", "2 8\n2 7").is(2, "-2\n1\n");
}

#[test]
fn impossible_is_an_answer_and_a_limit_is_not() {
    feed("batch --impossible -1 --path", "7 173\n2 7\n").is(0, "-1\n1\t2 -> 7\n");
    feed("batch --max-memory 200K", format!("{HARD_PAIR}\n2 7\n"))
        .is(3, "Unknown\n1\n")
        .says("line 1: the memory limit");
    feed("batch --max-memory 200K", format!("{HARD_PAIR}\n2 8\n")).is(2, "Unknown\nInvalid\n");
    feed("batch --leading-zeros", "1373 8017\n0007 0107\n7 107\n").is(0, "5\n1\n1\n");
}

#[test]
fn json_gives_an_object_a_line() {
    let run = feed("batch --format json", "2\n2 7\n\n2 8\n");
    let objects: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&objects[0]["line"], &objects[0]["steps"]), (&2.into(), &1.into()));
    assert_eq!((&objects[1]["line"], &objects[1]["status"]), (&4.into(), &"invalid".into()));
    assert!(objects[1]["reason"].as_str().unwrap().starts_with("8 is not prime") && run.code == 2);
}

#[test]
fn each_answer_comes_before_the_next_line_is_typed() {
    let mut child = spawn(["batch"]);
    let (mut stdin, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, answer) in [
        ("1033 8179\n", "6"),
        ("2 7\r", "1"),
        ("100000007 100000037\n", "1"),
        ("\nnonsense\n", "Invalid"),
    ] {
        stdin.write_all(line.as_bytes()).unwrap();
        assert_eq!(by_deadline(&mut child, || answers.next().unwrap().unwrap()), answer);
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn threads_change_neither_the_order_nor_the_line_numbers() {
    let mut lines: Vec<String> =
        run("gen --digits 9 --pairs 300").stdout.lines().skip(1).map(String::from).collect();
    for (at, line) in
        [(0, "1033 8179"), (40, "100000008 100000007"), (41, "2 7"), (200, "89391959 10000019")]
    {
        lines.insert(at, line.to_owned());
    }
    for flags in ["", "--path", "--format csv", "--algo bidir,bae --max-memory 100K"] {
        let [one, two] =
            [1, 2].map(|n| feed(&format!("batch {flags} --threads {n}"), lines.join("\n") + "\n"));
        assert!(one.stdout.lines().count() >= lines.len());
        two.is(2, &one.stdout).says("line 41: 100000008 is not prime");
        assert_eq!(one.stderr, two.stderr);
    }
}

#[test]
fn a_search_too_large_for_its_share_of_the_memory_gets_all_of_it() {
    let batch = |flags: &str| feed(&format!("batch --algo bfs {flags}"), "88259 99721\n".repeat(3));
    batch("--max-memory 400K --threads 1").is(3, &"Unknown\n".repeat(3));
    batch("--max-memory 800K --threads 2").is(0, &"10\n".repeat(3));
}

#[test]
fn an_answer_does_not_wait_for_a_slow_search_after_it() {
    let mut child = spawn(["batch", "--algo", "iddfs"]);
    let input = format!("100000007 100000037\n{HARD_PAIR}\n");
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let first = by_deadline(&mut child, || lines.next().unwrap().unwrap());
    assert_eq!((&*first, child.try_wait().unwrap()), ("1", None));
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_closed_pipe_does_not_wait_for_a_slow_search() {
    let mut child = spawn(["batch", "--algo", "iddfs"]);
    drop(child.stdout.take());
    let input = format!("100000007 100000037\n{HARD_PAIR}\n");
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let stderr = child.stderr.take().unwrap();
    assert_eq!(by_deadline(&mut child, || std::io::read_to_string(stderr).unwrap()), "");
    assert_eq!(child.wait().unwrap().code(), Some(0));
}
