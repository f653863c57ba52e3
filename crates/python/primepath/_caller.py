"""The user's code that called the package, and the names that it can see."""

from __future__ import annotations

import sys
from types import FrameType


def own_frames() -> list[FrameType]:
    """The package's frames on top of the stack, from this one outward."""
    frames = []
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frames.append(frame)
        frame = frame.f_back
    return frames


def as_typed(function: object) -> str:
    """A name that refers to the function where the user called, or else a placeholder.

    Its own `__name__` may be another's there, as when one function has made it.
    """
    caller = own_frames()[-1].f_back
    variables = {} if caller is None else {**caller.f_globals, **caller.f_locals}
    names = [name for name, value in variables.items() if value is function]
    own_name = getattr(function, "__name__", None)
    if own_name in names:
        return str(own_name)
    # IPython's `_` soon refers to something else.
    lasting = [name for name in names if not name.startswith("_")]
    return lasting[0] if lasting else "<your function>"
