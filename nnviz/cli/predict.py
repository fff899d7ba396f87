"""`nnviz predict`."""

import csv
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np
from numpy import ndarray

from nnviz.cli import common
from nnviz.cli.file_options import import_options
from nnviz.data.options import AUTOMATIC
from nnviz.data.tables.parse_cells import is_number, number_text
from nnviz.errors import UserError
from nnviz.files.importing.assumptions import Assumptions, describe
from nnviz.files.importing.new_rows import new_rows
from nnviz.files.importing.read import read_data_file
from nnviz.files.importing.recognise import recognise
from nnviz.files.model import Model
from nnviz.nn.activations import softmax
from nnviz.nn.network import answers
from nnviz.training.scoring import piece_size


def add_predict_options(parser: ArgumentParser) -> None:
    common.add_network_options(parser, "that a network from elsewhere was trained on")
    parser.add_argument(
        "files", nargs="+", metavar="file", help="drawings, scans or photos, or one table"
    )


def run_predict(options: Namespace) -> int:
    model, first = _ready_model(options), Path(options.files[0])
    if len(options.files) == 1 and recognise(first) in ("table", "workbook", "npz", "mat", "idx"):
        _predict_rows(model, first, options)
        return 0
    return _read_pictures(model, options.files)


def _ready_model(options: Namespace) -> Model:
    """With the scaling and activation that it was trained with."""
    model, _ = common.read_network(options)
    if model.is_foreign and (options.data or model.mnist):
        return Model.of(common.on_data(model, options, held_out=0).state, model.name)
    if model.is_foreign and not options.scaling:
        if not model.schema.transform.image_shape:
            raise UserError(
                f"{model.name} does not say how its inputs were scaled. Give the table that it "
                "was trained on with --data, or --scaling raw if they were not."
            )
        usual = describe(model, Assumptions(None, model.usual_scaling))
        common.tell(f"Took {usual}. Give --data to try other scalings, or --scaling.")
    model = common.without_data(model, options)
    return model.as_classifier() if model.network.output_size > 1 else model


def _read_pictures(model: Model, paths: list[str]) -> int:
    """A picture that cannot be read does not stop the others."""
    from nnviz.data.images.pictures import centre_digit, is_handwriting, read_ink, squash

    shape, names = model.schema.transform.image_shape, _class_names(model)
    if shape is None:
        raise UserError(
            f"{model.name} does not read pictures: it has {model.columns} plain inputs."
        )
    prepare, status = centre_digit if is_handwriting(names) else squash, 0
    for path in paths:
        try:
            pixels = prepare(read_ink(Path(path)), shape)
        except UserError as mistake:
            common.tell(f"nnviz: {path}: {str(mistake).removeprefix(f'{Path(path).name}: ')}")
            status = 2
            continue
        (answer,), (confidence,) = _classified(model, pixels[None])
        print(f"{path}: {names[answer]} ({confidence:.1%})")
    return status


def _predict_rows(model: Model, path: Path, options: Namespace) -> None:
    """A line of CSV for each row. One that cannot be answered gets empty cells."""
    reading = import_options(options)
    with common.importer(reading) as files:
        data = read_data_file(path, files.progress, reading.reading)
    new = new_rows(model, data, AUTOMATIC if options.data else reading)
    common.tell(*new.notes)
    schema, names = model.schema, [_as_text(name) for name in _class_names(model)]
    is_number_wanted = not (schema.class_names or schema.transform.image_shape) and (
        model.network.output_size == 1
    )
    headings = ["prediction"] if is_number_wanted else ["prediction", "confidence"]
    if schema.has_bits:
        headings = [*map(_as_text, schema.bit_names), "confidence"]
    cells: list[tuple[str, ...]] = [("",) * len(headings)] * new.total
    size = piece_size(model.network)
    for start in range(0, len(new.rows), size):
        raw, rows = new.inputs[start : start + size], new.rows[start : start + size]
        if is_number_wanted:
            outputs = model.network.outputs(schema.transform.apply(raw))[:, 0]
            for row, value in zip(rows, schema.transform.to_label(outputs), strict=True):
                cells[row] = (number_text(float(f"{value:.7g}")),)
        else:
            for row, answer, confidence in zip(rows, *_classified(model, raw), strict=True):
                said = tuple(names[answer]) if schema.has_bits else (names[answer],)
                cells[row] = (*said, f"{confidence:.4f}")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["row", *headings])
    writer.writerows((number, *line) for number, line in enumerate(cells, start=1))


def _class_names(model: Model) -> tuple[str, ...]:
    return model.schema.class_names or tuple(map(str, range(max(model.network.output_size, 2))))


def _classified(model: Model, raw: ndarray) -> tuple[ndarray, ndarray]:
    """Each example's class, and how sure the network is of it."""
    forward = model.network.run(model.schema.transform.apply(raw))
    outputs, chosen = forward.a[-1], answers(forward, model.schema.has_bits)
    if model.schema.has_bits:  # as sure as it is of its least certain bit
        return chosen, np.maximum(outputs, 1 - outputs).clip(0, 1).min(axis=1)
    if outputs.shape[1] == 1:
        outputs = np.hstack([1 - outputs, outputs]).clip(0, 1)
    elif model.network.output_activation not in ("sigmoid", "softmax"):
        outputs = softmax(forward.z[-1])
    return chosen, outputs[np.arange(len(chosen)), chosen]


def _as_text(name: str) -> str:
    """A spreadsheet would take `=SUM(1)` for a formula."""
    is_formula = len(name) > 1 and name[0] in "=+-@" and not is_number(name)
    return f"'{name}" if is_formula else name
