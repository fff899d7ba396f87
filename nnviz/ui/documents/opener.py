"""The steps from a path to a run on the page that suits it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from numpy import ndarray
from PyQt6.QtGui import QImage

from nnviz.data.dataset import Dataset
from nnviz.data.images.image_set import ImageSet
from nnviz.data.mnist import Mnist
from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.data.prepare import prepare
from nnviz.data.reading import counted, name_of
from nnviz.data.tables.table import Table
from nnviz.errors import UserError
from nnviz.files import document, pairing
from nnviz.files.document import Document
from nnviz.files.model import Model
from nnviz.files.opening import Picture, in_opening_order, open_data, open_path
from nnviz.files.placing import as_gate, first_run, page_for
from nnviz.training.scoring import score
from nnviz.training.state import State
from nnviz.training.timeline import Timeline
from nnviz.ui.documents import recent
from nnviz.ui.documents.errand import Steps, Work
from nnviz.ui.documents.origins import Origins, stamp_of
from nnviz.ui.documents.preview import TablePreview
from nnviz.ui.documents.preview_choice import Choice, tried
from nnviz.ui.documents.questions import ActivationQuestion, DataQuestion, ask_for_data
from nnviz.ui.documents.remark import Offer, Remark
from nnviz.ui.model.numbers import number, percent
from nnviz.ui.model.undo import Moment
from nnviz.ui.pages.digits.importing import image_reader
from nnviz.ui.shell import Shell
from nnviz.ui.workbench.workbench import Workbench


class Opener:
    """No page is touched until the last step, so a refusal leaves everything as it was."""

    def __init__(
        self, window: Shell, origins: Origins, remark: Remark, start: Callable[[Steps[None]], None]
    ) -> None:
        self._window, self._origins, self._remark, self._start = window, origins, remark, start

    def open(self, paths: Sequence[Path]) -> Steps[None]:
        if len(paths) > 1:
            paths = yield Work("Opening", lambda _: in_opening_order(paths))
        for path in paths:
            yield from self._open_one(path.absolute())
            recent.remember(path)

    def open_image(self, image: QImage) -> Steps[None]:
        read = image_reader(image)
        self._show_ink((yield Work("Reading the picture", lambda _: read())))

    def restore(self, files: Sequence[Path]) -> Steps[None]:
        """A damaged run does not keep the others from coming back."""
        problems = []
        for file in files:
            try:
                kept = yield Work("Restoring", partial(document.load, file))
                self._place("restoring of unsaved work", kept)
            except UserError as mistake:
                problems.append(str(mistake))
        if problems:
            raise UserError(" ".join(problems))

    def _open_one(self, path: Path) -> Steps[None]:
        stamp = stamp_of(path)
        opened = yield _reading(path, open_path)
        match opened:
            case Picture():
                self._show_ink(opened.ink)
            case Document():
                self._origins.record(opened.state, path, stamp)
                self._place(f"opening of {name_of(path)}", opened)
            case Table() | ImageSet():
                yield from self._open_data(path, opened)
            case Model():
                yield from self._open_network(path, opened)

    def _open_data(
        self, path: Path, data: Table | ImageSet, options: ImportOptions = AUTOMATIC
    ) -> Steps[None]:
        data, dataset = yield from self._chosen_from(path, data, options)
        state = yield Work("Building a network", lambda _: first_run(dataset))
        if isinstance(data, ImageSet):
            self._import_images(path, data, state)
        else:
            self._import(path, state)

    def _open_as_table(self, path: Path) -> Steps[None]:
        options = ImportOptions(form="table")
        table = yield _reading(path, partial(open_data, options=options))
        yield from self._open_data(path, table, options)

    def _chosen_from(
        self, path: Path, data: Table | ImageSet, options: ImportOptions = AUTOMATIC
    ) -> Steps[tuple[Table | ImageSet, Dataset]]:
        """A table is previewed, and read again as often as the preview asks for that."""
        title, problem, is_reread = f"Preparing {data.name}", "", False
        while isinstance(data, Table):
            trial = yield _quietly(title, partial(tried, Choice(data, options)))
            preview = TablePreview(self._window, trial, is_reread, problem)
            yield preview
            choice = preview.choice
            if choice.options.reading == options.reading:
                options = yield _quietly(title, choice.resolved)
                break
            problem, is_reread = "", True
            try:
                data = yield _reading(path, partial(open_data, options=choice.options))
                options = choice.options
            except UserError as mistake:
                problem = str(mistake)
        return data, (yield Work(title, lambda _: prepare(data, options).dataset))

    def _import_images(self, path: Path, images: ImageSet, state: State) -> None:
        self._import(path.parent / images.name, state)  # an IDX file stands for its whole set
        summary = (
            f"{images.name} holds {counted(len(images.pixels), 'picture')} of "
            f"{images.shape[0]}×{images.shape[1]}, in {len(images.class_names)} classes."
        )
        offer = Offer(
            "Read it as a table",
            "If its columns are not pixels",
            lambda: self._start(self._open_as_table(path)),
        )
        self._remark.say(" ".join((summary, *images.notes)), offer if path.is_file() else None)

    def _open_network(self, path: Path, model: Model) -> Steps[None]:
        title, at_hand = f"Trying {model.name}", list(self._data_at_hand())
        dataset = yield Work(title, lambda _: pairing.likeliest_data(model, at_hand))
        if dataset or model.mnist:
            yield from self._begin(path, model, dataset)
        else:
            question = DataQuestion(self._window, model)
            yield question
            yield from self._begin_on_file(path, model, question.path)

    def _begin(
        self, path: Path, model: Model, dataset: Dataset | None, notes: tuple[str, ...] = ()
    ) -> Steps[None]:
        """With no dataset, on MNIST."""
        title, chosen = f"Trying {model.name}", model
        if not model.names_activation:
            data = dataset or (yield Work(title, lambda _: model.mnist.load()))
            scores = yield Work(title, lambda _: pairing.activation_scores(model, data))
            question = ActivationQuestion(self._window, model.name, data, scores)
            yield question
            chosen = model.with_activation(question.choices.current)
        state = yield Work(title, lambda _: as_gate(pairing.begin(chosen, dataset)))
        verdict = yield Work(title, lambda _: _verdict(model.name, state))
        self._import(path, state)
        offer = Offer(
            "Try other data…",
            "Open this network with a file of your own data",
            lambda: self._ask_for_data(path, model),
        )
        self._remark.say(" ".join((verdict, *notes)), offer)

    def _ask_for_data(self, path: Path, model: Model) -> None:
        if data_path := ask_for_data(self._window):
            self._start(self._begin_on_file(path, model, data_path))

    def _data_at_hand(self) -> Iterable[Dataset]:
        """That of the page on show first."""
        for page in dict.fromkeys((self._window.page, *self._window.pages.values())):
            if isinstance(page, Workbench):
                state = page.session.state
                if not isinstance(state.experiment.data, Mnist):
                    yield state.dataset

    def _begin_on_file(self, path: Path, model: Model, data_path: Path) -> Steps[None]:
        data = yield _reading(data_path, open_data)
        if isinstance(data, Table) and model.is_foreign:
            _, dataset = yield from self._chosen_from(data_path, data)
            paired = pairing.Paired(pairing.refitted(model, dataset), ())
        else:
            paired = yield Work(f"Trying {model.name}", lambda _: pairing.data_for(model, data))
        yield from self._begin(path, model, *paired)

    def _import(self, path: Path, state: State) -> None:
        self._origins.record(state, path)
        self._place(f"opening of {name_of(path)}", Document(state, {"example": 0}))

    def _place(self, label: str, opened: Document) -> None:
        state = opened.state
        window, name = self._window, page_for(state)
        window.wanted_back.emit()
        is_first_table = name == "table" and name not in window.pages
        page = window.page_named(name)
        assert isinstance(page, Workbench)
        if is_first_table:  # there is nothing to go back to
            page.session.restore(Moment(state, Timeline()))
        else:
            page.session.restart(label, state)
        page.session.take_up(opened.runs, opened.shown)
        page.set_view(opened.view)
        window.show_page(name)

    def _show_ink(self, ink: ndarray) -> None:
        """A lesson that is on Digits goes on: it may have asked for the picture."""
        if self._window.page.name != "digits":
            self._window.wanted_back.emit()
        self._window.show_page("digits").show_ink(ink)  # type: ignore[attr-defined]


def _reading(path: Path, read: Callable[..., object]) -> Work:
    return Work(f"Opening {name_of(path)}", partial(read, path))


def _quietly(title: str, do: Callable[[], object]) -> Work:
    return Work(title, lambda _: do())


def _verdict(name: str, state: State) -> str:
    data = state.dataset
    result = score(state.network, data, data.examples)
    examples = f"{result.examples:,} {'test ' * bool(data.test)}examples of {data.name}"
    if data.is_regression:
        return f"{name} has an error of {number(result.value)} on the {examples}."
    return f"{name} gets {result.correct:,} of the {examples} right ({percent(result.value)})."
