"""Small runs and files to test with."""

import tempfile
from functools import cache
from pathlib import Path

from nnviz.data.options import ImportOptions
from nnviz.data.tables.dataset import build_dataset
from nnviz.data.tables.plan import plan_table
from nnviz.data.tables.read import read_table
from nnviz.training.state import State
from nnviz.training.suggest import suggest
from nnviz.training.trainer import Trainer

FRUIT = "weight,width,farm,class\n" + "".join(
    f"{100.5 + 60 * (n % 3) + n},{5 + n % 7 / 4},{('north', 'south', 'west')[n % 5 % 3]},{fruit}\n"
    for n, fruit in enumerate(["apple", "lemon", "pêche"] * 15)
)


@cache
def fruit(label="class", features=None):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fruit.csv")
        path.write_text(FRUIT, "utf-8")
        return build_dataset(
            plan_table(read_table(path), ImportOptions(label=label, features=features))
        )


def advanced(state, batches):
    trainer = Trainer(state)
    for _ in range(batches):
        trainer.advance()
    return trainer.state()


def run_on(dataset, batches=12, **settings):
    experiment = suggest(dataset).but(**{"batch_size": 5} | settings)
    return advanced(State.begin(experiment, dataset), batches)


def cells_of(table):
    """Its rows as they were understood."""
    columns = (column.names(column.values) for column in table.columns)
    return [list(row) for row in zip(*columns, strict=True)]
