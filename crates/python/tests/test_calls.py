"""What each call gives, and what it refuses."""

import doctest
import functools
import pickle
import re
import subprocess
import sys

import numpy
import pandas
import primepath
import pytest


def test_the_examples_in_the_docs_print_what_they_show(examples, bfs):
    pages = [examples / "../docs/python.md", examples / "../README.md"]
    text = "\n".join(
        block
        for page in pages
        for block in re.findall(
            r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL
        )
    )
    test = doctest.DocTestParser().get_doctest(
        text + "\n" + primepath.__doc__, {"search": bfs}, "docs", None, 0
    )
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, tried > 8) == (0, True)


def test_ladders(bfs):
    for algo in [
        None,
        "bidir",
        "all",
        bfs,
        [bfs, "astar"],
        primepath.astar(lambda prime, target: 0),
    ]:
        assert len(primepath.ladder(1033, 8179, algo)) == 7
    assert primepath.ladder(294001, 100003) is None
    assert primepath.ladder(7, 11) is None
    assert primepath.ladder(7, 7) == [7]
    assert primepath.ladder(numpy.int64(0x11), 0x1F, base=16) == [0x11, 0x1F]
    assert bfs(3733, 8779, primepath.neighbours) == [3733, 3739, 3779, 8779]
    assert primepath.neighbours(0b101, base=2) == [0b111]


@pytest.mark.parametrize(
    "ends", [(1034, 8179), (1033, 0), (-7, 7), (10**19 + 51, 7), (10**30, 7)]
)
def test_a_bad_prime_gets_the_commands_message(command, ends):
    message = command(*ends).stderr.removeprefix("error: ").strip()
    for call in [
        primepath.ladder,
        primepath.trace,
        primepath.draw,
        lambda *ends: primepath.compare(pairs=[ends]),
    ]:
        with pytest.raises(ValueError, match=re.escape(message)):
            call(*ends)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        ("neighbours(1034)", ValueError, "1034 is not prime"),
        ("ladder('3733', 8779)", TypeError, "must be an int, and not '3733'"),
        ("ladder(3733.0, 8779)", TypeError, "must be an int, and not 3733.0"),
        ("ladder(2, 3, timeout='3')", TypeError, "timeout must be a number"),
        (
            "compare('bfs', 'astar')",
            TypeError,
            "digits must be an int, and not 'astar'",
        ),
        ("compare({'mine': 'astar'})", TypeError, "in the list by itself"),
        ("ladder(2, 3, base=-1)", ValueError, "base -1 is not supported"),
        ("ladder(2, 3, timeout=0)", ValueError, "seconds above 0"),
        ("ladder(2, 3, timeout=float('nan'))", ValueError, "seconds above 0"),
        ("ladder(2, 3, max_memory='1G')", TypeError, "max_memory must be an int"),
        ("ladder(2, 3, 'a-star')", ValueError, "no solver is named"),
        ("ladder(2, 3, [])", ValueError, "at least one solver"),
        (
            "ladder(2, 3, lambda a, b: 0)",
            ValueError,
            "is not a function of (start, target, expand)",
        ),
        ("astar(lambda a: 0)", ValueError, "is not a function of (prime, target)"),
        ("check(None)", TypeError, "None is not a function"),
        ("check('all')", ValueError, "one solver"),
        ("check('bfs', like='dfs')", ValueError, "bfs, bidir, astar, greedy"),
        ("check('bfs', digits=7)", ValueError, "up to 6 digits"),
        ("check('bfs', digits=[])", ValueError, "no length"),
        ("check('bfs', digits=range(1, 10**12))", ValueError, "digits 65"),
        ("check('bfs', digits=1, base=2)", ValueError, "no 1-digit primes"),
        ("check('astar', heuristic=lambda a, b: 0)", ValueError, "a search function"),
        ("compare(digits=20)", ValueError, "20 digits are too many"),
        ("compare(pairs=0)", ValueError, "pairs 0"),
        ("compare(pairs=[])", ValueError, "no pair"),
        ("compare(pairs=[1033, 8179])", TypeError, "(start, target)"),
        ("compare(seed=-1)", ValueError, "seed -1"),
        ("compare(pairs=10**18)", MemoryError, "too many"),
        ("compare(pairs=10**7, each=True)", MemoryError, "too many"),
        ("draw(1000003, 1000033)", ValueError, "up to 6 digits"),
        ("draw(294001, 100003)", ValueError, "nothing to draw"),
        ("draw(11, 97).save('replay.png')", ValueError, ".svg or .html"),
        (
            "ladder(100000000003, 999999999989, 'bfs', timeout=0.05)",
            TimeoutError,
            "raise timeout",
        ),
        (
            "ladder(100000000003, 999999999989, 'bfs', max_memory=10**6)",
            MemoryError,
            "raise max_memory",
        ),
    ],
)
def test_a_refusal_names_its_cause(call, error, cause):
    with pytest.raises(error, match=re.escape(cause)):
        eval(call, vars(primepath))


def test_an_exception_keeps_its_own_traceback():
    def search(start, target, expand):
        return {}[start]

    with pytest.raises(KeyError) as raised:
        primepath.ladder(11, 97, search)
    assert raised.traceback[-1].name == "search"
    assert re.search(
        r"in search\n +return \{\}\[start\]", repr(primepath.check(search))
    )
    for call in [
        lambda: primepath.compare([search, "bfs"]),
        lambda: primepath.trace(11, 97, search),
        lambda: primepath.draw(11, 97, search),
    ]:
        with pytest.warns(
            RuntimeWarning, match=r"(?s)search raised KeyError.*return \{\}\[start\]"
        ) as warned:
            call()
        assert warned[0].filename == __file__
    with pytest.raises(RuntimeError, match="says impossible, but there is a ladder"):
        primepath.ladder(11, 97, lambda start, target, expand: None)


def test_a_failed_assertion_in_pytest_shows_the_whole_report(script):
    path = script(
        "def test_it():\n    assert primepath.check(bfs, like='astar', digits=2)\n"
    )
    output = subprocess.run(
        [sys.executable, "-m", "pytest", path],
        capture_output=True,
        text=True,
        check=False,
        cwd=path.parent,
    ).stdout
    assert re.search(
        r"^order \(FAIL\): for 11 and 29, .*Here h is the Hamming distance.$",
        output,
        re.MULTILINE,
    )


def test_a_card_has_each_check_and_shows_itself_as_a_table(bfs):
    def three(graph, prime, target):
        return 0

    def search(start, target, expand):
        return bfs(start, target, expand)

    search.__name__ = "<i>"
    report = primepath.check(search, like="astar", heuristic=three, digits=2)
    results = {name: check["result"] for name, check in report.checks.items()}
    assert (results["valid"], results["order"]) == ("pass", "fail")
    assert results["admissible"] == "untested"
    assert "raised TypeError" in report.checks["admissible"]["detail"]
    assert report.checks["order"]["input"] == report.input == "11 29"
    html = report._repr_html_()
    assert html.count("<tr>") == len(results) == 11
    assert "&lt;i&gt; fails order" in html and "<i>" not in html


def test_a_function_that_races_alone_is_checked():
    def detours(start, target, expand):
        return primepath.ladder(start, target, "dfs")

    with pytest.warns(RuntimeWarning, match="detours must be wrong"):
        assert primepath.compare(detours)[0]["status"] == "wrong"


def test_functions_keep_their_names(bfs):
    def named(name):
        return functools.wraps(type(name, (), {}))(lambda *arguments: bfs(*arguments))

    def names(solvers):
        return [
            row["solver"]
            for row in primepath.compare(solvers, pairs=[(11, 97)], each=True)
        ]

    assert names([named("astar"), named("astar"), functools.partial(bfs)]) == [
        "astar",
        "astar (2)",
        "search",
    ]
    assert names([named("astar"), "astar", "astar"]) == ["astar (yours)", "astar"]
    assert names([named("bae"), "all"])[0] == "bae (yours)"
    assert names(primepath.inexact(named("bae"))) == ["bae"]
    assert names([{"ann": bfs, "bo\x1b": bfs}, "bfs"]) == ["ann", "bo\\u{1b}", "bfs"]
    assert not any(
        "bfs stops" in note
        for note in primepath.compare([named("bfs"), "dijkstra"], pairs=3).notes
    )
    assert primepath.trace(11, 97, named("bae")).notes == []


def test_a_function_that_goes_round_expand_is_incomplete(bfs):
    @functools.cache
    def remembered(prime, expand):
        return expand(prime)

    def cached(start, target, expand):
        return bfs(start, target, lambda prime: remembered(prime, expand))

    def own_sieve(start, target, expand):
        ladder = bfs(start, target, primepath.neighbours)
        for prime in ladder or []:
            expand(prime)
        return ladder

    table = pandas.DataFrame(primepath.compare([cached, own_sieve, bfs])).set_index(
        "solver"
    )
    assert table.incomplete.to_dict() == {
        "search": False,
        "cached": True,
        "own_sieve": True,
    }
    assert table.expanded.dropna().round().to_dict() == {"search": 226}
    assert "incomplete" in primepath.check(cached, digits=4).hint


def test_expand_works_only_in_a_search_which_may_hold_another(bfs):
    kept = []

    def search(start, target, expand):
        kept.append(expand)
        assert primepath.ladder(2, 7, bfs) == [2, 7]
        return bfs(start, target, expand)

    assert primepath.trace(11, 97, search) == primepath.trace(11, 97, bfs)
    with pytest.raises(RuntimeError, match="only during a search"):
        kept[0](11)


def test_results_are_saved_and_pickled(tmp_path, bfs):
    replay = primepath.draw(11, 97, [bfs, "bfs"])
    for name, text in [("a.html", replay.html), ("a.SVG", replay.svg)]:
        replay.save(tmp_path / name)
        assert (tmp_path / name).read_text("utf-8") == text
    assert replay.html.startswith("<!doctype html>")
    assert replay.svg.startswith("<svg")
    long = primepath.trace(1033, 8179)
    assert (len(repr(long).splitlines()), len(long)) == (61, 704)
    assert len(str(long).splitlines()) > 704
    for result in [replay, long, primepath.check(bfs, digits=1)]:
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, repr(copy)) == (result, repr(result))


def test_a_long_ladder_is_wrong_in_every_call_even_with_no_second_solver():
    def too_high(prime, target):
        return 5 * sum(a != b for a, b in zip(str(prime), str(target)))

    hasty = primepath.astar(too_high)
    with pytest.raises(RuntimeError, match="too_high must be wrong"):
        primepath.ladder(1033, 8179, hasty)
    for call in (primepath.trace, primepath.draw):
        with pytest.warns(RuntimeWarning, match="too_high says 7"):
            call(1033, 8179, hasty)
    assert len(primepath.ladder(1033, 8179, primepath.inexact(hasty))) == 8


def test_trace_and_draw_show_a_declared_heuristic(bfs):
    def half(prime: int, target: int) -> float:
        return sum(a != b for a, b in zip(str(prime), str(target))) / 2

    rows = primepath.trace(11, 97, bfs, heuristic=half)
    assert [(row["h"], row["f"]) for row in rows[:2]] == [(1, 1), (1, 2)]
    assert {row["priority"] for row in rows} == {None}
    page = primepath.draw(11, 97, [bfs, "astar"], heuristic=half).html
    assert '"0.5"' in page and "heuristic=half" in page
    with pytest.raises(ValueError, match="goes with a search function"):
        primepath.trace(11, 97, "astar", heuristic=half)


def test_a_heuristic_that_cannot_be_called_costs_only_its_h(bfs):
    def three(prime: int, target: int, base: int) -> float:
        return 0

    rows = primepath.trace(11, 97, bfs, heuristic=three)
    assert list(rows) == list(primepath.trace(11, 97, bfs))
    assert "no h is shown" in rows.notes[0] and "TypeError" in rows.notes[0]
    assert "raised TypeError" in primepath.draw(11, 97, bfs, heuristic=three).html
