"""The JSON that `network2.py` of Nielsen's book saves and loads."""

import json
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy import ndarray

from nnviz.data.reading import name_of, quoted, reading, text_encoding
from nnviz.data.transform import Transform
from nnviz.errors import UserError
from nnviz.files.model import Model, dense_network, foreign_model
from nnviz.files.schema import Schema
from nnviz.nn.activations import ACTIVATIONS
from nnviz.nn.costs import CostName
from nnviz.nn.layers import Dense

MAX_BYTES = 300_000_000  # 10,000,000 weights in full
COSTS: dict[str, CostName] = {"QuadraticCost": "quadratic", "CrossEntropyCost": "cross-entropy"}
SYNONYMS = {"logistic": "sigmoid", "identity": "linear"}


def read_book_json(path: Path) -> Model:
    """Also as people adapt it: flat biases, matrices the other way round, named activations."""
    with reading(path, "JSON file"):
        saved = _parse(path)
        weights, biases = (
            [_numbers(layer) for layer in saved[key]] for key in ("weights", "biases")
        )
        pairs = zip(weights, biases, strict=False)
        if any(w.ndim == 2 and len(w) != b.size == w.shape[1] for w, b in pairs):
            weights = [matrix.T for matrix in weights]
        activations = _activations(saved, len(weights))
        network = dense_network(weights, biases, activations)
        sizes = tuple(int(size) for size in _numbers(saved.get("sizes", network.sizes)))
        if sizes != network.sizes:
            raise UserError(f"It gives the sizes {sizes}, but its weights are for {network.sizes}.")
        model = foreign_model(
            name_of(path),
            network,
            cost=COSTS.get(str(saved.get("cost"))),
            names_activation=bool(activations),
            white=256,
        )
        if "nnviz" not in saved:
            return model
        schema = msgspec.convert(saved["nnviz"], Schema)
        as_saved = Model(model.name, model.network, Schema(_inputs_of(schema)), model.cost)
        return as_saved.described(schema)


def book_json(model: Model) -> bytes:
    """A network for pictures takes pixels / 256, as in the book. Any other takes raw values."""
    model.check_layers([Dense], "The book's JSON")
    layers = model.network.layers[1:]
    if other := next((one for one in layers if one.activation != "sigmoid"), None):
        raise UserError(
            f"The book's JSON holds only sigmoid layers, and this network has a "
            f"{ACTIVATIONS[other.activation].title} layer. Export it as ONNX."
        )
    transform = model.schema.transform
    if transform.terms:
        raise UserError(
            f"The book's JSON has no features such as {transform.terms[-1]}. Export it as ONNX."
        )
    if (transform.label_offset, transform.label_scale) != (0, 1):
        raise UserError("The book's JSON cannot hold the scaling of the label. Export it as ONNX.")
    network = model.rescaled(_inputs_of(model.schema)).network
    thetas = [network.theta(layer) for layer in range(1, len(network.layers))]
    saved = {
        "sizes": network.sizes,
        "weights": [theta[:, 1:].tolist() for theta in thetas],
        "biases": [theta[:, :1].tolist() for theta in thetas],
        "cost": "QuadraticCost" if model.cost == "quadratic" else "CrossEntropyCost",
    }
    if model.names_activation:
        saved["activation"] = "sigmoid"
    if not model.is_foreign:
        saved["nnviz"] = msgspec.to_builtins(model.schema)
    return json.dumps(saved).encode()


def _inputs_of(schema: Schema) -> Transform:
    return Transform(scale=(1 / 256,)) if schema.transform.image_shape else Transform()


def _parse(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"It is larger than the limit for JSON, {MAX_BYTES // 10**6} MB.")
    data = path.read_bytes()
    try:
        saved = json.loads(data.decode(text_encoding(data)))  # msgspec would not name a NaN
    except json.JSONDecodeError as error:
        raise UserError(
            f"Its JSON is damaged or cut short at line {error.lineno}, column {error.colno}."
        ) from None
    if not isinstance(saved, dict) or not {"weights", "biases"} <= saved.keys():
        raise UserError("It is JSON, but not a network: that needs 'weights' and 'biases'.")
    return saved


def _numbers(nested: Any) -> ndarray:
    try:
        return np.array(nested, float)
    except (TypeError, ValueError):
        raise UserError(
            "Its weights and biases must be numbers, in rows of equal length."
        ) from None


def _activations(saved: dict[str, Any], layers: int) -> tuple:
    """One for each layer, or none at all if the file does not say."""
    keys = ("activations", "activation", "activation_function", "hidden_activation")
    named = next((saved[key] for key in keys if saved.get(key)), None)
    if named is None:
        return ()
    if not isinstance(named, list):
        named = [named] * (layers - 1) + [saved.get("output_activation", named)]
    names = [str(name).lower().removesuffix("activation").strip("_ ") for name in named]
    names = [SYNONYMS.get(name, name) for name in names]
    if unknown := [name for name in names if name not in ACTIVATIONS]:
        raise UserError(f"It uses the activation {quoted(unknown[0])}, which nnviz does not have.")
    return tuple(names)
