"""The progress of a long call.

It appears only in a notebook or a terminal, and leaves nothing behind. A thread of its
own writes it, since the thread that called may be in an endless loop of the user's.
That thread runs no Rust, so it has none of the hazards that `_exit.py` describes.
"""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from traceback import walk_stack
from typing import Any

# Anything quicker than this shows no progress.
PATIENCE_SECONDS = 1.0
TICK_SECONDS = 0.1

# The web page has no threads, and hears of the progress here.
observer: Callable[[str], None] | None = None


class Line:
    def __init__(self, seconds_so_far: float) -> None:
        # `caller.rs` calls `tell` as the work goes on, and releases `running` at its end.
        self.doing = "searching"
        self.running = threading.Lock()
        self.running.acquire()

        self.started = time.monotonic() - seconds_so_far
        self.caller = threading.get_ident()
        self.ipython: Any = sys.modules.get("IPython")
        self.is_in_notebook = self.ipython is not None and hasattr(
            self.ipython.get_ipython(), "kernel"
        )
        self.writer: threading.Thread | None = None
        self.handle: Any = None
        self.text = ""

    def start(self) -> None:
        if self.is_in_notebook or is_on_terminal():
            writer = threading.Thread(target=self.write_until_the_end, daemon=True)
            # The call can do without its line, if no thread can be started.
            with suppress(RuntimeError):
                writer.start()
                self.writer = writer

    def tell(self, doing: str | None) -> None:
        """Hears how far the work has come, if that is known."""
        if doing is not None:
            self.doing = doing
        if observer is not None:
            observer(self.doing)

    def wait(self) -> None:
        """Returns once the line has been cleared."""
        if self.writer is not None:
            self.writer.join()

    def write_until_the_end(self) -> None:
        while not self.running.acquire(timeout=TICK_SECONDS):
            seconds = time.monotonic() - self.started
            text = f"{self.doing} [{int(seconds)} s]"
            is_due = seconds >= PATIENCE_SECONDS and text != self.text
            # The line would overwrite a debugger's prompt.
            if is_due and not is_in_debugger(self.caller):
                self.show(text)
        if self.text:
            self.show("")

    def show(self, text: str) -> None:
        """Replaces the line. An empty text clears it."""
        if self.is_in_notebook:
            content = {"text/plain": text} if text else {"text/html": ""}
            if self.handle is None:
                self.handle = self.ipython.display.display(
                    content, raw=True, display_id=True
                )
            else:
                self.handle.update(content, raw=True)
        else:
            print(text.ljust(len(self.text)), end="\r", file=sys.stderr, flush=True)
        self.text = text


def is_on_terminal() -> bool:
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):
        # stderr is missing, closed, or replaced by something that is no file.
        return False


def is_in_debugger(thread: int) -> bool:
    stack = walk_stack(sys._current_frames().get(thread))
    return any(frame.f_globals.get("__name__") == "bdb" for frame, _ in stack)
