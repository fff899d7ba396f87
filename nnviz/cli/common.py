"""What the commands that take files share."""

import csv
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from nnviz.data.dataset import Dataset
from nnviz.data.images.image_set import ImageSet
from nnviz.data.options import AUTOMATIC, ImportOptions, Task
from nnviz.data.prepare import describe_task, prepare
from nnviz.data.reading import quoted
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

TASKS: dict[str, Task] = {
    "classes": "classes",
    "classification": "classes",
    "regression": "regression",
    "numbers": "regression",
}
MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}


def add_reading_options(parser: ArgumentParser, can_hold_out: bool = True) -> None:
    """Those that `import_options` gathers."""
    add = parser.add_argument_group("a file of data (default: as the file suggests)").add_argument
    add("--label", metavar="COLUMN", help="what to predict: a name, or a number from 1")
    add(
        "--task",
        type=str.lower,
        choices=TASKS,
        metavar="classes|regression",
        help="what the label holds",
    )
    add("--features", metavar="COLUMNS", help="what to predict it from, such as age,mass or 2-5")
    if can_hold_out:
        add("--hold-out", metavar="SHARE", help="of the rows, for testing (default: 0.2)")
    add("--sheet", help="of a workbook: a name, or a number from 1")
    add("--as", dest="form", type=str.lower, choices=("table", "images"), help="what its rows are")
    add("--encoding", help="of text, such as utf-8, cp1252 or big5")
    add("--decimal", type=str.lower, choices=MARKS, metavar="point|comma", help="the decimal mark")
    add("--header", type=str.lower, choices=("yes", "no"), help="whether a row names the columns")


def import_options(options: Namespace) -> ImportOptions:
    share, features = getattr(options, "hold_out", None), options.features
    if features is not None:  # a name that holds a comma can be quoted
        cells = next(csv.reader([" ".join(features.splitlines())], skipinitialspace=True))
        features = tuple(filter(None, map(str.strip, cells)))
    return ImportOptions(
        form=options.form,
        sheet=options.sheet,
        encoding=options.encoding,
        decimal=MARKS.get(options.decimal),
        header={"yes": True, "no": False}.get(options.header),
        label=options.label,
        task=TASKS.get(options.task),
        features=features,
        held_out=None if share is None else parse_number(share, "--hold-out"),
    )


def refuse_reading_options(options: Namespace) -> None:
    """For data that is not read from a user's file."""
    if import_options(options) != AUTOMATIC:
        raise UserError(
            "--label, --hold-out and the like are for your own files, not built-in data."
        )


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


def read_data(name: str, options: ImportOptions) -> Table | ImageSet:
    path = Path(name)
    if path.name == name and not path.suffix and not path.exists():
        raise UserError(
            f"There is no file or built-in data called {quoted(name)}. "
            f"Built in: {', '.join(BUILT_IN)}."
        )
    if not sys.stderr.isatty():
        return open_data(path, options=options)
    try:
        return open_data(
            path, lambda done: print(f"\rReading {done:4.0%}", end="", file=sys.stderr), options
        )
    finally:
        print("\r" + " " * 12, end="\r", file=sys.stderr)


def fresh_dataset(name: str, options: Namespace) -> tuple[Dataset, tuple[str, ...]]:
    """A file's dataset, and lines that say how it was read and what is learned from it."""
    chosen = import_options(options)
    data = read_data(name, chosen)
    dataset, notes = prepare(data, chosen)
    return dataset, (
        f"{data.name}: {data.description}.",
        f"Learning {describe_task(dataset)}.",
        *notes,
    )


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
