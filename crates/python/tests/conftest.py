"""These tests run against the installed wheel. `.ci/wheel` builds it and runs them."""

import json
import os
import runpy
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[3] / "examples"
COMMAND = Path(sys.executable).with_name("primepath")
INTERRUPTED_AT_ITS_FIRST_PROGRESS = """
import _thread, signal
from primepath._progress import Line
signal.signal(signal.SIGINT, signal.default_int_handler)
show = Line.show
def show_and_interrupt(line, text):
    show(line, text)
    Line.show = show
    _thread.interrupt_main()
Line.show = show_and_interrupt
try:
    primepath.ladder(100000000003, 999999999989, "bfs")
except KeyboardInterrupt:
    pass
"""


@pytest.fixture
def examples():
    return EXAMPLES


@pytest.fixture
def bfs():
    return runpy.run_path(str(EXAMPLES / "bfs.py"))["search"]


@pytest.fixture
def command(monkeypatch):
    """Runs the wheel's command, with its Python first on the path, as in an active environment."""
    monkeypatch.setenv("PATH", str(COMMAND.parent), prepend=os.pathsep)

    def run(*words, **options):
        return subprocess.run(
            [COMMAND, *map(str, words)],
            capture_output=True,
            encoding="utf-8",
            check=False,
            timeout=120,
            **options,
        )

    return run


@pytest.fixture
def records(command):
    """The objects that the command prints as JSON."""
    return lambda *words: [
        json.loads(line)
        for line in command(*words, "--format", "json").stdout.splitlines()
    ]


@pytest.fixture
def script(tmp_path):
    """Writes a file that has `primepath` and `bfs`, and gives its path."""

    def write(body):
        path = tmp_path / "mine.py"
        head = (EXAMPLES / "bfs.py").read_text() + "\nimport primepath\nbfs = search\n"
        path.write_text(head + textwrap.dedent(body))
        return path

    return write


@pytest.fixture
def interrupted_search():
    """The code of a long search that gets Ctrl-C once it has shown its progress."""
    return INTERRUPTED_AT_ITS_FIRST_PROGRESS
