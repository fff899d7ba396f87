"""What the commands that take files share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from nnviz.cli import file_options
from nnviz.data.builtin.mnist import Mnist
from nnviz.data.dataset import Dataset
from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.data.prepare import Prepared
from nnviz.data.reading import quoted
from nnviz.errors import UserError
from nnviz.files import document
from nnviz.files.atomic import check_writable
from nnviz.files.document import Document
from nnviz.files.importing.assumptions import Assumptions, assuming, check_assumptions
from nnviz.files.importing.pipeline import ImportedNetwork, Importer
from nnviz.files.importing.read import read_network_file
from nnviz.files.model import Model
from nnviz.training.experiment import Experiment
from nnviz.training.plane_presets import command_experiments
from nnviz.training.presets import BOOK

# The names that `--data` takes besides paths, each with the settings that learn it.
# A file of the same name is reached as ./name.
BUILT_IN: dict[str, Experiment] = {"mnist": BOOK} | command_experiments()


def add_network_options(parser: ArgumentParser, data_help: str) -> None:
    parser.add_argument("network", type=Path, help=".nnviz, the book's JSON, Ng's .mat or ONNX")
    parser.add_argument("--data", help=f"a built-in name or a path, {data_help}")
    file_options.add_assumption_options(parser)
    file_options.add_reading_options(parser, can_hold_out=False)


def tell(*notes: str) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def data_path(name: str) -> Path:
    path = Path(name)
    if path.name == name and not path.suffix and not path.exists():
        raise UserError(
            f"There is no file or built-in data called {quoted(name)}. "
            f"Built in: {', '.join(BUILT_IN)}."
        )
    return path


@contextmanager
def importer(options: ImportOptions, given: Assumptions = Assumptions()) -> Iterator[Importer]:
    """One that shows its progress, in a terminal."""
    try:
        yield Importer(options, given, progress=lambda done: _show(f"Reading {done:4.0%}"))
    finally:
        _show(" " * 12)


def _show(status: str) -> None:
    if sys.stderr.isatty():
        print(status, end="\r", file=sys.stderr)


def read_data(name: str, options: Namespace) -> tuple[str, Prepared]:
    """How it was read, and what came of it."""
    chosen = file_options.import_options(options)
    if experiment := BUILT_IN.get(name.lower()):
        if chosen != AUTOMATIC:
            raise UserError("--label and the like are for your own files, not built-in data.")
        return "Built in", Prepared(experiment.data.load(), ())
    with importer(chosen) as files:
        source, prepared = files.data(data_path(name))
    return source.description, prepared


def read_network(options: Namespace) -> tuple[Model, Document | None]:
    """The network, and the whole document if it is in one."""
    opened = read_network_file(options.network)
    model = opened if isinstance(opened, Model) else Model.of(opened.state, options.network.name)
    check_assumptions(model, assumptions(options))
    return model, opened if isinstance(opened, Document) else None


def on_data(model: Model, options: Namespace, held_out: float | None) -> ImportedNetwork:
    """On that of `--data`, or on MNIST. With nothing held out, every row of a file is scored."""
    experiment = BUILT_IN.get((options.data or "mnist").lower())
    data: Path | Dataset | None = None
    if experiment is None:
        data = data_path(options.data)
    elif not isinstance(experiment.data, Mnist):
        data = experiment.data.load()
        if (columns := data.train.inputs.shape[1]) != model.columns:
            raise UserError(
                f"{model.name} takes {model.columns} inputs, but {data.name} has {columns}."
            )
    chosen = replace(file_options.import_options(options), held_out=held_out)
    with importer(chosen, assumptions(options)) as files:
        imported = files.network(model, data)
    tell(*imported.notes)
    if imported.measured:
        names = (f"--{name}" for name, one in imported.assumed._asdict().items() if one)
        tell(f"{imported.measured} Overrule that with {' or '.join(names)}.")
    if imported.doubt:
        data = imported.state.dataset
        tell(f"On {data.name}: {imported.score.describe(data.is_regression)}. {imported.doubt}")
    return imported


def assumptions(options: Namespace) -> Assumptions:
    return Assumptions(*file_options.given_assumptions(options))


def without_data(model: Model, options: Namespace) -> Model:
    """With nothing to try it on, what the user has not given is as usual."""
    if not (model.names_activation or options.activation):
        tell(f"{model.name} names no activation, so sigmoid was taken. Give --data to try others.")
    return assuming(model, assumptions(options), None)


def is_document(path: Path) -> bool:
    return path.suffix.lower() == document.SUFFIX


def check_output(path: Path, *inputs: str | Path | None) -> None:
    check_writable(path)
    file_options.check_apart(path, *inputs)
    if path.exists() and path.stat().st_size:
        try:
            read_network_file(path)
        except UserError:
            raise UserError(
                f"{path.name} holds something other than a network that nnviz opens, "
                "which would be lost. Choose another name."
            ) from None
