"""The rows of `compare` as pandas reads them, and the end of a `trace`."""

import itertools

import pandas
import primepath
import pytest

LONG_PRIME = 100000000000000003
NO_LADDER = (294001, 100003)


@pytest.mark.parametrize("each", [False, True])
def test_what_is_read_most_comes_first_and_what_is_always_none_last(each):
    table = pandas.DataFrame(
        primepath.compare(
            "astar",
            pairs=[(1033, 8179)] * 50 + [NO_LADDER, (100003, 100019)],
            each=each,
        )
    )
    assert table.columns[0] == "solver"
    assert "expanded" in table.columns[:6]
    is_empty = table.isna().all().tolist()
    assert any(is_empty) and is_empty == sorted(is_empty)


def test_every_row_has_a_worst_pair_so_its_primes_stay_exact():
    def own_sieve(start, target, expand):
        return primepath.ladder(start, target)

    def spins(start, target, expand):
        while start == LONG_PRIME:
            pass
        return primepath.ladder(start, target)

    def denies(start, target, expand):
        return None if start == LONG_PRIME else primepath.ladder(start, target)

    long_pair = (LONG_PRIME, primepath.neighbours(LONG_PRIME)[0])
    with pytest.warns(RuntimeWarning):
        rows = primepath.compare(
            ["astar", own_sieve, spins, denies],
            pairs=[NO_LADDER, long_pair],
            timeout=1,
        )
    table = pandas.DataFrame(rows).set_index(["digits", "solver"])
    assert table.worst_from.dtype == table.worst_to.dtype == "int64"
    worst = dict(zip(table.index, zip(table.worst_from, table.worst_to)))
    assert table.status[18].tolist() == ["finished", "finished", "limit", "wrong"]
    assert {worst[18, solver] for solver in table.loc[18].index} == {long_pair}
    assert (worst[6, "astar"], worst[6, "denies"]) == (NO_LADDER, long_pair)


def test_the_command_gives_the_pair_that_a_solver_got_wrong(script, records):
    path = script("def search(start, target, expand): return None")
    [result] = records("compare", "--work", "--algo", path, "--digits", 2)
    [row] = result["rows"]
    assert list(row) == [
        "digits",
        "steps",
        "solver",
        "status",
        "worst_from",
        "worst_to",
    ]
    assert primepath.ladder(int(row["worst_from"]), int(row["worst_to"]))


def circles(start, target, expand):
    for prime in itertools.cycle([start, target]):
        expand(prime)


def stalls(start, target, expand):
    expand(start)
    while True:
        pass


@pytest.mark.parametrize("heuristic", [None, lambda prime, target: 0])
@pytest.mark.parametrize(
    ("search", "ending"),
    [
        (circles, "of 2 different primes; it was going round the same primes"),
        (stalls, "after 1 expansion of 1 prime; it was not expanding"),
    ],
)
def test_the_trace_of_an_endless_search_says_what_it_did(search, ending, heuristic):
    with pytest.warns(RuntimeWarning) as warned:
        rows = primepath.trace(
            11, 97, search, heuristic=heuristic, timeout=1, max_memory=20 << 20
        )
    assert ending in str(rows) and "Unknown" not in str(rows)
    assert "raise" not in str(warned[0].message)


def test_a_search_that_is_getting_on_is_advised_a_higher_limit(bfs):
    with pytest.warns(RuntimeWarning, match="raise max_memory"):
        rows = primepath.trace(100003, 999983, bfs, max_memory=8 << 20)
    assert "The search did not finish: the memory limit of 8 MiB" in str(rows)


@pytest.mark.parametrize(
    ("loop", "sign"),
    [("expand(start)", "going round the same primes"), ("pass", "not expanding")],
)
def test_the_commands_trace_ends_in_the_same_way(script, command, loop, sign):
    path = script(f"def search(start, target, expand):\n    while True: {loop}")
    run = command("trace", 11, 97, "--algo", path, "--timeout", 1)
    assert run.returncode == 3
    assert sign in run.stdout.splitlines()[-1]
    assert "raise" not in run.stderr
