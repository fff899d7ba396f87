"""Documents that the window of format 1 saved, each with a view far from the usual one."""

import json
import zipfile
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

from tests.ui import desk

FOLDER = Path(__file__).parents[1] / "files" / "version1"


@pytest.mark.parametrize("page", ["gates", "plane", "digits", "table"])
def test_it_opens_whole(launch, page):
    path = FOLDER / f"{page}.nnviz"
    with zipfile.ZipFile(path) as archive:
        saved = json.loads(archive.read("nnviz.json"))
        weights, history = (
            np.load(BytesIO(archive.read(f"{n}.npy"))) for n in ("weights", "history")
        )
    user = launch("descent")
    desk.open_file(user, path)
    state = user.state
    assert user.page.name == page
    assert {name: user.view[name] for name in saved["view"]} == saved["view"]
    assert np.array_equal(state.network.parameters.flat, weights)
    assert np.array_equal(np.reshape(state.history[: len(history)], history.shape), history, True)
    assert (state.updates, state.network.gain) == (saved["updates"], saved["gain"])
    assert state.network.off == {tuple(neuron) for neuron in saved["off"]}
