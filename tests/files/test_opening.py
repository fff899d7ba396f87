import gzip
import pickle
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy.io import savemat

from nnviz.data.images.image_set import ImageSet
from nnviz.data.tables.dataset import build_dataset
from nnviz.data.tables.plan import plan_table
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files import document
from nnviz.files.document import Document
from nnviz.files.export import export
from nnviz.files.importing.read import Picture, read_file
from nnviz.files.importing.recognise import in_opening_order
from nnviz.files.model import Model
from nnviz.training.state import State
from nnviz.training.suggest import suggest
from tests.files.samples import FRUIT, fruit, run_on

KINDS = {
    "a.nnviz": Document,
    "a.json": Model,
    "a.onnx": Model,
    "thetas.mat": Model,
    "data.mat": Table,
    "a.csv": Table,
    "a.xlsx": Table,
    "a.npz": ImageSet,
    "a.png": Picture,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    state = run_on(fruit(), hidden=(2,), activation="sigmoid", output="sigmoid")
    document.save(folder / "a.nnviz", state)
    export(folder / "a.json", Model.of(state))
    export(folder / "a.onnx", Model.of(state))
    savemat(folder / "thetas.mat", {"Theta1": np.ones((2, 3)), "Theta2": np.ones((1, 3))})
    savemat(folder / "data.mat", {"X": np.eye(4), "y": [0, 1, 1, 0]})
    (folder / "a.csv").write_text(FRUIT, "utf-8")
    book = openpyxl.Workbook()
    for line in FRUIT.splitlines()[:6]:
        book.active.append(line.split(","))
    book.save(folder / "a.xlsx")
    np.savez(folder / "a.npz", x=np.ones((2, 4, 4), np.uint8), y=[0, 1])
    Image.fromarray(np.eye(20, dtype=np.uint8) * 255).save(folder / "a.png")
    return folder


@pytest.mark.parametrize("name", KINDS)
def test_files_are_known_by_their_content(folder, tmp_path, name):
    (tmp_path / "download.txt").write_bytes((folder / name).read_bytes())
    assert isinstance(read_file(tmp_path / "download.txt"), KINDS[name])


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "empty"),
        (b"<!DOCTYPE html><p>Not found", "web page"),
        (gzip.compress(pickle.dumps([1], 2)), "pickle"),
        (b'{"weights": [[[1]]], "biases": [[NaN]]}', "NaN"),
        (b'{"weights": [[[1]], [[1, 2]]], "biases": [[1], [1]]}', "takes 2 inputs"),
        (b'{"weights": [[[1', "cut short"),
        (b'{"name": 1}', "not a network"),
        (b"[" * 100_000, "damaged"),
        (bytes(range(256)) * 4, "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_foreign_files_are_refused_by_their_cause(tmp_path, contents, cause):
    (tmp_path / "file.gz").write_bytes(contents)
    with pytest.raises(UserError, match=f"file.gz: .*{cause}"):
        read_file(tmp_path / "file.gz")


@pytest.mark.parametrize("damage", ["an unknown type of number", "cut short"])
def test_a_damaged_matlab_file_cannot_crash_the_program(folder, tmp_path, damage):
    whole = (folder / "data.mat").read_bytes()
    at = whole.index(b"\x09\0\0\0\x80\0\0\0")  # the tag before X's 16 doubles
    rest = b"" if damage == "cut short" else b"\xd7\xd7" + whole[at + 2 :]
    (tmp_path / "data.mat").write_bytes(whole[:at] + rest)
    with pytest.raises(UserError, match="damaged"):
        read_file(tmp_path / "data.mat")


# Each MATLAB file starts a process, which is too slow to do hundreds of times.
@pytest.mark.parametrize("name", [name for name in KINDS if not name.endswith(".mat")])
@settings(max_examples=60)
@given(
    place=st.floats(0, 1),
    removed=st.sampled_from([0, 1, 1, 1, 7, 10**6]),
    added=st.binary(max_size=1) | st.sampled_from([b'"', b"\n", b",", b"-", b"e99", b"\xff" * 7]),
)
def test_a_damaged_file_opens_or_gets_one_line(folder, name, place, removed, added):
    whole, path = (folder / name).read_bytes(), folder / "damaged"
    at = int(place * len(whole))
    path.write_bytes(whole[:at] + added + whole[at + removed :])
    try:
        opened = read_file(path)
    except UserError as mistake:
        assert len(str(mistake).splitlines()) == 1
        return
    if isinstance(opened, Table):
        with suppress(UserError):
            dataset = build_dataset(plan_table(opened))
            assert np.isfinite(dataset.transform.apply(dataset.train.inputs)).all()
            State.begin(suggest(dataset), dataset)
    elif isinstance(opened, Model):
        assert np.isfinite(opened.network.parameters.flat).all()
    elif isinstance(opened, Document):
        original = document.load(folder / name).state
        assert np.array_equal(
            opened.state.network.parameters.flat, original.network.parameters.flat
        )


def test_of_several_files_data_opens_first_and_an_idx_set_once(tmp_path):
    contents = {
        "a.json": b"{}",
        "b.csv": b"1,2\n",
        "images": b"\0\0\x08\3",
        "labels": b"\0\0\x08\1",
    }
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    ordered = in_opening_order(tmp_path / name for name in contents)
    assert [path.name for path in ordered] == ["b.csv", "images", "a.json"]
