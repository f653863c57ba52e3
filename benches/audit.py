"""What the audit of a Python function costs: audit.py PRIMEPATH. `results/regenerate audit` runs this."""

from __future__ import annotations

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

TURNS = 9
CLASS_TURNS = 3
STUDENTS = 30


def search(start: int, target: int, expand: Callable[[int], list[int]]) -> list[int] | None:
    """Breadth-first search. The audit imports it from this file."""
    parents = {start: start}
    queue = deque([start])
    while queue and target not in parents:
        prime = queue.popleft()
        for neighbour in expand(prime):
            if neighbour not in parents:
                parents[neighbour] = prime
                queue.append(neighbour)
    if target not in parents:
        return None
    ladder = [target]
    while ladder[-1] != start:
        ladder.append(parents[ladder[-1]])
    return ladder[::-1]


def timed(*command: str) -> float:
    """The seconds that a command takes, which must succeed."""
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def one_function(primepath: str) -> None:
    graph: dict[int, list[int]] = {}
    for edge in subprocess.check_output([primepath, "export", "3"], text=True).splitlines():
        a, b = map(int, edge.split())
        graph.setdefault(a, []).append(b)
        graph.setdefault(b, []).append(a)
    turns = []
    for _ in range(TURNS):
        started = time.perf_counter()
        assert all(search(start, target, graph.__getitem__) for start in graph for target in graph)
        alone = time.perf_counter() - started
        audited = timed(primepath, "check", "--algo", __file__, "--digits", "3")
        turns.append((alone, audited, audited / alone))
    alone, audited, ratio = map(statistics.median, zip(*turns))
    print(f"## One function\n\nA breadth-first search on all {len(graph) ** 2} three-digit pairs. The figures are medians of {TURNS} turns.")
    print("The audit's time is that of the whole command, and the other is that of the searches alone.\n")
    print("| alone, on a dict | `check --algo FILE --digits 3` | ratio |\n| ---: | ---: | ---: |")
    print(f"| {alone:.2f} s | {audited:.2f} s | {ratio:.2f} |")


def a_class(primepath: str) -> None:
    print(f"\n## A class\n\n{STUDENTS} copies of `examples/astar.py`. The figures are medians of {CLASS_TURNS} turns.")
    print("With `--like astar`, each heuristic is also tried at every prime and target.\n")
    print("| `check --algo FOLDER` with | one core | every core | ratio |\n| --- | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        for student in range(STUDENTS):
            shutil.copy(Path(__file__).parents[1] / "examples/astar.py", f"{folder}/{student}.py")
        for flags in ["--digits 4", "--digits 4 --like astar"]:
            command = [primepath, "check", "--algo", folder, *flags.split()]
            turns = [(timed(*command, "--threads", "1"), timed(*command)) for _ in range(CLASS_TURNS)]
            one, every = map(statistics.median, zip(*turns))
            print(f"| `{flags}` | {one:.1f} s | {every:.1f} s | {one / every:.2f} |")


if __name__ == "__main__":
    print(f"With Python {sys.version.split()[0]}.\n")
    one_function(sys.argv[1])
    a_class(sys.argv[1])
