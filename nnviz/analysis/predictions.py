"""What a network says about each of many examples, and where it goes wrong."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Dataset, Split
from nnviz.nn.network import Network, Pass, answers
from nnviz.training.scoring import piece_size, sample

MOST_EXAMPLES = 10_000


@dataclass(frozen=True, eq=False)
class Sample:
    """Some or all of `dataset.examples`."""

    dataset: Dataset
    rows: ndarray

    @property
    def labels(self) -> ndarray:
        return self.dataset.examples.labels[self.rows]

    @property
    def description(self) -> str:
        """Such as "10,000 test images", or "1,000 of 10,000 test images"."""
        data, total = self.dataset, len(self.dataset.examples)
        part = data.name_of(data.examples)
        noun = "image" if data.transform.image_shape else "example"
        some = f"{len(self.rows):,} of " if len(self.rows) < total else ""
        return f"{some}{total:,} {part} {noun}{'' if total == 1 else 's'}"

    def passes(self, network: Network, check_cancelled: Callable[[], None]) -> Iterator[Pass]:
        size, data = piece_size(network), self.dataset
        for start in range(0, len(self.rows), size):
            check_cancelled()
            raw = data.examples.inputs[self.rows[start : start + size]]
            yield network.forward(data.transform.apply(raw))


def sample_of(dataset: Dataset, most: int) -> Sample:
    numbers = np.arange(len(dataset.examples))
    return Sample(dataset, sample(Split(numbers, numbers), most).labels)


@dataclass(frozen=True, eq=False)
class Predictions(Sample):
    """Examples are known by their place in `rows`."""

    outputs: ndarray
    answers: ndarray  # a class or, for regression, a number in the label's units
    mistakes: ndarray  # the most confident first or, for regression, the largest
    confusion: ndarray  # [label, answer] counts examples; empty for regression

    def confidence(self, place: int) -> float:
        """The output that gave the answer. A lone output of 0.1 says class 0 with 0.9."""
        outputs, answer = self.outputs[place], self.answers[place]
        if len(outputs) == 1:
            return float(outputs[0] if answer else 1 - outputs[0])
        return float(outputs[answer])

    def cell(self, label: int, answer: int) -> ndarray:
        """The examples that one cell of the confusion matrix counts."""
        return np.flatnonzero((self.labels == label) & (self.answers == answer))


def predict_examples(
    network: Network, dataset: Dataset, check_cancelled: Callable[[], None] = lambda: None
) -> Predictions:
    chosen = sample_of(dataset, MOST_EXAMPLES)
    pieces = [(p.z[-1], p.a[-1], answers(p)) for p in chosen.passes(network, check_cancelled)]
    z, outputs, said = (np.concatenate(part) for part in zip(*pieces, strict=True))
    labels, classes = chosen.labels, len(dataset.class_names)
    if dataset.is_regression:
        said = dataset.transform.to_label(outputs[:, 0])
        badness, counts = np.abs(said - labels), np.zeros(0, int)
    else:
        badness = _sureness(network, z, outputs)
        counts = np.bincount(labels.astype(np.intp) * classes + said, minlength=classes**2)
    wrong = np.flatnonzero(said != labels)
    mistakes = wrong[np.argsort(-badness[wrong], kind="stable")]
    return Predictions(
        dataset, chosen.rows, outputs, said, mistakes, counts.reshape(classes, classes)
    )


def _sureness(network: Network, z: ndarray, outputs: ndarray) -> ndarray:
    """In the order of the winning output, but from z, since saturated outputs tie."""
    kind = network.output_activation
    if z.shape[1] == 1:
        return np.abs(z[:, 0] if kind in ("sigmoid", "step") else outputs[:, 0] - 0.5)
    if kind == "softmax":
        ranked = np.sort(z, axis=1)
        return ranked[:, -1] - np.logaddexp.reduce(ranked[:, :-1], axis=1)
    return z.max(axis=1)
