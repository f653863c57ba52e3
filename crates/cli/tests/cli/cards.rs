//! Report cards, as the command gives them for programs and for a class.

use serde_json::{Value, json};

use crate::class::{Files, SEARCHER};
use crate::functions::{ASTAR, BFS, STARTER, assert_rows, bfs_with};
use crate::run;

const CHECKS: &str = "runs,admissible,valid,shortest,equal_ends,no_ladder,uses_expand,consistent,\
                      order,no_repeats,stops";

/// The checks of a row that have this result.
fn with_result(row: &Value, result: &str) -> String {
    let names = CHECKS.split(',').filter(|name| row["checks"][name]["result"] == result);
    names.collect::<Vec<&str>>().join(" ")
}

#[test]
fn the_audit_takes_its_flags() {
    let cases = |pairs: u64| {
        let flags = "--like bfs --digits 2,4 --seed 3 --format json";
        run(&format!("check --algo bfs {flags} --pairs {pairs}")).json()["cases"].as_u64().unwrap()
    };
    assert_eq!(cases(7), cases(0) + 7);
    let row = run("check --algo bfs --like astar --digits 2 --format json").json();
    assert!(row["verdict"] == "wrong_order" && row["input"] == "11 29", "{row}");
    run("check --algo bfs --digits 7").is(2, "").says("up to 6 digits");
    run("check --algo bfs --base 2 --digits 1").is(2, "").says("no 1-digit primes");
    run("check --like astar mine.py").is(2, "");
    run("check --digits 3,4 mine.py").is(2, "").says("one length");
}

#[test]
fn json_and_csv_have_a_result_for_each_check() {
    let audit = "check --algo bfs --like astar --digits 2 --format";
    let row = run(&format!("{audit} json")).json();
    let names: Vec<&str> = row["checks"].as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(names.join(","), CHECKS);
    assert_eq!(row["checks"]["valid"], json!({"result": "pass", "input": null, "detail": null}));
    assert_eq!(row["checks"]["order"]["input"], "11 29");
    assert_eq!(row["checks"]["order"]["detail"], row["actual"]);
    assert_eq!(row.get("student"), Some(&Value::Null));

    run(&format!("{audit} csv"))
        .prints(1, &format!("cpu_seconds,peak_bytes,student,{CHECKS}\nbfs,wrong_order,"))
        .prints(1, ",,,,pass,untested,pass,pass,pass,pass,pass,untested,fail,pass,pass\n");
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn a_class_is_held_to_the_assignment() {
    let cached = ASTAR.replace("in expand(prime)", "in kept(prime, expand)")
        + "\n@__import__('functools').cache\ndef kept(prime, expand): return expand(prime)\n";
    let weaker = ASTAR.replace("return sum(", "return 0.5 * sum(");
    let of_three = weaker
        .replace("heuristic(prime: int,", "heuristic(graph, prime: int,")
        .replace("heuristic(start,", "heuristic(None, start,")
        .replace("heuristic(neighbour,", "heuristic(None, neighbour,");
    let unfilled = STARTER.split("def search").next().unwrap().to_owned()
        + &weaker.replace("heuristic", "guess").replace("from __future__", "# ");
    let folder = Files::new(&[
        ("class/a/main.py", "import work\nprint('hello')".to_owned()),
        ("class/a/work.py", ASTAR.to_owned()),
        ("class/b.py", BFS.to_owned()),
        ("class/c.py", ASTAR.replace("return sum(", "return 1.2 * sum(")),
        ("class/d.py", cached),
        ("class/e.py", ASTAR.replace("in expand(prime)", "in expand(prime) and expand(prime)")),
        ("class/f.py", SEARCHER.to_owned()),
        ("class/g.py", of_three),
        ("class/h.py", unfilled),
        (
            "class/j.py",
            ASTAR.replace("steps = {start: 0}", "steps = KEPT; steps[start] = 0") + "KEPT = {}",
        ),
        ("class/i.py", ASTAR.replace("    return None", "    raise ValueError")),
    ]);
    let audit = "$0 check --algo class --like astar --digits 2";
    let rows = folder.rows(audit);
    assert_rows(
        &rows,
        &[
            ("pass", r#""student":"a""#),
            ("wrong_order", "was open with f = "),
            ("inadmissible", r#""input":"11 13","expected":"1","actual":"1.2""#),
            ("wrong_order", "its counts are incomplete"),
            ("wasteful", "twice in a row"),
            ("wrong_order", r#""student":"f.py""#),
            ("pass", "missing 1 required positional argument"),
            ("pass", "write your heuristic here"),
            ("pass", "raised ValueError"),
            ("wrong_answer", "right as its first search"),
        ],
    );
    let failed =
        ["", "order", "admissible", "uses_expand", "no_repeats", "order", "", "", "", "valid"];
    assert_eq!(Vec::from_iter(rows.iter().map(|row| with_result(row, "fail"))), failed);
    assert_eq!(with_result(&rows[0], "pass"), CHECKS.replace(',', " "));
    assert_eq!(with_result(&rows[6], "untested"), "admissible consistent");
    assert_eq!(with_result(&rows[8], "warn"), "no_ladder");
    assert!(with_result(&rows[9], "untested").ends_with("order no_repeats stops"), "{}", rows[9]);

    folder
        .run(audit)
        .prints(
            1,
            "class/c.py       pass  FAIL  pass  pass  pass  pass  pass  warn  pass  pass  pass",
        )
        .prints(1, "\nclass/c.py\n  admissible (FAIL): its heuristic gives 1.2 from 11 to 13");
}

#[test]
#[ignore = "needs Python, and waits; CI runs it"]
fn only_a_search_that_is_still_expanding_is_excused_at_its_time_limit() {
    // The near pairs, which it must finish, start from the first few primes.
    let sleep = "[sum(range(400_000)) for _ in range(start > 1100)]";
    let folder = Files::new(&[
        (
            "class/hangs.py",
            BFS.replace(
                "    return ladder[",
                "    while len(ladder) > 4: pass\n    return ladder[",
            ),
        ),
        ("class/hangs_on_equal_ends.py", bfs_with("while start == target: pass")),
        ("class/slow.py", BFS.replace("queue.popleft()", &format!("queue.popleft(); {sleep}"))),
    ]);
    let rows = folder.rows("$0 check --algo class --digits 4 --pairs 20 --timeout 1");
    assert_rows(&rows, &[("timeout", "had stopped expanding"), ("timeout", ""), ("pass", "")]);
    assert_eq!(with_result(&rows[0], "fail"), "runs");
    assert_eq!(with_result(&rows[1], "fail"), "equal_ends");
    assert!(with_result(&rows[2], "warn").starts_with("runs"), "{}", rows[2]);
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn three_audits_join_into_one_row_for_each_student() {
    let both = ASTAR.replace("def search", "def astar")
        + &BFS.replace("def search", "def bfs").replace("from __future__", "# ");
    let folder = Files::new(&[
        ("class/=ann.py", both.clone()),
        ("class/bob/first.py", both.clone()),
        (
            "class/bob/second.py",
            both.replace("def bfs", "def unused").replace("def astar", "def bfs"),
        ),
        ("gradebook.py", include_str!("../../../../examples/gradebook.py").to_owned()),
    ]);
    let grades = folder.run(
        "for search in bfs astar; do
           $0 check --algo class:function=$search --like $search --digits 2 --format csv >$search.csv
         done
         python3 gradebook.py bfs.csv astar.csv | cut -d, -f1,2,11,14",
    );
    grades.is(
        0,
        "student,bfs verdict,bfs order,astar verdict\n\
         '=ann.py,pass,pass,pass\n\
         bob,pass / wrong_order,pass / fail,pass\n",
    );
}
