"""Runs the solver of a report again, on one of its counterexamples."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from . import _native
from ._arguments import Settings
from ._solvers import Heuristic, Solver

# A search that may never end gets no longer than this.
ENDLESS_SECONDS = 1.0

Result = TypeVar("Result")


@dataclass(frozen=True)
class Rerun:
    """What `check` was given."""

    solver: Solver
    heuristic: Heuristic | None
    settings: Settings

    def run(
        self, call: Callable[..., Result], counterexample: _native.Counterexample
    ) -> Result:
        """`call` is `trace` or `draw`."""
        timeout = self.settings.timeout
        if counterexample["is_endless"]:
            timeout = min(timeout or ENDLESS_SECONDS, ENDLESS_SECONDS)
        return call(
            *counterexample["ends"],
            self.solver,
            heuristic=self.heuristic,
            base=self.settings.base,
            timeout=timeout,
            max_memory=self.settings.max_memory,
        )
