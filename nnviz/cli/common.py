"""What the commands that take files share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from nnviz.cli.file_options import add_assumption_options, add_reading_options, import_options
from nnviz.data.builtin.mnist import Mnist
from nnviz.data.dataset import Dataset
from nnviz.data.options import ImportOptions
from nnviz.data.reading import quoted
from nnviz.errors import UserError
from nnviz.files import document
from nnviz.files.atomic import check_writable
from nnviz.files.document import Document
from nnviz.files.importing.assumptions import Assumptions, check_assumptions
from nnviz.files.importing.pipeline import ImportedData, ImportedNetwork, Importer
from nnviz.files.importing.read import read_network_file
from nnviz.files.model import Model
from nnviz.training.experiment import Experiment
from nnviz.training.plane_presets import command_experiments
from nnviz.training.presets import BOOK

# The names that `--data` takes besides paths, each with the settings that learn it.
BUILT_IN: dict[str, Experiment] = {"mnist": BOOK} | command_experiments()


def add_network_options(parser: ArgumentParser, data_help: str) -> None:
    parser.add_argument("network", type=Path, help=".nnviz, the book's JSON, Ng's .mat or ONNX")
    parser.add_argument("--data", help=f"a built-in name or a path, {data_help}")
    add_assumption_options(parser)
    add_reading_options(parser, can_hold_out=False)


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def built_in(name: str) -> Experiment | None:
    """A file of the same name is reached as ./name."""
    return BUILT_IN.get(name.lower())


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
    if not sys.stderr.isatty():
        yield Importer(options, given)
        return
    try:
        yield Importer(options, given, progress=_show_progress)
    finally:
        print("\r" + " " * 12, end="\r", file=sys.stderr)


def _show_progress(done: float) -> None:
    print(f"\rReading {done:4.0%}", end="", file=sys.stderr)


def read_data(name: str, options: Namespace) -> ImportedData:
    with importer(import_options(options)) as files:
        return files.data(data_path(name))


def read_network(path: Path) -> tuple[Model, Document | None]:
    """The network, and the whole document if it is in one."""
    opened = read_network_file(path)
    return (
        (opened, None) if isinstance(opened, Model) else (Model.of(opened.state, path.name), opened)
    )


def on_data(model: Model, options: Namespace, held_out: float | None) -> ImportedNetwork:
    """On that of `--data`, or on MNIST. With nothing held out, every row of a file is scored."""
    experiment = built_in(options.data or "mnist")
    data: Path | Dataset | None = None
    if experiment is None:
        data = data_path(options.data)
    elif not isinstance(experiment.data, Mnist):
        data = experiment.data.load()
        if (columns := data.train.inputs.shape[1]) != model.columns:
            raise UserError(
                f"{model.name} takes {model.columns} inputs, but {data.name} has {columns}."
            )
    chosen = replace(import_options(options), held_out=held_out)
    with importer(chosen, assumptions(options)) as files:
        imported = files.network(model, data)
    tell(imported.notes)
    if imported.measured:
        overrules = " or ".join(
            f"--{name}" for name, one in imported.assumed._asdict().items() if one
        )
        tell([f"{imported.measured} Overrule that with {overrules}."])
    return imported


def assumptions(options: Namespace) -> Assumptions:
    return Assumptions(options.activation, options.scaling, options.output)


def assumptions_without_data(model: Model, options: Namespace) -> Assumptions:
    """With nothing to try it on, what the user has not given is as usual."""
    given = assumptions(options)
    check_assumptions(model, given)
    if not (model.names_activation or given.activation):
        tell(
            [f"{model.name} names no activation, so sigmoid was taken. Give --data to try others."]
        )
    return given


def is_document(path: Path) -> bool:
    return path.suffix.lower() == document.SUFFIX


def check_output(path: Path, *inputs: str | Path) -> None:
    check_writable(path)
    if path.exists() and any(Path(other).exists() and path.samefile(other) for other in inputs):
        raise UserError(f"{path.name} is also being read, and would be lost. Choose another name.")
    if path.exists() and path.stat().st_size:
        try:
            read_network_file(path)
        except UserError:
            raise UserError(
                f"{path.name} holds something other than a network that nnviz opens, "
                "which would be lost. Choose another name."
            ) from None
