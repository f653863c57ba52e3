//! Snapshots of what scripts read: each command's machine-readable output, and its exit code. They
//! may gain keys and columns, but lose none.

use serde_json::Value;

use crate::{HARD_PAIR, Run, feed, run, run_with};

/// Figures that differ from run to run.
const TIMES: [&str; 5] = ["seconds", "seconds_spread", "ratio", "ratio_spread", "set_up_seconds"];

fn hide_times(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(hide_times),
        Value::Object(members) => {
            for (key, member) in members {
                if TIMES.contains(&key.as_str()) && (member.is_f64() || member.is_null()) {
                    *member = "time".into();
                }
                hide_times(member);
            }
        }
        _ => {}
    }
}

fn transcript(input: &str, commands: &[&str]) -> String {
    let mut text = String::new();
    for command in commands {
        let Run { code, stdout, .. } = feed(command, input);
        text += &format!("$ {command}\n");
        for line in stdout.lines() {
            match serde_json::from_str::<Value>(line) {
                Ok(mut object @ Value::Object(_)) => {
                    hide_times(&mut object);
                    object.sort_all_objects();
                    text += &format!("{object}\n");
                }
                _ => text += &format!("{line}\n"),
            }
        }
        text += &format!("exit {code}\n\n");
    }
    text
}

#[test]
fn one_ladder() {
    let stopped = format!("-q --algo bfs --max-memory 100K {HARD_PAIR}");
    let commands = [
        "3733 8779",
        "-q 1033 8179",
        "--path 3733 8779",
        "-q --impossible -1 294001 100003",
        "-q 1034 8179",
        &stopped,
        "--format json 3733 8779",
        "--format json --algo astar --base 16 --leading-zeros b 10d",
        "--format json --algo bidir 10000019 89391959",
        "--format json --algo bfs 7 173",
    ];
    insta::assert_snapshot!(transcript("", &commands));
}

#[test]
fn batch() {
    let commands = ["", "batch", "batch --path --impossible -1", "batch --format json"];
    insta::assert_snapshot!(transcript("4\n3733 8779\n7 173\n1034 8179\n2 2\n", &commands));
}

#[test]
fn tools() {
    let commands = [
        "verify 3733 3739 3779 8779",
        "verify 1033 1031 1039",
        "verify 1033 1035",
        "ladders 1009 9973",
        "ladders 1009 9973 --max 2",
        "ladders 1009 9973 --count",
        "ladders 294001 100003 --count",
        "gen --pairs 3",
        "gen --digits 5 --base 16 --pairs 2 --seed 7",
        "export 1",
        "export 3 --base 3 --format dot",
        "survey 3 --farthest --list --format json",
        "survey 6 --base 2 --diameter --list --format json",
        "survey 6 --format json",
        "compare --digits 3,4 --pairs 10 --algo astar,bfs --format json",
        "compare --digits 2 --pairs 10 --algo bidir --by-steps --format json",
        "compare --digits 8 --pairs 2 --algo bfs --max-memory 100K --format json",
    ];
    insta::assert_snapshot!(transcript("", &commands));
}

#[test]
fn traces_and_tables() {
    let commands = [
        "trace 11 97 --format json",
        "trace 1033 1151 --algo bae --format json",
        "trace 294001 100003 --format json",
        "about 13 --format json",
        "about 6983 --farthest --format json",
        "survey 1..3 --diameter --format csv",
        "survey 1,2 --base 3 --format json",
        "batch --format csv",
        "batch --invalid NA",
        "--format csv 3733 8779",
        "--base 2 --decimal --algo bfs --format json 73 89",
    ];
    insta::assert_snapshot!(transcript("3733 8779\n7 173\n1034 8179\n", &commands));
}

#[test]
fn check() {
    let mut text = String::new();
    for bug in ["none", "equal-ends"] {
        let Run { code, stdout, .. } = crate::check::check("--digits 2 --format json", bug);
        let mut row: Value = serde_json::from_str(&stdout).unwrap();
        assert!(row["solution"].is_string() && row["cpu_seconds"].is_f64());
        assert!(row["peak_bytes"].is_u64());
        for key in ["solution", "cpu_seconds", "peak_bytes"] {
            row[key] = "varies".into();
        }
        row.sort_all_objects();
        let csv = crate::check::check("--digits 2 --format csv", bug).stdout;
        text += &format!("{row}\n{}\nexit {code}\n\n", csv.lines().next().unwrap());
    }
    insta::assert_snapshot!(text);
}

#[test]
fn compare_csv() {
    let csv = run("compare --digits 3,8 --pairs 10 --algo bfs,bidir --max-memory 1M --format csv");
    let mut text = String::new();
    for (index, line) in csv.prints(3, "").stdout.lines().enumerate() {
        let mut cells: Vec<&str> = line.split(',').collect();
        if index > 0 {
            assert!(cells[5..9].iter().all(|cell| cell.is_empty() || cell.parse::<f64>().is_ok()));
            cells[5..9].fill("time");
            cells[14] = "time";
        }
        text += &(cells.join(",") + "\n");
    }
    insta::assert_snapshot!(text);
}

#[test]
fn a_picture_goes_to_the_named_file() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, name) in [("draw 2 7 -o", "no-ending"), ("draw 2 7 --output", "upper.SVG")] {
        run_with(arguments, folder.path().join(name)).is(0, "");
        assert!(std::fs::read_to_string(folder.path().join(name)).unwrap().starts_with("<svg"));
    }
}
