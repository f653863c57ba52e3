"""Lets primepath call a file's search or heuristic. `protocol.rs` has the messages.

Usage:
    search.py FILE search NAME
    search.py FILE heuristic NAME
    search.py FILE describe SEARCH HEURISTIC
"""

from __future__ import annotations

import operator
import os
import sys
from _thread import get_ident
from time import monotonic

# Importing these would slow every start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

# Expansions are reported in batches of at most this many, so that primepath can stop a search that
# never ends.
MOST_UNREPORTED = 4096
# An expansion that comes this many seconds after the last message is reported at once, so that
# primepath can tell a slow search from one that hangs.
REPORT_INTERVAL = 0.02

SEARCH_PARAMETERS = ["start", "target", "expand"]
HEURISTIC_PARAMETERS = ["prime", "target"]

# The pipes get descriptors of their own, so that nothing the file prints or reads can touch them.
requests = os.fdopen(os.dup(0), "rb")
replies = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
# The file may close or wrap `sys.stderr` and `sys.stdout`. So they stay two objects, and tracebacks
# go to a third.
errors = os.fdopen(os.dup(2), "w", encoding="utf-8", errors="backslashreplace")
# This name keeps it alive if the file replaces it. Otherwise its buffer would be closed.
output = os.fdopen(
    1, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False
)
sys.stdout = output

# The only thread that may call `expand`. Two would take each other's replies.
search_thread: int | None = get_ident()

# For each prime whose neighbours have been sent: the prime as text, and those neighbours.
known: dict[int, tuple[str, list[int]]] = {}
unreported: list[str] = []
next_report = 0.0


def send(message: str) -> None:
    """Sends a message, after the expansions that came before it."""
    global next_report
    next_report = monotonic() + REPORT_INTERVAL
    if unreported:
        message = f"expanded {' '.join(unreported)}\n{message}"
        unreported.clear()
    replies.write(f"{message}\n".encode(errors="replace"))
    replies.flush()


def refuse(complaint: str) -> NoReturn:
    send("bad " + " ".join(complaint.split()))
    sys.exit()


def refuse_other_thread() -> NoReturn:
    """Ends the process, since an exception on this thread might never reach the search."""
    send(
        "crash called expand from another thread or process, "
        "and expand works only on the search's own thread"
    )
    os._exit(1)


def forget_search_thread() -> None:
    global search_thread
    search_thread = None


def expand(prime: int) -> list[int]:
    """Gives the primes that differ from `prime` in one digit."""
    if get_ident() != search_thread:
        refuse_other_thread()
    if (
        prime in known
        and len(unreported) < MOST_UNREPORTED
        and monotonic() < next_report
    ):
        text, neighbours = known[prime]
        unreported.append(text)
        return neighbours[:]
    if not hasattr(prime, "__index__"):
        refuse(f"called expand with {prime!r:.80}, which is not an int")
    text = str(operator.index(prime))
    send(f"expand {text}")
    reply = requests.readline()
    if not reply:
        sys.exit()  # primepath has closed the pipe.
    neighbours = list(map(int, reply.split()))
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
            send("none" if result is None else f"ladder {ladder_text(result)}")


def ladder_text(result: Any) -> str:
    """Writes out what a search returned, and refuses it unless it is some 64-bit numbers."""
    ladder = list(result) if hasattr(result, "__iter__") else []
    try:
        primes = list(map(operator.index, ladder))
    except TypeError:
        primes = []
    if not primes or min(primes) < 0 or max(primes) >= 2**64:
        refuse(
            f"returned {result!r:.80}, where it must return the primes of a ladder "
            "as ints, or None if there is no ladder"
        )
    return " ".join(map(str, primes))


def serve_heuristic(heuristic: Callable[..., Any]) -> None:
    import struct

    last_line = b""
    primes: list[int] = []
    for request in requests:
        target = int(request)
        line = requests.readline()
        # The same primes come with target after target, so they are parsed once.
        if line != last_line:
            last_line = line
            primes = list(map(int, line.split()))
        values = [heuristic(prime, target) for prime in primes]
        try:
            send("values " + struct.pack(f">{len(values)}d", *values).hex())
        except (struct.error, OverflowError):
            value = unusable_value(values)
            refuse(
                f"has a heuristic that gives {value!r:.80}, where it must give a number"
            )


def unusable_value(values: list[object]) -> object:
    """Picks a value to show, from some that could not all be sent as floats."""
    for value in values:
        if not isinstance(value, (int, float)):
            return value
    # All are numbers, so an int is too large for a float.
    return max(map(repr, values))


def load(file: str, names: dict[str, Any]) -> None:
    """Imports the file, and copies what it defines into `names`, even if it fails half-way."""
    module_name = file[: -len(".py")]
    module = type(sys)(module_name)
    sys.modules[module_name] = module
    module.__file__ = os.path.abspath(file)
    sys.argv = [file]
    try:
        with open(file, "rb") as source:
            code = compile(source.read(), file, "exec", dont_inherit=True)
        exec(code, vars(module))  # noqa: S102
    finally:
        names.update(vars(module))


def describe(file: str, search: str, heuristic: str) -> None:
    """Says which of the two functions the file has, and whether its import fails or reads input.

    The input is a file here, so its position shows whether it was read. If `search` is empty, it is
    the heuristic that is wanted. If the wanted function is there and cannot be called, a second
    line says why.
    """
    from primepath_signature import fault  # type: ignore[import-not-found]

    names: dict[str, Any] = {}
    try:
        load(file, names)
        has_failed = False
    except BaseException:  # noqa: BLE001
        has_failed = True
    name = search or heuristic
    parameters = SEARCH_PARAMETERS if search else HEURISTIC_PARAMETERS
    why_not = fault(names.get(name), parameters)
    facts = {
        "search": bool(search) and why_not is None,
        # Beside a search, one that cannot be called counts too, so that the audit can say why.
        "heuristic": heuristic in names if search else why_not is None,
        "fails": has_failed,
        "reads": requests.tell() > 0,
    }
    send(" ".join(fact for fact, is_true in facts.items() if is_true))
    if why_not and name in names and not has_failed:
        send(f"{name} is not a function of ({', '.join(parameters)}): {why_not}")


def load_function(file: str, name: str) -> Callable[..., Any]:
    # The file must not read the requests.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    names: dict[str, Any] = {}
    try:
        load(file, names)
    except (EOFError, SystemExit):
        # A file that speaks the line protocol ends so, and may still have a heuristic.
        if name not in names:
            raise
    return names[name]


def flush_file_output() -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (AttributeError, OSError, ValueError):
            pass  # The file has closed or replaced it.


def print_traceback(error: Exception) -> None:
    """Leaves out the frames of this harness, which mean nothing to the student."""
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames, file=errors)
    errors.flush()


def serve(file: str, role: str, name: str) -> None:
    """Answers requests with the file's function, until they end or it raises an exception."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=forget_search_thread)
    function = None
    try:
        function = load_function(file, name)
        if role == "search":
            serve_search(function)
        else:
            serve_heuristic(function)
    except Exception as error:  # noqa: BLE001
        flush_file_output()
        try:
            print_traceback(error)
        except OSError as cause:
            send(f"crash could not write its traceback: {cause}")
            return
        when = "early" if function is None else ""
        send(f"raised {type(error).__name__} {when}")


def main() -> None:
    file, command, *names = sys.argv[1:]
    if command == "describe":
        describe(file, *names)
    else:
        serve(file, command, *names)


if __name__ == "__main__":
    main()
