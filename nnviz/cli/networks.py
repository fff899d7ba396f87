"""`nnviz evaluate`, `nnviz predict` and `nnviz export`."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

import numpy as np

from nnviz.cli import common
from nnviz.data.dataset import Dataset
from nnviz.data.mnist import Mnist
from nnviz.errors import UserError
from nnviz.files import document, pairing
from nnviz.files.export import export
from nnviz.files.model import Model
from nnviz.nn.activations import softmax
from nnviz.nn.network import answers
from nnviz.training.scoring import score


def add_evaluate_options(parser: ArgumentParser) -> None:
    common.add_network_options(parser)
    parser.add_argument("--data", help="a built-in name or a path (default: its own, or mnist)")
    common.add_reading_options(parser, can_hold_out=False)


def run_evaluate(options: Namespace) -> None:
    model, state = common.read_network(options.network, options.activation)
    if options.data or state is None:
        state = pairing.begin(model, _chosen_data(model, options))
    dataset = state.dataset
    with np.errstate(all="ignore"):
        print(score(state.network, dataset, dataset.examples).describe(dataset.is_regression))
    _advise_on_activation(model, options, dataset)


def add_predict_options(parser: ArgumentParser) -> None:
    common.add_network_options(parser)
    parser.add_argument("images", nargs="+", metavar="image", help="a drawing, scan or photo")


def run_predict(options: Namespace) -> int:
    """A picture that cannot be read does not stop the others."""
    from nnviz.data.pictures import centre_digit, is_handwriting, read_ink, squash

    model, _ = common.read_network(options.network, options.activation)
    transform = model.schema.transform
    if transform.image_shape is None:
        raise UserError(
            f"{model.name} does not read pictures: it has {model.columns} plain inputs."
        )
    names = model.schema.class_names or tuple(map(str, range(max(model.network.sizes[-1], 2))))
    prepare = centre_digit if is_handwriting(names) else squash
    status = 0
    for path in options.images:
        try:
            pixels = prepare(read_ink(path), transform.image_shape)
        except UserError as mistake:
            is_named = str(mistake).startswith(Path(path).name)
            print("nnviz:", mistake if is_named else f"{path}: {mistake}", file=sys.stderr)
            status = 2
            continue
        forward = model.network.run(transform.apply(pixels[None]))
        outputs, answer = forward.a[-1][0], answers(forward)[0]
        if len(outputs) == 1:
            outputs = np.array([1 - outputs[0], outputs[0]]).clip(0, 1)
        elif model.network.activations[-1] not in ("sigmoid", "softmax"):
            outputs = softmax(forward.z[-1][0])
        print(f"{path}: {names[answer]} ({outputs[answer]:.1%})")
    _advise_on_activation(model, options)
    return status


def add_export_options(parser: ArgumentParser) -> None:
    common.add_network_options(parser)
    parser.add_argument("out", type=Path, help="ends in .onnx, .json or .nnviz")
    parser.add_argument("--data", help="to go into a .nnviz file, if the network is not for MNIST")
    common.add_reading_options(parser, can_hold_out=False)


def run_export(options: Namespace) -> None:
    common.check_output(options.out, options.network, options.data or options.network)
    model, state = common.read_network(options.network, options.activation)
    if not common.is_document(options.out):
        export(options.out, model)
    elif state and not options.data:
        document.save(options.out, *document.load(options.network))
    else:
        document.save(options.out, pairing.begin(model, _chosen_data(model, options, None)))
    _advise_on_activation(model, options)


def _chosen_data(model: Model, options: Namespace, held_out: float | None = 0) -> Dataset | None:
    """None stands for MNIST. With nothing held out, a file's examples are all of its rows."""
    experiment = common.built_in(options.data or "mnist")
    if experiment is None:
        chosen = replace(common.import_options(options), held_out=held_out)
        paired = pairing.data_for(model, common.read_data(options.data, chosen), chosen)
        common.tell(paired.notes)
        return paired.dataset
    if isinstance(experiment.data, Mnist):
        return None
    dataset = experiment.data.load()
    if (columns := dataset.train.inputs.shape[1]) != model.columns:
        raise UserError(
            f"{model.name} takes {model.columns} inputs, but {dataset.name} has {columns}."
        )
    return replace(dataset, transform=model.schema.transform)


def _advise_on_activation(model: Model, options: Namespace, dataset: Dataset | None = None) -> None:
    if model.names_activation or options.activation:
        return
    dataset = dataset or (model.mnist.load() if model.mnist else None)
    if dataset is None or dataset.is_regression:
        return
    scores = pairing.activation_scores(model, dataset)
    best = pairing.best_activation(scores, dataset)
    if scores[best] > scores["sigmoid"] + pairing.CLEARLY_BETTER:
        common.tell(
            [f"{model.name} names no activation, so sigmoid was used. Try --activation {best}."]
        )
