"""Lets primepath call a file's search or heuristic. `protocol.rs` has the messages.

search.py FILE search NAME
search.py FILE heuristic NAME
search.py FILE describe SEARCH HEURISTIC
"""

from __future__ import annotations

import operator
import os
import sys

# Importing these would slow every start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

# So many expansions wait to be reported, at most. primepath can then stop a search that never ends.
MOST_UNREPORTED = 4096

# The pipes get descriptors of their own, so that nothing the file prints or reads can touch them.
requests = os.fdopen(os.dup(0), "rb")
replies = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
sys.stdout = sys.stderr

# For each prime whose neighbours have been sent: the prime as text, and those neighbours.
known: dict[int, tuple[str, list[int]]] = {}
unreported: list[str] = []


def send(message: str) -> None:
    """Sends a message, after the expansions that came before it."""
    if unreported:
        message = f"expanded {' '.join(unreported)}\n{message}"
        unreported.clear()
    replies.write(f"{message}\n".encode(errors="replace"))
    replies.flush()


def refuse(complaint: str) -> NoReturn:
    send("bad " + " ".join(complaint.split()))
    sys.exit()


def expand(prime: int) -> list[int]:
    """Gives the primes that differ from `prime` in one digit."""
    if prime in known and len(unreported) < MOST_UNREPORTED:
        text, neighbours = known[prime]
        unreported.append(text)
        return neighbours[:]
    if not hasattr(prime, "__index__"):
        refuse(f"called expand with {prime!r:.80}, which is not an int")
    text = str(operator.index(prime))
    send(f"expand {text}")
    neighbours = list(map(int, (requests.readline() or sys.exit()).split()))
    known[prime] = text, neighbours
    return neighbours[:]


def serve_search(search: Callable[..., Any]) -> None:
    last_graph = None
    for request in requests:
        graph, *ends = request.split()
        if graph != last_graph:
            known.clear()
            last_graph = graph
        for start, target in zip(ends[::2], ends[1::2]):
            result = search(int(start), int(target), expand)
            send("none" if result is None else f"ladder {written(result)}")


def written(result: Any) -> str:
    ladder = list(result) if hasattr(result, "__iter__") else []
    try:
        primes = list(map(operator.index, ladder))
    except TypeError:
        primes = []
    if not primes or min(primes) < 0 or max(primes) >> 64:
        refuse(f"returned {result!r:.80}, where it must return the primes of a ladder as ints, or None if there is no ladder")
    return " ".join(map(str, primes))


def serve_heuristic(heuristic: Callable[..., Any]) -> None:
    import struct

    last_line, primes = b"", []
    for request in requests:
        target, line = int(request), requests.readline()
        if line != last_line:
            last_line, primes = line, list(map(int, line.split()))
        values = [heuristic(prime, target) for prime in primes]
        try:
            send("values " + struct.pack(f">{len(values)}d", *values).hex())
        except (struct.error, OverflowError):
            value = next((it for it in values if not isinstance(it, (int, float))), max(map(repr, values)))
            refuse(f"has a heuristic that gives {value!r:.80}, where it must give a number")


def load(file: str, names: dict[str, Any]) -> None:
    """Imports the file, and copies what it defines into `names`, even if it fails half-way."""
    module = sys.modules[file[:-3]] = type(sys)(file[:-3])
    module.__file__ = os.path.abspath(file)
    sys.argv = [file]
    try:
        with open(file, "rb") as source:
            code = compile(source.read(), file, "exec", dont_inherit=True)
        exec(code, vars(module))  # noqa: S102
    finally:
        names.update(vars(module))


def takes(function: Any, arguments: int) -> bool:
    import inspect

    try:
        inspect.signature(function).bind(*range(arguments))
    except (TypeError, ValueError):
        return False
    return True


def describe(file: str, search: str, heuristic: str) -> None:
    """Says which of the two it has, and whether importing it fails or reads its input, which is a file."""
    names: dict[str, Any] = {}
    try:
        load(file, names)
        has_failed = False
    except BaseException:  # noqa: BLE001
        has_failed = True
    facts = {
        "search": takes(names.get(search), 3),
        "heuristic": takes(names.get(heuristic), 2),
        "fails": has_failed,
        "reads": requests.tell() > 0,
    }
    send(" ".join(fact for fact, is_true in facts.items() if is_true))


def find(file: str, name: str) -> Callable[..., Any]:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    names: dict[str, Any] = {}
    try:
        load(file, names)
    except (EOFError, SystemExit):
        # A file that speaks the line protocol ends so, and may still have a heuristic.
        if name not in names:
            raise
    return names[name]


def main() -> None:
    file, part, *names = sys.argv[1:]
    if part == "describe":
        return describe(file, *names)
    function = None
    try:
        function = find(file, *names)
        (serve_search if part == "search" else serve_heuristic)(function)
    except Exception as error:  # noqa: BLE001
        import traceback

        # The frames of this file are nothing to the student.
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        send(f"raised {type(error).__name__} {'early' if function is None else ''}")


if __name__ == "__main__":
    main()
