"""`nnviz train`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from nnviz.cli import common
from nnviz.errors import UserError
from nnviz.files import document
from nnviz.files.export import FORMATS, export, exported
from nnviz.files.model import Model
from nnviz.nn.activations import ACTIVATIONS
from nnviz.nn.costs import COSTS
from nnviz.nn.optimizers import OPTIMIZERS
from nnviz.training.experiment import Experiment
from nnviz.training.presets import PRESETS
from nnviz.training.state import State
from nnviz.training.suggest import suggest
from nnviz.training.trainer import Trainer
from nnviz.typed import parse_batch_size, parse_integer, parse_layers, parse_number

# Each becomes the keyword of that name to `Experiment.but`.
NUMBERS = {
    "layers": (parse_layers, "sizes of all layers, such as 784,30,10"),
    "epochs": (parse_integer, "passes through the training set"),
    "batch_size": (parse_batch_size, "examples in a mini-batch, or 'all'"),
    "learning_rate": (parse_number, "η"),
    "momentum": (parse_number, "μ of --optimizer momentum, β1 of adam"),
    "l1": (parse_number, "adds λ Σ|w| to the cost"),
    "l2": (parse_number, "adds (λ/2) Σw² to the cost; this is the book's λ/n"),
    "dropout": (parse_number, "the share of hidden neurons silenced in training"),
    "decay": (parse_number, "epoch e has the rate η / (1 + decay × e)"),
    "target_accuracy": (parse_number, "stop at this validation accuracy, such as 0.95"),
    "patience": (parse_integer, "stop after this many epochs without improvement"),
    "seed": (parse_integer, "decides the starting weights and the order of examples"),
}
CHOICES = {
    "activation": (common.HIDDEN_ACTIVATIONS, "of the hidden layers"),
    "output": (list(ACTIVATIONS), "the output layer's activation"),
    "cost": (list(COSTS), "what training makes small"),
    "init": (["book", "scaled"], "N(0, 1), or scaled by each neuron's number of inputs"),
    "optimizer": (list(OPTIMIZERS), "the update rule"),
}


def add_train_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data", default="mnist", help="a built-in name or a path (default: mnist)"
    )
    common.add_reading_options(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="as .nnviz, .onnx or .json")
    parser.add_argument(
        "--preset", choices=PRESETS, help="where settings start (default: those that suit the data)"
    )
    for name, (_, text) in NUMBERS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", metavar="N", help=text)
    for name, (choices, text) in CHOICES.items():
        parser.add_argument(f"--{name}", choices=choices, help=text)


def run_train(options: Namespace) -> int:
    path = options.save
    if path:
        common.check_output(path, options.data)
    state = _starting_state(options)
    exports = path and path.suffix.lower() in FORMATS
    if exports:
        exported(path, Model.of(state))  # a refusal must come before the training
    trainer = Trainer(state)
    for result in trainer.epochs():
        print(result.describe(trainer.dataset.is_regression), flush=True)
    assert trainer.outcome is not None
    if trainer.outcome.kind != "finished":
        print(f"nnviz: {trainer.outcome.reason}", file=sys.stderr)
        return 1
    if exports:
        export(path, Model.of(trainer.state()))
    elif path:
        document.save(path, trainer.state())
    return 0


def _starting_state(options: Namespace) -> State:
    if experiment := common.built_in(options.data):
        if options.label or options.hold_out:
            raise UserError("--label and --hold-out are for your own files, not built-in data.")
        dataset = experiment.data.load()
    else:
        dataset, notes = common.fresh_dataset(common.read_data(options.data), options)
        common.tell(notes)
        experiment = suggest(dataset)
    if options.preset:
        experiment = PRESETS[options.preset].but(data=experiment.data).fitted_to(dataset)
        if dataset.is_regression:
            experiment = experiment.but(output="linear", cost="quadratic")
    return State.begin(_with_options(experiment, options), dataset)


def _with_options(experiment: Experiment, options: Namespace) -> Experiment:
    given = {name: value for name, value in vars(options).items() if value is not None}
    changes = {name: given[name] for name in CHOICES if name in given}
    for name, (parse, _) in NUMBERS.items():
        if name in given:
            changes[name] = parse(given[name], f"--{name.replace('_', '-')}")
    if "momentum" in changes and experiment.optimizer == "sgd":
        changes.setdefault("optimizer", "momentum")
    changed = experiment.but(**changes)
    changed.check_trainable()
    return changed
