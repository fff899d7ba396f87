"""The .nnviz document: a whole run, in a zip of one JSON file and some arrays.

docs/files.md describes the format. Any change to it needs a new `VERSION`.
"""

import math
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np
from numpy import ndarray

from nnviz.data.builtin.mnist import Mnist
from nnviz.data.builtin.plane_painting import with_present_names
from nnviz.data.dataset import Dataset, Split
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
from nnviz.nn.parameters import count_parameters
from nnviz.training.experiment import Experiment
from nnviz.training.history import EpochResult, Outcome, Period, Point, Score
from nnviz.training.runs import Run
from nnviz.training.state import State, new_optimizer
from nnviz.training.stopping import Best

VERSION = 2
SUFFIX = ".nnviz"
INDEX = "nnviz.json"
MAX_INDEX_BYTES = 20_000_000
PIECE_BYTES = 1_000_000  # written between chances to cancel
SPLITS = ("train", "validation", "test")
SHOWN = "shown/"  # before the names of the arrays of an earlier moment
MOST_RUNS = 100

Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Document(NamedTuple):
    state: State  # as far as the run has got
    view: dict[str, Any]  # the page's own settings
    runs: tuple[Run, ...] = ()  # the earlier ones that it was being compared with
    shown: State | None = None  # the earlier moment that was on show, after a rewind


class _Version(msgspec.Struct):
    version: int


class _Data(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    schema: Schema


class _State(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    experiment: Experiment
    data: _Data | None  # None: that of the run's end or, there, MNIST as it comes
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
    periods: tuple[Period, ...] = ()
    edited: bool = False


# These are saved as they are, so a new one needs only its line above.
_PLAIN_FIELDS = set(_State.__struct_fields__) & {field.name for field in fields(State)} - {"best"}


class _Run(msgspec.Struct, forbid_unknown_fields=True):
    periods: Annotated[tuple[Period, ...], msgspec.Meta(min_length=1)]
    data_name: str
    is_regression: bool
    examples: Count
    scored_on: Literal["training", "validation", "test"]


class _Index(_State, kw_only=True):
    version: int
    view: dict[str, Any]
    runs: Annotated[list[_Run], msgspec.Meta(max_length=MOST_RUNS)] = []
    shown: _State | None = None


def save(
    path: Path,
    state: State,
    view: msgspec.Struct | Mapping[str, Any] | None = None,
    runs: Sequence[Run] = (),
    shown: State | None = None,
    *,
    compress: bool = True,
    progress: Progress = quietly,
) -> None:
    """Safe on any thread. Autosave should not `compress`: large data is then far quicker."""
    arrays = _arrays(state) | _data_arrays(state)
    arrays |= {f"run{at}/history": _rows(run.history) for at, run in enumerate(runs)}
    has_other_data = shown is not None and shown.dataset is not state.dataset
    if shown:
        earlier = _arrays(shown) | (_data_arrays(shown) if has_other_data else {})
        arrays |= {SHOWN + name: array for name, array in earlier.items()}
    contents = _Index(
        **msgspec.structs.asdict(_described(state)),
        version=VERSION,
        view=msgspec.to_builtins(view or {}, enc_hook=_plain),
        runs=[_Run(*(getattr(run, name) for name in _Run.__struct_fields__)) for run in runs],
        shown=_described(shown, has_other_data) if shown else None,
    )
    index = msgspec.json.encode(contents, enc_hook=_plain)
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
        state = _read_state(archive, "", index, _read_dataset(archive, "", index, progress))
        if index.version == 1:
            state = _from_version_1(state)
        shown = None
        if earlier := index.shown:
            data = _read_dataset(archive, SHOWN, earlier, progress) if earlier.data else None
            shown = _read_state(archive, SHOWN, earlier, data or state.dataset)
            shown = replace(shown, start=state.start) if _same_start(shown, state) else shown
        runs = tuple(
            Run(history=_read_history(archive, f"run{at}/"), **msgspec.structs.asdict(run))
            for at, run in enumerate(index.runs)
        )
        _require(all(run.history for run in runs), "an earlier run has no curves")
        return Document(state, index.view, runs, shown)


def _index_from_version_1(index: dict[str, Any]) -> dict[str, Any]:
    """It had a list of sizes, and another of activations."""
    settings = index["experiment"]
    inputs, *sizes = settings["layers"]
    layers = zip(sizes, settings.pop("activations"), strict=True)
    settings["layers"] = [
        inputs,
        *({"kind": "dense", "units": n, "activation": f} for n, f in layers),
    ]
    return index


def _from_version_1(state: State) -> State:
    """It kept only the latest settings, and its best score might be one of the test set."""
    periods = (Period(0.0, 0, 0.0, state.experiment),) if state.updates else ()
    saw_test_set = state.dataset.test and not state.dataset.validation
    return replace(state, periods=periods, best=None if saw_test_set else state.best)


def _same_start(one: State, other: State) -> bool:
    return one.network.layers == other.network.layers and np.array_equal(
        one.start.flat, other.start.flat
    )


def _plain(value: Any) -> Any:
    """Numbers that came out of an array."""
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(f"{type(value).__name__} cannot be saved")


def _described(state: State, with_data: bool = True) -> _State:
    return _State(
        data=_Data(state.dataset.name, Schema.of(state.dataset)) if with_data else None,
        off=sorted(state.network.off),
        gain=state.network.gain,
        optimizer_steps=state.optimizer.steps,
        best=state.best[:2] if state.best and math.isfinite(state.best.merit) else None,
        **{name: getattr(state, name) for name in _PLAIN_FIELDS},
    )


def _arrays(state: State) -> dict[str, ndarray]:
    weights = state.network.parameters.flat
    arrays = {
        "weights": weights,
        "start": state.start.flat,
        "optimizer": np.array(state.optimizer.memory, weights.dtype).reshape(-1, len(weights)),
        "history": _rows(state.history),
        "log": np.array([(line.epoch, *line.score) for line in state.log], float).reshape(-1, 4),
    }
    if state.best and state.best.weights is not None:
        arrays["best"] = state.best.weights
    return arrays


def _rows(history: Sequence[Point]) -> ndarray:
    return np.array(history, float).reshape(-1, len(Point._fields))


def _data_arrays(state: State) -> dict[str, ndarray]:
    """None for MNIST, which every copy of nnviz has."""
    source = state.experiment.data
    arrays: dict[str, ndarray] = {}
    if not (isinstance(source, Mnist) and source.describes(state.dataset)):
        for name in SPLITS:
            if (split := getattr(state.dataset, name)) is not None:
                arrays |= {f"{name}_inputs": split.inputs, f"{name}_labels": split.labels}
    if state.dataset.set_aside is not None:
        arrays["set_aside"] = state.dataset.set_aside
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
        index = msgspec.json.decode(text)
        return msgspec.convert(_index_from_version_1(index) if version == 1 else index, _Index)
    except msgspec.ValidationError as error:
        raise UserError(f"It is damaged: {' '.join(str(error).split())[:200]}.") from error


def _read_dataset(
    archive: zipfile.ZipFile, folder: str, saved: _State, progress: Progress
) -> Dataset:
    source, data, members = saved.experiment.data, saved.data, archive.namelist()
    if isinstance(source, Mnist) and f"{folder}train_inputs.npy" not in members:
        digits = source.load()
        if data is None or data.schema.transform == digits.transform:
            return digits
        data.schema.check(digits.input_size)
        return replace(digits, transform=data.schema.transform)
    if data is None:
        raise UserError("It is damaged: its data is missing.")
    splits: dict[str, Split] = {}
    for name in SPLITS:
        if name == "train" or f"{folder}{name}_inputs.npy" in members:
            progress(0.8 if splits else 0)
            inputs = _numbers(archive, f"{folder}{name}_inputs", (None, None))
            labels = _numbers(archive, f"{folder}{name}_labels", (len(inputs),))
            _require(np.isfinite(inputs).all() and np.isfinite(labels).all(), "its data holds NaN")
            if classes := len(data.schema.class_names):
                known = ((labels >= 0) & (labels < classes) & (labels % 1 == 0)).all()
                _require(known, "a label is not one of its classes")
            splits[name] = Split(inputs, labels)
    (columns,) = {split.inputs.shape[1] for split in splits.values()}
    data.schema.check(columns)
    dataset = with_present_names(data.schema.dataset(data.name, **splits))
    if dataset.validation and f"{folder}set_aside.npy" in members:
        places = _numbers(archive, f"{folder}set_aside", (None,)).astype(np.intp)
        _require(len(places) >= len(dataset.validation) and places.min() >= 0, "a row is lost")
        return replace(dataset, set_aside=places)
    return dataset


def _read_state(archive: zipfile.ZipFile, folder: str, index: _State, dataset: Dataset) -> State:
    index.experiment.check_fits(dataset)
    layers, optimizer = index.experiment.layers, new_optimizer(index.experiment)
    count, sizes = count_parameters(layers), [layer.size for layer in layers]
    weights, start = (_numbers(archive, folder + name, (count,)) for name in ("weights", "start"))
    memory = _numbers(archive, f"{folder}optimizer", (None, count))
    if not (np.isfinite(weights).all() and np.isfinite(start).all()):
        raise UserError("Some of its weights are NaN or infinite.")
    _require({a.dtype.kind for a in (weights, start, memory)} == {"f"}, "weights must be floats")
    _require(len(memory) in (0, optimizer.slots), "its optimiser's memory does not fit")
    _require(index.position < max(len(dataset.train), 1), "it stands beyond the end of its epoch")
    exist = all(0 <= layer < len(sizes) and 0 <= unit < sizes[layer] for layer, unit in index.off)
    _require(exist, "a switched-off neuron does not exist")
    optimizer.steps, optimizer.memory = index.optimizer_steps, list(memory)
    log = _numbers(archive, f"{folder}log", (None, 4)).tolist()
    best = Best(*index.best) if index.best else None
    if best and f"{folder}best.npy" in archive.namelist():
        best = best._replace(weights=_numbers(archive, f"{folder}best", (count,)))
    network = replace(Network.holding(layers, weights), off=frozenset(index.off), gain=index.gain)
    return State(
        dataset=dataset,
        network=network,
        start=network.parameters.holding(start),
        optimizer=optimizer,
        best=best,
        history=_read_history(archive, folder),
        log=tuple(EpochResult(int(e), Score(cost, value, int(n))) for e, cost, value, n in log),
        **{name: getattr(index, name) for name in _PLAIN_FIELDS},
    )


def _read_history(archive: zipfile.ZipFile, folder: str) -> tuple[Point, ...]:
    rows = _numbers(archive, f"{folder}history", (None, len(Point._fields))).tolist()
    return tuple(Point(epochs, int(updates), *rest) for epochs, updates, *rest in rows)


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
