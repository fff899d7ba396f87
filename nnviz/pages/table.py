"""Table: a user's own rows and columns."""

from typing import Literal

import msgspec
import numpy as np

from nnviz.data.dataset import Dataset, Split
from nnviz.pages.network_page import TARGETS, NetworkTabs, PredictionsView
from nnviz.pages.run_facts import RUN_FACTS
from nnviz.pages.scene_facts import SCENE_FACTS
from nnviz.pages.spec import PageSpec
from nnviz.training.state import State
from nnviz.training.suggest import suggest


class TableTabs(NetworkTabs, frozen=True):
    input: Literal["row"] | None = None
    output: Literal["answer"] | None = None


class TableView(PredictionsView, frozen=True):
    example: int = 0
    # By a column's name, a number or the name of a category.
    changes: dict[str, float | str] = msgspec.field(default_factory=dict)
    tabs: TableTabs = TableTabs()


def boxes() -> Dataset:
    """What the page holds until it is given a table."""
    sides = np.random.default_rng(1).uniform(0.2, 2, (200, 3)).round(2)
    examples = Split(sides, (sides.prod(axis=1) > 1).astype(np.intp))
    return Dataset(
        "Boxes",
        examples[:160],
        test=examples[160:],
        class_names=("small", "large"),
        column_names=("width", "height", "depth"),
        label_name="size",
    )


SPEC = PageSpec(
    TableView, RUN_FACTS | SCENE_FACTS, TARGETS, lambda: State.begin(suggest(boxes()), boxes())
)
