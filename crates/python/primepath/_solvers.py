"""What may be given as a solver, and the name that each gets."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

from . import _native
from ._caller import as_typed

Search: TypeAlias = Callable[
    [int, int, Callable[[int], list[int]]], Iterable[int] | None
]
Heuristic: TypeAlias = Callable[[int, int], float]
Function = TypeVar("Function", bound=Callable[..., object])


@dataclass(frozen=True, repr=False)
class Own:
    """A solver of the user's. With no search, it is our A* with this heuristic."""

    name: str
    search: Search | None = None
    heuristic: Heuristic | None = None
    is_exact: bool = True

    def __repr__(self) -> str:
        written = as_typed(self.search or self.heuristic)
        if self.search is None:
            written = f"primepath.astar({written})"
        return written if self.is_exact else f"primepath.inexact({written})"


Solver: TypeAlias = str | Search | Own
Solvers: TypeAlias = Solver | Mapping[str, Search | Own] | Iterable["Solvers"]


def astar(heuristic: Heuristic) -> Own:
    """The built-in A* with your `heuristic(prime, target)`.

    To `check` it is to test that heuristic.
    """
    return Own(
        f"astar:h={name_of(heuristic)}", heuristic=taking(heuristic, "prime", "target")
    )


def inexact(solver: Search | Own) -> Own:
    """The same solver, but its ladder need not be a shortest one."""
    return replace(own(solver), is_exact=False)


def own(solver: Search | Own) -> Own:
    if isinstance(solver, str):
        raise TypeError(
            "a built-in solver cannot be renamed or made inexact; "
            f"put {solver!r} in the list by itself"
        )
    return (
        solver
        if isinstance(solver, Own)
        else Own(name_of(solver), taking(solver, "start", "target", "expand"))
    )


def entrant(solver: Solver) -> str | Own:
    return solver if isinstance(solver, str) else own(solver)


def flattened(solvers: Solvers) -> list[str | Own]:
    if isinstance(solvers, Mapping):
        return [
            replace(own(solver), name=str(name)) for name, solver in solvers.items()
        ]
    if isinstance(solvers, str) or not isinstance(solvers, Iterable):
        return [entrant(solvers)]
    return [solver for each in solvers for solver in flattened(each)]


def entrants(solvers: Solvers) -> list[str | Own]:
    """Gives one or more solvers, and renames the user's until no two share a name."""
    chosen = flattened(solvers)
    if not chosen:
        raise ValueError("give at least one solver")
    built_in = {solver for solver in chosen if isinstance(solver, str)}
    if "all" in built_in:
        built_in.update(_native.all_solvers())
    taken: set[str] = set()
    for place, solver in enumerate(chosen):
        if isinstance(solver, Own):
            stem = f"{solver.name} (yours)" if solver.name in built_in else solver.name
            name = stem
            count = 1
            while name in taken:
                count += 1
                name = f"{stem} ({count})"
            taken.add(name)
            chosen[place] = replace(solver, name=name)
    return chosen


def declaring(solvers: list[str | Own], heuristic: Heuristic | None) -> list[str | Own]:
    """Declares the heuristic, if there is one, for each search function among them.

    Its signature is not tested, since a bad one must not stop the rest of the call.
    """
    if heuristic is None:
        return solvers
    declared = list(solvers)
    has_search_function = False
    for place, solver in enumerate(solvers):
        if isinstance(solver, Own) and solver.search is not None:
            declared[place] = replace(solver, heuristic=heuristic)
            has_search_function = True
    if not has_search_function:
        raise ValueError(
            "heuristic goes with a search function; "
            "for the heuristic alone, give primepath.astar(heuristic)"
        )
    return declared


def name_of(function: object) -> str:
    """A `partial` has the name of its function, and an object that of its class."""
    named = getattr(function, "func", function)
    return str(getattr(named, "__name__", type(named).__name__))


def taking(function: Function, *parameters: str) -> Function:
    """Gives the function back, if it can be called with these."""
    wanted = f"a function of ({', '.join(parameters)})"
    if not callable(function):
        raise TypeError(f"{function!r:.80} is not {wanted}")
    fault = _native.signature_fault(function, parameters)
    if fault is not None:
        raise ValueError(f"{name_of(function)} is not {wanted}: {fault}")
    return function
