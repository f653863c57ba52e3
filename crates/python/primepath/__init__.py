"""Turn one prime into another, one digit at a time. Check, race and replay searches.

    >>> import primepath
    >>> primepath.ladder(3733, 8779)
    [3733, 3739, 3779, 8779]

A *solver* is the name of a built-in search, a function `search(start, target, expand)`,
or `astar(heuristic)`. Primes are ints, and `base` is the base in which their digits
change. `timeout` is the seconds for each search, and `max_memory` its bytes. Bad input
is a `ValueError`.
"""

from __future__ import annotations

import atexit
from collections.abc import Iterable
from typing import Literal

from . import _native
from ._arguments import Sample, lengths, listed, settings, whole
from ._caller import as_typed
from ._exit import end_other_calls
from ._rerun import Rerun
from ._results import EACH_PAIR_KEYS, SUMMARY_KEYS, Replay, Report, Rows
from ._solvers import (
    Heuristic,
    Search,
    Solver,
    Solvers,
    astar,
    declaring,
    entrant,
    entrants,
    inexact,
)

__all__ = [
    "Heuristic",
    "Replay",
    "Report",
    "Rows",
    "Search",
    "Solver",
    "astar",
    "check",
    "compare",
    "draw",
    "inexact",
    "ladder",
    "neighbours",
    "trace",
]
__version__ = _native.VERSION

atexit.register(end_other_calls)


def ladder(
    start: int,
    target: int,
    algo: Solvers | None = None,
    *,
    base: int = 10,
    timeout: float | None = None,
    max_memory: int | None = None,
) -> list[int] | None:
    """Gives a shortest ladder with both its ends, or None if there is none.

    By default the fastest solver runs alone. Several are cross-checked, and an inexact
    one may give a longer ladder. A limit is a `TimeoutError` or a `MemoryError`, and a
    wrong solver is a `RuntimeError`.
    """
    ladder_or_reason = _native.ladder(
        (start, target),
        () if algo is None else entrants(algo),
        settings(base, timeout, max_memory),
    )
    return None if isinstance(ladder_or_reason, str) else ladder_or_reason


def neighbours(prime: int, *, base: int = 10) -> list[int]:
    """Gives the primes one step from `prime`. It can stand in for `expand`."""
    return _native.neighbours(prime, whole("base", base, 2, 36))


def check(
    solver: Solver,
    like: Literal["bfs", "bidir", "astar", "greedy"] | None = None,
    heuristic: Heuristic | None = None,
    digits: int | Iterable[int] | None = None,
    pairs: int | None = None,
    seed: int = 1,
    *,
    base: int = 10,
    timeout: float | None = None,
    max_memory: int | None = None,
) -> Report:
    """Gives a solver a report card, with the smallest pair that fails each check.

    The report is true if no check fails. `like` also holds it to the order of "bfs",
    "bidir", "astar" or "greedy". `heuristic` is the one that its search goes by, which
    is then tested too. `digits` are the lengths to try, by default 1 to 6. Where there
    are too many pairs to try them all, `pairs` and `seed` choose the sample.
    """
    [chosen] = declaring([entrant(solver)], heuristic)
    sample = Sample(
        digits=[] if digits is None else lengths(digits),
        count=None if pairs is None else whole("pairs", pairs, 0, 10**6),
        seed=whole("seed", seed),
    )
    order = None if like is None else str(like)
    limits = settings(base, timeout, max_memory)
    if like == "greedy" and not isinstance(solver, str):
        # The audit takes it to be inexact, and so must the report's trace.
        solver = inexact(solver)
    rerun = Rerun(solver, heuristic, limits)
    return Report.of(rerun, **_native.check(chosen, order, sample, limits))


def compare(
    solvers: Solvers = "all",
    digits: int | Iterable[int] = 4,
    pairs: int | Iterable[tuple[int, int]] = 100,
    seed: int = 1,
    each: bool = False,
    *,
    base: int = 10,
    timeout: float | None = None,
    max_memory: int | None = None,
) -> Rows:
    """Counts each solver's work on the same pairs, and gives a row for each solver.

    The rows go from the least work to the most. `pairs` is how many random pairs to
    take at each length, or the pairs themselves. `each` gives a row for each pair and
    solver. A solver that is wrong or reaches a limit has no figures, and a warning says
    why.
    """
    raced: list[tuple[int, int]] | Sample
    if isinstance(pairs, Iterable):
        raced = listed(pairs)
    else:
        raced = Sample(lengths(digits), whole("pairs", pairs, 1), whole("seed", seed))
    limits = settings(base, timeout, max_memory)
    result = _native.compare(entrants(solvers), raced, bool(each), limits)
    return Rows.of(**result, first_keys=EACH_PAIR_KEYS if each else SUMMARY_KEYS)


def trace(
    start: int,
    target: int,
    solver: Solver = "bfs",
    *,
    heuristic: Heuristic | None = None,
    base: int = 10,
    timeout: float | None = None,
    max_memory: int | None = None,
) -> Rows:
    """Gives a row for each expansion of one search.

    One that is wrong or reaches a limit has its rows too, with a warning. If a search
    function goes by a `heuristic`, give that too, and the rows show its h and g + h.
    """
    [chosen] = declaring([entrant(solver)], heuristic)
    limits = settings(base, timeout, max_memory)
    return Rows.of(**_native.trace((start, target), chosen, limits))


def draw(
    start: int,
    target: int,
    solvers: Solvers = "all",
    *,
    heuristic: Heuristic | None = None,
    base: int = 10,
    timeout: float | None = None,
    max_memory: int | None = None,
) -> Replay:
    """Replays the searches side by side, up to 6 digits.

    A wrong one is drawn too, with a warning. If your search functions go by a
    `heuristic`, give that too, and their panels show its h and g + h.
    """
    chosen = declaring(entrants(solvers), heuristic)
    keywords = "" if heuristic is None else f", heuristic={as_typed(heuristic)}"
    if base != 10:
        keywords += f", {base=}"
    written = f"primepath.draw({start}, {target}, {chosen}{keywords})"
    limits = settings(base, timeout, max_memory)
    return Replay.of(written, **_native.draw((start, target), chosen, written, limits))
