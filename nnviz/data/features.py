"""Hand-made input features of two-dimensional data, named like `x1^2*x2` or `sin(x1)`."""

import math
import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy import ndarray

from nnviz.errors import UserError

PLAIN = ("x1", "x2")
SINES = ("sin(x1)", "sin(x2)")
MAX_ORDER = 10

_FACTOR = re.compile(r"x(?P<column>[12])(\^(?P<power>[1-9]\d?))?|sin\(x(?P<sine>[12])\)")


@cache
def factors(term: str) -> list[tuple[int, int | None]]:
    """The (column, power) of each factor of a term. The power None stands for the sine."""
    found: list[tuple[int, int | None]] = []
    for text in term.split("*"):
        match = _FACTOR.fullmatch(text)
        if match is None:
            raise UserError(f"{term!r} is not a feature. Write them like x1, x1^2*x2 or sin(x2).")
        if match["sine"]:
            found.append((int(match["sine"]) - 1, None))
        else:
            found.append((int(match["column"]) - 1, int(match["power"] or 1)))
    return found


def expand(points: ndarray, terms: Sequence[str]) -> ndarray:
    """One column for each term."""
    columns = np.ones((len(terms), len(points)), points.dtype)
    powers = [[x] for x in points.T]  # each from the last, since ** is slow beyond squares
    for values, term in zip(columns, terms, strict=True):
        for column, power in factors(term):
            known = powers[column]
            while len(known) < (power or 0):
                known.append(known[-1] * known[0])
            values *= np.sin(known[0]) if power is None else known[power - 1]
    return columns.T


def degree(term: str) -> int:
    """How fast a term grows: the sum of its powers. A sine does not grow."""
    return sum(power or 0 for _, power in factors(term))


def polynomial(order: int) -> tuple[str, ...]:
    """Every product of x1 and x2 up to this order, lowest first and without the constant."""

    def term(*powers: int) -> str:
        named = zip(PLAIN, powers, strict=True)
        return "*".join(x if power == 1 else f"{x}^{power}" for x, power in named if power)

    return tuple(term(total - k, k) for total in range(1, order + 1) for k in range(total + 1))


def count_of_order(inputs: int, order: int) -> int:
    """The products of exactly `order` inputs, repeats allowed: n(n + 1)/2 for order 2."""
    return math.comb(inputs + order - 1, order)


def count_up_to(inputs: int, order: int) -> int:
    """The products of 1 to `order` inputs."""
    return math.comb(inputs + order, order) - 1
