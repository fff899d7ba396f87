"""Labelled examples, split into the part to learn from and the parts held out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy import ndarray

from nnviz.data.encoding import Feature
from nnviz.data.transform import Transform

SPLITS = ("train", "validation", "test")


@dataclass(frozen=True, eq=False)
class Split:
    """Raw `inputs`, shape (examples, columns), and a class index or a number for each."""

    inputs: ndarray
    labels: ndarray

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: ndarray | slice) -> "Split":
        return Split(self.inputs[rows], self.labels[rows])


@dataclass(frozen=True, eq=False)
class Dataset:
    """Never changed once made, so threads and snapshots share it. Absent splits are None."""

    name: str
    train: Split
    validation: Split | None = None
    test: Split | None = None
    transform: Transform = Transform()
    class_names: tuple[str, ...] = ()  # empty for regression
    column_names: tuple[str, ...] = ()  # of the raw inputs; empty for images
    label_name: str = "y"
    encoding: tuple[Feature, ...] = ()  # how a user's table became the raw inputs
    # If the validation examples were taken from `train`, the row of it that each stood before.
    set_aside: ndarray | None = None
    # Of outputs that are each a binary digit of the label, the highest first, and not rivals.
    bit_names: tuple[str, ...] = ()

    @property
    def is_regression(self) -> bool:
        return not self.class_names

    @property
    def has_bits(self) -> bool:
        """Whether there are several outputs, each of which is right or wrong by itself."""
        return len(self.bit_names) > 1

    @property
    def output_names(self) -> tuple[str, ...]:
        """What each output stands for, where there are several."""
        return self.bit_names if self.has_bits else self.class_names

    @property
    def held_out(self) -> Split | None:
        """What the curves look at."""
        return self.validation or self.test

    @property
    def watched(self) -> Split:
        """What stopping rules look at. Stopping on the test set would flatter its score."""
        return self.validation or self.train

    @property
    def examples(self) -> Split:
        """What the user browses and the log reports: the test set, where there is one."""
        return self.test or self.validation or self.train

    def name_of(self, split: Split | None) -> str:
        """What users call one of this set's splits. With none held out, training stands in."""
        if split is None or split is self.train:
            return "training"
        return "validation" if split is self.validation else "test"

    @cached_property
    def input_size(self) -> int:
        return self.transform.apply(self.train.inputs[:1]).shape[1]

    @cached_property
    def dtype(self) -> np.dtype:
        return self.transform.apply(self.train.inputs[:1]).dtype

    @cached_property
    def paper_is_white(self) -> bool:
        """For pictures, judged by a corner. MNIST's paper is 0."""
        return bool(self.examples.inputs[:100, 0].mean() > 200)

    @property
    def output_sizes(self) -> tuple[int, ...]:
        """The sizes of output layer that fit, the usual one first."""
        if self.has_bits:
            return (len(self.bit_names),)
        classes = len(self.class_names)
        return (1, 2) if classes == 2 else (max(classes, 1),)

    def targets(self, labels: ndarray, outputs: int) -> ndarray:
        """What the output layer should give: a one-hot row, 0s and 1s, or a scaled number."""
        if outputs == 1:
            scaled = (labels - self.transform.label_offset) / self.transform.label_scale
            return scaled.astype(self.dtype)[:, None]
        if self.has_bits:
            return (labels.astype(int)[:, None] >> np.arange(outputs)[::-1] & 1).astype(self.dtype)
        return (labels[:, None] == np.arange(outputs)).astype(self.dtype)

    def batch(self, split: Split, outputs: int) -> tuple[ndarray, ndarray]:
        """The network's inputs and targets for these examples."""
        return self.transform.apply(split.inputs), self.targets(split.labels, outputs)

    def guessing_score(self, split: Split | None = None) -> float:
        """The score of ignoring the input, and always giving the commonest training label or, for
        regression, their mean. By default it is on the examples that the curves show."""
        labels = (split or self.held_out or self.train).labels
        if self.is_regression:
            return float(np.sqrt(np.mean(np.square(labels - self._usual_label))))
        return float(np.mean(labels == self._usual_label))

    @cached_property
    def _usual_label(self) -> float:
        labels = self.train.labels
        return float(
            labels.mean() if self.is_regression else np.bincount(labels.astype(int)).argmax()
        )


def splits(dataset: Dataset) -> dict[str, Split]:
    """Those that exist, by the name of their field."""
    return {name: split for name in SPLITS if (split := getattr(dataset, name))}
