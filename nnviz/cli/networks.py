"""`nnviz evaluate` and `nnviz export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from nnviz.cli import common
from nnviz.files import document
from nnviz.files.export import export
from nnviz.training.scoring import score


def add_evaluate_options(parser: ArgumentParser) -> None:
    common.add_network_options(parser, "to score it on (default: its own, or mnist)")


def run_evaluate(options: Namespace) -> None:
    model, saved = common.read_network(options)
    if saved and not options.data:
        dataset = saved.state.dataset
        with np.errstate(all="ignore"):
            result = score(model.network, dataset, dataset.examples)
    else:
        imported = common.on_data(model, options, held_out=0)
        result, dataset = imported.score, imported.state.dataset
    print(result.describe(dataset.is_regression))


def add_export_options(parser: ArgumentParser) -> None:
    common.add_network_options(parser, "that it was made for, if that is not MNIST")
    parser.add_argument("out", type=Path, help="ends in .onnx, .json or .nnviz")


def run_export(options: Namespace) -> None:
    common.check_output(options.out, options.network, options.data)
    model, saved = common.read_network(options)
    if not common.is_document(options.out):
        if model.is_foreign and (options.data or model.mnist):
            export(options.out, common.on_data(model, options, None).model)
        else:
            export(options.out, common.without_data(model, options))
    elif saved and not options.data:
        document.save(options.out, *saved)
    else:
        document.save(options.out, common.on_data(model, options, None).state)
