use serde_json::{Value, json};

use crate::{HARD_PAIR, run};

#[test]
fn the_table_is_what_a_student_would_work_out() {
    let tables = [
        "11 97",
        "11 97 --algo astar",
        "3733 8779 --algo bidir",
        "3733 8779 --algo bae",
        "2 2",
        "23 31 --algo astar:weight=1.1:h=mod3",
        "3733 8779 --algo dibbs",
    ];
    insta::assert_snapshot!(
        tables
            .map(|arguments| run(&format!("trace {arguments}")).prints(0, "").stdout.clone())
            .join("\n")
    );
}

#[test]
fn json_has_a_row_for_each_expansion() {
    for solver in run("--format json 1033 8179").json()["solvers"].as_array().unwrap() {
        let rows = run(&format!(
            "trace 1033 8179 --format json --algo {}",
            solver["name"].as_str().unwrap()
        ))
        .stdout;
        assert_eq!(solver["expanded"], rows.lines().count());
    }
    let rows = run("trace 6983 6883 --format json").stdout;
    let row = json!({"prime": "6983", "side": "start", "steps": 0, "hamming": 1, "found": ["6883"], "h": null, "priority": 0.0});
    assert_eq!(serde_json::from_str::<Value>(&rows).unwrap(), row);
}

#[test]
fn a_deepening_search_shows_its_passes() {
    run("trace 1033 8179 --algo ida")
        .prints(0, "begins a pass with a bound of 5\n    4  start    1033");
}

#[test]
fn it_ends_as_a_search_does() {
    run("trace 294001 100003").prints(1, "Impossible\n294001 has no prime neighbour");
    run("trace 7 11 --format json").is(1, "").says("differ in length");
    run(&format!("trace {HARD_PAIR} --max-memory 1M"))
        .prints(3, "did not finish: the memory limit of 1 MiB was reached after")
        .says("raise --max-memory");
    run("trace 2 7 --algo all").is(2, "").says("one solver");
}

#[test]
fn the_priority_is_the_one_that_ordered_the_search() {
    let priorities = |solver: &str, side: &str| -> Vec<f64> {
        let rows = run(&format!("trace 1373 8017 --format json --algo {solver}")).stdout;
        let rows = rows.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        rows.filter(|row| row["side"] == side)
            .map(|row| row["priority"].as_f64().unwrap())
            .collect()
    };
    for solver in ["bfs", "bidir", "dijkstra", "astar:h=mod3", "astar:h=zero", "mm", "dibbs:h=mod3"]
    {
        for side in ["start", "target"] {
            assert!(priorities(solver, side).is_sorted(), "{solver}");
        }
    }
    // 1373 and 8017 differ in all four digits.
    for (solver, first) in
        [("bfs", 0.0), ("greedy", 4.0), ("astar:weight=2.5", 10.0), ("iddfs", 1.0)]
    {
        assert_eq!(priorities(solver, "start")[0], first, "{solver}");
    }
    assert!(priorities("astar:from=target", "start").is_empty());
    run("trace 11 97 --algo mm").says("mm: Takes the least max(g + h, 2g + 1)");
}
