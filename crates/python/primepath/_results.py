"""The results, which show themselves in a terminal and in a notebook."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from importlib import import_module
from json import loads
from pathlib import Path
from typing import Any, ClassVar

from . import _native
from ._caller import own_frames
from ._card import card_html
from ._frame import frame_html, outputs
from ._rerun import Rerun, Result

# A table of more lines is shown without its middle.
MOST_LINES = 60

# The keys that come first in the rows of `compare`, the most read in front. That leaves
# to the end those that are always None here, such as the times.
SUMMARY_KEYS = (
    "solver",
    "digits",
    "status",
    "expanded",
    "expanded_error",
    "expanded_median",
    "expanded_max",
    "branching",
    "over_floor",
    "floor",
    "pairs",
    "expanded_p90",
    "worst_from",
    "worst_to",
    "extra_steps",
    "generated",
    "tested",
    "stored",
    "incomplete",
    "no_ladder",
    "no_ladder_expanded",
)
EACH_PAIR_KEYS = (
    "solver",
    "from",
    "to",
    "status",
    "steps",
    "expanded",
    "fewest_steps",
    "floor",
    "digits",
    "generated",
    "tested",
    "stored",
    "incomplete",
)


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
    # `of` sets these on each report. They are no fields, so that `==`, `asdict` and
    # pickling never meet the user's function.
    _rerun: ClassVar[Rerun | None] = None
    _counterexamples: ClassVar[Sequence[_native.Counterexample]] = ()

    @classmethod
    def of(
        cls,
        rerun: Rerun,
        text: str,
        details: str,
        json: str,
        counterexamples: list[_native.Counterexample],
    ) -> Report:
        report = cls(**loads(json), _text=text.rstrip(), _details=details.rstrip())
        vars(report).update(_rerun=rerun, _counterexamples=counterexamples)
        return report

    def trace(self, check: str | None = None) -> Rows:
        """Traces the solver on a counterexample, with the settings that it was checked with.

        By default that is the pair of the first failure, or else of the first warning.
        `check` names another check, such as "order". With no pair, it is a `ValueError`.
        """
        from . import trace

        return self._search_again(trace, check)

    def draw(self, check: str | None = None) -> Replay:
        """Replays the search that `trace` shows."""
        from . import draw

        return self._search_again(draw, check)

    def _search_again(self, call: Callable[..., Result], check: str | None) -> Result:
        if check is not None and check not in self.checks:
            names = ", ".join(self.checks)
            raise ValueError(f"no check is named {check!r}; choose one of {names}")
        if self._rerun is None:
            raise ValueError(
                "a report that was copied or pickled no longer has its solver; "
                "call primepath.check again"
            )
        for counterexample in self._counterexamples:
            if check in (None, counterexample["check"]):
                return self._rerun.run(call, counterexample)
        subject = "this report" if check is None else f"the check {check}"
        raise ValueError(f"{subject} has no counterexample that one search would show")

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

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
    def of(
        cls,
        text: str,
        json: str,
        notes: list[str],
        faults: list[str],
        first_keys: Sequence[str] = (),
    ) -> Rows:
        array = "[" + json.rstrip().replace("\n", ",") + "]"
        rows = cls(
            loads(array, object_hook=lambda row: ordered(with_ints(row), first_keys))
        )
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


def ordered(row: dict[str, Any], first_keys: Sequence[str]) -> dict[str, Any]:
    return {key: row[key] for key in first_keys} | row


def warn(faults: list[str]) -> None:
    for fault in faults:
        warnings.warn(fault, RuntimeWarning, stacklevel=len(own_frames()))
