"""`nnviz evaluate` and `nnviz export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from nnviz.cli import common
from nnviz.files import document
from nnviz.files.export import export
from nnviz.files.importing.assumptions import assuming, check_assumptions
from nnviz.training.scoring import score


def add_evaluate_options(parser: ArgumentParser) -> None:
    common.add_network_options(parser, "to score it on (default: its own, or mnist)")


def run_evaluate(options: Namespace) -> None:
    model, saved = common.read_network(options.network)
    if saved and not options.data:
        check_assumptions(model, common.assumptions(options))
        dataset = saved.state.dataset
        with np.errstate(all="ignore"):
            print(score(model.network, dataset, dataset.examples).describe(dataset.is_regression))
        return
    imported = common.on_data(model, options, held_out=0)
    print(imported.score.describe(imported.state.dataset.is_regression), flush=True)
    common.tell(filter(None, [imported.doubt]))


def add_export_options(parser: ArgumentParser) -> None:
    common.add_network_options(parser, "that it was made for, if that is not MNIST")
    parser.add_argument("out", type=Path, help="ends in .onnx, .json or .nnviz")


def run_export(options: Namespace) -> None:
    common.check_output(options.out, options.network, options.data or options.network)
    model, saved = common.read_network(options.network)
    check_assumptions(model, common.assumptions(options))
    if not common.is_document(options.out):
        if model.is_foreign and (options.data or model.mnist):
            model = common.on_data(model, options, None).model
        else:
            model = assuming(model, common.assumptions_without_data(model, options), None)
        export(options.out, model)
    elif saved and not options.data:
        document.save(options.out, *saved)
    else:
        imported = common.on_data(model, options, None)
        document.save(options.out, imported.state)
        if imported.doubt:
            score_line = imported.score.describe(imported.state.dataset.is_regression)
            common.tell([f"It scores {score_line}. {imported.doubt}"])
