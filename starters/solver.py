"""A search for primepath, for you to write.

Fill in `search`, and `heuristic` if your search has one. Then press Check on the web page, or try:
    python solver.py
    primepath check --algo solver.py --digits 4
    primepath compare --work --algo solver.py,astar --digits 4
"""

from __future__ import annotations

from collections.abc import Callable


def heuristic(prime: int, target: int) -> float:
    """Guesses the steps from `prime` to `target`. For A* it must never be too high.

    primepath tests this function by itself, so keep its name, and let it depend on nothing but
    its two ints. If your search has no heuristic, delete it.
    """
    raise NotImplementedError("write your heuristic here, or delete this function")


def search(
    start: int, target: int, expand: Callable[[int], list[int]]
) -> list[int] | None:
    """Gives a shortest ladder with both its ends, or None if there is none. The ends may be equal.

    `expand(prime)` gives the primes that differ from `prime` in one digit. Each call counts as an
    expansion, so get all your neighbours from it, and keep none from one search to the next.
    """
    raise NotImplementedError("write your search here")


if __name__ == "__main__":

    def is_prime(number: int) -> bool:
        factors = range(2, int(number**0.5) + 1)
        return number > 1 and all(number % factor != 0 for factor in factors)

    def neighbours(prime: int) -> list[int]:
        """Stands in for `expand` when this file runs by itself."""
        text = str(prime)
        found = []
        for place in range(len(text)):
            for digit in "0123456789":
                changed = text[:place] + digit + text[place + 1 :]
                if changed != text and changed[0] != "0" and is_prime(int(changed)):
                    found.append(int(changed))
        return sorted(found)

    print(search(1033, 8179, neighbours))
