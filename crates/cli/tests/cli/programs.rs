//! Source files as solvers. They are in Rust, so that the tests need no other language.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::Run;
use crate::machine::shell;

/// A folder with these files, each with its fault, and a `tmp` for primepath to build in.
struct Class(tempfile::TempDir);

impl Class {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for name in ["class", "tmp"] {
            fs::create_dir(folder.path().join(name)).unwrap();
        }
        for (name, fault) in files {
            let source = include_str!("../programs/searcher.rs").replace("\"sound\"", fault);
            fs::write(folder.path().join(name), source).unwrap();
        }
        Self(folder)
    }

    /// Runs a script, which must leave no build folder and no process behind.
    fn run(&self, script: &str) -> Run {
        let run = shell(self.0.path(), &format!("export TMPDIR=$PWD/tmp; {script}"));
        let pid_file = self.0.path().join("tmp/pid");
        if let Ok(pid) = fs::read_to_string(&pid_file) {
            assert!(!Path::new("/proc").join(pid).exists(), "{run:?}");
            fs::remove_file(pid_file).unwrap();
        }
        assert_eq!(self.0.path().join("tmp").read_dir().unwrap().count(), 0, "{run:?}");
        run
    }
}

#[test]
fn a_program_is_counted_as_the_same_search_in_rust_is() {
    let class = Class::new(&[("bfs.rs", r#""sound""#)]);
    let theirs = class.run("$0 --algo bfs.rs,astar --format json 8179 1033").json();
    let ours = crate::run("--algo bfs --format json 1033 8179").json();
    let (theirs, ours) = (&theirs["solvers"][1], &ours["solvers"][0]);
    assert!(theirs["name"] == "bfs.rs" && theirs["seconds"].is_null());
    for key in ["steps", "expanded", "tested", "stored"] {
        assert_eq!(theirs[key], ours[key], "{key}");
    }
    class.run("$0 trace 97 11 --algo bfs.rs").prints(0, "2  target     13      1");
    class
        .run("printf '2 7\n100003 294001\n3733 8779\n' | $0 batch --algo bfs.rs")
        .is(0, "1\nImpossible\n3\n");
}

#[test]
#[ignore = "waits for many time-outs; CI runs it"]
fn each_fault_is_named_and_stops_nobody_else() {
    let faults = [
        ("broken", "compile_error", "does not compile:\n  error"),
        ("buffered", "timeout", "seems to forget to flush"),
        ("composite", "bad_format", "asked about 4, which is not a 1-digit prime"),
        ("crash", "crash", "out of ideas"),
        ("flood", "endless_output", "flooded its output"),
        ("hang", "timeout", "hangs"),
        ("list", "bad_format", "ignored: ladder [2, 3]"),
        ("pester", "endless_output", "did not read the replies"),
        ("stack", "wrong_answer", " -> "),
        ("stale", "wrong_answer", ""),
        ("wordy", "crash", "Its standard error ends:\n  chatter"),
    ];
    let files = faults.map(|(fault, ..)| (format!("class/{fault}.rs"), format!("{fault:?}")));
    let mut files: Vec<(&str, &str)> =
        files.iter().map(|(name, fault)| (&**name, &**fault)).collect();
    files[0].1 = "";
    let audit = Class::new(&files).run("$0 check --algo class --timeout 2 --format json");
    let rows = audit.prints(1, "").stdout.lines().map(|line| serde_json::from_str(line).unwrap());
    let rows: Vec<Value> = rows.collect();
    assert_eq!(rows.len(), faults.len());
    for (row, (fault, verdict, part)) in rows.iter().zip(faults) {
        let actual = row["actual"].as_str().unwrap();
        assert!(row["verdict"] == verdict && actual.contains(part), "{fault}: {row}");
        let has_run = !["wrong_answer", "compile_error"].contains(&verdict);
        assert_eq!(actual.contains("Its standard error ends:\n  "), has_run, "{row}");
    }
    assert!(rows[9]["hint"].as_str().unwrap().contains("right as its first search"));
}

#[test]
fn a_class_gets_a_leaderboard_whatever_its_entries_are_called() {
    let class = Class::new(&[
        ("class/=a, b\nastar.rs", r#""sound""#),
        ("class/=a, b\\nastar.rs", r#""stack""#),
        ("class/broken.rs", ""),
    ]);
    let race = class.run("$0 compare --digits 3 --algo class,astar --work --format csv");
    let rows = race.says("class/broken.rs does not compile").prints(4, "").stdout.lines().skip(1);
    let starts = [
        "3,,astar,finished,100,,,,,4.",
        r#"3,,"class/=a, b\nastar.rs",finished,100,,,,,"#,
        r#"3,,"class/=a, b\nastar.rs (another)",wrong,,"#,
        "3,,class/broken.rs,wrong,,",
    ];
    assert_eq!(rows.clone().count(), starts.len());
    assert!(rows.zip(starts).all(|(row, start)| row.starts_with(start)), "{race:?}");
    class
        .run("$0 -q 101 997 --algo 'class/=a, b\\nastar.rs:inexact'")
        .prints(0, "")
        .says("is inexact");
    class.run("$0 2 7 --algo class/broken.rs").is(2, "").says("does not compile");
    class.run("$0 2 7 --algo absent.py").is(2, "").says("cannot read absent.py");
    class.run("$0 2 7 --algo tmp").is(2, "").says("it holds no .c");
}

#[test]
fn a_signal_leaves_nothing_behind() {
    // A shell makes its background jobs ignore Ctrl-C, so this sends the signal's sibling.
    let script = "$0 2 7 --algo hang.rs & until [ -s tmp/*/pid ]; do sleep 0.05; done; \
                  cp tmp/*/pid tmp; kill $!; wait $!";
    Class::new(&[("hang.rs", r#""hang""#)]).run(script).is(128 + 15, "");
}

#[test]
fn a_signal_ends_a_command_that_is_not_waiting_for_a_program() {
    let class = Class::new(&[("bfs.rs", r#""sound""#)]);
    // Once the first answer is out, it waits for input, or starts on a very long search of its own.
    for more in ["", "100000000003 999999999989"] {
        let script = format!(
            "rm -f in out; mkfifo in; \
             $0 batch --algo ida:h=zero,bfs.rs --timeout 600 < in > out 2>&1 & exec 3> in; \
             echo 2 7 >&3; until [ -s out ]; do sleep 0.05; done; \
             echo {more} >&3; sleep 0.2; kill $!; wait $!; status=$?; cat out; exit $status"
        );
        class.run(&script).is(128 + 15, "1\n");
    }
}

#[test]
fn a_signal_keeps_the_finished_rows_and_gives_no_verdict() {
    let class = Class::new(&[("hang.rs", r#""hang""#)]);
    let interrupted = |command: &str| {
        let script = format!(
            "$0 {command} --timeout 600 2>&1 & until [ -s tmp/*/pid ]; do sleep 0.05; done; \
             cp tmp/*/pid tmp; kill $!; wait $!"
        );
        class.run(&script)
    };
    let audit = interrupted("check --algo bfs,hang.rs --digits 2 --threads 1 --format csv");
    let rows: Vec<&str> = audit.prints(128 + 15, "").stdout.lines().skip(1).collect();
    assert!(matches!(rows[..], [row] if row.starts_with("bfs,pass,")), "{audit:?}");
    interrupted("compare --algo bfs,hang.rs --digits 2").is(128 + 15, "");
}
