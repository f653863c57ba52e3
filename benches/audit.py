"""What it costs to audit and rank Python functions: audit.py PRIMEPATH RELEASED.

RELEASED is the command of the last release. `results/regenerate audit` runs this.
"""

from __future__ import annotations

import platform
import runpy
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

EXAMPLES = Path(__file__).parents[1] / "examples"
TURNS = 9
CLASS_TURNS = 3
FAULTY_TURNS = 5
STUDENTS = 30

ONE_FUNCTION = f"""## One function

`examples/bfs.py` on all 20,449 three-digit pairs. The figures are medians of {TURNS} turns.
The first is the searches alone. The second is the whole command, and the last is that command with
`--digits 1`.

| alone, on a dict | `check --algo FILE --digits 3` | ratio | start-up |
| ---: | ---: | ---: | ---: |"""

A_CLASS = f"""
## A class

{STUDENTS} copies of `examples/astar.py`, at `--digits 4` and on every core, against the last release.
The two take turns. An audit's figures are medians of {CLASS_TURNS} turns, and the ranking's are of one.
Where the file's h is called `heuristic`, `--like astar` also calls it at all 1,125,721 pairs of a
prime and a target.

| command | its h is called | now | released | times as fast |
| --- | --- | ---: | ---: | ---: |"""

FAULTY = f"""
## A faulty entry

`check --algo FILE --like SEARCH --digits 4` on a changed copy of an example, against the example
itself. The two take turns, and the figures are medians of {FAULTY_TURNS} turns.

| example | mistake | faulty | right | ratio |
| --- | --- | ---: | ---: | ---: |"""


@dataclass(frozen=True)
class Mistake:
    example: str
    name: str
    # Each text of the example, and what takes its place.
    changes: dict[str, str]


MISTAKES = [
    Mistake("bfs", "A reversed ladder", {"return ladder[::-1]": "return ladder"}),
    Mistake("bfs", "A crash on every pair", {"popleft()": "popleft(0)"}),
    Mistake("bfs", "A stack for its queue", {"popleft()": "pop()"}),
    Mistake(
        "bfs",
        "Marks primes late, in a list, and never stops early",
        {
            "while queue and target not in parents:": "done = []\n    while queue:",
            "queue.popleft()": "queue.popleft(); done.append(prime)",
            "if neighbour not in parents:": "if neighbour not in done:",
            "parents[neighbour] = prime": "parents.setdefault(neighbour, prime)",
        },
    ),
    Mistake("astar", "Drops shorter ways", {" or next_g < steps[neighbour]": ""}),
    Mistake("astar", "A weight of 2", {"next_g + heuristic": "next_g + 2 * heuristic"}),
    Mistake("astar", "Takes the greatest f", {"(f, -next_g": "(-f, -next_g"}),
    Mistake(
        "astar",
        "No goal test until its heap is empty",
        {"if prime == target:": "if not frontier and target in steps:"},
    ),
]


def time_command(*command: str, exit_code: int = 0) -> float:
    """The seconds that a command takes, which must end with this code."""
    started = time.perf_counter()
    result = subprocess.run(command, check=False, capture_output=True, text=True)
    seconds = time.perf_counter() - started
    assert result.returncode == exit_code, result
    return seconds


def time_searches(edges: str) -> float:
    """The seconds that it takes to search every pair, with the graph's neighbours in a dict."""
    search = runpy.run_path(str(EXAMPLES / "bfs.py"))["search"]
    graph: dict[int, list[int]] = {}
    for edge in edges.splitlines():
        a, b = map(int, edge.split())
        graph.setdefault(a, []).append(b)
        graph.setdefault(b, []).append(a)
    started = time.perf_counter()
    assert all(
        search(start, target, graph.__getitem__) for start in graph for target in graph
    )
    return time.perf_counter() - started


def print_one_function(primepath: str) -> None:
    edges = subprocess.check_output([primepath, "export", "3"], text=True)
    check = [primepath, "check", "--algo", str(EXAMPLES / "bfs.py"), "--digits"]
    alone_times = []
    audit_times = []
    start_up_times = []
    for _ in range(TURNS):
        alone_times.append(time_searches(edges))
        audit_times.append(time_command(*check, "3"))
        start_up_times.append(time_command(*check, "1"))
    ratio = median(audit / alone for audit, alone in zip(audit_times, alone_times))
    print(
        f"| {median(alone_times):.2f} s | {median(audit_times):.2f} s "
        f"| {ratio:.2f} | {median(start_up_times):.2f} s |"
    )


def print_class(
    commands: list[str], arguments: str, heuristic_name: str, turns: int = CLASS_TURNS
) -> None:
    """`commands` are today's and the released one. `arguments` has FOLDER for the class."""
    source = (EXAMPLES / "astar.py").read_text()
    source = source.replace("heuristic(", f"{heuristic_name}(")
    times: list[list[float]] = [[], []]
    with tempfile.TemporaryDirectory() as folder:
        for student in range(STUDENTS):
            Path(folder, f"{student}.py").write_text(source)
        words = [word.replace("FOLDER", folder) for word in arguments.split()]
        for _ in range(turns):
            for command, seconds in zip(commands, times):
                seconds.append(time_command(command, *words, "--digits", "4"))
    now, released = map(median, times)
    print(
        f"| `{arguments}` | `{heuristic_name}` | {now:.1f} s | {released:.1f} s "
        f"| {released / now:.2f} |"
    )


def print_faulty(primepath: str, mistake: Mistake) -> None:
    example = EXAMPLES / f"{mistake.example}.py"
    source = example.read_text()
    for old, new in mistake.changes.items():
        assert old in source, old
        source = source.replace(old, new)
    check = [primepath, "check", "--like", mistake.example, "--digits", "4", "--algo"]
    faulty_times = []
    right_times = []
    with tempfile.TemporaryDirectory() as folder:
        faulty = Path(folder, "faulty.py")
        faulty.write_text(source)
        for _ in range(FAULTY_TURNS):
            faulty_times.append(time_command(*check, str(faulty), exit_code=1))
            right_times.append(time_command(*check, str(example)))
    wrong = median(faulty_times)
    right = median(right_times)
    print(
        f"| `{example.name}` | {mistake.name} | {wrong:.2f} s | {right:.2f} s "
        f"| {wrong / right:.2f} |"
    )


def main() -> None:
    primepath, released = sys.argv[1:]
    commands = [primepath, released]
    print(f"With Python {platform.python_version()}.\n")
    print(ONE_FUNCTION)
    print_one_function(primepath)
    print(A_CLASS)
    print_class(commands, "compare --work --algo FOLDER,astar", "heuristic", turns=1)
    print_class(commands, "check --algo FOLDER", "h")
    print_class(commands, "check --algo FOLDER", "heuristic")
    print_class(commands, "check --algo FOLDER --like astar", "h")
    print_class(commands, "check --algo FOLDER --like astar", "heuristic")
    print_class(commands, "check --algo astar:h=FOLDER", "heuristic")
    print(FAULTY)
    for mistake in MISTAKES:
        print_faulty(primepath, mistake)


if __name__ == "__main__":
    main()
