"""Recognise a file, read it, propose what it leaves open, ask, and build the run.

The window and the command line take the same steps, and differ only in their `Answers`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nnviz.data.dataset import Dataset
from nnviz.data.images.image_set import ImageSet
from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.data.prepare import Prepared, prepare
from nnviz.data.reading import Progress, listed, quietly, quoted
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files.document import Document
from nnviz.files.importing import match_data
from nnviz.files.importing.assumptions import (
    Assumptions,
    Trials,
    assuming,
    describe,
    is_near_guessing,
    try_assumptions,
)
from nnviz.files.importing.first_run import first_run, run_of
from nnviz.files.importing.read import Picture, read_data_file, read_file
from nnviz.files.model import Model
from nnviz.training.history import Score
from nnviz.training.scoring import score
from nnviz.training.state import State

Data = Table | ImageSet
Use = Callable[[Data, ImportOptions], Prepared]


class Answers:
    """These are for when nobody can be asked. Each may raise `Cancelled`."""

    def table(
        self, table: Table, options: ImportOptions, refusal: UserError | None
    ) -> ImportOptions:
        """What to learn from it, or how to read it again. `refusal` is of the last answer."""
        if refusal:
            raise refusal
        return options

    def data_file(self, model: Model) -> Path | None:
        """For a network that fits no data at hand."""
        return None

    def assumptions(self, trials: Trials) -> Assumptions:
        return trials.best


class NewRun(NamedTuple):
    source: Data
    state: State


class ImportedNetwork(NamedTuple):
    model: Model  # with the activation and scaling that were taken
    state: State
    score: Score  # on the test set, where there is one
    trials: Trials
    assumed: Assumptions
    notes: tuple[str, ...]  # on how the data was read
    measured: str  # what was taken by trial, if anything was
    doubt: str  # empty unless it scores little better than guessing


@dataclass(frozen=True)
class Importer:
    """Touches no shared state, so any thread may use it. Bad input raises `UserError`."""

    options: ImportOptions = AUTOMATIC
    given: Assumptions = Assumptions()
    answers: Answers = field(default_factory=Answers)
    progress: Progress = quietly

    def open(
        self, path: Path, at_hand: Iterable[Dataset] = ()
    ) -> Picture | Document | NewRun | ImportedNetwork:
        """A network goes with the first data `at_hand` that fits it."""
        match opened := read_file(path, self.progress, self.options):
            case Table() | ImageSet():
                source, prepared = self._settled(path, opened, prepare)
                return NewRun(source, first_run(prepared.dataset))
            case Model():
                dataset = match_data.likeliest_data(opened, at_hand)
                file = None if dataset or opened.mnist else self.answers.data_file(opened)
                return self.network(opened, dataset or file)
        return opened

    def data(self, path: Path) -> tuple[Data, Prepared]:
        return self._settled(path, read_data_file(path, self.progress, self.options), prepare)

    def network(self, model: Model, data: Path | Dataset | None) -> ImportedNetwork:
        """With no data, on MNIST."""
        dataset, notes = self._data_for(model, data)
        model = match_data.model_for(model, dataset)
        trials = try_assumptions(model, dataset, self.given, self.progress)
        assumed = self.answers.assumptions(trials)
        model = assuming(model, assumed, dataset)
        state = run_of(model, dataset)
        with np.errstate(all="ignore"):
            result = score(state.network, state.dataset, state.dataset.examples)
        doubt = _doubt(result, state.dataset)
        measured = _measured(trials, assumed, self.given, is_sure=not doubt)
        return ImportedNetwork(model, state, result, trials, assumed, notes, measured, doubt)

    def _data_for(self, model: Model, data: Path | Dataset | None) -> Prepared:
        if not isinstance(data, Path):
            return Prepared(data or match_data.mnist_for(model), ())
        source = read_data_file(data, self.progress, self.options)
        if not model.is_foreign:  # nnviz's own networks know their columns
            return match_data.data_for(model, source, self.options)
        return self._settled(data, source, partial(match_data.data_for, model))[1]

    def _settled(self, path: Path, data: Data, use: Use) -> tuple[Data, Prepared]:
        """A table is asked about, and read again if need be, until the answer can be used."""
        options, refusal = self.options, None
        while isinstance(data, Table):
            answer = self.answers.table(data, options, refusal)
            try:
                if answer.reading == options.reading:
                    return data, use(data, answer)
                data, options, refusal = read_data_file(path, self.progress, answer), answer, None
            except UserError as mistake:
                refusal = mistake
        return data, use(data, options)


def _measured(trials: Trials, assumed: Assumptions, given: Assumptions, is_sure: bool) -> str:
    open_ones = assumed._replace(**{name: None for name, said in given._asdict().items() if said})
    if not any(open_ones):
        return ""
    why = ", which fit it best" if is_sure and assumed == trials.best else ""
    return f"Took {describe(trials.model, open_ones)}{why}."


def _doubt(result: Score, dataset: Dataset) -> str:
    if not is_near_guessing(result.value, dataset, dataset.examples):
        return ""
    causes = [f"its {'pixels' if dataset.transform.image_shape else 'columns'} in another order"]
    if pair := next((one for one in dataset.encoding if len(one.levels) == 2), None):
        causes.append(f"{quoted(pair.input_names[0])} to be 0 and not 1")
    order = f"its classes in another order than {listed(dataset.class_names, 2)}"
    causes.append("a standardised label" if dataset.is_regression else order)
    return (
        "That is little better than guessing. Unless it is untrained, something does not fit: "
        f"it may expect {', '.join(reversed(causes))}, another scaling, or other data."
    )
