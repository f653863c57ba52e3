use serde_json::json;

use crate::{HARD_PAIR, run};

#[test]
fn every_solver_prints_the_classic_ladder() {
    for solver in primepath_algos::Solver::all() {
        run(&format!("--algo {} 3733 8779", solver.name()))
            .is(0, "3733 -> 3739 -> 3779 -> 8779\n3 steps\n");
    }
}

#[test]
fn the_third_line_says_what_was_checked() {
    run("2 7").is(0, "2 -> 7\n1 step\nAll 5 solvers agree: bfs, bidir, dijkstra, astar, bae.\n");
    run("1000003 1000033").prints(0, "1 step\nbae ran alone; --algo all cross-checks it.\n");
}

#[test]
fn a_list_of_solvers_is_cross_checked() {
    run("--algo astar,bfs,astar 2 7")
        .prints(0, "expanded")
        .prints(0, "Both solvers agree: bfs, astar.");
    run("--algo auto,bidir 1000003 1000033").prints(0, "Both solvers agree: bidir, bae.");
    run("--algo bfs,nope 2 7").is(2, "").says("nope");
}

#[test]
fn the_table_shows_stopped_solvers() {
    let some = run("--algo all --max-memory 1M 440497 995833");
    some.prints(0, "12 steps").prints(0, "stopped").prints(0, "The solvers that finished agree");
    run(&format!("--algo all --max-memory 12M {HARD_PAIR}"))
        .prints(0, "Only bae finished, so nothing was cross-checked");
    run(&format!("--algo all --max-memory 100K {HARD_PAIR}"))
        .prints(3, "Unknown\n")
        .prints(3, "No solver finished");
}

#[test]
fn quiet_prints_one_word() {
    run("-q 1033 8179").is(0, "6\n");
    run("-q 1033 1033").is(0, "0\n");
    run("-q 294001 100003").is(1, "Impossible\n");
    run(&format!("-q --algo bfs --timeout 0.01 {HARD_PAIR}"))
        .is(3, "Unknown\n")
        .says("raise --timeout, or use --algo bae");
}

#[test]
fn impossible_is_explained() {
    run("7 173").prints(1, "Impossible\n7 and 173 differ in length\n");
    run("10000019 89391959").prints(1, "Impossible\n89391959 reaches only 89591959\n");
    run("100000000000000003 999999999997802311")
        .prints(1, "999999999997802311 has no prime neighbour");
}

#[test]
fn bad_input_names_its_cause() {
    for (arguments, cause) in [
        ("1034 1034", "1034 is not prime (2 × 517); the nearest primes are 1033 and 1039"),
        ("7 1034", "1034 is not prime"),
        ("0997 1033", "leading zero"),
        ("10000000000000000051 7", "the limit is 19 digits"),
        ("-7 7", "'-' is not a digit"),
        ("1033", "two primes are needed"),
        ("survy 4", "did you mean `survey`?"),
        ("survy 4 --list", "did you mean `survey`?"),
        ("bach", "did you mean `batch`?"),
        ("--algo bfs batch", "--algo cannot come before `batch`"),
        ("--base 37 2 3", "2..=36"),
        ("--max-memory lots 2 3", "such as 200M"),
        ("--threads 0 2 3", "--threads"),
    ] {
        run(arguments).is(2, "").says(cause);
    }
}

#[test]
fn other_rules() {
    run("--base 16 --algo bfs B d").is(0, "b -> d\n1 step\n");
    run("--leading-zeros --algo bae 7 0107").is(0, "0007 -> 0107\n1 step\n");
    run("-q --leading-zeros 1373 8017").is(0, "5\n");
    run("-q --base 28 GEN GEN").is(0, "0\n");
    run("--base 28 gen --pairs 0").is(0, "0\n");
    run("-q --base 16 ffffffffffffffc5 ffffffffffffffc5").is(0, "0\n");
}

#[test]
fn json_has_the_fixed_keys() {
    let mut found = run("--format json --algo bfs 1033 1039").json();
    assert!(found["solvers"][0]["seconds"].take().is_f64());
    let solver = json!({"name": "bfs", "status": "found", "steps": 1, "expanded": 1, "tested": 35, "stored": 9, "seconds": null});
    assert_eq!(
        found,
        json!({"from": "1033", "to": "1039", "base": 10, "status": "found", "steps": 1, "ladder": ["1033", "1039"], "solvers": [solver]})
    );
    let limited = format!("--max-memory 100K {HARD_PAIR}");
    for (arguments, code, status) in [("7 173", 1, "impossible"), (&limited, 3, "limit")] {
        let object = run(&format!("--format json {arguments}"))
            .prints(code, r#""steps":null,"ladder":null"#)
            .json();
        assert!(object["status"] == status && object["reason"].is_string());
    }
}

#[test]
fn help_is_brief_or_has_examples() {
    assert!(!run("-h").prints(0, "Usage").stdout.contains("Examples"));
    for command in [
        "",
        "batch",
        "check",
        "verify",
        "ladders",
        "trace",
        "draw",
        "compare",
        "survey",
        "export",
        "gen",
        "completions",
    ] {
        run(&format!("{command} --help")).prints(0, "Example");
    }
    run("--version").is(0, concat!("primepath ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn variants_are_chosen_by_name() {
    run("--algo ida,all,astar:h=mod3,ida 1033 8179")
        .prints(0, "All 7 solvers agree: bfs, bidir, dijkstra, astar, bae, ida, astar:h=mod3.");
    run("--algo astar:ties=lifo 2 7").is(2, "").says("astar:ties=lifo: ties is deep or fifo");
    run("batch --algo astra").is(2, "").says("there are bfs, bidir");
    for solver in ["dfs", "greedy", "iddfs", "ida", "astar:weight=2"] {
        run(&format!("trace 101 997 --algo {solver}")).prints(0, "finds the goal");
        run(&format!("draw 101 997 -o - --algo {solver}")).prints(0, solver);
    }
}
