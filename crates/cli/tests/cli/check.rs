use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{Run, finish, run, run_with, spawn};

static STUDENT: LazyLock<PathBuf> = LazyLock::new(|| {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/student.rs");
    // Test runners may start several processes, so each builds its own and moves it into place.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let name = format!("student{}", std::env::consts::EXE_SUFFIX);
    let (built, program) =
        (folder.path().join(&name), Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
    assert!(
        Command::new("rustc")
            .args(["--edition=2024", "-O", "-o"])
            .arg(&built)
            .arg(source)
            .status()
            .unwrap()
            .success()
    );
    std::fs::rename(built, &program).unwrap();
    program
});

fn check(flags: &str, bug: &str) -> Run {
    let ours = ["check"].into_iter().chain(flags.split_whitespace());
    finish(spawn(ours.chain(["--", STUDENT.to_str().unwrap()]).chain(bug.split(' '))), b"")
}

#[test]
fn right_solutions_pass() {
    check("", "none").prints(0, "1061  every prime as either end");
    check("", "untidy").prints(0, "No fault found");
    check("--single --digits 2 --pairs 10", "none single").prints(0, "No fault found");
}

#[test]
fn common_mistakes_are_caught_shrunk_and_named() {
    for (bug, hint) in [
        ("leading-zero", "match allowing a leading zero"),
        ("equal-ends", "match finding no ladder between equal ends"),
        ("never-9", "match never changing the first digit to 9"),
        ("dfs", "depth-first search"),
        ("short-sieve", "so that 9409 passes for prime"),
        ("no-9973", "omits 9973"),
        ("between", "only the numbers between the two ends"),
        ("ascending", "only the numbers between the two ends"),
        ("up-to", "only the numbers up to the larger end"),
        ("no-nines", "never changing a digit to 9"),
        ("none-for-0", "between equal ends"),
        ("counts-primes", "match counting the primes"),
    ] {
        let run = check("", bug);
        for part in
            ["Wrong answer: ", "Input:\n1\n", "A shortest ladder: ", "This case fails alone.", hint]
        {
            run.prints(1, part);
        }
    }
}

#[test]
fn stale_state_needs_two_cases() {
    check("", "no-reset")
        .prints(1, "Input:\n2\n")
        .prints(1, "only after another case")
        .prints(1, "not be reset");
}

#[test]
fn other_variants_of_the_problem() {
    check("--single", "leading-zero single")
        .prints(1, "Input:\n1373 8017\n\nExpected:\n7\n\nActual:\n5\n");
    check("--digits 5", "leading-zero").prints(1, "match allowing a leading zero");
    check("--digits 6 --impossible -1", "none")
        .prints(1, "\"Impossible\", is neither a plain number nor \"-1\"");
    check("--digits 6", "minus-one").prints(1, "294001 has no prime neighbour");
    check("", "none single").prints(1, "add --single");
    check("--digits 7", "none").is(2, "").says("up to 6 digits");
}

#[test]
fn other_failures_are_told_apart() {
    check("", "crash")
        .prints(1, "Crash: ")
        .prints(1, " 5003\n\nExpected")
        .prints(1, "too much for me");
    check("", "chatty").prints(1, "Badly formatted output: line 1, \"Case 1: 6\"");
    check("", "silent").prints(1, "Badly formatted output: it printed 0 lines for 1 case");
    check("", "endless").prints(1, "Endless output: ");
    check("--timeout 0.2", "hang").prints(1, "Time-out: ");
    run("check -- ./no-such-program").is(2, "").says("cannot start ./no-such-program");
}

#[test]
fn the_failing_input_can_be_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let arguments = [
        "check",
        "--save",
        file.path().to_str().unwrap(),
        "--",
        STUDENT.to_str().unwrap(),
        "leading-zero",
    ];
    finish(spawn(arguments), b"").prints(1, "Wrong answer");
    run_with("batch", &file).is(0, "7\n");
}

#[cfg(target_os = "linux")]
mod orphans {
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    fn eventually(condition: impl Fn() -> bool) -> bool {
        (0..2000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            condition()
        })
    }

    /// Runs a solution that starts a sleeping child, and then does `rest`.
    fn assert_child_is_ended(timeout: &str, rest: &str, meanwhile: impl FnOnce(Pid)) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let script = format!("sleep 600 & echo $! > \"$0\"; {rest}");
        let mut checker = spawn([
            "check",
            "--timeout",
            timeout,
            "--",
            "sh",
            "-c",
            &script,
            file.path().to_str().unwrap(),
        ]);
        let child = || std::fs::read_to_string(&file).unwrap();
        assert!(eventually(|| child().ends_with('\n')));
        meanwhile(Pid::from_child(&checker));
        assert!(!checker.wait().unwrap().success());
        // A zombie has an empty command line.
        let command_line =
            || std::fs::read(format!("/proc/{}/cmdline", child().trim())).unwrap_or_default();
        assert!(eventually(|| command_line().is_empty()));
    }

    #[test]
    fn no_process_is_left_behind() {
        assert_child_is_ended("600", "exit 0", |_| {});
        assert_child_is_ended("1", "wait", |_| {});
        assert_child_is_ended("600", "wait", |checker| kill_process(checker, Signal::INT).unwrap());
    }
}
