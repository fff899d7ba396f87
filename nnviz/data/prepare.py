"""From a file that has been read to a dataset to train on."""

from typing import NamedTuple

from nnviz.data.dataset import Dataset
from nnviz.data.images.image_set import ImageSet
from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.data.reading import counted, quoted
from nnviz.data.tables.dataset import build_dataset
from nnviz.data.tables.parse_cells import name_key
from nnviz.data.tables.plan import plan_table
from nnviz.data.tables.table import Table
from nnviz.errors import UserError


class Prepared(NamedTuple):
    dataset: Dataset
    notes: tuple[str, ...]  # all that was skipped, changed, left out or filled in


def prepare(data: Table | ImageSet, options: ImportOptions = AUTOMATIC) -> Prepared:
    """Raises `Unclear` where neither the file nor the options decide."""
    if isinstance(data, Table):
        plan = plan_table(data, options)
        return Prepared(build_dataset(plan, options.held_out), plan.notes)
    if options.features is not None or options.task == "regression":
        raise UserError(
            f"{data.name} holds images, which are learned whole and as classes. Add --as table."
        )
    label = options.label
    if label and not label.lstrip("-").isdecimal() and name_key(label) != name_key(data.label.name):
        raise UserError(f"{data.name} holds images, whose label is {quoted(data.label.name)}.")
    return Prepared(data.dataset(options.held_out), data.notes)


def describe_task(dataset: Dataset) -> str:
    """Such as "'species' as 3 classes, from 4 features"."""
    kind = "a number" if dataset.is_regression else f"{len(dataset.class_names):,} classes"
    shape = dataset.transform.image_shape
    inputs = (
        f"images of {shape[0]}×{shape[1]}" if shape else counted(len(dataset.encoding), "feature")
    )
    return f"{quoted(dataset.label_name)} as {kind}, from {inputs}"
