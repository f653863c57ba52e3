"""Calls one function of solution.py for each pair of a judge's input: harness.py NAME."""

import contextlib
import io
import runpy
import sys
from typing import Callable


def load(name: str) -> Callable[[int, int], object]:
    """The function of that name, or the method of a class Solution."""
    defined = runpy.run_path("solution.py")
    function = defined.get(name) or getattr(defined.get("Solution", object)(), name, None)
    if not callable(function):
        sys.exit(f"the solution has no function {name}")
    return function


def main() -> None:
    numbers = [int(word) for word in sys.stdin.read().split()]
    ends = numbers[len(numbers) % 2 :]  # Without the count, if there is one.
    answers, sys.stdin = sys.stdout, io.StringIO()
    # What the solution prints itself is no answer.
    with contextlib.redirect_stdout(sys.stderr):
        function = load(sys.argv[1])
        for start, target in zip(ends[::2], ends[1::2]):
            print(function(start, target), file=answers)


main()
