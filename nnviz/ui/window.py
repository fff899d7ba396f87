"""The whole window: the shell, with its menus and features."""

from functools import partial
from typing import Unpack

from PyQt6.QtCore import QByteArray, Qt
from PyQt6.QtGui import QShortcut

from nnviz.pages import FIRST_PAGE, PERMANENT_PAGES
from nnviz.ui.actions import Command
from nnviz.ui.documents.menu import Documents
from nnviz.ui.export.menu import ExportCommands
from nnviz.ui.help import add_help
from nnviz.ui.model import notation
from nnviz.ui.preferences import TEXT_SIZES, Preferences
from nnviz.ui.presenter import Presenter
from nnviz.ui.shell import Shell
from nnviz.ui.teaching.menu import Lessons
from nnviz.ui.theme import Appearance, look

TITLE_BAR = 50  # pixels; its real height is known only once the window is on screen


class Window(Shell):
    def __init__(self, page: str = FIRST_PAGE) -> None:
        super().__init__()
        self._add_edit_commands()
        self._add_run_commands()
        self._add_view_commands()
        self.documents = Documents(self)
        self.exports = ExportCommands(self)
        self.presenter = Presenter(self)
        self.lessons = Lessons(self, self.presenter)
        add_help(self)
        self.commands.add("File", {"quit": Command("Quit", self.close, ("Ctrl+Q",))})
        QShortcut(Qt.Key.Key_F10, self, self.open_menu)
        self.show_page(page)

    def recall_geometry(self) -> None:
        """Take the size and place of last time, and remember them for next time."""
        if not self.restoreGeometry(QByteArray(Preferences.load().geometry)):
            room = self.screen().availableSize()
            self.resize(self.size().boundedTo(room))
            if room.height() < self.height() + TITLE_BAR:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.closing.connect(lambda: Preferences.update(geometry=self.presenter.usual_geometry()))

    def _add_edit_commands(self) -> None:
        undo = Command("Undo", lambda: self.page.playback.undo(), ("Ctrl+Z",))
        redo = Command("Redo", lambda: self.page.playback.redo(), ("Ctrl+Shift+Z", "Ctrl+Y"))
        self.commands.add("Edit", {"undo": undo, "redo": redo})
        menu = self.commands.menus["Edit"]
        menu.aboutToShow.connect(lambda: self._name_undo_steps(True))
        menu.aboutToHide.connect(lambda: self._name_undo_steps(False))

    def _name_undo_steps(self, menu_open: bool) -> None:
        labels = self.page.playback.undo_stack.labels()
        for name, label in zip(("undo", "redo"), labels, strict=True):
            action = self.commands.by_id[name]
            action.setText(f"{name.capitalize()} {label}".strip().replace("&", "&&"))
            action.setEnabled(bool(label) or not menu_open)

    def _add_run_commands(self) -> None:
        playing = {
            "play": Command("Play or pause", lambda: self.page.playback.toggle(), ("Space",)),
            "step": Command("Step one update", lambda: self.page.playback.step(), (".",)),
            "epoch": Command(
                "Step to the end of the epoch", lambda: self.page.playback.step_epoch(), ("E",)
            ),
            "reset": Command("Reset to the same start", lambda: self.page.playback.reset(), ("R",)),
            "new-start": Command(
                "Reset to a new random start", lambda: self.page.playback.new_start(), ("Shift+R",)
            ),
            "auto": Command(
                "Start slowly, then speed up",
                lambda: self.page.playback.toggle_speeding_up(),
                is_on=lambda: self.page.playback.pace.rate is None,
            ),
        }
        examples = {
            "next-example": Command("Next example", lambda: self.page.step_example(1), ("]",)),
            "previous-example": Command(
                "Previous example", lambda: self.page.step_example(-1), ("[",)
            ),
        }
        for n in (1, 2, 3):
            examples[f"x{n}"] = Command(f"Flip input x{n}", partial(self._flip, n), (str(n),))
        self.commands.add("Run", playing)
        self.commands.add("Run", examples)

    def _flip(self, number: int) -> None:
        self.page.flip_input(number - 1)

    def _add_view_commands(self) -> None:
        pages = {
            name: Command(name.capitalize(), partial(self.show_page, name), (f"Ctrl+{number}",))
            for number, name in enumerate(PERMANENT_PAGES, start=1)
        }
        looks = {
            "theme": Command("Dark theme", _swap_theme, ("Ctrl+D",), lambda: look.theme == "dark"),
            "notation": Command(
                "Use Ng's notation (Θ, g, h)", _swap_notation, ("Ctrl+T",), notation.is_ng
            ),
            "motion": Command(
                "Animate changes",
                lambda: _prefer(motion=not look.motion),
                is_on=lambda: look.motion,
            ),
            "larger": Command("Larger text", partial(_resize_text, 1), ("Ctrl++", "Ctrl+=")),
            "smaller": Command("Smaller text", partial(_resize_text, -1), ("Ctrl+-",)),
        }
        self.commands.add("View", pages)
        self.commands.add("View", looks)


def _prefer(**settings: Unpack[Appearance]) -> None:
    look.set(**settings)
    Preferences.update(**settings)


def _swap_theme() -> None:
    _prefer(theme="light" if look.theme == "dark" else "dark")


def _swap_notation() -> None:
    _prefer(notation="nielsen" if notation.is_ng() else "ng")


def _resize_text(by: int) -> None:
    at = min(range(len(TEXT_SIZES)), key=lambda index: abs(TEXT_SIZES[index] - look.text_size))
    _prefer(text_size=TEXT_SIZES[min(max(at + by, 0), len(TEXT_SIZES) - 1)])
