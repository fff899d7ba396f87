"""Saving a page's run, and exporting its network."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PyQt6.QtWidgets import QWidget

from nnviz.data.reading import Progress, name_of
from nnviz.files import document
from nnviz.files.atomic import free_name
from nnviz.files.export import FORMATS, export
from nnviz.files.model import Model
from nnviz.training.state import State
from nnviz.ui.dialogs import ask_where_to_save
from nnviz.ui.documents import recent
from nnviz.ui.documents.autosave import Autosave, Contents
from nnviz.ui.documents.errand import Steps, Work
from nnviz.ui.documents.origins import Origins, stamp_of
from nnviz.ui.workbench.workbench import Workbench

DOCUMENTS = {document.SUFFIX: "nnviz document"}


class Saver:
    """What is written is the moment of the command, even if training goes on meanwhile."""

    def __init__(self, origins: Origins, autosave: Callable[[], Autosave | None]) -> None:
        self._origins, self._autosave = origins, autosave

    def save(self, page: Workbench) -> Steps[None]:
        return self.save_as(page, self._origins.own_file(page.session.tip))

    def save_as(self, page: Workbench, own: Path | None = None) -> Steps[None]:
        session, view = page.session, page.view()
        state, runs, shown = session.tip, session.runs, session.state if session.ahead else None
        if path := own or self._ask(page, state, DOCUMENTS):
            yield Work(
                f"Saving {name_of(path)}",
                lambda progress: document.save(path, state, view, runs, shown, progress=progress),
                writes=True,
            )
            self._origins.record(state, path.absolute(), stamp_of(path))
            recent.remember(path)
            if autosave := self._autosave():
                autosave.note_saved(page, state)
            whole = ", with the whole run and the moment on show" if shown else ""
            page.notice.say(f"Saved {name_of(path)}{whole}.", "title")

    def save_all(self, window: QWidget, runs: Sequence[Contents]) -> Steps[bool]:
        """The first under the name that is chosen, and the others beside it."""
        proposal = free_name(recent.folder() / f"unsaved{document.SUFFIX}")
        if (first := ask_where_to_save(window, str(proposal), DOCUMENTS)) is None:
            return False
        for at, contents in enumerate(runs):
            path = free_name(first) if at else first
            yield Work(f"Saving {name_of(path)}", partial(_save, path, contents), writes=True)
            recent.remember(path)
        return True

    def export(self, page: Workbench) -> Steps[None]:
        state = page.session.state
        if path := self._ask(page, state, FORMATS):
            title = f"Exporting {name_of(path)}"
            yield Work(title, lambda _: export(path, Model.of(state)), writes=True)
            page.notice.say(f"Exported {name_of(path)}.", "title")

    def _ask(self, page: Workbench, state: State, kinds: Mapping[str, str]) -> Path | None:
        """The name that it proposes is free, so that Enter replaces nothing."""
        origin, suffix = self._origins.of(state), next(iter(kinds))
        folder = origin.path.parent if origin else recent.folder()
        stem = Path(name_of(origin.path)).stem if origin else page.name
        proposal = str(free_name(folder / f"{stem}{suffix}"))
        return ask_where_to_save(page.window(), proposal, kinds)  # type: ignore[arg-type]


def _save(path: Path, contents: Contents, progress: Progress) -> None:
    document.save(path, *contents, progress=progress)
