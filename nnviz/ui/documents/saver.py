"""Saving a page's run, and exporting its network."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PyQt6.QtWidgets import QWidget

from nnviz.data.reading import name_of
from nnviz.files import document
from nnviz.files.atomic import free_name
from nnviz.files.export import FORMATS, export
from nnviz.files.model import Model
from nnviz.training.state import State
from nnviz.ui.dialogs import ask_where_to_save
from nnviz.ui.documents import recent
from nnviz.ui.documents.autosave import Autosave, Contents
from nnviz.ui.documents.file_task import FileTask, Start
from nnviz.ui.documents.origins import Origins, stamp_of
from nnviz.ui.page_frame.network_page import NetworkPage

DOCUMENTS = {document.SUFFIX: "nnviz document"}


class Saver:
    """What is written is the moment of the command, even if training goes on meanwhile."""

    def __init__(
        self, origins: Origins, autosave: Callable[[], Autosave | None], start: Start
    ) -> None:
        self._origins, self._autosave, self._start = origins, autosave, start

    def save(self, page: NetworkPage) -> None:
        self.save_as(page, self._origins.own_file(page.session.tip, page.session.runs))

    def save_as(self, page: NetworkPage, own: Path | None = None) -> None:
        session, view = page.session, page.view()
        state, runs, shown = session.tip, session.runs, session.state if session.ahead else None
        if (path := own or self._ask(page, state, DOCUMENTS)) is None:
            return

        def write(task: FileTask) -> None:
            document.save(path, state, view, runs, shown, progress=task.report)

        def written(_: None) -> None:
            self._origins.record(state, path.absolute(), stamp_of(path), runs)
            recent.remember(path)
            if autosave := self._autosave():
                autosave.note_saved(page, state)
            whole = ", with the whole run and the moment on show" if shown else ""
            page.notice.say(f"Saved {name_of(path)}{whole}.", "title")

        self._start(f"Saving {name_of(path)}", write, written)

    def save_all(self, window: QWidget, runs: Sequence[Contents], then: Callable[[], None]) -> None:
        """The first under the name that is chosen, and the others beside it."""
        proposal = free_name(recent.folder() / f"unsaved{document.SUFFIX}")
        if (first := ask_where_to_save(window, str(proposal), DOCUMENTS)) is None:
            return

        def write(task: FileTask) -> None:
            for at, contents in enumerate(runs):
                document.save(free_name(first) if at else first, *contents, progress=task.report)

        self._start(f"Saving {name_of(first)}", write, lambda _: then())

    def export(self, page: NetworkPage) -> None:
        state = page.session.state
        if path := self._ask(page, state, FORMATS):
            self._start(
                f"Exporting {name_of(path)}",
                lambda _: export(path, Model.of(state)),
                lambda _: page.notice.say(f"Exported {name_of(path)}.", "title"),
            )

    def _ask(self, page: NetworkPage, state: State, kinds: Mapping[str, str]) -> Path | None:
        """The name that it proposes is free, so that Enter replaces nothing."""
        origin, suffix = self._origins.of(state), next(iter(kinds))
        folder = origin.path.parent if origin else recent.folder()
        stem = Path(name_of(origin.path)).stem if origin else page.name
        proposal = str(free_name(folder / f"{stem}{suffix}"))
        return ask_where_to_save(page.window(), proposal, kinds)  # type: ignore[arg-type]
