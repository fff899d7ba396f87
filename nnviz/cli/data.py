"""`nnviz data`."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

import numpy as np

from nnviz.cli import common
from nnviz.cli.file_options import add_reading_options
from nnviz.data.dataset import SPLITS, Dataset, splits
from nnviz.data.reading import counted, listed


def add_data_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path", help="a table, a folder of IDX files, .npz, .mat or a built-in name"
    )
    add_reading_options(parser)
    parser.add_argument("--json", action="store_true", help="print it for a program to read")


def run_data(options: Namespace) -> None:
    description, (dataset, notes) = common.read_data(options.path, options)
    facts = _facts(dataset)
    if options.json:
        print(json.dumps(facts | {"notes": notes}))
        return
    parts = ", ".join(f"{count:,} {name}" for name, count in facts["splits"].items() if count)
    shape = dataset.transform.image_shape
    features = f"pixels, {shape[0]}×{shape[1]}" if shape else listed(facts["feature_names"], 30)
    classes = ", ".join(f"{name} ({count:,})" for name, count in facts["class_counts"].items())
    print(f"{dataset.name}: {description}")
    print(f"Rows: {facts['rows']:,} ({parts})")
    inputs = counted(facts["inputs"], "input")
    print(f"Features: {facts['features']:,} ({features}), making {inputs}")
    print(f"Label: {dataset.label_name}")
    task = f"Classes: {facts['classes']}: {classes}"
    print(task if classes else "Regression: the label is a number", *notes, sep="\n")


def _facts(dataset: Dataset) -> dict[str, Any]:
    labels = np.concatenate([split.labels for split in splits(dataset).values()])
    names = [feature.name for feature in dataset.encoding] or list(dataset.column_names)
    classes = dataset.class_names
    return {
        "rows": len(labels),
        "features": len(names) or dataset.input_size,
        "classes": len(classes),
        "label": dataset.label_name,
        "inputs": dataset.input_size,
        "feature_names": names,
        "class_counts": {name: int((labels == index).sum()) for index, name in enumerate(classes)},
        "splits": {name: len(splits(dataset).get(name, ())) for name in SPLITS},
        "image_shape": dataset.transform.image_shape,
    }
