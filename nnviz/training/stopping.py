"""When a run has finished. Each rule fires once, so playing on trains further."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.data.builtin.truth_table import TruthTable
from nnviz.data.dataset import Dataset, Split
from nnviz.data.splitting import split_rows
from nnviz.training.experiment import Experiment
from nnviz.training.history import Outcome

# Long enough to watch the line swing to and fro without settling.
HOPELESS_EPOCHS = 20


class Best(NamedTuple):
    """The best epoch that the rules have seen."""

    merit: float  # the accuracy, or minus the error
    epoch: int  # finished epochs
    weights: ndarray | None = None  # kept only for patience to go back to


def split_for(experiment: Experiment, dataset: Dataset) -> Dataset:
    """Where only a test set is held out, the rules borrow training examples while they are on."""
    train, validation = dataset.train, dataset.validation
    if validation and dataset.set_aside is not None and not experiment.has_score_rule:
        places = np.minimum(dataset.set_aside[: len(validation)], len(train))  # some may be erased
        whole = Split(
            np.insert(train.inputs, places, validation.inputs, axis=0),
            np.insert(train.labels, places, validation.labels),
        )
        return replace(dataset, train=whole, validation=None, set_aside=None)
    if validation or not dataset.test or not experiment.has_score_rule:
        return dataset
    kept = split_rows(np.zeros(len(train)) if dataset.is_regression else train.labels).train
    held = np.setdiff1d(np.arange(len(train)), kept)
    if not len(held):
        return dataset
    places = np.searchsorted(kept, held)
    return replace(dataset, train=train[kept], validation=train[held], set_aside=places)


def watches_score(experiment: Experiment) -> bool:
    """Whether some rule needs a score after every epoch."""
    return experiment.has_score_rule or _is_perceptron(experiment)


def after_epoch(experiment: Experiment, epoch: int) -> Outcome | None:
    if experiment.epochs and epoch % experiment.epochs == 0:
        return Outcome("finished", f"Finished {_epochs(epoch)}.")
    return None


def after_score(
    experiment: Experiment, dataset: Dataset, now: Best, best: Best | None
) -> Outcome | None:
    """`best` covers the epochs before this one."""
    target, patience, data = experiment.target_accuracy, experiment.patience, experiment.data
    if _is_perceptron(experiment) and isinstance(data, TruthTable):
        if now.merit == 1:
            return Outcome("finished", "Every row is right, so the perceptron rule stops.")
        if now.epoch % HOPELESS_EPOCHS == 0 and not data.is_separable():
            return Outcome(
                "finished",
                "No line separates the 1s from the 0s, so the perceptron rule can never settle. "
                "This needs a hidden layer.",
            )
    measure = "error" if dataset.is_regression else "accuracy"
    watched = f"{dataset.name_of(dataset.watched)} {measure}"
    if target and now.merit >= target and (best is None or best.merit < target):
        reason = f"Reached the target of {target * 100:g} % {watched} after {_epochs(now.epoch)}."
        return Outcome("finished", reason)
    if patience and best and now.merit <= best.merit and (now.epoch - best.epoch) % patience == 0:
        waited = _epochs(now.epoch - best.epoch)
        return Outcome("finished", f"Stopped: the {watched} has not improved for {waited}.")
    return None


def with_best_kept(outcome: Outcome, best: Best, result: str) -> Outcome:
    kept = f"Kept the best weights, from after {_epochs(best.epoch)} ({result})."
    return outcome._replace(reason=f"{outcome.reason} {kept}")


def _epochs(count: int) -> str:
    return f"{count:,} epoch{'' if count == 1 else 's'}"


def _is_perceptron(experiment: Experiment) -> bool:
    return experiment.output_activation == "step" and not experiment.hidden
