//! `check` on source files and folders.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::machine::shell;

/// A folder with copies of the solutions in `tests/programs/solutions`, under new names and with
/// one piece of text replaced.
pub fn folder(files: &[(&str, &str, &str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, original, old, new) in files {
        let original =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/solutions").join(original);
        let (text, path) = (fs::read_to_string(original).unwrap(), folder.path().join(name));
        assert!(text.contains(old));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.replacen(old, new, 1)).unwrap();
    }
    folder
}

pub fn rows(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_folder_gets_a_row_for_each_solution_and_is_left_as_it_was() {
    let folder = folder(&[
        ("class/-$(touch x) 'a'.rs", "right.rs", "", ""),
        ("class/=b/broken.rs", "right.rs", "fn main", "fun main"),
        ("class/squares.RS", "right.rs", "d * d <= n", "d * d < n"),
        ("class/.hidden.rs", "right.rs", "", ""),
        ("class/notes.txt", "right.rs", "", ""),
    ]);
    let list = || shell(folder.path(), "find . | sort").stdout;
    let before = list();
    let found = rows(
        &shell(folder.path(), "TMPDIR=$PWD $0 check class --format json").prints(1, "").stdout,
    );
    assert!(
        found
            .iter()
            .map(|row| &row["verdict"])
            .eq(["pass", "compile_error", "wrong_answer"].iter())
    );
    assert!(
        found[0]["cases"].as_u64() > Some(1500) && found[0]["peak_bytes"].as_u64() > Some(500_000)
    );
    assert!(found[1]["actual"].as_str().unwrap().contains("fun main"));
    assert!(found[2]["hint"].as_str().unwrap().contains("squares of primes"));
    assert_eq!(list(), before);

    let class = folder.path().join("class");
    shell(&class, "$0 check =b gone.py")
        .prints(2, "Compile error")
        .prints(2, "Not run")
        .says("cannot read gone.py");
    shell(&class, "$0 check --format csv =b")
        .prints(1, "peak_bytes\n'=b/broken.rs,compile_error,0,");
    shell(&class, "PATH= $0 check --format json squares.RS")
        .prints(2, "not_run")
        .says("cannot start rustc");
    shell(&class, "$0 check squares.RS notes.txt").is(2, "").says("cannot check notes.txt");
}

#[test]
fn a_wildcard_makes_no_command_of_a_students_executable() {
    let folder = tempfile::tempdir().unwrap();
    let class = "mkdir class; printf '#!/bin/sh\ntouch ran' | tee class/a.rb class/b.rb > class/a; chmod +x class/*";
    shell(folder.path(), &format!("{class}; $0 check class/*")).is(2, "").says("give their folder");
    for words in ["class/a.rb", "class/*.rb", "-- class/*.rb"] {
        shell(folder.path(), &format!("$0 check {words}")).says("primepath builds only");
    }
    assert!(!folder.path().join("ran").exists());
}

#[test]
fn a_command_stays_a_command() {
    let folder = tempfile::tempdir().unwrap();
    let script = "printf '#!/bin/sh\necho 5' | tee a > a.py; chmod +x a a.py; mkdir echo";
    shell(folder.path(), &format!("{script}; $0 check ./a --save f"))
        .prints(1, "printed 5")
        .says("--save and the other words");
    shell(folder.path(), "$0 check ./a ./a").says("go to that program");
    shell(folder.path(), "$0 check -- ./a.py").prints(1, "printed 5");
    assert_eq!(
        shell(folder.path(), "$0 check -- echo 5 --save f").prints(1, "5 --save f").stderr,
        ""
    );
}

#[test]
#[ignore = "needs gcc, g++, a JDK, Python and Node; CI runs it"]
fn every_language_is_built_as_a_judge_would() {
    let folder = folder(&[
        ("a.c", "right.c", "", ""),
        ("b.cpp", "right.c", "", ""),
        ("c.cc", "right.c", "d * d <= n", "d * d < n"),
        ("d.java", "right.java", "", "\u{feff}"),
        ("e.java", "right.java", "int steps", "integer steps"),
        (
            "f.js",
            "function.js",
            "// main",
            "require('fs').readFileSync(0, 'utf8').trim().split('\\n').slice(1).forEach((line) => console.log(primePassword(...line.split(' ').map(Number))));",
        ),
        ("g.js", "function.js", "{", "{{"),
        (
            "queue.py",
            "function.py",
            "# main",
            "for _ in range(int(input())): print(prime_path(*map(int, input().split())))",
        ),
        ("r.py", "function.py", "def", "fed"),
    ]);
    let found = rows(&shell(folder.path(), "$0 check --format json .").prints(1, "").stdout);
    let verdicts =
        "pass pass wrong_answer pass compile_error pass compile_error pass compile_error";
    assert_eq!(
        found.iter().map(|row| &row["verdict"]).collect::<Vec<&Value>>(),
        verdicts.split(' ').collect::<Vec<&str>>()
    );
    shell(folder.path(), "$0 check e.java").prints(1, "Compile error:").prints(1, "integer steps");
}

const LADDER: &str = "def ladder(a, b):
    paths, queue = {a: [a]}, [a]
    for prime in queue:
        for new in (n for n in NEXT[prime] if n not in paths):
            paths[new] = paths[prime] + [new]
            queue.append(new)
        if b in paths: return paths[b]";

#[test]
#[ignore = "needs Python and Node; CI runs it"]
fn a_bare_function_may_stand_in_any_ordinary_file() {
    let folder = folder(&[
        (
            "a.js",
            "function.js",
            "// main",
            "process.stdout.write('7\\n'); require('fs').writeSync(1, '7');",
        ),
        ("b.js", "function.js", "// main", "const input = __dirname + __filename;"),
        (
            "c.js",
            "function.js",
            "// main",
            "import fs from 'fs'; await null; export { primePassword };",
        ),
        (
            "d.py",
            "function.py",
            "# main",
            "import sys; read = sys.stdin.buffer.readline; primePassword = prime_path",
        ),
        (
            "e.py",
            "function.py",
            "# main",
            "import os; os.write(1, b'7'); primePassword = prime_path",
        ),
    ]);
    shell(folder.path(), "$0 check --pairs 0 --function primePassword .").prints(0, "e.py");
}

#[test]
#[ignore = "needs Python and Node; CI runs it"]
fn a_bare_function_is_called_for_each_pair() {
    let folder = folder(&[
        ("a.js", "function.js", "// main", "console.log('an example', primePassword(2, 7));"),
        ("b.js", "function.js", "next >= 1000", "true"),
        ("c.py", "function.py", "# main", "print('an example')"),
        (
            "d.py",
            "function.py",
            "# main",
            "class Solution:\n    def solve(self, a, b): return prime_path(a, b)",
        ),
        (
            "e.js",
            "function.js",
            "// main",
            "class Solution { go = primePassword; solve(a, b) { return this.go(a, b); } }",
        ),
        ("f.py", "function.py", "# main", LADDER),
        ("g.js", "function.js", "// main", "const ladder = (a, b) => [a, 1039, b];"),
    ]);
    shell(folder.path(), "$0 check --function primePassword a.js").prints(0, "No fault found");
    shell(folder.path(), "$0 check --function primePassword b.js").prints(1, "leading zero");
    shell(folder.path(), "$0 check --function prime_path c.py").prints(0, "No fault found");
    for class in ["d.py", "e.js"] {
        shell(folder.path(), &format!("$0 check --function solve {class}"))
            .prints(0, "No fault found");
    }
    shell(folder.path(), "$0 check --function ladder f.py").prints(0, "its answers are ladders");
    shell(folder.path(), "$0 check --function ladder g.js")
        .prints(1, "it returned an invalid ladder")
        .prints(1, "changes 3 digits");
    shell(folder.path(), "$0 check c.py").prints(1, "name it with --function");
    assert!(
        !shell(folder.path(), "echo 'print(6)' > h.py; $0 check h.py")
            .prints(1, "")
            .stdout
            .contains("--function")
    );
    shell(folder.path(), "$0 check --function other c.py").prints(1, "no function other");
    shell(folder.path(), "$0 check --function 'f()' c.py")
        .is(2, "")
        .says("just the function's name");
}
