"""The web page's side in Python: a request in, and the module's results out, as JSON.

`web/src/messages.js` describes both.
"""

from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from primepath import _progress

from .requests import HANDLERS
from .student import LoadError

RECURSION_LIMIT = sys.getrecursionlimit()


def serve(request_json: str, send_json: Callable[[str], None]) -> None:
    """Answers one request, in one or more messages."""

    def send(kind: str, **fields: Any) -> None:
        send_json(json.dumps({"kind": kind, **fields}))

    request = json.loads(request_json)
    _progress.observer = lambda doing: send("progress", doing=doing)
    open_streams()
    with warnings.catch_warnings(record=True) as warned:
        try:
            for part in HANDLERS[request["kind"]](request):
                send("result", result=part)
        except (LoadError, ValueError, RuntimeError, TimeoutError) as error:
            send("result", result={"error": str(error)})
        except BaseException as error:  # noqa: BLE001
            # A student's code may raise anything, even KeyboardInterrupt.
            send("result", result={"error": f"{type(error).__name__}: {error}"})
        finally:
            sys.setrecursionlimit(RECURSION_LIMIT)
    # A built-in solver that reaches a limit is nobody's fault.
    kind = "faults" if "code" in request else "notes"
    send("result", result={kind: [str(warning.message) for warning in warned]})
    # A last line may have no line break. The student's code may have closed the streams.
    with suppress(AttributeError, ValueError):
        sys.stdout.flush()
        sys.stderr.flush()


def open_streams() -> None:
    """An earlier run of the student's code may have closed or replaced them."""
    sys.stdin = open_stream(0, "r")
    sys.stdout = open_stream(1, "w")
    sys.stderr = open_stream(2, "w")


def open_stream(descriptor: int, mode: str) -> IO[str]:
    return open(
        descriptor,
        mode,
        buffering=1,
        encoding="utf-8",
        errors="backslashreplace",
        closefd=False,
    )
