"""A report's `trace` and `draw`, and the names that a call gives to functions."""

import dataclasses
import pickle

import primepath
import pytest


def primes(rows):
    return [row["prime"] for row in rows]


def ends(report, check):
    return map(int, report.checks[check]["input"].split())


def test_it_runs_the_very_solver_with_its_heuristic_and_base(bfs):
    def too_high(prime, target):
        return 4.5 * (prime != target)

    def search(start, target, expand):
        return bfs(start, target, expand)

    report = primepath.check(search, "astar", too_high, digits=2, base=12)
    start, target = ends(report, "admissible")
    expected = primepath.trace(start, target, search, heuristic=too_high, base=12)
    assert report.trace() == expected
    assert report.trace()[0]["h"] == 4.5
    assert "[search], heuristic=too_high, base=12)" in repr(report.draw())


def test_the_text_suggests_the_call_for_each_failure(bfs):
    def search(start, target, expand):
        return None if start == target else bfs(start, target, expand)

    report = primepath.check(search, like="astar", digits=2)
    assert "call .trace() or .draw() on this report" in repr(report)
    assert 'call .trace("order") or .draw("order") on this report' in repr(report)
    with pytest.warns(RuntimeWarning, match="says impossible") as warned:
        assert report.trace() == ()
    assert warned[0].filename == __file__
    assert report.trace("order") == primepath.trace(*ends(report, "order"), bfs)


def test_with_no_failure_it_takes_a_warning(bfs):
    def search(start, target, expand):
        expand(start)
        return bfs(start, target, expand)

    report = primepath.check(search, like="bfs", digits=2)
    assert report and report.checks["no_repeats"]["result"] == "warn"
    start, _ = ends(report, "no_repeats")
    assert primes(report.trace())[:2] == [start, start]


def test_a_greedy_search_is_still_inexact(bfs):
    report = primepath.check(bfs, like="greedy", digits=2)
    assert "[primepath.inexact(bfs)]" in repr(report.draw())


@pytest.mark.parametrize(("timeout", "shown"), [(0.1, "100ms"), (1.2, "1s")])
def test_an_endless_search_gets_a_short_time(timeout, shown):
    def spins(start, target, expand):
        while True:
            pass

    report = primepath.check(spins, digits=1, timeout=timeout)
    assert "call .trace() on this report" in repr(report)
    with pytest.warns(RuntimeWarning, match=f"time limit of {shown} was"):
        report.trace()


def test_a_report_with_nothing_to_show_says_so(bfs):
    report = primepath.check(bfs, digits=1)
    for check, cause in [
        (None, "this report has no counterexample"),
        ("order", "the check order has no counterexample"),
        ("odrer", "no check is named 'odrer'; choose one of runs, "),
    ]:
        with pytest.raises(ValueError, match=cause):
            report.draw(check)


def test_a_pair_with_an_end_cut_off_cannot_be_searched_again(bfs):
    report = primepath.check(lambda *given: bfs(*given) or 1 / 0, digits=2)
    assert report.checks["no_ladder"]["result"] == "warn"
    with pytest.raises(ValueError, match="no counterexample"):
        report.trace()


def test_the_solver_is_no_part_of_a_reports_value():
    report = primepath.check(lambda *_: None, digits=1)
    assert report == primepath.check(lambda *_: None, digits=1)
    assert not any(map(callable, dataclasses.asdict(report).values()))
    copy = pickle.loads(pickle.dumps(report))
    assert copy == report
    with pytest.raises(ValueError, match="no longer has its solver"):
        copy.trace()


def test_a_replay_uses_only_names_that_refer_to_its_functions(bfs):
    def make():
        def search(start, target, expand):
            return bfs(start, target, expand)

        return search

    search = make()
    mine = make()
    replay = primepath.draw(11, 97, [mine, search, make()])
    assert "draw(11, 97, [mine, search, <your function>])" in repr(replay)
    assert "[mine, search, " in replay.html and "<your" not in replay.html
