"""Hand-made input features of two-dimensional data, named like `x1^2*x2` or `sin(x1)`."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy import ndarray

from nnviz.errors import UserError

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
    for values, term in zip(columns, terms, strict=True):
        for column, power in factors(term):
            x = points[:, column]
            values *= np.sin(x) if power is None else x**power
    return columns.T
