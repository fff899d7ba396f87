"""The .nnviz document: a whole run, in a zip of one JSON file and some arrays.

docs/files.md describes the format. Any change to it needs a new `VERSION`.
"""

import math
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np
from numpy import ndarray

from nnviz.data.dataset import Dataset, Split
from nnviz.data.mnist import Mnist
from nnviz.data.reading import (
    Progress,
    check_bytes,
    open_archive,
    quietly,
    read_array,
    reading,
)
from nnviz.errors import UserError
from nnviz.files.atomic import replacing
from nnviz.files.schema import Schema
from nnviz.nn.network import Network
from nnviz.nn.parameters import Parameters, count_parameters
from nnviz.training.experiment import Experiment
from nnviz.training.history import EpochResult, Outcome, Point, Score
from nnviz.training.state import State, new_optimizer

VERSION = 1
SUFFIX = ".nnviz"
INDEX = "nnviz.json"
MAX_INDEX_BYTES = 20_000_000
PIECE_BYTES = 1_000_000  # written between chances to cancel
SPLITS = ("train", "validation", "test")

Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Document(NamedTuple):
    state: State
    view: dict[str, Any]  # the page's own settings


class _Version(msgspec.Struct):
    version: int


class _Data(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    schema: Schema


class _Index(msgspec.Struct, forbid_unknown_fields=True):
    version: int
    experiment: Experiment
    data: _Data | None  # None for MNIST, which every copy of nnviz has
    off: list[tuple[int, int]]
    gain: float
    given: bool
    optimizer_steps: Count
    epoch: Count
    position: Count
    updates: Count
    seconds: float
    best: tuple[float, Count] | None
    outcome: Outcome | None
    view: dict[str, Any]


def save(
    path: Path,
    state: State,
    view: Mapping[str, Any] | None = None,
    compress: bool = True,
    progress: Progress = quietly,
) -> None:
    """Safe on any thread. Autosave should not `compress`: large data is then far quicker."""
    index = msgspec.json.encode(_index(state, view or {}), enc_hook=_plain)
    arrays = _arrays(state)
    total, done = sum(array.nbytes for array in arrays.values()), 0
    check_bytes(total + MAX_INDEX_BYTES, "would unpack to")
    if len(index) > MAX_INDEX_BYTES:
        raise UserError("The names and settings of this run are too long to save.")
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with replacing(path) as file, zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        archive.writestr(INDEX, msgspec.json.format(index))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                header = np.lib.format.header_data_from_array_1_0(array)
                np.lib.format.write_array_header_1_0(member, header | {"fortran_order": False})
                for piece in np.array_split(array, array.nbytes // PIECE_BYTES + 1):
                    progress(done / total)
                    done += member.write(piece.tobytes())


def load(path: Path, progress: Progress = quietly) -> Document:
    with reading(path, "nnviz document"), open_archive(path) as archive:
        index = _read_index(archive)
        if index.data is not None:
            dataset = _read_dataset(archive, index.data, progress)
        elif isinstance(index.experiment.data, Mnist):
            dataset = index.experiment.data.load()
        else:
            raise UserError("It is damaged: its data is missing.")
        index.experiment.check_fits(dataset)
        return Document(_read_state(archive, index, dataset), index.view)


def _plain(value: Any) -> Any:
    """Numbers that came out of an array."""
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(f"{type(value).__name__} cannot be saved")


def _index(state: State, view: Mapping[str, Any]) -> _Index:
    built_in = isinstance(state.experiment.data, Mnist)
    return _Index(
        version=VERSION,
        experiment=state.experiment,
        data=None if built_in else _Data(state.dataset.name, Schema.of(state.dataset)),
        off=sorted(state.network.off),
        gain=state.network.gain,
        given=state.given,
        optimizer_steps=state.optimizer.steps,
        epoch=state.epoch,
        position=state.position,
        updates=state.updates,
        seconds=state.seconds,
        best=state.best if state.best and math.isfinite(state.best[0]) else None,
        outcome=state.outcome,
        view=dict(view),
    )


def _arrays(state: State) -> dict[str, ndarray]:
    weights = state.network.parameters.flat
    arrays = {
        "weights": weights,
        "start": state.start.flat,
        "optimizer": np.array(state.optimizer.memory, weights.dtype).reshape(-1, len(weights)),
        "history": np.array(state.history, float).reshape(-1, len(Point._fields)),
        "log": np.array([(line.epoch, *line.score) for line in state.log], float).reshape(-1, 4),
    }
    if not isinstance(state.experiment.data, Mnist):
        for name in SPLITS:
            if (split := getattr(state.dataset, name)) is not None:
                arrays |= {f"{name}_inputs": split.inputs, f"{name}_labels": split.labels}
    return arrays


def _read_index(archive: zipfile.ZipFile) -> _Index:
    _require(archive.getinfo(INDEX).file_size <= 3 * MAX_INDEX_BYTES, "its index is far too long")
    text = archive.read(INDEX)
    version = msgspec.json.decode(text, type=_Version).version
    if version > VERSION:
        raise UserError(
            f"It was saved by a newer nnviz (format {version}; this one reads up to {VERSION}). "
            "Update nnviz to open it."
        )
    try:
        return msgspec.json.decode(text, type=_Index)
    except msgspec.ValidationError as error:
        raise UserError(f"It is damaged: {' '.join(str(error).split())[:200]}.") from error


def _read_dataset(archive: zipfile.ZipFile, data: _Data, progress: Progress) -> Dataset:
    splits: dict[str, Split] = {}
    for name in SPLITS:
        if name == "train" or f"{name}_inputs.npy" in archive.namelist():
            progress(0.8 if splits else 0)
            inputs = _numbers(archive, f"{name}_inputs", (None, None))
            labels = _numbers(archive, f"{name}_labels", (len(inputs),))
            _require(np.isfinite(inputs).all() and np.isfinite(labels).all(), "its data holds NaN")
            if classes := len(data.schema.class_names):
                known = ((labels >= 0) & (labels < classes) & (labels % 1 == 0)).all()
                _require(known, "a label is not one of its classes")
            splits[name] = Split(inputs, labels)
    (columns,) = {split.inputs.shape[1] for split in splits.values()}
    data.schema.check(columns)
    return data.schema.dataset(data.name, **splits)


def _read_state(archive: zipfile.ZipFile, index: _Index, dataset: Dataset) -> State:
    sizes, optimizer = index.experiment.layers, new_optimizer(index.experiment)
    count = count_parameters(sizes)
    weights, start = (_numbers(archive, name, (count,)) for name in ("weights", "start"))
    memory = _numbers(archive, "optimizer", (None, count))
    if not (np.isfinite(weights).all() and np.isfinite(start).all()):
        raise UserError("Some of its weights are NaN or infinite.")
    _require({a.dtype.kind for a in (weights, start, memory)} == {"f"}, "weights must be floats")
    _require(len(memory) in (0, optimizer.slots), "its optimiser's memory does not fit")
    _require(index.position < max(len(dataset.train), 1), "it stands beyond the end of its epoch")
    exist = all(0 <= layer < len(sizes) and 0 <= unit < sizes[layer] for layer, unit in index.off)
    _require(exist, "a switched-off neuron does not exist")
    optimizer.steps, optimizer.memory = index.optimizer_steps, list(memory)
    history = _numbers(archive, "history", (None, len(Point._fields))).tolist()
    log = _numbers(archive, "log", (None, 4)).tolist()
    return State(
        index.experiment,
        dataset,
        Network(
            Parameters(sizes, weights),
            index.experiment.activations,
            frozenset(index.off),
            index.gain,
        ),
        Parameters(sizes, start),
        optimizer,
        given=index.given,
        epoch=index.epoch,
        position=index.position,
        updates=index.updates,
        seconds=index.seconds,
        best=index.best,
        history=tuple(Point(epochs, int(updates), *rest) for epochs, updates, *rest in history),
        log=tuple(EpochResult(int(e), Score(cost, value, int(n))) for e, cost, value, n in log),
        outcome=index.outcome,
    )


def _numbers(archive: zipfile.ZipFile, name: str, shape: tuple[int | None, ...]) -> ndarray:
    """None in `shape` stands for any length."""
    array = read_array(archive, f"{name}.npy")
    fits = array.ndim == len(shape) and all(
        wanted in (None, length) for wanted, length in zip(shape, array.shape, strict=True)
    )
    _require(fits and array.dtype.kind in "buif", f"its array {name!r} has the wrong shape or type")
    return array


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise UserError(f"It is damaged: {otherwise}.")
