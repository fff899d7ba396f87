"""The File menu's commands for opening, saving and recovering."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject
from PyQt6.QtGui import QGuiApplication, QImage
from PyQt6.QtWidgets import QMenu

from nnviz.data.options import AUTOMATIC, ImportOptions
from nnviz.data.reading import name_of
from nnviz.data.sources import OwnData
from nnviz.ui.actions import Command
from nnviz.ui.dialogs import tell
from nnviz.ui.documents import recent, recovery_store
from nnviz.ui.documents.autosave import Autosave
from nnviz.ui.documents.closing import UnkeptWorkQuestion
from nnviz.ui.documents.drops import Drops, files_in
from nnviz.ui.documents.file_task import FileTask
from nnviz.ui.documents.message_strip import MessageStrip, Offer
from nnviz.ui.documents.origins import Origins
from nnviz.ui.documents.recovery_store import KeptRun
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.page import Page
from nnviz.ui.preferences import home
from nnviz.ui.shell import Shell

if TYPE_CHECKING:
    from nnviz.ui.documents.opener import Opener
    from nnviz.ui.documents.saver import Saver


class Documents(QObject):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window = window
        self.origins = Origins()
        self.autosave: Autosave | None = None
        self.message = MessageStrip(window, "remark")
        self._tasks: list[FileTask] = []
        commands = window.commands
        commands.add("File", {"open": Command("Open…", self._ask_what_to_open, ("Ctrl+O",))})
        self.recent_menu = self._submenu("Open recent", self._recent_files)
        self.recover_menu = self._submenu("Recover unsaved work", self._kept_work)
        commands.add(
            "File",
            {
                "save": Command("Save", lambda: self._write(self._saver.save), ("Ctrl+S",)),
                "save-as": Command(
                    "Save as…", lambda: self._write(self._saver.save_as), ("Ctrl+Shift+S",)
                ),
                "export": Command("Export the network…", lambda: self._write(self._saver.export)),
            },
        )
        commands.add("Edit", {"paste": Command("Paste a picture", self._paste, ("Ctrl+V",))})
        Drops(window, self.open, self._open_image)
        window.page_created.connect(self._adopt)
        window.page_shown.connect(self._show_title)
        window.page_shown.connect(self.message.hide)
        window.closing.connect(self._close)

    def open(
        self, *paths: Path, options: ImportOptions = AUTOMATIC, assumed: Sequence[str | None] = ()
    ) -> None:
        """Returns at once. Whatever else was being opened is called off."""
        self._opener.open(paths, options, assumed)

    def open_unattended(
        self, path: Path, options: ImportOptions = AUTOMATIC, assumed: Sequence[str | None] = ()
    ) -> None:
        """Returns when it is open, having asked nothing. Raises UserError."""
        self._opener.open_unattended(path, options, assumed)

    def keep_unsaved_work(self) -> None:
        """From now on, and offer what an earlier launch has left."""
        self.autosave = Autosave(self._window, self.origins)
        self.autosave.first_failed.connect(self._warn_of_no_recovery)
        self._window.may_close = self._may_close
        if runs := recovery_store.take_offer():
            *others, last = dict.fromkeys(run.page.capitalize() for run in runs)
            pages = f"{', '.join(others)} and {last}" if others else last
            offer = MessageStrip(self._window, "recovery")
            offer.say(
                f"Unsaved work on {pages} was kept {runs[-1].when}.",
                Offer(
                    "Restore",
                    "Bring it back. It also stays under File › Recover unsaved work",
                    partial(self._restore, runs),
                ),
            )
            self._window.lesson_starting.connect(offer.hide)

    def settle(self) -> None:
        """Wait until all that is under way has ended, or has a question."""
        while task := next((task for task in self._tasks if task.is_working), None):
            task.settle()

    @cached_property
    def _opener(self) -> "Opener":
        from nnviz.ui.documents.opener import Opener

        return Opener(self._window, self.origins, self.message, self._start_opening)

    @cached_property
    def _saver(self) -> "Saver":
        from nnviz.ui.documents.saver import Saver

        return Saver(self.origins, lambda: self.autosave, partial(self._start, writes=True))

    def _warn_of_no_recovery(self) -> None:
        MessageStrip(self._window, "no-recovery").say(
            f"Unsaved work cannot be kept, because {home()} is full or cannot be written to.",
            Offer("Save…", "Save this page somewhere else", partial(self._write, self._saver.save)),
        )

    def _may_close(self) -> bool:
        """Closing asks nothing, unless work would be lost by it."""
        assert self.autosave
        self._finish_writing()
        if unkept := self.autosave.unkept():
            self._window.page.playback.pause()
            if not any(one.isVisible() for one in self._window.findChildren(UnkeptWorkQuestion)):
                UnkeptWorkQuestion(
                    self._window,
                    len(unkept),
                    lambda: self._saver.save_all(self._window, unkept, self._close_unasked),
                    self._close_unasked,
                ).open()
        return not unkept

    def _close_unasked(self) -> None:
        self._window.may_close = lambda: True
        self._window.close()

    def _submenu(self, title: str, entries: Callable[[], list[Command]]) -> QMenu:
        menu = self._window.commands.menus["File"].addMenu(title)
        assert menu

        def fill() -> None:
            menu.clear()
            for entry in entries():
                menu.addAction(entry.title.replace("&", "&&"), entry.run)
            if menu.isEmpty():
                menu.addAction("Nothing yet").setEnabled(False)

        menu.aboutToShow.connect(fill)
        return menu

    def _recent_files(self) -> list[Command]:
        return [Command(title, partial(self.open, path)) for path, title in recent.titled()]

    def _kept_work(self) -> list[Command]:
        """This launch's too: undo forgets, and a lesson takes its steps with it."""
        own = self.autosave.folder.runs() if self.autosave else []
        runs = sorted([*own, *recovery_store.left_runs()], key=lambda run: -run.written)
        return [Command(run.title, partial(self._restore, [run])) for run in runs]

    def _ask_what_to_open(self) -> None:
        if path := recent.ask_what_to_open(self._window, "Open"):
            self.open(path)

    def _restore(self, runs: Sequence[KeptRun]) -> None:
        self._opener.restore([run.file for run in runs])

    def _open_image(self, image: QImage) -> None:
        self._opener.open_image(image)

    def _paste(self) -> None:
        """A copied file comes first: some file managers put its icon on the clipboard too."""
        contents = QGuiApplication.clipboard().mimeData()
        if contents and (files := files_in(contents)):
            self.open(*files)
        elif contents and contents.hasImage():
            self._open_image(QGuiApplication.clipboard().image())
        else:
            self.message.say("There is no picture on the clipboard. Copy one first.")

    def _write(self, command: Callable[[NetworkPage], None]) -> None:
        page = self._window.page
        if not isinstance(page, NetworkPage):
            tell(self._window, f"{page.name.capitalize()} has no network to save or export.")
            return
        self._finish_writing()
        command(page)

    def _start_opening(self, title: str, work: Callable, deliver: Callable) -> None:
        for task in [task for task in self._tasks if not task.writes]:
            task.cancel()
        self._start(title, work, deliver)

    def _start(self, title: str, work: Callable, deliver: Callable, writes: bool = False) -> None:
        task = FileTask(self._window, title, work, deliver, writes)
        self._tasks.append(task)
        task.ended.connect(partial(self._tasks.remove, task))
        task.ended.connect(self._show_title)
        task.start()

    def _adopt(self, page: Page) -> None:
        page.file_chosen.connect(self.open)
        page.paste_wanted.connect(self._paste)
        if isinstance(page, NetworkPage):
            self.origins.follow(page.session)
            page.session.restarted.connect(self._show_title)
            page.session.restarted.connect(self.message.hide)
            page.session.changed.connect(
                lambda: self.message.hide() if page.session.running else None
            )

    def _show_title(self) -> None:
        name, page = "", self._window.pages.get(self._window.tabs.current)
        if isinstance(page, NetworkPage):
            state = page.session.state
            if origin := self.origins.of(state):
                name = name_of(origin.path)
            elif isinstance(state.experiment.data, OwnData):
                name = state.dataset.name
        # Qt takes [*] for the place of a mark, unless it is doubled.
        self._window.setWindowTitle(f"{name} – nnviz".replace("[*]", "[*][*]") if name else "nnviz")

    def _finish_writing(self) -> None:
        for task in [task for task in self._tasks if task.writes]:
            task.settle()

    def _close(self) -> None:
        self._finish_writing()
        for task in list(self._tasks):
            task.cancel()
