import io
import json
import re
import sys
from pathlib import Path

import pytest
from PIL import Image

from nnviz.cli import main
from nnviz.data.builtin.mnist import Mnist
from tests.files.samples import FRUIT


@pytest.fixture
def nnviz(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("fruit.csv").write_text(FRUIT, "utf-8")

    def run(command, status=0):
        assert main(command.split()) == status
        out, err = capsys.readouterr()
        if status:
            assert not out and len(err.splitlines()) == 1
        return err if status else out

    return run


def test_data_says_how_a_table_is_read(nnviz):
    facts = json.loads(nnviz("data fruit.csv --json"))
    assert [facts[key] for key in ("rows", "features", "classes", "label")] == [45, 3, 3, "class"]
    assert "Regression" in nnviz("data fruit.csv --label weight")
    assert "no column 'taste'" in nnviz("data fruit.csv --label taste", 2)


def test_a_network_trained_on_a_table_scores_the_same_in_every_format(nnviz):
    log = nnviz("train --data fruit.csv --epochs 150 --save fruit.nnviz")
    assert log.splitlines()[-1] == "Epoch 149: 9 / 9"
    assert nnviz("evaluate fruit.nnviz") == "9 / 9\n"
    nnviz("export fruit.nnviz fruit.onnx")
    nnviz("export fruit.onnx again.nnviz --data fruit.csv")
    # One class alone would be scaled and numbered quite differently if it were read afresh.
    header, *rows = FRUIT.splitlines()
    Path("one.csv").write_text("\n".join([header, *rows[2::3]]), "utf-8")
    for network in ("fruit.nnviz", "fruit.onnx", "again.nnviz"):
        assert nnviz(f"evaluate {network} --data one.csv") == "15 / 15\n"
    assert "does not read MNIST" in nnviz("evaluate fruit.nnviz --data mnist", 2)


def test_a_digit_network_is_saved_evaluated_and_reads_pictures(nnviz):
    log = nnviz("train --epochs 1 --preset modern --layers 784,16,10 --save net.onnx")
    assert log == f"Epoch 0: {nnviz('evaluate net.onnx')}"
    Image.fromarray(255 - Mnist().load().test.inputs[0].reshape(28, 28)).save("seven.png")
    assert re.fullmatch(r"seven.png: 7 \(\d+\.\d%\)\n", nnviz("predict net.onnx seven.png"))
    assert "absent.png" in nnviz("predict net.onnx absent.png", 2)
    assert "uses relu" in nnviz("evaluate net.onnx --activation tanh", 2)


@pytest.mark.parametrize(
    ("target", "cause"),
    [("no/where.nnviz", "folder does not exist"), ("fruit.csv", "being read"), ("a.json", "ReLU")],
)
def test_a_save_that_would_fail_is_refused_before_training(nnviz, target, cause):
    assert cause in nnviz(f"train --data fruit.csv --save {target}", 2)
    assert [path.name for path in Path().iterdir()] == ["fruit.csv"]


def test_output_survives_a_console_without_unicode(nnviz, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")  # or Windows would be given UTF-8
    console = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    nnviz("data fruit.csv")
    assert rb"p\xeache (15)" in console.buffer.getvalue()
