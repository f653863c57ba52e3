from collections.abc import Sequence
from os import PathLike
from typing import TypeAlias, TypedDict

from ._arguments import Sample, Settings
from ._solvers import Own

VERSION: str

_Ends: TypeAlias = tuple[int, int]
_Entrant: TypeAlias = str | Own

class Counterexample(TypedDict):
    check: str
    ends: _Ends
    is_endless: bool

class _Report(TypedDict):
    text: str
    details: str
    json: str
    counterexamples: list[Counterexample]

class _Rows(TypedDict):
    text: str
    json: str
    notes: list[str]
    faults: list[str]

class _Replay(TypedDict):
    html: str
    svg: str
    faults: list[str]

def run_command(skipped_words: int) -> int: ...
def cancel_other_threads() -> None: ...
def save(path: str | PathLike[str], text: str) -> None: ...
def signature_fault(function: object, parameters: Sequence[str]) -> str | None: ...
def all_solvers() -> list[str]: ...
def summaries() -> list[tuple[str, str]]: ...
def random_pair(digits: int, seed: int) -> _Ends: ...
def questions() -> list[tuple[str, str]]: ...
def neighbours(prime: int, base: int) -> list[int]: ...
def ladder(
    ends: _Ends, solvers: Sequence[_Entrant], settings: Settings
) -> list[int] | str: ...
def check(
    solver: _Entrant, like: str | None, sample: Sample, settings: Settings
) -> _Report: ...
def compare(
    solvers: Sequence[_Entrant],
    pairs: list[_Ends] | Sample,
    each: bool,
    settings: Settings,
) -> _Rows: ...
def trace(ends: _Ends, solver: _Entrant, settings: Settings) -> _Rows: ...
def draw(
    ends: _Ends, solvers: Sequence[_Entrant], written: str, settings: Settings
) -> _Replay: ...
