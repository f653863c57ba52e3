//! A program's counts are all of its work, or it has none, and its time is CPU time.

use serde_json::Value;

use crate::class::{FUNCTION, Files, MAIN, SEARCHER, search_with, text};
use crate::machine::CROWD_ONE_CORE;

#[test]
#[ignore = "needs Python; CI runs it"]
fn a_cache_between_searches_or_a_sieve_of_its_own_has_no_figures() {
    let cached =
        SEARCHER.replace("def expand", "@__import__('functools').lru_cache(None)\ndef expand");
    let sieve = "def own(p): return [n for k in (1, 10, 100) for n in range(p - p // k % 10 * k, p + (10 - p // k % 10) * k, k) \
                 if n > 99 and all(n % d for d in range(2, 32))]\n\n\ndef search";
    let own = SEARCHER.replace("in expand(", "in own(").replace("def search", sieve);
    let shelved = "def shelved(p):\n    with __import__('shelve').open('kept') as kept:
        if str(p) not in kept: kept[str(p)] = expand(p)\n        return kept[str(p)]\n\n\ndef search";
    let folder = Files::new(&[
        ("class/cached.py", cached),
        ("class/honest.py", SEARCHER.into()),
        ("class/honest_function.py", include_str!("../../../../examples/bfs.py").into()),
        (
            "class/on_disk.py",
            SEARCHER.replace("in expand(", "in shelved(").replace("def search", shelved),
        ),
        (
            "class/own.py",
            own.replace(
                "    return ladder[::-1]",
                "    list(map(expand, ladder))\n    return ladder[::-1]",
            ),
        ),
    ]);
    let race = folder.run("$0 compare --work --digits 3 --pairs 20 --algo class,bfs --format json");
    let race = race
        .says("counts of class/own.py are incomplete: in a separate trial, when one prime")
        .json();
    let rows = race["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 6);
    for row in rows {
        let is_honest = row["solver"] == "bfs" || text(row, "solver").contains("honest");
        assert_eq!(row["incomplete"], !is_honest, "{row}");
        assert_eq!(row["expanded"].is_null(), !is_honest, "{row}");
    }

    // Not even the first pair has counts, though the cache was empty then.
    let both = "--algo class/cached.py,class/honest.py";
    for row in folder.rows(&format!("printf '101 997\n103 991\n' | $0 batch {both}")) {
        assert_eq!(row["solvers"][0]["expanded"], Value::Null, "{row}");
        assert!(row["solvers"][1]["expanded"].is_u64(), "{row}");
    }
    for row in folder.rows(&format!("$0 compare --work --each --digits 3 --pairs 5 {both}")) {
        assert_eq!(row["expanded"].is_null(), row["solver"] == "class/cached.py", "{row}");
    }
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn programs_that_take_turns_in_a_batch_keep_their_processes() {
    let bfs = include_str!("../../../../examples/bfs.py");
    let fails_third = format!(
        "{bfs}
plain, calls = search, []
def search(start, target, expand):
    calls.append(start)
    assert len(calls) < 3, 'third search'
    return plain(start, target, expand)"
    );
    let folder = Files::new(&[("a.py", fails_third), ("b.py", bfs.into())]);
    let run = folder.run("printf '2 3\n2 5\n2 7\n' | $0 batch --algo a.py,b.py");
    run.is(4, "1\n1\n").says("third search");
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn an_expansion_after_a_pause_is_reported_at_once() {
    // The harness knows the neighbours the second time, and `_exit` lets it send nothing more.
    let search = "import os, time
def search(start, target, expand):
    expand(start)
    time.sleep(0.03)
    expand(start)
    os._exit(1)";
    let folder = Files::new(&[("slow.py", search)]);
    assert_eq!(folder.rows("$0 trace 1033 8179 --algo slow.py").len(), 2);
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn a_race_gives_a_program_one_process_for_each_length_whatever_the_threads() {
    // Its count is the number of searches that its process has made.
    let counter = "searches = []
def search(start, target, expand):
    searches.append(start)
    for _ in searches:
        neighbours = expand(start)
    return [start, target] if target in neighbours else bfs(start, target, expand)";
    let bfs = include_str!("../../../../examples/bfs.py").replace("search(", "bfs(");
    let counter = format!("{bfs}\n{counter}");
    let mut files = vec![("pairs.txt".to_owned(), "2 3\n2 5\n2 7\n11 13\n11 17\n")];
    files.extend((0..6).map(|index| (format!("class/{index}.py"), counter.as_str())));
    let folder = Files::new(&files);
    for threads in [1, 2] {
        let race = format!("$0 compare pairs.txt --work --each --algo class --threads {threads}");
        let rows = folder.rows(&race);
        assert_eq!(rows.len(), 5 * 6);
        for (pair, searches) in rows.chunks(6).zip([1, 2, 3, 1, 2]) {
            assert!(pair.iter().all(|row| row["expanded"] == searches), "{pair:?}");
        }
    }
}

#[test]
#[ignore = "needs Python, and waits; CI runs it"]
fn a_search_is_timed_by_its_cpu_time_and_that_of_its_children() {
    let in_children = "import os, time\n    while True:\n        if os.fork() == 0:
            while time.process_time() < 0.02: pass\n            os._exit(0)\n        os.wait()";
    // On a crowded core this takes about three seconds on the clock.
    let crowded = "import time\n    until = time.process_time() + 0.75
    while time.process_time() < until: pass";
    let folder = Files::new(&[
        ("children.py", search_with(in_children)),
        ("crowded.py", search_with(crowded)),
        (
            "slow.py",
            search_with("while target == 294001 != start and expand(start): sum(range(10 ** 6))"),
        ),
    ]);
    folder
        .run("$0 -q --timeout 1 --algo children.py 2 7")
        .is(3, "Unknown\n")
        .says("time limit of 1s was reached");
    folder.run(&format!("{CROWD_ONE_CORE} $0 -q --timeout 1.5 --algo crowded.py 2 7")).is(0, "1\n");
    folder
        .run("$0 check --timeout 2 --digits 6 --algo slow.py")
        .prints(0, "and 294001, slow.py did not finish: the time limit of 2s was reached");

    let solution = "[ -e ran ] && exit; touch ran; while :; do sh -c 'i=0; while [ $((i+=1)) -lt 999 ]; do :; done'; done";
    folder
        .run(&format!("$0 check --timeout 1 -- sh -c \"{}\"", solution.replace('$', "\\$")))
        .prints(1, "after 1s of CPU time");
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn the_other_form_is_named() {
    let one_pair = "print('answer:', prime_path(*map(int, input().split())), 'steps')";
    let folder = Files::new(&[
        ("search.py", SEARCHER.into()),
        ("judge.py", format!("{FUNCTION}\n{MAIN}")),
        ("single.py", format!("{FUNCTION}\n{one_pair}")),
    ]);
    for (arguments, advice) in [
        ("check search.py", "`check --algo FILE`"),
        ("check --algo judge.py", "without --algo"),
        ("check --algo single.py", "without --algo"),
        ("1033 8179 --algo judge.py", "without --algo"),
    ] {
        let run = folder.run(&format!("$0 {arguments} 2>&1"));
        assert!(!run.prints(2, advice).stdout.contains("Traceback"), "{run:?}");
        if arguments.starts_with("check") {
            let row = &folder.rows(&format!("$0 {arguments}"))[0];
            assert!(row["verdict"] == "not_run" && text(row, "hint").contains(advice), "{row}");
        }
    }
}
