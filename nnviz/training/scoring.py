"""Cost and accuracy over whole sets, in pieces that keep memory small."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from nnviz.data.dataset import Dataset, Split
from nnviz.nn.costs import COSTS, CostName
from nnviz.nn.network import Network, answers
from nnviz.training.history import Score

# A piece of about this many numbers stays in the processor's cache.
PIECE_VALUES = 200_000
MIN_PIECE = 128


def piece_size(network: Network) -> int:
    return max(MIN_PIECE, PIECE_VALUES // network.values)


def pieces(split: Split, size: int) -> Iterator[Split]:
    return (split[start : start + size] for start in range(0, len(split), size))


def score(
    network: Network,
    dataset: Dataset,
    split: Split,
    cost: CostName = "quadratic",
    check_cancelled: Callable[[], None] = lambda: None,
) -> Score:
    """The mean cost, without any penalty, and the accuracy or RMS error."""
    total_cost = total = 0.0
    for piece in pieces(split, piece_size(network)):
        check_cancelled()
        inputs, targets = dataset.batch(piece, network.output_size)
        forward = network.forward(inputs)
        z, a = forward.z[-1], forward.a[-1]
        total_cost += float(COSTS[cost].value(z, a, targets, network.functions[-1]).sum())
        if dataset.is_regression:
            total += float(np.square(a - targets).sum())
        else:
            total += int(np.count_nonzero(answers(forward, dataset.has_bits) == piece.labels))
    mean = total / len(split)
    value = mean**0.5 * dataset.transform.label_scale if dataset.is_regression else mean
    return Score(total_cost / len(split), value, len(split))


def sample(split: Split, most: int) -> Split:
    """At most `most` examples, in their order, and the same ones every time."""
    return split if len(split) <= most else split[_sampled_rows(len(split), most)]


@lru_cache(maxsize=16)
def _sampled_rows(examples: int, count: int) -> np.ndarray:
    # At random: every second row of a file that lists two classes in turn holds only one.
    return np.sort(np.random.default_rng(0).choice(examples, count, replace=False))
