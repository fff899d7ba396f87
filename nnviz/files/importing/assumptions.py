"""What a network's file leaves unsaid, its activation and the scaling of its inputs, by trial."""

from dataclasses import dataclass, replace
from itertools import product, starmap
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Dataset, Split
from nnviz.data.reading import Progress, quietly
from nnviz.data.scalings import fitted_scaling, fixed_scaling, usual_scalings
from nnviz.errors import UserError
from nnviz.files.model import Model
from nnviz.nn.costs import COSTS
from nnviz.nn.network import answers
from nnviz.training.scoring import piece_size, pieces, sample

USUAL_ACTIVATIONS = ("sigmoid", "relu", "tanh")
OUTPUTS = {"linear": "a plain output", "same": "the same activation at the output"}
TRIAL_WORK = 3e8
TRIAL_EXAMPLES = (500, 3000)  # the fewest and the most
CHANCE = 2  # standard errors
LEAST_GAIN = 0.2  # of the way from guessing to a perfect score


class Assumptions(NamedTuple):
    """None where the file says it, or where it has yet to be chosen."""

    activation: str | None = None
    scaling: str | None = None
    output: str | None = None  # "linear", or the "same" activation as the hidden layers


class Trial(NamedTuple):
    score: float  # the accuracy or the error
    cost: float
    right: ndarray  # for each example; empty for regression


@dataclass(frozen=True, eq=False)
class Trials:
    """How a network does on a sample of the training examples, under each assumption."""

    model: Model
    dataset: Dataset
    results: dict[Assumptions, Trial]  # the likeliest first

    @property
    def best(self) -> Assumptions:
        """Where nothing beats guessing, the likeliest."""
        networks = dict.fromkeys(key._replace(scaling=None) for key in self.results)
        best = max(map(self._best_scaled, networks), key=self.merit)
        data = self.dataset
        is_lost = is_near_guessing(self.results[best].score, data, data.train)
        return next(iter(self.results)) if is_lost else best

    def _best_scaled(self, network: Assumptions) -> Assumptions:
        """Of the scalings that score within chance of the best, the one with the lowest cost.

        Several often score alike, but a wrong one makes the network too sure or too unsure.
        """
        results = {k: one for k, one in self.results.items() if k._replace(scaling=None) == network}
        top = results[max(results, key=self.merit)].right
        close = [
            key
            for key, one in results.items()
            if top.sum() - one.right.sum() <= CHANCE * np.sqrt(np.sum(top != one.right))
        ]
        return min(close, key=lambda key: np.nan_to_num(results[key].cost, nan=np.inf))

    def merit(self, key: Assumptions) -> float:
        score = self.results[key].score
        return float(np.nan_to_num(-score if self.dataset.is_regression else score, nan=-np.inf))


def try_assumptions(
    model: Model, dataset: Dataset, given: Assumptions, progress: Progress = quietly
) -> Trials:
    """Every usual activation and scaling that neither the file nor the user has given."""
    check_assumptions(model, given)
    network, is_open = model.network, not model.names_activation
    scalings = dict.fromkeys([model.usual_scaling, *usual_scalings(_shape(model))])
    usual = (
        USUAL_ACTIVATIONS if is_open else [None],
        scalings if model.is_foreign else [None],
        # Of several outputs the largest wins, whatever their activation.
        ("linear", "same") if is_open and network.hidden and network.output_size == 1 else [None],
    )
    tried = ([said] if said else names for said, names in zip(given, usual, strict=True))
    keys = list(starmap(Assumptions, product(*tried)))
    size = int(np.clip(TRIAL_WORK / model.network.work, *TRIAL_EXAMPLES))
    examples, results = sample(dataset.train, size), {}
    for done, key in enumerate(keys):
        progress(done / len(keys))
        results[key] = _trial(assuming(model, key, dataset), dataset, examples)
    return Trials(model, dataset, results)


def check_assumptions(model: Model, given: Assumptions) -> None:
    """That they do not contradict the file."""
    named = {layer.activation for layer in model.network.hidden or model.network.layers[1:]}
    if given.activation and model.names_activation and named != {given.activation}:
        raise UserError(
            f"{model.name} says that it uses {' and '.join(sorted(named))}, not {given.activation}."
        )
    if given.output and model.names_activation:
        raise UserError(f"{model.name} names its activations, so leave --output out.")
    if given.scaling and not model.is_foreign:
        raise UserError(f"{model.name} holds its own scaling, so leave --scaling out.")
    if given.scaling not in (None, "raw", *(usual := usual_scalings(_shape(model)))):
        kind = "these pictures" if _shape(model) else "a table"
        raise UserError(f"The scalings for {kind} are {', '.join(usual)}.")


def assuming(model: Model, assumed: Assumptions, dataset: Dataset | None) -> Model:
    if not model.names_activation:
        model = model.with_activation(assumed.activation or "sigmoid", assumed.output)
        model = model.as_classifier() if dataset and dataset.class_names else model
    if assumed.scaling is None:
        return model
    if scaling := fixed_scaling(assumed.scaling, model.white):
        return model.with_scaling(scaling)
    if dataset is None:
        raise UserError(f"--scaling {assumed.scaling} needs the data that was trained on: --data.")
    return model.with_scaling(fitted_scaling(assumed.scaling, dataset))


def describe(model: Model, assumed: Assumptions) -> str:
    """Such as "ReLU and pixels from 0 to 1"."""
    titles = {"raw": "unscaled"} | usual_scalings(_shape(model))
    parts = [assumed.activation.replace("relu", "ReLU")] if assumed.activation else []
    if assumed.output:
        parts.append(OUTPUTS[assumed.output])
    if assumed.scaling:
        title, noun = titles[assumed.scaling], "pixels" if _shape(model) else "inputs"
        parts.append(f"{noun} from {title}" if " to " in title else f"{title} {noun}")
    return " and ".join(parts)


def is_near_guessing(score: float, dataset: Dataset, split: Split) -> bool:
    guess, perfect = dataset.guessing_score(split), 0 if dataset.is_regression else 1
    if guess == perfect:  # one class alone
        guess = 1 / max(len(dataset.class_names), 2)
    return not (score - guess) / (perfect - guess) >= LEAST_GAIN


def _shape(model: Model) -> tuple[int, int] | None:
    return model.schema.transform.image_shape


def _trial(model: Model, dataset: Dataset, examples: Split) -> Trial:
    dataset = replace(dataset, transform=model.schema.transform)
    network = model.as_classifier().network if dataset.class_names else model.network
    output = network.functions[-1]
    is_probability = output.name in ("sigmoid", "softmax") and not dataset.is_regression
    cost = COSTS["cross-entropy" if is_probability else "quadratic"]
    costs, right = [], []
    with np.errstate(all="ignore"):
        for piece in pieces(examples, piece_size(network)):
            inputs, targets = dataset.batch(piece, network.output_size)
            forward = network.forward(inputs)
            costs.append(cost.value(forward.z[-1], forward.a[-1], targets, output))
            right.append(answers(forward, dataset.has_bits) == piece.labels)
    mean = float(np.concatenate(costs).mean())
    if dataset.is_regression:
        return Trial((2 * mean) ** 0.5 * dataset.transform.label_scale, mean, np.empty(0, bool))
    return Trial(float(np.concatenate(right).mean()), mean, np.concatenate(right))
