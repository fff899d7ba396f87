"""How well the presets read MNIST's test digits: `python -m tests.benchmarks.accuracy`."""

import sys
from statistics import median

from nnviz.training.presets import PRESETS
from nnviz.training.trainer import train

SEEDS = (1, 2, 3)
TARGETS = {"book": 9450, "modern": 9800}


def best_epoch(preset, seed):
    return max(result.score.correct for result in train(PRESETS[preset].but(seed=seed)).log)


def meets_target(preset):
    best = [best_epoch(preset, seed) for seed in SEEDS]
    print(
        f"{preset}: the best of {PRESETS[preset].epochs} epochs is {best} for seeds {SEEDS}; "
        f"median {median(best)}, target {TARGETS[preset]}",
        flush=True,
    )
    return median(best) >= TARGETS[preset]


if __name__ == "__main__":
    missed = [preset for preset in TARGETS if not meets_target(preset)]
    sys.exit(f"Below target: {', '.join(missed)}" if missed else 0)
