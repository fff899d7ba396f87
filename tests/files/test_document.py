import errno
import io
import json
import os
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnviz.data import reading
from nnviz.data.builtin.plane import PlaneSet
from nnviz.data.dataset import Dataset, Split
from nnviz.errors import UserError
from nnviz.files import document
from nnviz.files.schema import Schema
from nnviz.training import edits
from nnviz.training.experiment import Experiment
from nnviz.training.presets import BOOK, gate_state
from nnviz.training.runs import Run
from nnviz.training.scoring import score
from nnviz.training.state import State
from tests.files.samples import advanced, fruit, run_on


def assert_same(one, other):
    for name in ("experiment", "given", "epoch", "position", "updates", "log", "outcome"):
        assert getattr(one, name) == getattr(other, name)
    np.testing.assert_equal(one.best, other.best)
    np.testing.assert_equal(*([p._replace(seconds=0) for p in s.periods] for s in (one, other)))
    assert (one.network.off, one.network.gain) == (other.network.off, other.network.gain)
    assert Schema.of(one.dataset) == Schema.of(other.dataset)
    assert one.network.parameters.flat.tobytes() == other.network.parameters.flat.tobytes()
    assert one.start.flat.tobytes() == other.start.flat.tobytes()
    untimed = [[point._replace(seconds=0) for point in state.history] for state in (one, other)]
    np.testing.assert_array_equal(*untimed)


@given(
    label=st.sampled_from(["class", "weight"]),
    changes=st.fixed_dictionaries(
        {
            "hidden": st.lists(st.integers(1, 5), min_size=1, max_size=3),
            "optimizer": st.sampled_from(["sgd", "momentum", "adam"]),
            "batch_size": st.none() | st.integers(1, 40),
            "dropout": st.sampled_from([0.0, 0.3]),
            "patience": st.none() | st.just(2),
            "seed": st.integers(0, 2**32 - 1),
        }
    ),
    batches=st.integers(0, 15),
    edited=st.booleans(),
    compress=st.booleans(),
    view=st.dictionaries(st.text(max_size=5), st.text(max_size=5) | st.integers(-9, 9), max_size=2),
)
def test_training_on_from_a_file_equals_never_having_stopped(
    tmp_path_factory, label, changes, batches, edited, compress, view
):
    path = tmp_path_factory.getbasetemp() / "run.nnviz"
    state = run_on(fruit(label), batches, **changes)
    if edited:
        state = edits.set_gain(edits.toggle_neuron(state, 1, 0), 0.5)
    document.save(path, state, view, compress=compress)
    opened = document.load(path)
    assert opened.view == view
    assert_same(opened.state, state)
    assert_same(advanced(opened.state, 10), advanced(state, 10))


def test_built_in_data_round_trips_and_mnist_is_not_stored(tmp_path):
    plane = State.begin(BOOK.but(data=PlaneSet(features=("x1", "x2^2")), layers=(2, 3, 1)))
    for state in (gate_state("xnor"), plane, advanced(State.begin(BOOK), 3)):
        document.save(tmp_path / "run", state)
        assert_same(advanced(document.load(tmp_path / "run").state, 5), advanced(state, 5))
    assert (tmp_path / "run").stat().st_size < 250_000


@pytest.mark.parametrize(("inputs", "classes"), [(2, 2), (784, 10)])
def test_ones_own_arrays_reopen_as_themselves(tmp_path, inputs, classes):
    rows = np.random.default_rng(0).random((30, inputs))
    mine = Dataset(
        "MNIST", Split(rows, np.arange(30) % classes), class_names=tuple("abcdefghij")[:classes]
    )
    state = advanced(State.begin(Experiment(layers=(inputs, 4, classes)), mine), 2)
    document.save(tmp_path / "mine", state)
    opened = document.load(tmp_path / "mine").state
    assert_same(opened, state)
    assert np.array_equal(opened.dataset.train.inputs, rows)


def test_earlier_runs_and_the_moment_on_show_are_saved(tmp_path):
    shown, earlier = run_on(fruit(), 3), Run.of(run_on(fruit("weight"), 20))
    faster = shown.experiment.but(learning_rate=0.5)
    for later in (
        shown,
        edits.swap_data(shown, faster, replace(fruit(), train=fruit().train[:20])),
    ):
        end = advanced(edits.reconfigure(later, faster), 9)
        document.save(tmp_path / "run", end, {}, [earlier], shown)
        opened = document.load(tmp_path / "run")
        assert_same(opened.state, end)
        assert_same(advanced(opened.shown, 9), advanced(shown, 9))
        assert [vars(run) for run in opened.runs] == [vars(earlier)]


def test_a_file_of_version_1_still_opens():
    state, view, *_ = document.load(Path(__file__).parent / "version1" / "fruit.nnviz")
    assert (state.epoch, state.position, state.optimizer.steps, view) == (12, 20, 100, {"row": 3})
    assert state.dataset.class_names == ("apple", "lemon", "pêche")
    assert score(state.network, state.dataset, state.dataset.test).correct == 9
    assert advanced(state, 4).epoch == 13


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "run.nnviz"
    document.save(path, gate_state("and"))
    before = path.read_bytes()

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="No space left"):
        document.save(path, gate_state("xor"))
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def index_with(**changes):
    return lambda old: json.dumps(json.loads(old) | changes)


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("nnviz.json", index_with(version=document.VERSION + 1, novelty=1), "newer nnviz"),
        ("nnviz.json", index_with(position=4), "beyond the end"),
        ("nnviz.json", index_with(off=[[1, 9]]), "neuron does not exist"),
        ("nnviz.json", index_with(data=None), "data is missing"),
        ("weights.npy", lambda old: npy(np.full(9, np.nan)), "NaN"),
        ("weights.npy", lambda old: npy(np.zeros(8)), "wrong shape"),
        ("weights.npy", lambda old: npy(np.array([{}] * 9)), "pickled"),
        (
            "weights.npy",
            lambda old: old.replace(b"(9,), }" + b" " * 10, b"(99999999999,), }"),
            "limit",
        ),
        ("train_labels.npy", lambda old: npy(np.arange(4)), "not one of its classes"),
    ],
)
def test_a_faulty_document_is_refused_by_its_cause(tmp_path, member, change, cause):
    document.save(tmp_path / "good", gate_state("xnor"))
    with zipfile.ZipFile(tmp_path / "good") as good, zipfile.ZipFile(tmp_path / "bad", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, change(good.read(name)) if name == member else good.read(name))
    with pytest.raises(UserError, match=cause):
        document.load(tmp_path / "bad")


def test_an_archive_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 100_000)
    with zipfile.ZipFile(tmp_path / "bomb", "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("nnviz.json", b" " * 200_000)
    with pytest.raises(UserError, match="unpacks to"):
        document.load(tmp_path / "bomb")
