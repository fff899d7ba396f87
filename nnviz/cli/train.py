"""`nnviz train`."""

import signal
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nnviz.cli import common
from nnviz.cli.file_options import HIDDEN_ACTIVATIONS, add_reading_options
from nnviz.data.prepare import describe_task
from nnviz.files import document
from nnviz.files.atomic import free_name
from nnviz.files.export import export, exported
from nnviz.files.model import Model
from nnviz.nn.activations import ACTIVATIONS
from nnviz.nn.costs import COSTS
from nnviz.nn.optimizers import OPTIMIZERS
from nnviz.parse_input import parse_batch_size, parse_integer, parse_layers, parse_number
from nnviz.training.experiment import Experiment
from nnviz.training.history import EpochResult
from nnviz.training.presets import PRESETS
from nnviz.training.scoring import score
from nnviz.training.state import State
from nnviz.training.suggest import suggest
from nnviz.training.trainer import Trainer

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
    "patience": (parse_integer, "stop after this many epochs without gain, and keep the best"),
    "seed": (parse_integer, "decides the starting weights and the order of examples"),
}
CHOICES = {
    "activation": (HIDDEN_ACTIVATIONS, "of the hidden layers"),
    "output": (list(ACTIVATIONS), "the output layer's activation"),
    "cost": (list(COSTS), "what training makes small"),
    "init": (["book", "scaled"], "N(0, 1), or scaled by each neuron's number of inputs"),
    "optimizer": (list(OPTIMIZERS), "the update rule"),
}


def add_train_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data", default="mnist", help="a built-in name or a path (default: mnist)"
    )
    add_reading_options(parser)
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
    state, notes = _starting_state(options)
    if path and path.suffix and not common.is_document(path):
        exported(path, Model.of(state))  # a refusal must come before the training
    common.tell(*notes)
    trainer = Trainer(state)
    try:
        with _ending_like_ctrl_c():
            for result in trainer.epochs():
                print(result.describe(trainer.dataset.is_regression), flush=True)
            state = trainer.state()
            assert state.outcome is not None
            if path and state.outcome.kind == "finished":
                _save(path, state)
    except (KeyboardInterrupt, OSError):  # the second when whoever reads the lines has gone
        _save_unfinished(path, trainer.last_snapshot)
        raise
    if state.outcome.kind != "finished":
        common.tell(f"nnviz: {state.outcome.reason}")
        _save_unfinished(path, state)
        return 1
    if state.experiment.has_score_rule:
        common.tell(state.outcome.reason, *_line_of_kept_weights(state))
    return 0


def _save(path: Path, state: State) -> None:
    if common.is_document(path) or not path.suffix:
        document.save(path, state)
    else:
        export(path, Model.of(state))


def _save_unfinished(path: Path | None, state: State) -> None:
    """A run that was cut short never takes the place of one that is there."""
    if path and state.updates:
        _save(free := free_name(path), state)
        common.tell(f"Saved the run so far ({round(state.epochs, 2):,g} epochs) in {free}.")


def _line_of_kept_weights(state: State) -> list[str]:
    """The lines count from epoch 0, so say which one the best weights belong to."""
    best, data = state.best, state.dataset
    if best is None or best.weights is None or best.epoch == state.epoch:
        return []
    result = EpochResult(best.epoch - 1, score(state.network, data, data.examples))
    return [f"They are those of the line '{result.describe(data.is_regression)}'."]


@contextmanager
def _ending_like_ctrl_c() -> Iterator[None]:
    """So that a kill, or the closing of the terminal, also leaves time to save."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # Under nohup, SIGHUP is ignored on purpose.
    taken = [n for n in numbers if is_main and signal.getsignal(n) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _starting_state(options: Namespace) -> tuple[State, tuple[str, ...]]:
    description, (dataset, notes) = common.read_data(options.data, options)
    if not (experiment := common.BUILT_IN.get(options.data.lower())):
        notes = (f"{dataset.name}: {description}.", f"Learning {describe_task(dataset)}.", *notes)
        experiment = suggest(dataset)
    if options.preset:
        experiment = PRESETS[options.preset].but(data=experiment.data).fitted_to(dataset)
        if dataset.is_regression:
            experiment = experiment.but(output="linear", cost="quadratic")
    state = State.begin(_with_options(experiment, options), dataset)
    if aside := len(dataset.train) - len(state.dataset.train):
        notes += (f"Set {aside:,} training examples aside, to tell when to stop.",)
    return state, notes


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
