"""The commands that make things for slides."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject
from PyQt6.QtWidgets import QMenu

from nnviz.errors import UserError
from nnviz.training.runs import Run
from nnviz.ui.actions import Command
from nnviz.ui.dialogs import ask_where_to_save, tell
from nnviz.ui.export.pictures import copy_png, copy_svg, save_picture
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.shell import Shell
from nnviz.ui.widgets.panel import Panel
from nnviz.ui.widgets.progress import ProgressStrip

if TYPE_CHECKING:
    from nnviz.ui.export.recorder import Recorder

PICTURES = {".png": "PNG picture", ".svg": "SVG drawing"}
FILMS = {".gif": "Animated GIF", ".webp": "Animated WebP"}


class ExportCommands(QObject):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window = window
        self.recorder: Recorder | None = None
        window.commands.add(
            "File",
            {
                "save-curves": Command("Save the curves as CSV…", self._ask_for_curves),
                "record": Command("Record the run…", self._ask_for_film, ("Ctrl+R",)),
            },
        )
        window.page_created.connect(lambda page: page.panel_menu_opening.connect(self._fill_menu))

    def save_curves(self, path: Path) -> None:
        from nnviz.files.formats.curves_csv import write_curves

        if isinstance(page := self._window.page, NetworkPage):
            write_curves(path, [*page.session.runs, Run.of(page.session.tip)])

    def record(self, path: Path) -> None:
        from nnviz.ui.export.recorder import Recorder

        page = self._window.page
        recorder = self.recorder = Recorder(page, page.playback, path)
        strip = ProgressStrip(recorder.cancel, ("Stop and save", recorder.finish))
        self._window.foot.addWidget(strip)
        recorder.progressed.connect(strip.show_progress)
        recorder.progressed.connect(lambda: strip.offer.setVisible(recorder.filming))
        recorder.ended.connect(strip.deleteLater)
        recorder.ended.connect(self._recording_ended)
        self._window.page_shown.connect(recorder.finish)
        self._window.closing.connect(recorder.cancel)
        recorder.start()

    def _fill_menu(self, menu: QMenu, panel: Panel) -> None:
        name, body = f"{self._window.page.name}-{panel.tab}", self._window.page.figure_of(panel)
        assert body
        menu.addAction("Copy as PNG", lambda: copy_png(body))
        menu.addAction("Copy as SVG", lambda: copy_svg(body))
        menu.addAction(
            "Save as PNG or SVG…",
            lambda: self._ask(name, PICTURES, lambda path: save_picture(body, path)),
        )
        if panel.tab in ("curves", "runs"):
            menu.addAction(self._window.commands.by_id["save-curves"])

    def _ask_for_curves(self) -> None:
        if isinstance(self._window.page, NetworkPage):
            self._ask("curves", {".csv": "CSV table"}, self.save_curves)
        else:
            tell(self._window, "Only the pages with a network have training curves to save.")

    def _ask_for_film(self) -> None:
        if self.recorder:
            self.recorder.finish()
        else:
            self._ask(self._window.page.name, FILMS, self.record)

    def _ask(self, name: str, kinds: dict[str, str], use: Callable[[Path], None]) -> None:
        if path := ask_where_to_save(self._window, name, kinds):
            try:
                use(path)
            except UserError as mistake:
                tell(self._window, str(mistake))

    def _recording_ended(self, problem: str) -> None:
        recorder, self.recorder = self.recorder, None
        if problem:
            tell(self._window, problem)
        recorder.deleteLater()
