"""The traceback of a user's function, as text."""

from __future__ import annotations

import re
import sys
from traceback import format_exception
from types import TracebackType

# A traceback shows at most this many frames, the innermost ones.
MOST_FRAMES = 10


def traceback_text(error: BaseException, traceback: TracebackType | None) -> str:
    lines = format_exception(type(error), error, traceback, -MOST_FRAMES)
    return re.sub(r'File "(.*?)"(?=, line \d)', cell_or_file, "".join(lines))


def cell_or_file(place: re.Match[str]) -> str:
    """IPython runs each cell under the name of a temporary file, and knows which."""
    try:
        shell = sys.modules["IPython"].get_ipython()
        cell = shell.compile.format_code_name(place[1])
    except (KeyError, AttributeError):
        # IPython is not imported, is not running, or is too old to tell.
        cell = None
    return place[0] if cell is None else " ".join(cell)
