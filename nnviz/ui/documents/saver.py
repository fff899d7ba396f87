"""Saving a page's run, and exporting its network."""

from collections.abc import Callable, Mapping
from pathlib import Path

from nnviz.data.reading import name_of
from nnviz.files import document
from nnviz.files.export import FORMATS, export
from nnviz.files.model import Model
from nnviz.training.state import State
from nnviz.ui.dialogs import ask_where_to_save
from nnviz.ui.documents import recent
from nnviz.ui.documents.autosave import Autosave
from nnviz.ui.documents.errand import Steps, Work
from nnviz.ui.documents.origins import Origins, stamp_of
from nnviz.ui.workbench.workbench import Workbench


class Saver:
    """What is written is the moment of the command, even if training goes on meanwhile."""

    def __init__(self, origins: Origins, autosave: Callable[[], Autosave | None]) -> None:
        self._origins, self._autosave = origins, autosave

    def save(self, page: Workbench) -> Steps[None]:
        return self.save_as(page, self._origins.own_file(page.session.state))

    def save_as(self, page: Workbench, own: Path | None = None) -> Steps[None]:
        state, view = page.session.state, page.view()
        if path := own or self._ask(page, state, {document.SUFFIX: "nnviz document"}):
            yield Work(
                f"Saving {name_of(path)}",
                lambda progress: document.save(path, state, view, progress=progress),
                writes=True,
            )
            self._origins.record(state, path.absolute(), stamp_of(path))
            recent.remember(path)
            if autosave := self._autosave():
                autosave.note_saved(page, state)
            page.notice.say(f"Saved {name_of(path)}.", "title")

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
        names = (f"{stem}{f' {n}' * (n > 1)}{suffix}" for n in range(1, 1000))
        free = next((name for name in names if not stamp_of(folder / name)), stem)
        return ask_where_to_save(page.window(), str(folder / free), kinds)  # type: ignore[arg-type]
