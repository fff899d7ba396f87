import json
from dataclasses import replace

import msgspec
import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import helper, numpy_helper
from scipy.io import savemat
from scipy.special import expit

from nnviz.data.builtin.mnist import Mnist
from nnviz.errors import UserError
from nnviz.files.export import export
from nnviz.files.importing import match_data
from nnviz.files.importing.assumptions import Assumptions
from nnviz.files.importing.pipeline import Importer
from nnviz.files.importing.read import read_data_file, read_file
from nnviz.files.model import Model
from nnviz.training import edits
from nnviz.training.presets import BOOK, gate_state
from nnviz.training.state import State
from tests.files.samples import FRUIT, advanced, fruit, run_on
from tests.nn.test_layers import MIXED, RISES
from tests.nn.textbook import activations_of


def random(*shape):
    return np.random.default_rng(shape).normal(0, 0.3, shape)


def outputs(model, raw):
    transform = model.schema.transform
    return transform.to_label(model.network.outputs(transform.apply(raw)))


def run_onnx(path, raw):
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    return session.run(None, {"input": raw.astype(np.float32)})[0]


def with_terms():
    data = fruit("class", ("weight", "width"))
    terms = ("x1", "x1^2*x2", "sin(x2)")
    return run_on(replace(data, transform=msgspec.structs.replace(data.transform, terms=terms)))


def tied_perceptron():
    state = gate_state("and", "step")
    for source, value in [(0, 0.1), (1, 0.2), (None, -0.3)]:
        state = edits.set_weight(state, 1, 0, source, value)
    return state


def edited(state):
    return edits.set_gain(edits.toggle_neuron(state, 1, 1), 0.7)


RUNS = {
    "classes": lambda: edited(run_on(fruit(), hidden=(4, 3), activation="tanh")),
    "regression": lambda: run_on(fruit("weight")),
    "bounded regression": lambda: run_on(fruit("weight"), output="tanh"),
    "digits": lambda: State.begin(BOOK),
    "terms": with_terms,
    "tie": tied_perceptron,
}


@pytest.mark.parametrize("run", RUNS)
def test_onnxruntime_gives_the_same_outputs_from_raw_inputs(tmp_path, run):
    state, path = RUNS[run](), tmp_path / "net.onnx"
    model, raw = Model.of(state), state.dataset.train.inputs[:20]
    export(path, model)
    onnx.checker.check_model(path, full_check=True)
    np.testing.assert_allclose(run_onnx(path, raw), outputs(model, raw), rtol=1e-4, atol=1e-5)
    if run not in ("terms", "tie"):
        again = read_file(path)
        assert again.schema == model.schema
        np.testing.assert_allclose(outputs(again, raw), outputs(model, raw), rtol=1e-4, atol=1e-5)


def write_onnx(path, nodes, shape=("n", 1, 28, 28), **constants):
    """Each node is (operation, its inputs, its options). "." is the output of the one before."""
    made, last = [], "input"
    for number, (operation, inputs, options) in enumerate(nodes):
        names = [last if name == "." else name for name in inputs.split()]
        made.append(helper.make_node(operation, names, [last := f"v{number}"], **options))
    graph = helper.make_graph(
        made,
        "net",
        [helper.make_tensor_value_info("input", onnx.TensorProto.FLOAT, shape)],
        [helper.make_tensor_value_info(last, onnx.TensorProto.FLOAT, None)],
        [numpy_helper.from_array(np.float32(value), name) for name, value in constants.items()],
    )
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=7),
        path,
        "protobuf",
    )
    return path


def test_a_foreign_onnx_model_computes_what_onnxruntime_does_and_trains_on(tmp_path):
    nodes = [
        ("Sub", ". mean", {}),
        ("Div", ". spread", {}),
        ("Flatten", ".", {}),
        ("Gemm", ". w1 b1", {"transB": 1, "alpha": 0.5, "beta": 2.0}),
        ("Relu", ".", {}),
        ("BatchNormalization", ". b1 b1 b1 variance", {}),
        ("Dropout", ".", {}),
        ("MatMul", ". w2", {}),
        ("Add", "b2 .", {}),
    ]
    weights = {"w1": random(6, 784), "b1": random(6), "w2": random(6, 10), "b2": random(10)}
    path = write_onnx(
        tmp_path / "net.bin", nodes, mean=0.13, spread=0.3, variance=np.ones(6) / 2, **weights
    )
    state = Importer(given=Assumptions(scaling="0-1")).open(path).state
    raw = state.dataset.test.inputs[:20]
    logits = state.network.run(state.dataset.transform.apply(raw)).z[-1]
    np.testing.assert_allclose(logits, run_onnx(path, raw.reshape(-1, 1, 28, 28) / 255), atol=1e-4)
    assert activations_of(state.network) == ("relu", "softmax") and state.given
    assert advanced(state, 3).updates == 3


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ([("Conv", ". w", {})], "convolution"),
        ([("MatMul", ". w", {}), ("LeakyRelu", ".", {})], "LeakyRelu"),
        ([("MatMul", ". w", {}), ("Add", ". input", {})], "skip connection"),
        ([("MatMul", ". w", {}), ("Softmax", ".", {"axis": 0})], "Softmax"),
        ([("Relu", ".", {}), ("MatMul", ". w", {})], "straight after"),
        ([("MatMul", ". nan", {})], "NaN"),
    ],
)
def test_what_onnx_holds_beyond_dense_layers_is_refused_by_name(tmp_path, nodes, cause):
    path = write_onnx(tmp_path / "net", nodes, ("n", 2), w=np.eye(2), nan=np.full((2, 2), np.nan))
    with pytest.raises(UserError, match=cause):
        read_file(path)


def test_the_books_json_holds_the_whole_function_of_raw_inputs(tmp_path):
    state = edited(run_on(fruit(), activation="sigmoid", output="sigmoid"))
    model, raw = Model.of(state), state.dataset.train.inputs
    export(tmp_path / "net.json", model)
    saved, a = json.loads((tmp_path / "net.json").read_text()), raw.T
    for weights, biases in zip(saved["weights"], saved["biases"], strict=True):
        a = expit(np.dot(weights, a) + biases)
    np.testing.assert_allclose(a.T, outputs(model, raw))
    again = read_file(tmp_path / "net.json")
    assert again.schema == model.schema
    np.testing.assert_allclose(outputs(again, raw), a.T)


def test_the_books_json_refuses_other_activations(tmp_path):
    with pytest.raises(UserError, match="ReLU"):
        export(tmp_path / "net.json", Model.of(run_on(fruit())))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("flipped", [False, True])
def test_json_that_names_no_activation_takes_the_users(tmp_path, flipped):
    weights, biases, raw = [random(3, 2), random(1, 3)], [random(3), random(1)], random(5, 2)
    saved = {
        "weights": [(w.T if flipped else w).tolist() for w in weights],
        "biases": [b.tolist() for b in biases],
    }
    (tmp_path / "net.txt").write_text(json.dumps(saved), "utf-8-sig")
    model = read_file(tmp_path / "net.txt")
    assert not model.names_activation and model.mnist is None
    expected = np.tanh(np.tanh(raw @ weights[0].T + biases[0]) @ weights[1].T + biases[1])
    np.testing.assert_allclose(outputs(model.with_activation("tanh", "same"), raw), expected)
    np.testing.assert_allclose(np.tanh(outputs(model.with_activation("tanh"), raw)), expected)
    with pytest.raises(UserError, match="2 inputs"):
        Importer().network(model, None)


def test_json_needs_one_activation_for_each_layer(tmp_path):
    saved = {"weights": [[[1]], [[1]]], "biases": [[0], [0]], "activations": ["relu"]}
    (tmp_path / "net.json").write_text(json.dumps(saved))
    with pytest.raises(UserError, match="exactly one activation"):
        read_file(tmp_path / "net.json")


def test_ngs_thetas_read_columns_first_and_end_with_the_digit_0(tmp_path):
    thetas = {"Theta1": random(5, 401), "Theta2": random(10, 6)}
    savemat(tmp_path / "weights.mat", thetas)
    model = read_file(tmp_path / "weights.mat")
    assert model.mnist == Mnist(side=20, divisor=255)
    image = np.abs(random(20, 20)) * 200
    a = image.ravel("F") / 255
    for theta in thetas.values():
        a = expit(theta @ np.r_[1, a])
    np.testing.assert_allclose(outputs(model, image.reshape(1, -1))[0], a[[9, *range(9)]])


def test_another_table_is_read_with_the_networks_own_encoding(tmp_path):
    model, path = Model.of(run_on(fruit())), tmp_path / "more.csv"
    path.write_text("Class,extra,farm,width,weight\nlemon,1,west,NA,7\nlemon,2,West,2.5,8\n")
    data = match_data.data_for(model, read_data_file(path)).dataset
    fill = np.median(fruit().train.inputs[:, 1])
    assert data.train.inputs.tolist() == [[7, fill, 0, 0, 1], [8, 2.5, 0, 0, 1]]
    assert data.train.labels.tolist() == [1, 1] and data.transform == fruit().transform
    for old, new, cause in [("lemon", "lime", "'lime'"), ("width", "depth", "lacks.*'width'")]:
        path.write_text(FRUIT.replace(old, new), "utf-8")
        with pytest.raises(UserError, match=cause):
            match_data.data_for(model, read_data_file(path))


@pytest.mark.parametrize("name", ["net.json", "net.onnx"])
def test_a_layer_that_a_format_lacks_is_refused_by_name(tmp_path, name):
    with pytest.raises(UserError, match=r"cannot hold layer 1 \(Sliding\)"):
        export(tmp_path / name, Model.of(State.begin(MIXED, RISES)))
    assert not list(tmp_path.iterdir())
