"""The results, which show themselves in a terminal and in a notebook."""

from __future__ import annotations

import os
import warnings
from dataclasses import dataclass
from html import escape
from importlib import import_module
from json import loads
from pathlib import Path
from typing import Any

from . import _native
from ._card import card_html
from ._frame import frame_html, outputs

# A table of more lines is shown without its middle.
MOST_LINES = 60


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found, under the keys of the command's JSON.

    It is true if the solver passed. `checks` has the `result`, `input` and `detail` of
    each check.
    """

    solution: str
    verdict: str
    cases: int
    input: str | None
    expected: str | None
    actual: str | None
    hint: str | None
    cpu_seconds: None
    peak_bytes: None
    student: None
    checks: dict[str, dict[str, str | None]]
    _text: str
    _details: str

    @classmethod
    def of(cls, text: str, details: str, json: str) -> Report:
        return cls(**loads(json), _text=text.rstrip(), _details=details.rstrip())

    def __bool__(self) -> bool:
        # pytest cuts a failed assertion down to one short line, but shows all that the
        # test printed.
        if self.verdict != "pass" and "PYTEST_CURRENT_TEST" in os.environ:
            print(self)
        return self.verdict == "pass"

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        headline = self._text.partition("\n")[0]
        results = {name: str(mark["result"]) for name, mark in self.checks.items()}
        return card_html(headline, results, self._details)


class Rows(tuple[dict[str, Any], ...]):
    """Dicts with the keys of the command's JSON, as `pandas.DataFrame` takes them.

    They print as the command's table, followed by their `notes`.
    """

    notes: list[str]
    _text: str

    @classmethod
    def of(cls, text: str, json: str, notes: list[str], faults: list[str]) -> Rows:
        array = "[" + json.rstrip().replace("\n", ",") + "]"
        rows = cls(loads(array, object_hook=with_ints))
        rows.notes = notes
        rows._text = text.strip("\n")
        warn(faults)
        return rows

    def __str__(self) -> str:
        return "\n".join([self._text, *(f"note: {note}" for note in self.notes)])

    def __repr__(self) -> str:
        lines = str(self).splitlines()
        half = MOST_LINES // 2
        if len(lines) > MOST_LINES:
            lines[half:-half] = [
                f"... print() shows the other {len(lines) - MOST_LINES} lines"
            ]
        return "\n".join(lines)


@dataclass(frozen=True, repr=False)
class Replay:
    """What `draw` made. It plays in a notebook.

    `html` is the whole page, and `svg` a still picture of its end.
    """

    html: str
    svg: str
    _call: str

    @classmethod
    def of(cls, call: str, html: str, svg: str, faults: list[str]) -> Replay:
        warn(faults)
        return cls(html, svg, call)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page or the picture, as the name ends in .html or .svg.

        If that fails, an old file of that name stays as it was.
        """
        text = {".html": self.html, ".svg": self.svg}.get(Path(path).suffix.lower())
        if text is None:
            raise ValueError("end the name in .svg or .html")
        _native.save(path, text)

    def _repr_html_(self) -> str:
        return frame_html(self.html)

    def _ipython_display_(self) -> None:
        """IPython prefers this to `_repr_html_`, which serves other notebooks."""
        display = import_module("IPython.display").display
        for output in outputs(self.html, repr(self)):
            display(output, raw=True)

    def __repr__(self) -> str:
        advice = 'outside a notebook, call .save("replay.html") and open that'
        return f"<{self._call}: {advice}>"


def with_ints(row: dict[str, Any]) -> dict[str, Any]:
    """JSON has primes as strings."""
    for key in row.keys() & {"from", "to", "worst_from", "worst_to", "prime"}:
        if row[key] is not None:
            row[key] = int(row[key])
    for key in row.keys() & {"found", "found_late"}:
        row[key] = list(map(int, row[key]))
    return row


def warn(faults: list[str]) -> None:
    for fault in faults:
        warnings.warn(fault, RuntimeWarning, stacklevel=4)
