"""The side panel of lessons: their list, or the one in progress."""

from pathlib import Path

from PyQt6.QtWidgets import QFileDialog, QFrame, QSizePolicy

from nnviz.errors import UserError
from nnviz.lessons.loading import built_in, find_lesson
from nnviz.lessons.validation import validate
from nnviz.ui.dialogs import tell
from nnviz.ui.preferences import Preferences
from nnviz.ui.presenter import Presenter
from nnviz.ui.shell import Shell
from nnviz.ui.teaching.contents import Contents
from nnviz.ui.teaching.page_setup import PageSetup
from nnviz.ui.teaching.player import LessonPlayer
from nnviz.ui.teaching.spotlight import Spotlight
from nnviz.ui.teaching.step_view import StepView
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import column

WIDTH, WIDE = 360, 520
PRESENTED, PRESENTED_WIDE = 376, 640


class LessonPanel(QFrame):
    def __init__(self, window: Shell, presenter: Presenter) -> None:
        super().__init__()
        self.setProperty("kind", "lesson")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self._window, self._presenter = window, presenter
        self.player: LessonPlayer | None = None
        self._pages: PageSetup | None = None
        self._shown: object = None
        self._was_presenting = look.presenting
        self.contents = Contents(self.try_to_start, self._ask_for_file, self.hide)
        self.step_view = StepView(self.leave)
        self.spotlight = Spotlight(window)
        self.setLayout(column(self.contents, self.step_view, margins=(16, 10, 14, 12)))
        window.add_side(self)
        window.leave_lesson.connect(self.leave)
        look.changed.connect(self._refresh)
        self.hide()

    def show_contents(self) -> None:
        self.leave()
        self.step_view.hide()
        self.contents.show_progress()
        self.contents.show()
        self.show()
        self._refresh()

    def start(self, name: str, step: int | None = None) -> None:
        """By id or path. With no step given, it takes up where the user left off."""
        lesson = find_lesson(name)
        if name not in built_in():
            validate(lesson, Path(name).name)
        index = Preferences.load().lesson_steps.get(lesson.id, 0) if step is None else step
        self._dismiss_player()
        self._pages = self._pages or PageSetup(self._window)
        self.player = LessonPlayer(self._window, self._presenter, self._pages, lesson)
        self.player.changed.connect(self._refresh)
        self.player.finished.connect(self._finish)
        self.contents.hide()
        self.step_view.show()
        self.show()
        self.player.open_step(lesson.opening_of(min(max(index, 0), len(lesson.steps) - 1)))

    def try_to_start(self, name: str) -> None:
        try:
            self.start(name)
        except UserError as mistake:
            tell(self._window, str(mistake))

    def leave(self) -> None:
        self._dismiss_player()
        if pages := self._pages:
            self._pages = None
            self._presenter.conceal(False)
            pages.restore_pages()
            self.hide()

    def _refresh(self) -> None:
        if player := self.player:
            self.step_view.show_player(player)
            if (moment := (player, player.place[:2])) != self._shown:
                self._shown, reached = moment, Preferences.load().lesson_steps
                # What a step's action brings about may be anywhere on the stage.
                is_ahead = player.place.phase == "asking" or not player.step.action
                target = player.page.target(player.step.point_at) if is_ahead else None
                self.spotlight.point_at(player.page, target)
                if reached.get(player.lesson.id, 0) != player.place.at:
                    Preferences.update(lesson_steps=reached | {player.lesson.id: player.place.at})
            if self._was_presenting != look.presenting:
                player.page.stress(player.step.point_at)
        self._was_presenting = look.presenting
        widths = (PRESENTED, PRESENTED_WIDE) if look.presenting else (WIDTH, WIDE)
        wanted = look.px(widths[bool(player and player.step.wide)])
        self.setFixedWidth(min(wanted, self._window.width() * 58 // 100))

    def _finish(self) -> None:
        """One lesson leads into the next, so that a lecture needs nothing but the clicker."""
        lesson, saved = self.player.lesson, Preferences.load()
        saved.lesson_steps.pop(lesson.id, None)
        finished = sorted({*saved.finished_lessons, lesson.id})
        Preferences.update(finished_lessons=finished, lesson_steps=saved.lesson_steps)
        course = list(built_in().values())
        if lesson in course[:-1]:
            self.start(course[course.index(lesson) + 1].id, step=0)
        else:
            self.show_contents()

    def _dismiss_player(self) -> None:
        self.spotlight.point_at(None, None)
        if self.player:
            self.player.stop()
            self.player.deleteLater()
            self.player = self.step_view.player = self._shown = None

    def _ask_for_file(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "Open a lesson", "", "Lessons (*.toml)")
        if path:
            self.try_to_start(path)
