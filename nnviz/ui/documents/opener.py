"""Runs the import pipeline for the window, and puts what comes of it on the page that suits it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from numpy import ndarray
from PyQt6.QtGui import QImage

from nnviz.data.builtin.mnist import Mnist
from nnviz.data.dataset import Dataset
from nnviz.data.images.image_set import ImageSet
from nnviz.data.options import ImportOptions
from nnviz.data.reading import counted, name_of
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files import document
from nnviz.files.document import Document
from nnviz.files.importing.assumptions import Assumptions, Trials
from nnviz.files.importing.choose_page import page_for
from nnviz.files.importing.pipeline import Answers, ImportedNetwork, Importer, NewRun
from nnviz.files.importing.read import Picture
from nnviz.files.importing.recognise import in_opening_order
from nnviz.files.importing.table_choice import Choice, tried
from nnviz.files.model import Model
from nnviz.training.state import State
from nnviz.training.timeline import Timeline
from nnviz.ui.documents import recent
from nnviz.ui.documents.file_task import FileTask, Start
from nnviz.ui.documents.message_strip import MessageStrip, Offer
from nnviz.ui.documents.origins import Origins, Stamp, stamp_of
from nnviz.ui.documents.preview import TablePreview
from nnviz.ui.documents.questions import AssumptionsQuestion, DataQuestion, ask_for_data
from nnviz.ui.model.numbers import number, percent
from nnviz.ui.model.undo import Moment
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.pages.digits.importing import read_image
from nnviz.ui.shell import Shell

Given = Sequence[str | None]  # the fields of Assumptions


class WindowAnswers(Answers):
    """Called on the task's thread, which waits while the window asks."""

    def __init__(self, window: Shell, task: FileTask, proposed: Assumptions | None = None) -> None:
        self._window, self._task, self._proposed = window, task, proposed
        self._choice: Choice | None = None

    def table(
        self, table: Table, options: ImportOptions, refusal: UserError | None
    ) -> ImportOptions:
        """A choice that was refused comes back as the user left it."""
        last = self._choice
        is_same = last and last.table is table and last.options.reading == options.reading
        trial = tried(last if last and is_same else Choice(table, options))
        preview = partial(TablePreview, self._window, trial, str(refusal or ""), last is not None)
        choice = self._choice = self._task.ask(preview)
        return choice.resolved() if choice.options.reading == options.reading else choice.options

    def data_file(self, model: Model) -> Path | None:
        return self._task.ask(lambda: DataQuestion(self._window, model))

    def assumptions(self, trials: Trials) -> Assumptions:
        """A scaling alone is only announced, with an offer to change it."""
        if self._proposed is None and len({key.activation for key in trials.results}) == 1:
            return trials.best
        chosen = self._proposed if self._proposed in trials.results else trials.best
        return self._task.ask(lambda: AssumptionsQuestion(self._window, trials, chosen))


class Opener:
    """No page is touched until the last step, so a refusal leaves everything as it was."""

    def __init__(
        self, window: Shell, origins: Origins, message: MessageStrip, start: Start
    ) -> None:
        self._window, self._origins, self._message, self._start = window, origins, message, start

    def open(self, paths: Sequence[Path], options: ImportOptions, given: Given = ()) -> None:
        if len(paths) > 1:
            in_turn = partial(self._open_in_turn, importer=Importer())
            self._start("Opening", lambda _: in_opening_order(paths), in_turn)
        else:
            self._open_in_turn(paths, Importer(options, Assumptions(*given)))

    def open_unattended(self, path: Path, options: ImportOptions, given: Given) -> None:
        path, importer = path.absolute(), Importer(options, Assumptions(*given))
        self._show(path, stamp_of(path), importer.open(path, self._data_at_hand()))

    def open_image(self, image: QImage) -> None:
        self._start("Reading the picture", lambda _: read_image(image), self._show_ink)

    def restore(self, files: Sequence[Path]) -> None:
        """A damaged run does not keep the others from coming back."""
        problems = []

        def load(task: FileTask) -> list[Document]:
            loaded = []
            for file in files:
                try:
                    loaded.append(document.load(file, task.report))
                except UserError as mistake:
                    problems.append(str(mistake))
            return loaded

        def show(loaded: list[Document]) -> None:
            for kept in loaded:
                self._place("restoring of unsaved work", kept)
            if problems:
                raise UserError(" ".join(problems))

        self._start("Restoring", load, show)

    def _open_in_turn(self, paths: Sequence[Path], importer: Importer) -> None:
        """Each is shown before the next is read, since a network looks for data that is open."""
        path, at_hand = paths[0].absolute(), self._data_at_hand()
        stamp = stamp_of(path)

        def read(task: FileTask) -> object:
            answers = WindowAnswers(self._window, task)
            return replace(importer, answers=answers, progress=task.report).open(path, at_hand)

        def show(opened: object) -> None:
            self._show(path, stamp, opened)
            recent.remember(path)
            if paths[1:]:
                self._open_in_turn(paths[1:], importer)

        self._start(f"Opening {name_of(path)}", read, show)

    def _show(self, path: Path, stamp: Stamp | None, opened: object) -> None:
        match opened:
            case Picture():
                self._show_ink(opened.ink)
            case Document():
                self._origins.record(opened.state, path, stamp, opened.runs)
                self._place(f"opening of {name_of(path)}", opened)
            case ImportedNetwork():
                self._show_network(path, opened)
            case NewRun(ImageSet() as images, state):
                self._show_images(path, images, state)
            case NewRun():
                self._import(path, opened.state)

    def _show_images(self, path: Path, images: ImageSet, state: State) -> None:
        self._import(path.parent / images.name, state)  # an IDX file stands for its whole set
        summary = (
            f"{images.name} holds {counted(len(images.pixels), 'picture')} of "
            f"{images.shape[0]}×{images.shape[1]}, in {len(images.class_names)} classes."
        )
        as_table = partial(self.open, [path], ImportOptions(form="table"))
        offers = [Offer("Read it as a table", "If its columns are not pixels", as_table, False)]
        self._message.say(" ".join((summary, *images.notes)), *(offers if path.is_file() else ()))

    def _show_network(self, path: Path, imported: ImportedNetwork) -> None:
        self._import(path, imported.state)
        model, dataset = imported.trials.model, imported.trials.dataset

        def try_other_data() -> None:
            if data_path := ask_for_data(self._window):
                self._try_network(path, model, data_path)

        offers = [Offer("Try other data…", "Open it with your own data", try_other_data, False)]
        if any(imported.assumed):
            change = partial(self._try_network, path, model, dataset, imported.assumed)
            offers.insert(0, Offer("Change…", "Choose how its inputs are scaled", change, False))
        words = (_verdict(imported), imported.doubt, imported.measured, *imported.notes)
        self._message.say(
            " ".join(filter(None, words)), *offers, kind="warning" * bool(imported.doubt)
        )

    def _try_network(
        self, path: Path, model: Model, data: Path | Dataset, proposed: Assumptions | None = None
    ) -> None:
        def work(task: FileTask) -> ImportedNetwork:
            answers = WindowAnswers(self._window, task, proposed)
            return Importer(answers=answers, progress=task.report).network(model, data)

        self._start(f"Trying {model.name}", work, partial(self._show_network, path))

    def _data_at_hand(self) -> list[Dataset]:
        """That of the page on show first."""
        pages = dict.fromkeys((self._window.page, *self._window.pages.values()))
        states = (page.session.state for page in pages if isinstance(page, NetworkPage))
        return [state.dataset for state in states if not isinstance(state.experiment.data, Mnist)]

    def _import(self, path: Path, state: State) -> None:
        self._origins.record(state, path)
        self._place(f"opening of {name_of(path)}", Document(state, {"example": 0}))

    def _place(self, label: str, opened: Document) -> None:
        state = opened.state
        window, name = self._window, page_for(state)
        window.leave_lesson.emit()
        is_first_table = name == "table" and name not in window.pages
        page = window.page_named(name)
        assert isinstance(page, NetworkPage)
        if is_first_table:  # there is nothing to go back to
            page.session.restore(Moment(state, Timeline()))
        else:
            page.session.restart(label, state)
        page.session.take_up(opened.runs, opened.shown)
        page.change_view(page.spec.usable(opened.view))
        window.show_page(name)

    def _show_ink(self, ink: ndarray) -> None:
        """A lesson that is on Digits goes on: it may have asked for the picture."""
        if self._window.page.name != "digits":
            self._window.leave_lesson.emit()
        self._window.show_page("digits").show_ink(ink)  # type: ignore[attr-defined]


def _verdict(imported: ImportedNetwork) -> str:
    name, data, result = imported.model.name, imported.state.dataset, imported.score
    examples = f"{result.examples:,} {'test ' * bool(data.test)}examples of {data.name}"
    if data.is_regression:
        return f"{name} has an error of {number(result.value)} on the {examples}."
    return f"{name} gets {result.correct:,} of the {examples} right ({percent(result.value)})."
