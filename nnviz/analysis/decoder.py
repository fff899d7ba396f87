"""One more layer that turns ten digit outputs into a binary number, as in the book's exercise."""

from collections.abc import Sequence

import numpy as np
from numpy import ndarray

from nnviz.nn.network import Network

PLACES = np.array([8, 4, 2, 1])
DIGITS = tuple(range(10))
WEIGHT = 12.0
SURE, UNSURE = 0.99, 0.01  # what the exercise assumes of the right output, and of the others


def bits_of(digits: ndarray | int) -> ndarray:
    """6 gives 0, 1, 1, 0. Several digits give a row each."""
    return np.asarray(digits)[..., None] // PLACES % 2


def decoder(weight: float = WEIGHT, digits: Sequence[int] = DIGITS) -> Network:
    """Each output feeds the bits that its digit has, with `weight`. Each bias is −weight / 2."""
    weights = bits_of(np.array(digits)).T * float(weight)
    biases = np.full(len(PLACES), -weight / 2)
    return Network.from_theta([np.column_stack([biases, weights])], "sigmoid")


def number_of(lamps: ndarray) -> ndarray:
    """A bit is on above 0.5. The result may be 10 to 15, which is no digit."""
    return (lamps > 0.5) @ PLACES


def worst_error(lamps: ndarray, digits: ndarray | int) -> float:
    """How far the worst lamp is from the bit that it should show."""
    return float(np.abs(lamps - bits_of(digits)).max())


def ideal_error(weight: float) -> float:
    """The worst error over all ten digits, for outputs that are just as the exercise assumes."""
    outputs = np.where(np.eye(len(DIGITS)), SURE, UNSURE)
    return worst_error(decoder(weight).outputs(outputs), np.array(DIGITS))
