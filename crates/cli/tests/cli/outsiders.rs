//! The command line as built by somebody else, with solvers of their own.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::{Run, feed, finish, run, start};

/// Cargo's messages, which say where the examples are. `cargo test` has usually built them already.
static BUILT: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--workspace", "--examples", "--message-format=json"]);
    let built = finish(start(&mut cargo), b"");
    built.prints(0, "").stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
});

pub fn example(name: &str) -> &'static str {
    let message = BUILT.iter().find(|message| message["target"]["name"] == name).unwrap();
    message["executable"].as_str().unwrap()
}

fn own(arguments: &str, input: &str) -> Run {
    finish(start(Command::new(example("own_solver")).args(arguments.split(' '))), input.as_bytes())
}

fn faulty(name: &str, arguments: &str) -> Run {
    let mut command = Command::new(example("faulty_solvers"));
    finish(start(command.env("NAME", name).args(arguments.split(' '))), b"3733 8779\n")
}

#[test]
fn the_example_joins_every_command() {
    own("3733 8779", "").prints(0, "solvers agree: bfs, bidir, dijkstra, astar, bae, alt4, alt16");
    own("--algo alt4 1033 8179", "").prints(0, "6 steps\nalt4 ran alone");
    own("-q --algo alt4 --timeout 0.05 10000019 89391959", "").is(3, "Unknown\n");
    let pairs = run("gen --pairs 300").stdout;
    own("batch --algo alt4,alt16,bfs", &pairs).is(0, &feed("batch", &pairs).stdout);
    own("completions bash", "").prints(0, "alt16");
    own("batch --help", "").prints(0, "A* with landmarks");

    let race = |rounds: u8| {
        let arguments = format!("compare --digits 4 --algo alt4 --rounds {rounds} --format json");
        own(&arguments, "").says("bae ran too").json()["rows"][0].take()
    };
    assert!(race(1)["expanded"] == race(3)["expanded"] && race(1)["set_up_seconds"] != 0.0);
}

#[test]
fn an_outsider_hides_a_variant() {
    // This one is breadth-first search, and exact.
    faulty("greedy", "--algo greedy 1373 8017").prints(0, "7 steps\ngreedy ran alone");
}

#[test]
fn a_solver_that_overflows_the_stack_is_named() {
    for command in ["1033 8179", "batch", "check"] {
        let mut arguments = Command::new(example("faulty_solvers"));
        arguments.env("NAME", "bottomless").args(command.split(' ')).args(["--algo", "bottomless"]);
        let ended = finish(start(&mut arguments), b"1033 8179\n1373 8017\n");
        ended.says("thread 'bottomless'").says("has overflowed its stack");
    }
}

#[test]
fn only_what_was_checked_is_said() {
    faulty("sound", "--algo quitter 2441 9199").is(4, "").says("but there is a ladder");
    let far = "--algo quitter 100000000000031 999999999999989";
    assert!(faulty("sound", far).prints(1, "has not been confirmed").stdout.starts_with("quitter"));
    faulty("sound", &format!("-q {far}")).is(1, "Impossible\n").says("not been confirmed");
    faulty("sound", "compare --digits 4 --steps 3 --algo detour").says("detour must be wrong");
    for command in ["batch", "-q 3733 8779"] {
        faulty("sound", &format!("{command} --algo bidir,endless --timeout 0.2"))
            .is(0, "3\n")
            .says("endless did not finish: the time limit");
    }
    for command in ["3733 8779", "compare --digits 3", "compare --digits 3 --work"] {
        let run = faulty("sound", &format!("{command} --algo astar,unmetered"));
        let last = run
            .says("counts of unmetered are incomplete")
            .stdout
            .lines()
            .rfind(|line| line.starts_with("astar ") || line.starts_with("unmetered "));
        assert!(last.unwrap().contains("incomplete"), "{run:?}");
    }
}

#[test]
fn incomplete_counts_are_null_in_every_format() {
    let run = |command: &str| {
        let run = faulty("sound", &format!("{command} --algo peeker"));
        run.says("counts of peeker are incomplete: in a separate trial, when one prime")
            .prints(0, "");
        run
    };
    let numbers = |row: &Value| {
        assert_eq!(row["incomplete"], true);
        let keys = row.as_object().unwrap().iter().filter(|(_, value)| value.is_number());
        keys.map(|(key, _)| key.as_str()).collect::<Vec<&str>>().join(" ")
    };
    for (command, at, left) in [
        ("3733 8779", "/solvers/0", "steps"),
        ("batch", "/solvers/0", "steps"),
        ("compare - --each", "", "digits fewest_steps steps"),
        // At one digit there is nothing to hide, but a solver is marked at every length.
        ("compare --digits 1,3", "/rows/0", "digits pairs no_ladder"),
        ("compare --digits 3 --work --by-steps", "/rows/0", "digits steps pairs floor no_ladder"),
    ] {
        let json = run(&format!("{command} --format json")).json();
        assert_eq!(numbers(json.pointer(at).unwrap()), left, "{command}");
    }
    run("compare --digits 3 --format csv")
        .prints(0, "\n3,,peeker,finished,100,,,,,,,,,,,true,0,,,\n");
    run("compare --digits 3").prints(0, "\npeeker  incomplete\n");
    run("draw 3733 8779 -o -").prints(0, "its counts are incomplete; 3 steps");
    run("trace 3733 8779");
}

#[test]
fn an_inexact_ladder_is_reported_and_never_passes_for_shortest() {
    let alone = run("--algo greedy --format json 1373 8017");
    let object = alone.says("greedy is inexact, so its ladder may not be a shortest one").json();
    let steps = object["steps"].as_u64().unwrap();
    assert!(steps > 7 && object["inexact"] == true);
    feed("batch --algo greedy", "1373 8017\n").is(0, &format!("{steps}\n")).says("may not be");

    let both = run("--algo greedy,ida 1373 8017");
    both.prints(0, "\n7 steps\n").prints(0, &format!("greedy is inexact, and took {steps} steps."));
    assert_eq!(both.stderr, "");

    let race = run("compare --digits 4 --algo greedy,ida --format json").json();
    assert!(
        race["rows"][1]["extra_steps"] == 0.0
            && race["rows"][0]["extra_steps"].as_f64() > Some(0.1)
    );
    run("compare --digits 4 --algo greedy").says("extra steps are unknown");
    let table = run("compare --digits 3,5 --pairs 30 --by-steps --algo all,greedy");
    assert!(table.prints(0, "extra").stdout.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn a_wrong_solver_is_exit_4_in_every_command() {
    let picture = format!("draw 3733 8779 -o {}/wrong.svg", env!("CARGO_TARGET_TMPDIR"));
    for command in ["3733 8779", "batch", "compare --digits 4", &picture] {
        for (solver, complaint) in [
            ("detour", "detour must be wrong"),
            ("quitter", "quitter says impossible"),
            ("leaper", "the ladder from leaper failed the verifier"),
            ("panicker", "panicker panicked: out of ideas"),
        ] {
            let run = faulty("sound", &format!("{command} --algo astar,{solver}"));
            assert!(!run.says(complaint).stderr.contains("bug in primepath"));
            if command.starts_with("compare") {
                assert!(run.prints(4, "\nastar ").stdout.ends_with("  wrong\n"), "{run:?}");
            } else {
                run.is(4, "");
            }
        }
    }
    let late = faulty("sound", "compare --digits 2,4 --algo bfs,tired --format csv");
    late.prints(4, "2,,tired,wrong,,").prints(4, "4,,tired,wrong,,").prints(4, "4,,bfs,finished");
    faulty("sound", "compare - --each --algo bfs,detour --format csv")
        .prints(4, "3,detour,wrong,,");
    faulty("sound", "--algo astar,detour 3733 8779")
        .says("for 3733 and 8779")
        .says("detour says 5: 3733 -> 3739 -> 3733 -> 3739 -> 3779 -> 8779")
        .says("astar says 3: 3733 -> 3739 -> 3779 -> 8779");
}

#[test]
fn the_audit_has_the_verdicts_of_check() {
    let audit =
        faulty("sound", "check --algo detour,quitter,leaper,panicker,endless --format json");
    let rows = audit.prints(1, "").stdout.lines().map(|line| serde_json::from_str(line).unwrap());
    let rows: Vec<Value> = rows.collect();
    let verdicts = ["wrong_answer", "wrong_answer", "wrong_answer", "crash", "timeout"];
    assert!(rows.iter().map(|row| &row["verdict"]).eq(verdicts.iter()), "{rows:?}");
    let first =
        ["solution", "input", "expected", "actual"].map(|key| rows[0][key].as_str().unwrap());
    assert_eq!(first, ["detour", "2 3", "2 -> 3", "2 -> 3 -> 2 -> 3"]);

    faulty("sound", "check --algo unmetered").prints(0, "(warn): its counts are incomplete");
    run("check --algo astar:h=mod3 --base 36 --format csv").prints(0, "stops\nastar:h=mod3,pass,");
    run("check --algo bfs a.py").is(2, "").says("cannot be used with");
}

#[test]
fn a_wrong_search_can_be_traced_and_drawn() {
    let report = faulty("sound", "check --algo tired");
    let folder = tempfile::tempdir().unwrap();
    let mut commands =
        report.prints(1, "Wrong answer: tired fails valid.").stdout.lines().rev().map(|line| {
            let mut words = line.trim().rsplit_once("faulty_solvers").unwrap().1.split(' ').skip(1);
            let mut command = Command::new(example("faulty_solvers"));
            finish(start(command.args(&mut words).current_dir(&folder)), b"")
        });
    commands.next().unwrap().is(4, "").says("tired says impossible");
    let picture = std::fs::read_to_string(folder.path().join("search.html")).unwrap();
    assert!(picture.contains("tired says impossible"));
    commands.next().unwrap().prints(4, "finds the goal");
}

#[test]
fn a_name_must_be_its_own_and_stays_text() {
    for name in ["bfs", "detour", "all", "auto", "a,b", "", "\u{1b}[2J"] {
        faulty(name, "2 7").is(2, "").says(&format!("rename the solver {name:?}"));
    }
    let name = "=<b>&\"|";
    let compare = format!("compare --digits 2 --algo {name}");
    faulty(name, &format!("{compare} --format csv")).prints(0, "2,,\"'=<b>&\"\"|\",finished");
    faulty(name, &format!("{compare} --format md")).prints(0, r#"| =\<b>\&"\|"#);
    let file = tempfile::Builder::new().suffix(".svg").tempfile().unwrap();
    for command in [format!("{compare} --plot"), format!("draw 2 7 --algo {name} -o")] {
        faulty(name, &format!("{command} {}", file.path().display())).prints(0, "");
        let svg = std::fs::read_to_string(&file).unwrap();
        assert!(svg.contains("=&lt;b&gt;&amp;") && !svg.contains("<script"), "{command}");
    }
    let page = tempfile::Builder::new().suffix(".html").tempfile().unwrap();
    faulty(name, &format!("draw 2 7 --algo {name} -o {}", page.path().display())).is(0, "");
    assert!(std::fs::read_to_string(page).unwrap().contains(r"\u003c/text>\u003cscript>"));
}

#[test]
fn a_long_ladder_is_wrong_in_every_command_even_with_no_second_solver() {
    let commands = [
        "3733 8779",
        "batch",
        "trace 3733 8779",
        "draw 3733 8779 -o -",
        "compare --digits 4 --pairs 2",
        "compare --digits 4 --pairs 2 --each",
    ];
    for command in commands {
        faulty("sound", &format!("{command} --algo detour"))
            .prints(4, "")
            .says("detour must be wrong");
        faulty("sound", &format!("{command} --algo sound")).prints(0, "");
    }
}

#[test]
fn the_trace_of_a_long_ladder_still_shows_it() {
    faulty("sound", "trace 3733 8779 --algo detour").prints(4, "5 steps").says("marked as inexact");
    faulty("sound", "trace 3733 8779 --algo detour,bfs").is(2, "").says("trace follows one solver");
}
