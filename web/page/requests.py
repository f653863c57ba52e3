"""A function for each kind of request. Each yields the parts of its result as it has them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import primepath
from primepath import _native
from primepath._arguments import settings
from primepath._rerun import ENDLESS_SECONDS

from . import student
from .student import Student

Request: TypeAlias = dict[str, Any]
Parts: TypeAlias = Iterator[dict[str, Any]]

# The longest primes that `draw` takes.
MOST_DIGITS_DRAWN = 6
# The time for each solver on a longer pair, where most would never finish.
LONG_PAIR_SECONDS = 2


def catalogue(_: Request) -> Parts:
    """What the page shows before Python has loaded."""
    summaries = dict(_native.summaries())
    yield {"catalogue": {"mainSolvers": _native.all_solvers(), "summaries": summaries}}


def random_pair(request: Request) -> Parts:
    start, target = _native.random_pair(request["digits"], request["seed"])
    yield {"pair": {"from": str(start), "to": str(target)}}


def watch(request: Request) -> Parts:
    """The answer, and then a replay or, if there can be none, the counts."""
    start = whole_number(request["from"])
    target = whole_number(request["to"])
    answer = _native.ladder((start, target), (), settings(10, None, None))
    if isinstance(answer, str):
        yield {"whyNoLadder": answer}
    else:
        yield {"ladder": [str(prime) for prime in answer]}

    yours = load(request)
    solvers = contestants(request, yours)
    is_long = len(str(start)) > MOST_DIGITS_DRAWN
    timeout: float | None = None
    if request.get("isEndless"):
        timeout = ENDLESS_SECONDS
    elif is_long:
        timeout = LONG_PAIR_SECONDS

    if is_long or isinstance(answer, str):
        pairs = [(start, target)]
        rows = primepath.compare(solvers, pairs=pairs, each=True, timeout=timeout)
        yield {"counts": rows, "notes": rows.notes}
    else:
        heuristic = None if yours is None else yours.heuristic
        replay = primepath.draw(
            start, target, solvers, heuristic=heuristic, timeout=timeout
        )
        yield {"replay": replay.html}


def race(request: Request) -> Parts:
    yours = load(request)
    rows = primepath.compare(contestants(request, yours), digits=request["digits"])
    notes = rows.notes
    if any(row["solver"] == student.SOLVER and row["expanded"] is None for row in rows):
        notes.append("press Check to learn why your search has no figures")
    elif yours is not None and "bfs" in request["solvers"]:
        notes.append(
            "the built-in bfs stops when it first sees the target, so it expands fewer "
            "primes than one that waits for the target's turn in the queue"
        )
    yield {"race": rows, "notes": notes}


def check(request: Request) -> Parts:
    yours = load(request)
    assert yours is not None
    like = request["code"]["like"]
    report = primepath.check(
        yours.solver,
        like=None if like in ("any", "inexact") else like,
        heuristic=yours.heuristic,
        digits=request["digits"],
    )
    counterexamples = {
        found["check"]: {
            "from": str(found["ends"][0]),
            "to": str(found["ends"][1]),
            "isEndless": found["is_endless"],
        }
        for found in report._counterexamples
    }
    marks = [
        {
            "name": name,
            "question": question,
            "result": report.checks[name]["result"],
            "detail": report.checks[name]["detail"],
            "counterexample": counterexamples.get(name),
        }
        for name, question in _native.questions()
    ]
    headline = str(report).partition("\n")[0]
    yield {
        "card": {
            "headline": headline,
            "hasPassed": bool(report),
            "like": like,
            "marks": marks,
        }
    }


def load(request: Request) -> Student | None:
    if "code" not in request:
        return None
    code = request["code"]
    return student.load(
        code["source"], is_exact=code["like"] not in ("greedy", "inexact")
    )


def contestants(request: Request, yours: Student | None) -> list[primepath.Solver]:
    built_in: list[primepath.Solver] = request["solvers"]
    return built_in if yours is None else [yours.solver, *built_in]


def whole_number(text: str) -> int:
    """Thousands may be set apart by commas or spaces, as they are in much that people copy."""
    text = text.strip()
    if not text:
        raise ValueError("type a prime in both From and To")
    if re.fullmatch(r"\d{1,3}([,\s]\d{3})+", text):
        text = re.sub(r"\D", "", text)
    if not text.isdecimal():
        raise ValueError(f"“{text}” is not a prime: type only its digits")
    if int(text[0]) == 0 and len(text) > 1:
        raise ValueError(f"{text} starts with 0, which no prime may")
    return int(text)


HANDLERS: dict[str, Callable[[Request], Parts]] = {
    "catalogue": catalogue,
    "randomPair": random_pair,
    "watch": watch,
    "race": race,
    "check": check,
}
