"""Functions of one, two or three bits, as data to learn."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Literal, Self

import msgspec
import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Dataset, Split
from nnviz.errors import UserError

MOST_INPUTS, MOST_OUTPUTS = 3, 2
LONGEST_NAME = 16


class TruthTable(
    msgspec.Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag="truth-table"
):
    """`targets` lists the wanted output for inputs 00, 01, 10, 11 (x1 first), and `second` that
    of a second output, if there is one."""

    targets: tuple[Literal[0, 1], ...]
    second: tuple[Literal[0, 1], ...] = ()

    def __post_init__(self) -> None:
        if len(self.targets) not in (2, 4, 8):
            raise UserError(f"A truth table has 2, 4 or 8 rows, not {len(self.targets)}.")
        if len(self.second) not in (0, len(self.targets)):
            raise UserError(f"The second output needs {len(self.targets)} targets, like the first.")

    @classmethod
    def of(cls, columns: Sequence[Sequence[float]] | ndarray) -> Self:
        """From the targets of each output."""
        bits: Any = [tuple(map(int, column)) for column in columns]
        return cls(*bits)

    @property
    def columns(self) -> tuple[tuple[int, ...], ...]:
        """The targets of each output."""
        return (self.targets, self.second) if self.second else (self.targets,)

    @property
    def labels(self) -> ndarray:
        """Each row's targets, read as one binary number."""
        return (1 << np.arange(len(self.columns))[::-1]) @ np.array(self.columns)

    @property
    def input_count(self) -> int:
        return len(self.targets).bit_length() - 1

    def rows(self) -> ndarray:
        return np.array(list(product((0.0, 1.0), repeat=self.input_count)))

    def flipped(self, row: int, output: int) -> Self:
        columns = np.array(self.columns)
        columns[output, row] ^= 1
        return self.of(columns)

    def resized(self, inputs: int, outputs: int) -> Self:
        """A new input makes no difference, a lost one is taken as 0, and a new output is 0."""
        old, rows = self.input_count, np.arange(2**inputs)
        columns = np.array([*self.columns, (0,) * 2**old])[:outputs]
        return self.of(columns[:, rows << old >> inputs])

    def is_separable(self) -> bool:
        """Whether each output needs only one perceptron. Weights from −2 to 2 suffice to tell."""
        sums = np.array(list(product(range(-2, 3), repeat=self.input_count))) @ self.rows().T
        return all(
            (sums[:, on].min(1, initial=np.inf) > sums[:, ~on].max(1, initial=-np.inf)).any()
            for on in np.array(self.columns, bool)
        )

    def describes(self, dataset: Dataset) -> bool:
        """Whatever its inputs and outputs have been named."""
        train, is_alike = dataset.train, dataset.has_bits == bool(self.second)
        same_rows = np.array_equal(train.inputs, self.rows())
        return is_alike and same_rows and np.array_equal(train.labels, self.labels)

    def load(self, inputs: Sequence[str] = (), outputs: Sequence[str] = ()) -> Dataset:
        """With these names, as far as they go."""
        count = len(self.columns)
        return Dataset(
            "Truth table",
            Split(self.rows(), self.labels),
            class_names=tuple(f"{label:0{count}b}" for label in range(2**count)),
            column_names=_filled(inputs, "x", self.input_count),
            bit_names=_filled(outputs, "y", count) if outputs or self.second else (),
        )


def given_name(dataset: Dataset, is_output: bool, unit: int) -> str:
    """Empty for an input or an output that goes by its symbol."""
    names, letter = (dataset.bit_names, "y") if is_output else (dataset.column_names, "x")
    return names[unit] if unit < len(names) and names[unit] != f"{letter}{unit + 1}" else ""


def renamed(dataset: Dataset, is_output: bool, unit: int, name: str) -> Dataset:
    """An empty name brings the symbol back."""
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME:
        raise UserError(f"A name can have at most {LONGEST_NAME} characters.")
    inputs, outputs = list(dataset.column_names), list(dataset.bit_names or ["y1"])
    own = outputs if is_output else inputs
    own[unit] = name or f"{'y' if is_output else 'x'}{unit + 1}"
    if [*inputs, *outputs].count(own[unit]) > 1:
        raise UserError(f"Another input or output is called “{own[unit]}” already.")
    return replace(dataset, column_names=tuple(inputs), bit_names=tuple(outputs))


def _filled(names: Sequence[str], letter: str, count: int) -> tuple[str, ...]:
    return (*names[:count], *(f"{letter}{at + 1}" for at in range(len(names), count)))
