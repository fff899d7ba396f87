"""Points in a plane: the built-in sets, and the features that one or two columns can be given."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np
from numpy import ndarray

from nnviz.data.builtin.plane_shapes import REACH, SHAPES, ShapeName
from nnviz.data.dataset import Dataset, Split
from nnviz.data.features import MAX_ORDER, PLAIN, degree, factors
from nnviz.errors import UserError

CLASS_NAMES = ("yellow", "purple", "pink", "grey", "red", "brown")
FEWEST_POINTS, MOST_POINTS = 10, 100_000
NOISE_SPREAD = 1.5  # the standard deviation that a noise of 1 adds to each coordinate


class PlaneSet(
    msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="plane"
):
    """With one seed, more points only add to the set, and more noise only moves it further."""

    shape: ShapeName = "circle"
    classes: int = 2  # surfaces have none, and ignore it
    points: int = 500
    noise: float = 0.0  # from 0 to 1
    train_share: float = 0.5  # the rest is the test set
    features: tuple[str, ...] = PLAIN
    draw: int = 1  # the seed of the points, apart from that of the network

    def __post_init__(self) -> None:
        if self.shape not in SHAPES:
            raise UserError(f"There is no set {self.shape!r}. Choose from {', '.join(SHAPES)}.")
        for what, value, low, high in [
            ("number of classes", self.classes, 2, len(CLASS_NAMES)),
            ("number of points", self.points, FEWEST_POINTS, MOST_POINTS),
            ("noise", self.noise, 0, 1),
            ("training share", self.train_share, 0.1, 1),
            ("seed of the points", self.draw, 0, 2**32 - 1),
        ]:
            if not low <= value <= high:
                raise UserError(f"The {what} must be from {low:,} to {high:,}.")
        _check_features(self.features)

    def describes(self, dataset: Dataset) -> bool:
        shape = SHAPES[self.shape]
        return dataset.name == shape.title and dataset.column_names == PLAIN[: shape.inputs]

    def load(self) -> Dataset:
        shape, is_blank = SHAPES[self.shape], self.shape == "blank"
        count = self.classes if is_blank else self.points
        labels = np.arange(count) % self.classes  # in turn, so that any share is balanced
        u, v = np.random.default_rng((self.draw, 0)).random((count, 2)).T
        jitter = np.random.default_rng((self.draw, 1)).standard_normal((count, 2)) * self.noise
        points = shape.place(labels, self.classes, u, v)
        if shape.surface:
            labels = shape.surface(points) + jitter[:, 0] / 2
        elif not is_blank:
            points = _folded(points + jitter * NOISE_SPREAD)
        everything = Split(points, labels)
        cut = count if is_blank else round(count * self.train_share)
        dataset = Dataset(
            shape.title,
            everything[:cut],
            test=everything[cut:] or None,
            class_names=() if shape.surface else CLASS_NAMES[: self.classes],
            column_names=PLAIN[: shape.inputs],
        )
        return with_features(dataset, self.features)


def columns_of(dataset: Dataset) -> tuple[str, ...]:
    """x1 and x2, or x1 alone."""
    return PLAIN[: dataset.train.inputs.shape[1]]


def has_one_input(dataset: Dataset) -> bool:
    return len(columns_of(dataset)) == 1


def features_of(dataset: Dataset) -> tuple[str, ...]:
    return dataset.transform.terms or columns_of(dataset)


def can_have(dataset: Dataset, term: str) -> bool:
    return all(column < len(columns_of(dataset)) for column, _ in factors(term))


def with_features(dataset: Dataset, features: Sequence[str]) -> Dataset:
    """The same points, given to the network as those of these features that they can have."""
    features = [term for term in features if can_have(dataset, term)]
    _check_features(features)
    change = shrinkage(features) / shrinkage(features_of(dataset))
    transform = msgspec.structs.replace(
        dataset.transform,
        terms=() if tuple(features) == columns_of(dataset) else tuple(features),
        scale=tuple(float(f"{scale * change:.14g}") for scale in dataset.transform.scale),
    )
    return replace(dataset, transform=transform)


def shrinkage(features: Sequence[str]) -> float:
    """What x1 and x2 are multiplied by first, so that no power dwarfs the rest.

    It is 1 up to squares. Beyond them it keeps the highest power about as large as a square.
    """
    order = max(2, *map(degree, features))
    return round(REACH ** (2 / order - 1), 1 if order < 6 else 2)


def _check_features(features: Sequence[str]) -> None:
    if not features:
        raise UserError("The network needs at least one feature.")
    if max(map(degree, features)) > MAX_ORDER:
        raise UserError(f"Features can be of order {MAX_ORDER} at most.")


def _folded(points: ndarray) -> ndarray:
    """Points that noise has thrown off the plane bounce back in, so that all are seen."""
    return REACH - np.abs((points + REACH) % (4 * REACH) - 2 * REACH)
