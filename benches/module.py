"""The Python module against its rivals. `results/regenerate python` runs this."""

from __future__ import annotations

import platform
import runpy
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import networkx
import primepath

SEARCH = runpy.run_path(str(Path(__file__).parents[1] / "examples/bfs.py"))["search"]
TURNS = 15
PAIRS = 2000

INTRODUCTION = f"""\
With Python {platform.python_version()}, networkx {networkx.__version__} and the manylinux wheel.
The rivals take {TURNS} turns each. The figures are medians, and a ratio has its range over the
turns.
"""

A_LADDER = """## A ladder

Means for one of `gen`'s pairs that has a ladder. networkx searches breadth first from both ends, in
a graph that was built beforehand. `ladder` runs `astar` at 4 digits and `bae` at 6, and verifies
its answer.

| digits | pairs | networkx's `shortest_path` | `primepath.ladder` | ratio |
| ---: | ---: | ---: | ---: | ---: |"""

UNDER_CHECK = """
## A search under `check`

`examples/bfs.py` on all 20,449 three-digit pairs.

| `primepath.check(search, digits=3)` | alone, on a dict | ratio |
| ---: | ---: | ---: |"""


@dataclass
class Timings:
    """The median seconds of two rivals, and the first's over the second's, with its range."""

    first: float
    second: float
    ratio: str


def pairs_from(*words: object) -> list[tuple[int, int]]:
    """The lines of two primes that the command prints."""
    command = [sys.executable, "-m", "primepath", *map(str, words)]
    output = subprocess.check_output(command, text=True)
    rows = [line.split() for line in output.splitlines()]
    return [(int(row[0]), int(row[1])) for row in rows if len(row) == 2]


def time_call(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def time_in_turns(first: Callable[[], object], second: Callable[[], object]) -> Timings:
    first_times = []
    second_times = []
    for _ in range(TURNS):
        first_times.append(time_call(first))
        second_times.append(time_call(second))
    ratios = [a / b for a, b in zip(first_times, second_times)]
    ratio = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    return Timings(median(first_times), median(second_times), ratio)


def print_ladders(digits: int) -> None:
    graph: networkx.Graph[int] = networkx.Graph(pairs_from("export", digits))
    largest = max(networkx.connected_components(graph), key=len)
    drawn = pairs_from("gen", "--digits", digits, "--pairs", PAIRS)
    pairs = [(a, b) for a, b in drawn if a in largest and b in largest]
    for a, b in pairs:
        ladder = primepath.ladder(a, b)
        assert ladder and len(ladder) == len(networkx.shortest_path(graph, a, b))
    timings = time_in_turns(
        lambda: [networkx.shortest_path(graph, a, b) for a, b in pairs],
        lambda: [primepath.ladder(a, b) for a, b in pairs],
    )
    theirs = timings.first / len(pairs) * 1e6
    ours = timings.second / len(pairs) * 1e6
    print(
        f"| {digits} | {len(pairs)} | {theirs:.1f} µs | {ours:.1f} µs | {timings.ratio} |"
    )


def print_audit() -> None:
    primes = [prime for edge in pairs_from("export", 3) for prime in edge]
    graph = {prime: primepath.neighbours(prime) for prime in primes}

    def search_every_pair() -> bool:
        expand = graph.__getitem__
        return all(SEARCH(start, target, expand) for start in graph for target in graph)

    # Two more cases have an end cut off.
    assert primepath.check(SEARCH, digits=3).cases == len(graph) ** 2 + 2
    timings = time_in_turns(
        lambda: primepath.check(SEARCH, digits=3), search_every_pair
    )
    print(f"| {timings.first:.2f} s | {timings.second:.2f} s | {timings.ratio} |")


if __name__ == "__main__":
    print(INTRODUCTION)
    print(A_LADDER)
    print_ladders(4)
    print_ladders(6)
    print(UNDER_CHECK)
    print_audit()
