"""One more layer that turns ten digit outputs into a binary number, as in the book's exercise."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.analysis.predictions import Predictions
from nnviz.analysis.scene import Scene
from nnviz.data.dataset import Dataset
from nnviz.nn.network import Network

PLACES = np.array([8, 4, 2, 1])
DIGITS = tuple(range(10))
LEAST_WEIGHT, WEIGHT, MOST_WEIGHT = 1, 12.0, 30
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


def digits_of(dataset: Dataset) -> tuple[int, ...]:
    """The digit that each output stands for, or nothing if the classes are not the ten digits."""
    names = dataset.class_names
    return tuple(map(int, names)) if sorted(names) == list("0123456789") else ()


class Decoded(NamedTuple):
    """The decoder's work on one example."""

    lamps: ndarray
    number: int
    wanted: int  # the label or, without one, the network's own answer

    @classmethod
    def of(cls, scene: Scene, weight: float) -> "Decoded":
        digits, label = digits_of(scene.dataset), scene.example.label
        lamps = decoder(weight, digits).outputs(scene.a(-1))[0]
        wanted = digits[scene.answer if label is None else int(label)]
        return cls(lamps, int(number_of(lamps)), wanted)

    @property
    def bits(self) -> str:
        return f"{self.number:04b}"

    @property
    def error(self) -> float:
        return worst_error(self.lamps, self.wanted)


@lru_cache(maxsize=1)
def accuracies(predictions: Predictions, weight: float) -> tuple[float, float]:
    """Through the decoder, and without it."""
    digits, labels = digits_of(predictions.dataset), predictions.labels
    numbers = number_of(decoder(weight, digits).outputs(predictions.outputs))
    right = np.mean(numbers == np.take(digits, labels)), np.mean(predictions.answers == labels)
    return float(right[0]), float(right[1])
