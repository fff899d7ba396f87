"""Networks from other programs get the inputs that they were trained on."""

import csv
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from nnviz.cli import main
from nnviz.data.builtin.mnist import Mnist
from nnviz.data.dataset import Dataset, Split
from nnviz.data.scalings import fitted_scaling
from nnviz.data.transform import Transform
from nnviz.files import document
from nnviz.training.presets import PRESETS
from nnviz.training.suggest import suggest
from nnviz.training.trainer import train

PIXELS = {
    "0-1": lambda x: x / 255,
    "0-255": lambda x: x * 1.0,
    "centred": lambda x: x / 127.5 - 1,
    "standardised": lambda x: (x / 255 - 0.1307) / 0.3081,
}
COLUMNS = {
    "raw": lambda x: x,
    "standardised": lambda x: (x - x.mean(axis=0)) / x.std(axis=0),
    "min-max": lambda x: (x - x.min(axis=0)) / np.ptp(x, axis=0),
}
KINDS = np.arange(150) % 3
SIZES = np.random.default_rng(0).normal(np.outer(KINDS, [1, -2, 0]) + np.array([3, 9, 20]), 0.3)


@pytest.fixture
def nnviz(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command, status=0):
        assert main(command.split()) == status
        return capsys.readouterr()

    return run


def write_network(network, **named):
    """As a learner's own script would, with nothing about the scaling."""
    weights, biases = network.parameters.weights[1:], network.parameters.biases[1:]
    saved = {"weights": [w.tolist() for w in weights], "biases": [b.tolist() for b in biases]}
    Path("net.json").write_text(json.dumps(saved | named))


def write_table(name, header, rows):
    Path(name).write_text("\n".join(",".join(map(str, row)) for row in [*header, *rows]), "utf-8")


@cache
def digit_reader(scaling):
    """The network, and how many test images it gets right."""
    mnist, scaled = Mnist().load(), PIXELS[scaling]
    known = Split(np.float32(scaled(mnist.train.inputs[:8000])), mnist.train.labels[:8000])
    rate = 0.0005 if scaling == "0-255" else 0.005
    settings = {"optimizer": "adam", "learning_rate": rate, "dropout": 0, "epochs": 3}
    data = Dataset("Mine", known, class_names=mnist.class_names)
    network = train(PRESETS["modern"].but(hidden=(32,), **settings), data).network
    return network, int(np.sum(network.classify(scaled(mnist.test.inputs)) == mnist.test.labels))


@pytest.mark.parametrize("scaling", PIXELS)
def test_the_scaling_of_pixels_is_measured_said_and_saved(nnviz, scaling):
    network, right = digit_reader(scaling)
    write_network(network, activations=["relu", "softmax"])
    result, notes = nnviz("evaluate net.json")
    assert int(result.split()[0]) == pytest.approx(right, abs=10)
    assert ("--scaling" in notes, "guessing" in notes) == (True, False)
    assert nnviz(f"evaluate net.json --scaling {scaling}") == (result, "")
    for out in ("net.nnviz", "net.onnx"):
        nnviz(f"export net.json {out}")
        assert nnviz(f"evaluate {out}").out == result
    assert Path("net.nnviz").stat().st_size < 300_000  # MNIST itself stays out
    assert isinstance(document.load(Path("net.nnviz")).state.experiment.data, Mnist)


def test_an_unnamed_activation_is_measured_and_can_be_overruled(nnviz):
    network, right = digit_reader("standardised")
    write_network(network)
    result, notes = nnviz("evaluate net.json")
    assert int(result.split()[0]) == pytest.approx(right, abs=10)
    assert "Took ReLU and standardised pixels" in notes
    assert (
        int(nnviz("evaluate net.json --scaling centred --activation tanh").out.split()[0]) < right
    )


def test_a_network_that_fits_nothing_says_so(nnviz):
    network = digit_reader("0-1")[0].copy()
    network.parameters.weights[1][:] = np.random.default_rng(0).permutation(
        network.parameters.weights[1], 1
    )
    write_network(network, activations=["relu", "softmax"])
    notes = nnviz("evaluate net.json").err
    assert ("Took pixels from 0 to 1." in notes, "something does not fit" in notes) == (True, True)


@pytest.mark.parametrize("scaling", COLUMNS)
def test_the_scaling_of_a_table_is_measured_and_serves_new_rows(nnviz, scaling):
    data = Dataset("Mine", Split(COLUMNS[scaling](SIZES), KINDS), class_names=tuple("abc"))
    network = train(suggest(data).but(epochs=150), data).network
    write_network(network, activations=["relu", "softmax"])
    write_table("all.csv", [["p", "q", "r", "class"]], np.c_[SIZES, np.array([*"abc"])[KINDS]])
    write_table("new.csv", [["r", "q", "p"]], SIZES[:6, ::-1])
    assert nnviz("evaluate net.json --data all.csv").out == "150 / 150\n"
    answers = csv.DictReader(nnviz("predict net.json new.csv --data all.csv").out.splitlines())
    assert [row["prediction"] for row in answers] == [*"abcabc"]
    assert "--data" in nnviz("predict net.json new.csv", 2).err
    assert "raw, standardised" in nnviz("evaluate net.json --data all.csv --scaling 0-1", 2).err


def test_columns_that_are_matched_by_order_are_said_to_be(nnviz):
    names = np.array(["=a()", "b", "c"])[KINDS]
    write_table("bare.csv", [], np.c_[SIZES, names])
    write_table("turned.csv", [["species", "r", "q", "p"]], np.c_[names, SIZES[:, ::-1]])
    write_table("new.csv", [], [SIZES[0], ["", "", 1], *SIZES[1:3]])
    nnviz("train --data bare.csv --epochs 60 --save net.nnviz")
    notes = nnviz("evaluate net.nnviz --data turned.csv").err
    assert "by order, not by name: 'r', 'q', 'p'" in notes
    assert "something does not fit" in notes
    assert "its own scaling" in nnviz("evaluate net.nnviz --scaling raw", 2).err
    answers = csv.DictReader(nnviz("predict net.nnviz new.csv").out.splitlines())
    assert [row["prediction"] for row in answers] == ["'=a()", "", "b", "c"]


def test_rows_of_pixels_are_predicted_with_or_without_a_label(nnviz):
    network, test = digit_reader("centred")[0], Mnist().load().test[:30]
    write_network(network, activations=["relu", "softmax"])
    wanted = list(map(str, network.classify(PIXELS["centred"](test.inputs))))
    for rows in (test.inputs, np.c_[test.labels, test.inputs]):
        write_table("digits.csv", [], rows)
        answers = csv.DictReader(nnviz("predict net.json digits.csv").out.splitlines())
        assert [row["prediction"] for row in answers] == wanted


def test_a_number_is_predicted_in_the_labels_own_units(nnviz):
    prices = 1000 + SIZES @ [50, -20, 1] + np.random.default_rng(1).normal(0, 1, 150)
    write_table("known.csv", [["p", "q", "r", "price"]], np.c_[SIZES, prices])
    nnviz("train --data known.csv --epochs 100 --save net.nnviz")
    answers = csv.DictReader(nnviz("predict net.nnviz known.csv").out.splitlines())
    assert [float(row["prediction"]) for row in answers] == pytest.approx(prices, abs=15)


@given(arrays(float, (9, 3), elements=st.integers(-50, 50)), st.floats(-9, 9), st.floats(0.1, 9))
def test_scalings_follow_their_definitions_and_compose(rows, offset, scale):
    rows = np.vstack([rows, rows[0] + 1])
    data, own = Dataset("", Split(rows, np.zeros(10))), Transform((offset,), (scale,))
    for name in ("standardised", "min-max"):
        both = fitted_scaling(name, data).then(own)
        np.testing.assert_allclose(
            both.apply(rows), (COLUMNS[name](rows) - offset) * scale, atol=1e-9
        )
    pictures = replace(data, transform=Transform(image_shape=(1, 3)))
    together = fitted_scaling("standardised", pictures).apply(rows)
    np.testing.assert_allclose(together, (rows - rows.mean()) / rows.std(), atol=1e-9)


def predictions(result):
    return [row["prediction"] for row in csv.DictReader(result.out.splitlines())]


@pytest.mark.parametrize("header", [[], [["p", "q", "r", "label"]]])
@pytest.mark.parametrize("labels", [np.array([*"abc"])[KINDS], 1000 + SIZES @ [50, -20, 1]])
def test_a_spare_column_that_is_not_plainly_the_label_is_a_question(nnviz, header, labels):
    write_table("known.csv", header, np.c_[SIZES, labels])
    nnviz("train --data known.csv --epochs 20 --save net.nnviz")
    write_table("new.csv", [], np.c_[SIZES, labels][:12])
    right = predictions(nnviz("predict net.nnviz new.csv"))
    for ids in ([1, 2], [907, 35, 512]):
        write_table("new.csv", [], np.c_[ids, SIZES[: len(ids)]])
        assert "--features" in nnviz("predict net.nnviz new.csv", 2).err
        for answer in ("--features 2-4", "--label 1"):
            assert predictions(nnviz(f"predict net.nnviz new.csv {answer}")) == right[: len(ids)]
    for more in ([], [labels[:12]]):  # so many rows show that the first column is an id
        write_table("new.csv", [], np.column_stack([np.arange(12), SIZES[:12], *more]))
        assert predictions(nnviz("predict net.nnviz new.csv")) == right


def test_a_new_id_does_not_pass_for_a_leading_label(nnviz):
    write_table("known.csv", [], np.c_[KINDS, SIZES])
    nnviz("train --data known.csv --label 1 --epochs 60 --save net.nnviz")
    write_table("new.csv", [], np.c_[:2, KINDS[:2], SIZES[:2]])
    assert "--features" in nnviz("predict net.nnviz new.csv", 2).err
    write_table("new.csv", [], np.c_[:30, KINDS[:30], SIZES[:30]])
    assert predictions(nnviz("predict net.nnviz new.csv --label 2")) == [*"012"] * 10


def test_another_unit_than_the_one_trained_on_is_refused(nnviz):
    header = [["time", "q", "label"]]
    write_table("known.csv", header, [[f"{n}.5 hours", n % 7, "ab"[n > 9]] for n in range(20)])
    nnviz("train --data known.csv --epochs 100 --save net.onnx")
    for unit in ("", " Hour"):
        write_table("new.csv", header, [[f"1{unit}", 2, ""], [f"19{unit}", 3, ""]])
        assert predictions(nnviz("predict net.onnx new.csv")) == ["a", "b"]
    write_table("new.csv", header, [["30 min", 2, "a"]])
    for command in ("predict net.onnx", "evaluate net.onnx --data"):
        assert "in min, but the network was trained on hours" in nnviz(f"{command} new.csv", 2).err


def test_features_reach_a_foreign_network_in_the_order_given(nnviz):
    saved = {"weights": [[[1, -1]]], "biases": [[0]], "activation": "sigmoid"}
    Path("net.json").write_text(json.dumps(saved))
    rows = [[n % 7, n % 5 + 0.5, "ab"[n % 7 <= n % 5], "ny"[n % 2]] for n in range(30)]
    write_table("t.csv", [["p", "q", "label", "wet"]], rows)
    command = "evaluate net.json --data t.csv --scaling raw --features"
    assert nnviz(f"{command} q,p").out == "30 / 30\n"
    assert "classes in another order than 'a', 'b'" in nnviz(f"{command} p,q").err
    assert "'wet = y' to be 0" in nnviz(f"{command} p,wet").err
    assert "a standardised label" in nnviz(f"{command} p,wet --label q --task numbers").err


@pytest.mark.parametrize("output", [np.positive, np.tanh])
def test_an_unnamed_activation_is_on_the_output_only_if_that_fits(nnviz, output):
    saved = {"weights": [[[1, 0], [0, 1]], [[3, -2]]], "biases": [[0, 0], [0]]}
    Path("net.json").write_text(json.dumps(saved))
    rows = np.random.default_rng(0).normal(size=(40, 2))
    write_table("t.csv", [["p", "q", "label"]], np.c_[rows, output(np.tanh(rows) @ [3, -2])])

    def answers(more=""):
        return np.array(predictions(nnviz(f"predict net.json t.csv --data t.csv {more}")), float)

    np.testing.assert_allclose(answers(), output(np.tanh(rows) @ [3, -2]), atol=1e-5)
    assert abs(answers("--activation tanh --output same")).max() <= 1
