"""Functions of one, two or three bits, as data to learn."""

from itertools import product
from typing import Literal

import msgspec
import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Dataset, Split
from nnviz.errors import UserError


class TruthTable(
    msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="truth-table"
):
    """`targets` lists the wanted output for inputs 00, 01, 10, 11 (x1 first)."""

    targets: tuple[Literal[0, 1], ...]

    def __post_init__(self) -> None:
        if len(self.targets) not in (2, 4, 8):
            raise UserError(f"A truth table has 2, 4 or 8 rows, not {len(self.targets)}.")

    @property
    def input_count(self) -> int:
        return len(self.targets).bit_length() - 1

    def rows(self) -> ndarray:
        return np.array(list(product((0.0, 1.0), repeat=self.input_count)))

    def is_separable(self) -> bool:
        """Whether one perceptron can compute it. For three inputs, weights from −2 to 2 suffice."""
        weights = np.array(list(product(range(-2, 3), repeat=self.input_count)))
        sums, on = weights @ self.rows().T, np.array(self.targets, bool)
        lowest_on = sums[:, on].min(axis=1, initial=np.inf)
        return bool((lowest_on > sums[:, ~on].max(axis=1, initial=-np.inf)).any())

    def describes(self, dataset: Dataset) -> bool:
        train = dataset.train
        return np.array_equal(train.inputs, self.rows()) and tuple(train.labels) == self.targets

    def load(self) -> Dataset:
        return Dataset(
            "Truth table",
            Split(self.rows(), np.array(self.targets)),
            class_names=("0", "1"),
            column_names=tuple(f"x{index + 1}" for index in range(self.input_count)),
        )
