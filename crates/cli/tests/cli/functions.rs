//! Python functions as searches and as heuristics.

use serde_json::Value;

use crate::class::{Files, SEARCHER, text};

pub const BFS: &str = include_str!("../../../../examples/bfs.py");
pub const ASTAR: &str = include_str!("../../../../examples/astar.py");
pub const STARTER: &str = include_str!("../../../../starters/solver.py");

/// The breadth-first search, with `line` at its top.
pub fn bfs_with(line: &str) -> String {
    BFS.replacen("    parents = {", &format!("    {line}\n    parents = {{"), 1)
}

fn heuristic(value: &str) -> String {
    format!(
        "def heuristic(p, t):\n    wrong = sum(a != b for a, b in zip(str(p), str(t)))\n    return {value}\n"
    )
}

#[track_caller]
pub fn assert_rows(rows: &[Value], expected: &[(&str, &str)]) {
    assert_eq!(rows.len(), expected.len(), "{rows:?}");
    for (row, (verdict, part)) in rows.iter().zip(expected) {
        assert!(
            row["verdict"] == *verdict && row.to_string().contains(part),
            "no {verdict} with {part}: {row}"
        );
    }
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn a_function_is_a_solver_in_every_command_whatever_it_prints() {
    let noisy =
        bfs_with("print('expand 4\\nnone', end=' '); __import__('os').write(1, b'ladder 2\\n')");
    let guarded = "\nif __name__ == '__main__':\n    print(search(int(input()), 7, None))\n";
    let folder = Files::new(&[
        ("mine.py", noisy + guarded),
        ("two.py", BFS.replace("def search", "def wide")),
    ]);
    let race = "$0 compare --work --base 16 --digits 2,3 --pairs 5 --algo two.py:function=wide,bfs,mine.py:function=search,mine.py --format json";
    let race = folder.run(race).json();
    for rows in race["rows"].as_array().unwrap().chunks(4) {
        assert!(rows.iter().all(|row| row["expanded"] == rows[0]["expanded"]), "{rows:?}");
    }
    folder
        .run("printf '2 7\n294001 100003\n3733 8779\n' | $0 batch --algo mine.py")
        .is(0, "1\nImpossible\n3\n");
    folder.run("$0 trace 11 97 --algo mine.py").prints(0, "finds the goal");
    folder
        .run("$0 check --algo mine.py --digits 1..3 --like bfs")
        .prints(0, "No fault found in 20908 cases");
    folder
        .run("$0 2 7 --algo two.py:function=deep")
        .is(2, "")
        .says("no function deep(start, target, expand)");
    folder.run("$0 2 7 --algo two.py").is(4, "").says("FILE:function=NAME");
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn the_starter_runs_by_itself_once_it_is_filled_in() {
    let filled = STARTER.replace(
        "raise NotImplementedError(\"write your search here\")",
        "return __import__('bfs').search(start, target, expand)",
    );
    let folder = Files::new(&[("bfs.py", BFS), ("starter.py", STARTER), ("filled.py", &filled)]);
    assert_eq!(
        folder.run("python3 -B filled.py").prints(0, "[1033, ").stdout.matches(',').count(),
        6
    );
    folder
        .run("$0 check --algo starter.py")
        .prints(1, "NotImplementedError: write your search here");
    folder.run("$0 check bfs.py").prints(2, "`check --algo FILE`");
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn a_file_that_speaks_the_protocol_is_no_function() {
    let with_depth = SEARCHER.replace("target: int)", "target: int, depth: int = 0)");
    let (head, rest) = with_depth.split_once("for line in sys.stdin:").unwrap();
    let main = format!(
        "{head}def main():\n  for line in sys.stdin:{}\n",
        rest.replace("\n    ", "\n      ")
    );
    let main = main.replace("    parents = {", "    assert depth == 0\n    parents = {");
    let folder = Files::new(&[
        ("class/called.py", format!("{main}main()")),
        ("class/guarded.py", format!("{main}if __name__ == '__main__': main()")),
    ]);
    assert_rows(&folder.rows("$0 check --algo class --digits 2 --like bfs"), &[("pass", ""); 2]);
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn each_fault_of_a_function_is_named_and_the_rows_keep_their_order() {
    let faults = [
        ("if (start, target) == (97, 23): return None", "wrong_answer", "97 23"),
        (
            "if (start, target) == (97, 23): 1 / 0",
            "crash",
            "97 and 23, class/01.py raised ZeroDivisionError",
        ),
        ("expand(str(start))", "bad_format", "called expand with '11', which is not an int"),
        ("expand(start + 1)", "bad_format", "asked about 12"),
        ("return [str(start)]", "bad_format", "returned ['11']"),
        ("return 0", "bad_format", "returned 0"),
        ("while True: expand(start)", "timeout", "expansions"),
        ("if (start, target) == (97, 23): __import__('time').sleep(99)", "timeout", "97 23"),
        (
            "if (start, target) == (97, 23): [bytearray(9999) for _ in range(10 ** 9)]",
            "memory_limit",
            "97 23",
        ),
        ("input()", "crash", "EOFError"),
        ("expand(start).clear()", "pass", ""),
    ];
    let files = faults
        .iter()
        .enumerate()
        .map(|(index, it)| (format!("class/{index:02}.py"), bfs_with(it.0)));
    let rows = Files::new(&Vec::from_iter(files))
        .rows("$0 check --algo class --digits 2 --timeout 2 --max-memory 100M");
    assert_rows(&rows, &faults.map(|(_, verdict, part)| (verdict, part)));
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn a_heuristic_alone_races_traces_and_is_audited() {
    let values = [
        "wrong",
        "wrong / 2",
        "wrong * (p % 4 == 1)",
        "2 * wrong",
        "float('nan')",
        "-1",
        "None",
        "0 * (1 // (p - 17))",
    ];
    let files =
        values.iter().enumerate().map(|(index, it)| (format!("class/{index}.py"), heuristic(it)));
    let folder = Files::new(&Vec::from_iter(files));
    let expected = [
        ("pass", r#""solution":"astar:h=class/0.py","verdict":"pass","cases":441"#),
        ("pass", r#""hint":null"#),
        ("pass", "inconsistent"),
        ("inadmissible", ""),
        ("bad_format", "gives NaN"),
        ("bad_format", "gives -1"),
        ("bad_format", "gives None"),
        ("crash", "for 17 and 11"),
    ];
    assert_rows(&folder.rows("$0 check --algo astar:h=class --digits 2"), &expected);
    assert_rows(
        &folder.rows("$0 check --algo astar:h=class/3.py:inexact --digits 2"),
        &[("pass", r#""admissible":{"result":"warn""#)],
    );

    let race = folder.run("$0 compare --work --digits 5 --algo astar:ties=fifo,astar:h=class/0.py:ties=fifo --format json").json();
    assert_eq!(race["rows"][0]["expanded"], race["rows"][1]["expanded"]);
    let first = &folder.rows("$0 trace 1033 8179 --algo astar:h=class/1.py")[0];
    assert_eq!([&first["h"], &first["priority"]], [2.0, 2.0]);
    folder.run("$0 draw 11 97 --algo astar:h=class/1.py -o a.html").is(0, "");
    folder.run("$0 2 7 --algo mm:h=class/0.py").is(2, "").says("only astar and greedy");
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn a_search_that_expands_its_target_has_one_side_and_a_failed_one_shows_why() {
    let folder = Files::new(&[
        ("eager.py", BFS.replace("while queue and target not in parents", "while queue")),
        ("leaper.py", bfs_with("return [start, 1039, target]")),
    ]);
    let rows = folder.rows("$0 trace 11 97 --algo eager.py");
    assert!(rows.len() == 21 && rows.iter().all(|row| text(row, "side") == "start"), "{rows:?}");
    folder.run("$0 draw 1033 8179 --algo leaper.py -o a.html").is(4, "");
    assert!(
        folder
            .read("a.html")
            .contains("changes 3 digits, not 1. leaper.py says: 1033 -> 1039 -> 8179")
    );
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn an_orphan_is_charged_to_its_own_student() {
    // The search waits, so it cannot end before its orphan has taken the memory.
    let hog = "import os, time
    if start == target == 13:
        if os.fork() == 0:
            os.setsid()
            if os.fork() == 0:
                hoard = b'x' * (200 << 20)
                time.sleep(99)
            os._exit(0)
        time.sleep(99)";
    let folder = Files::new(&[
        ("class/a.py", bfs_with("__import__('time').sleep(0.003)")),
        ("class/b.py", bfs_with(hog)),
    ]);
    let rows = folder.rows("$0 check --algo class --digits 2 --max-memory 100M --threads 2");
    assert_rows(&rows, &[("pass", ""), ("memory_limit", "")]);
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn a_right_search_passes_whatever_it_does_to_its_streams_and_however_it_is_wrapped() {
    let rewrap = |name: &str| format!("sys.{name} = io.TextIOWrapper(sys.{name}.detach())\n");
    let supplies_an_argument = "plain = search
def general(start, target, expand, verbose): return plain(start, target, expand)
search = functools.wraps(general)(lambda *three: general(*three, False))";
    let endings = [
        rewrap("stdout") + &rewrap("stderr") + &rewrap("stdin"),
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('wrapped')".to_owned(),
        "import codecs; sys.stdout = codecs.getwriter('utf8')(sys.stdout.buffer); print()"
            .to_owned(),
        "sys.stdout.close(); print('still open', file=sys.stderr)".to_owned(),
        "sys.stderr.close(); print('still open')".to_owned(),
        "sys.stdout = open(1, 'w', encoding='utf-8')".to_owned(),
        supplies_an_argument.to_owned(),
        "search = functools.lru_cache(0)(search)".to_owned(),
        "@functools.cache\ndef heuristic(prime, target, base): pass".to_owned(),
    ];
    let mut files = Vec::new();
    for (index, ending) in endings.iter().enumerate() {
        let astar = ASTAR.replace("heuristic", "guess");
        files.push((
            format!("class/{index}.py"),
            format!("{astar}\nimport functools, io, sys\n{ending}"),
        ));
    }
    let rows = Files::new(&files).rows("$0 check --algo class --digits 2 --like astar");
    assert_rows(&rows, &[("pass", ""); 9]);
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn a_function_that_cannot_be_used_is_told_why() {
    let on_a_thread = "import threading; threading.Thread(target=expand, args=[start]).start(); __import__('time').sleep(99)";
    let in_a_child = "import os; os.waitpid(os.fork() or expand(start), 0)";
    let folder = Files::new(&[
        ("class/a.py", "def search(start, target, expand, guess): pass".to_owned()),
        ("class/b.py", "def search(start, target): pass".to_owned()),
        ("class/c.py", "def search(a, b, c, *, d, e): pass".to_owned()),
        ("class/d.py", "search = 5".to_owned()),
        ("class/e.py", bfs_with(on_a_thread)),
        ("class/f.py", bfs_with(in_a_child)),
        ("class/g.py", "def search(:".to_owned()),
        ("class/h/main.py", "import work\ndef search(start, target, expand): pass".to_owned()),
        ("class/h/work.py", "def work(:".to_owned()),
        ("class/i.py", bfs_with("import sys; sys.stderr.close(); 1 / 0")),
        ("three.py", "def heuristic(prime, target, base): pass".to_owned()),
    ]);
    let version = folder.run("python3 --version").stdout;
    assert_rows(
        &folder.rows("$0 check --algo class,astar:h=three.py --digits 2"),
        &[
            ("not_run", "(start, target, expand): it has an argument too many, guess."),
            ("not_run", "(start, target, expand): it takes only (start, target)"),
            ("not_run", "Remove d, e,"),
            ("not_run", "it is of type int"),
            ("crash", "expand works only on the search's own thread"),
            ("crash", "expand works only on the search's own thread"),
            ("compile_error", version.trim()),
            ("crash", version.trim()),
            ("crash", "ZeroDivisionError: division by zero"),
            ("not_run", "(prime, target): it has an argument too many, base."),
        ],
    );
}

#[test]
#[ignore = "needs Python, and waits; CI runs it"]
fn what_happens_at_import_is_told_apart() {
    let inflated = ASTAR.replace("return sum(", "return 1.2 * sum(");
    let folder = Files::new(&[
        ("class/a.py", format!("{ASTAR}\nfirst = __import__('sys').argv[1]")),
        ("class/b.py", format!("{ASTAR}\nprint(int(input('start: ')))")),
        ("class/c.py", format!("{inflated}\n__import__('time').sleep(4)")),
    ]);
    let rows = folder.rows("$0 check --algo class --like astar --digits 2");
    assert_rows(
        &rows,
        &[
            ("crash", "IndexError when it was imported"),
            ("crash", "__main__"),
            ("inadmissible", ""),
        ],
    );
}
