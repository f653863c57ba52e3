//! `trace` and `draw` show the heuristic that a Python file declares.

use crate::class::Files;

const BFS: &str = include_str!("../../../../examples/bfs.py");

#[test]
#[ignore = "needs Python; CI runs it"]
fn each_side_gets_h_toward_its_own_goal() {
    let two_sided = "def heuristic(prime, target): return target + 0.5
def search(start, target, expand):
    expand(start), expand(target), expand(17)
    return [11, 17, 97]";
    let folder = Files::new(&[("mine.py", two_sided)]);
    let rows = folder.rows("$0 trace 11 97 --algo mine.py");
    assert_eq!(rows.len(), 3);
    for (row, (h, f)) in rows.iter().zip([(97.5, 97.5), (11.5, 11.5), (97.5, 98.5)]) {
        assert!(row["h"] == h && row["f"] == f && row["priority"].is_null(), "{row}");
    }
    let text = folder.run("$0 trace 11 97 --algo mine.py");
    text.prints(0, "97.5      98.5").says("Whether its search goes by them is unknown");
    assert!(!text.stdout.contains("priority"));
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn a_heuristic_that_cannot_be_called_costs_only_its_h() {
    for (heuristic, cause) in [
        ("(prime, target): raise NotImplementedError", "raised NotImplementedError"),
        ("(prime, target, base): return 0", "raised TypeError"),
        ("(prime, target): return float('nan')", "gives NaN"),
        ("(prime, target):\n    while True: pass", "did not finish"),
    ] {
        let with_heuristic = format!("{BFS}\ndef heuristic{heuristic}");
        let folder = Files::new(&[("mine.py", with_heuristic.as_str()), ("plain.py", BFS)]);
        let plain = folder.run("$0 trace 11 97 --algo plain.py");
        let traced = folder.run("$0 trace 11 97 --timeout 1 --algo mine.py");
        traced.is(0, &plain.stdout).says("no h is shown").says(cause);
        assert_eq!(traced.stderr.lines().count(), 1, "{traced:?}");

        folder.run("$0 draw 11 97 --timeout 1 --algo mine.py -o page.html").is(0, "").says(cause);
        assert!(folder.read("page.html").contains(cause));
    }
}

#[test]
#[ignore = "needs Python; CI runs it"]
fn a_wrong_search_is_told_too_why_it_has_no_h() {
    let wrong = "def heuristic(prime, target): raise NotImplementedError
def search(start, target, expand): expand(start)";
    let traced = Files::new(&[("mine.py", wrong)]).run("$0 trace 11 97 --algo mine.py");
    traced.prints(4, "13 17 19").says("says impossible").says("no h is shown");
}
