"""What the commands that take files share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from nnviz.data.dataset import Dataset
from nnviz.data.images.image_set import ImageSet
from nnviz.data.reading import quoted
from nnviz.data.tables.dataset import build_dataset
from nnviz.data.tables.parse_cells import name_key
from nnviz.data.tables.plan import plan_table
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files import document
from nnviz.files.atomic import check_writable
from nnviz.files.document import Document
from nnviz.files.model import Model
from nnviz.files.opening import open_data, open_network
from nnviz.nn.activations import ACTIVATIONS
from nnviz.training.experiment import Experiment
from nnviz.training.plane_presets import command_experiments
from nnviz.training.presets import BOOK
from nnviz.training.state import State
from nnviz.typed import parse_number

# The names that `--data` takes besides paths, each with the settings that learn it.
BUILT_IN: dict[str, Experiment] = {"mnist": BOOK} | command_experiments()

HIDDEN_ACTIVATIONS = [name for name in ACTIVATIONS if name != "softmax"]


def add_label_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--label", metavar="COLUMN", help="what to predict: a name, or a number from 1"
    )


def add_reading_options(parser: ArgumentParser) -> None:
    add_label_option(parser)
    parser.add_argument("--hold-out", metavar="SHARE", help="of a file's rows (default: 0.2)")


def add_network_options(parser: ArgumentParser) -> None:
    parser.add_argument("network", type=Path, help=".nnviz, the book's JSON, Ng's .mat or ONNX")
    parser.add_argument(
        "--activation", type=str.lower, choices=HIDDEN_ACTIVATIONS, help="if the file names none"
    )


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def built_in(name: str) -> Experiment | None:
    """A file of the same name is reached as ./name."""
    return BUILT_IN.get(name.lower())


def read_data(name: str) -> Table | ImageSet:
    path = Path(name)
    if path.name == name and not path.suffix and not path.exists():
        raise UserError(
            f"There is no file or built-in data called {quoted(name)}. "
            f"Built in: {', '.join(BUILT_IN)}."
        )
    if not sys.stderr.isatty():
        return open_data(path)
    try:
        return open_data(
            path, lambda done: print(f"\rReading {done:4.0%}", end="", file=sys.stderr)
        )
    finally:
        print("\r" + " " * 12, end="\r", file=sys.stderr)


def held_out(options: Namespace) -> float | None:
    return None if options.hold_out is None else parse_number(options.hold_out, "--hold-out")


def fresh_dataset(data: Table | ImageSet, options: Namespace) -> tuple[Dataset, tuple[str, ...]]:
    """The dataset, and notes on what was left out or filled in."""
    if isinstance(data, Table):
        plan = plan_table(data, options.label)
        return build_dataset(plan, held_out(options)), plan.notes
    name = name_key(data.label.name)
    if options.label and name_key(options.label) not in (name, name.removeprefix("column"), "1"):
        raise UserError(f"{data.name} holds images, whose label is {quoted(data.label.name)}.")
    return data.dataset(held_out(options)), data.notes


def read_network(path: Path, activation: str | None) -> tuple[Model, State | None]:
    """The network, and its whole run if the file is a document."""
    opened = open_network(path)
    state = opened.state if isinstance(opened, Document) else None
    model = Model.of(opened.state, path.name) if isinstance(opened, Document) else opened
    if activation is None:
        return model, state
    named = set(model.network.activations[:-1] or model.network.activations)
    if not model.names_activation:
        return model.with_activation(activation), state
    if named != {activation}:
        raise UserError(
            f"{model.name} says that it uses {' and '.join(sorted(named))}, not {activation}."
        )
    return model, state


def is_document(path: Path) -> bool:
    return path.suffix.lower() == document.SUFFIX


def check_output(path: Path, *inputs: str | Path) -> None:
    check_writable(path)
    if path.exists() and any(Path(other).exists() and path.samefile(other) for other in inputs):
        raise UserError(f"{path.name} is also being read, and would be lost. Choose another name.")
    if path.exists() and path.stat().st_size:
        try:
            open_network(path)
        except UserError:
            raise UserError(
                f"{path.name} holds something other than a network that nnviz opens, "
                "which would be lost. Choose another name."
            ) from None
