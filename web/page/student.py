"""The student's file, imported as the command would import it."""

from __future__ import annotations

import linecache
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from types import FrameType, ModuleType

import primepath
from primepath._solvers import Own, own
from primepath._tracebacks import traceback_text

# `web/src/text.js` finds the lines of a traceback by this name.
FILE = Path("solver.py")
MODULE = "solver"
SOLVER = "your search"
# The time that the lines outside any function may take.
IMPORT_SECONDS = 10


class LoadError(Exception):
    """The file has no search to run. The message is for the student."""


class ImportTimeout(BaseException):
    """`except Exception` does not catch it."""


@dataclass(frozen=True)
class Student:
    solver: Own
    heuristic: primepath.Heuristic | None


def load(source: str, is_exact: bool) -> Student:
    names = vars(import_source(source))
    if "search" not in names:
        raise LoadError("Your code defines no function search(start, target, expand).")
    try:
        solver = replace(own(names["search"]), name=SOLVER, is_exact=is_exact)
    except TypeError as error:
        raise LoadError(f"search = {error}") from None
    return Student(solver, names.get("heuristic"))


def import_source(source: str) -> ModuleType:
    # A traceback reads its lines from the file.
    FILE.write_text(source, encoding="utf-8", errors="replace")
    linecache.clearcache()
    module = ModuleType(MODULE)
    module.__file__ = str(FILE)
    sys.modules[MODULE] = module
    try:
        with time_limit():
            code = compile(FILE.read_bytes(), FILE, "exec", dont_inherit=True)
            exec(code, vars(module))  # noqa: S102
    except BaseException as error:  # noqa: BLE001
        # The command, too, takes a file that exits once it has defined its search.
        if not (isinstance(error, SystemExit) and "search" in vars(module)):
            raise LoadError(explain(error)) from None
    return module


@contextmanager
def time_limit() -> Iterator[None]:
    """The worker sends SIGALRM many times a second."""
    deadline = time.monotonic() + IMPORT_SECONDS

    def check_time(_signal: int, _frame: FrameType | None) -> None:
        if time.monotonic() > deadline:
            raise ImportTimeout(f"it was still running after {IMPORT_SECONDS} seconds")

    previous_handler = signal.signal(signal.SIGALRM, check_time)
    try:
        yield
    finally:
        signal.signal(signal.SIGALRM, previous_handler)


def explain(error: BaseException) -> str:
    """Leaves out our own frames, which mean nothing to the student."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    frame = frames
    while frame and frame.tb_next:
        if frame.tb_next.tb_frame.f_globals is globals():
            frame.tb_next = None
        frame = frame.tb_next
    text = f"Your code could not be imported:\n{traceback_text(error, frames)}"
    if isinstance(error, EOFError):
        text += (
            "Hint: there is no input to read here. Write search(start, target, expand), "
            'and put the rest under if __name__ == "__main__".'
        )
    return text.rstrip().replace(f"{__name__}.{ImportTimeout.__name__}", "Timeout")
