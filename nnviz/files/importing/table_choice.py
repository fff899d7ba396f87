"""What has been chosen in a table's preview, and what comes of it. Nothing here touches Qt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nnviz.data.images.from_table import could_be_images
from nnviz.data.options import ImportOptions, Unclear
from nnviz.data.tables.columns import Column
from nnviz.data.tables.label import guess_label, is_only_pixels, label_candidates
from nnviz.data.tables.plan import Plan, plan_table, usual_features
from nnviz.data.tables.table import Table
from nnviz.errors import UserError


@dataclass(frozen=True, eq=False)
class Choice:
    """`ticks` holds only what the user clicked. The other columns follow the label's suggestion,
    so a click means the same whether or not that has been worked out yet.
    """

    table: Table
    options: ImportOptions
    ticks: Mapping[Column, bool] = field(default_factory=dict)

    def label(self) -> Column:
        """Until the user picks one, the likeliest."""
        if self.options.label is None:
            return label_candidates(self.table)[0]
        return self.table.column(self.options.label)

    def features(self, usual: Iterable[Column]) -> frozenset[Column]:
        ticks = dict.fromkeys(usual, True) | dict(self.ticks)
        return frozenset(column for column, is_ticked in ticks.items() if is_ticked)

    def resolved(self) -> ImportOptions:
        """The same choice as the command line would give it."""
        label = self.label()
        if self.options.label is None and is_only_pixels(self.table):
            return self.options  # no column is worth proposing
        options = replace(self.options, label=label.name)
        if not self.ticks:
            return options
        ticked = self.features(usual_features(self.table, label))
        names = (column.name for column in self.table.besides(label) if column in ticked)
        return replace(options, features=tuple(names))


class TableTrial(NamedTuple):
    choice: Choice
    label: Column
    usual: frozenset[Column]  # the features that are suggested for this label
    candidates: tuple[Column, ...]  # for the label, if the table leaves that open
    could_be_images: bool
    plan: Plan | None = None
    problem: str = ""


def tried(choice: Choice) -> TableTrial:
    """Too slow for the window's thread, if the table is large."""
    table, label = choice.table, choice.label()
    is_open = not guess_label(table) and not is_only_pixels(table)
    usual = frozenset(usual_features(table, label))
    candidates = tuple(label_candidates(table)) if is_open else ()
    trial = TableTrial(choice, label, usual, candidates, could_be_images(table))
    try:
        return trial._replace(plan=plan_table(table, choice.resolved()))
    except Unclear as unclear:
        return trial._replace(problem=unclear.question)
    except UserError as mistake:
        return trial._replace(problem=str(mistake))
