"""Takes the window through one lesson."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from nnviz.lessons.checks import all_hold
from nnviz.lessons.schema import Action, Lesson, Step
from nnviz.lessons.text import fact_names
from nnviz.pages.spec import Fact
from nnviz.ui.model.pace import FLAT_OUT
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.page import Capture
from nnviz.ui.presenter import Presenter
from nnviz.ui.shell import Shell
from nnviz.ui.teaching.page_setup import PageSetup

WATCH_MS = 120


class Place(NamedTuple):
    """How far the lesson has got. `asking` comes before a step's action, and `told` after it."""

    at: int  # the step
    phase: Literal["asking", "acting", "told"]
    choice: int | None = None
    before: Mapping[str, Fact] | None = None  # the facts just before the action
    outcome: Mapping[str, Fact] = MappingProxyType({})  # and when the step was told


class LessonPlayer(QObject):
    changed = pyqtSignal()
    finished = pyqtSignal()

    def __init__(
        self, window: Shell, presenter: Presenter, pages: PageSetup, lesson: Lesson
    ) -> None:
        super().__init__(window)
        self._window, self._presenter, self._pages = window, presenter, pages
        self.lesson = lesson
        self.place = Place(0, "asking")
        self.facts: dict[str, Fact] = {}
        self._history: list[tuple[Place, Capture]] = []
        self._sped_up = False
        self._timer = QTimer(self)
        self._timer.setInterval(WATCH_MS)
        self._timer.timeout.connect(self.watch)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.place.at]

    @property
    def _action(self) -> Action:
        return self.step.action or Action()

    @property
    def text_facts(self) -> Mapping[str, Fact]:
        """A question keeps the numbers that it was asked with. Other text stays live."""
        return self.facts if self.step.goal else self.place.before or self.facts

    @property
    def went_as_told(self) -> bool:
        return all_hold([*self.step.reached, *self.step.expect], self.place.outcome)

    @property
    def next_move(self) -> str:
        """What Page Down will do."""
        if self.place.phase == "acting":
            if not self._sped_up:
                return "Faster" if self.page.playback.running else "Play"
            return "Finishing…" if self._will_end() else "Skip"
        if self.place.phase == "asking":
            return "Show me" if self.step.goal else "Play" if self._action.runs else "Reveal"
        return "Next" if self.place.at + 1 < len(self.lesson.steps) else "Finish"

    def open_step(self, index: int) -> None:
        step = self.lesson.steps[index]
        self.page = self._pages.set_up(self.lesson, index)
        self._arrive(Place(index, "asking" if step.has_outcome else "told"))

    def forward(self) -> None:
        if self.place.phase == "acting":
            self._speed_up()
        elif self.place.phase == "asking":
            self._remember()
            self._act()
        elif self.place.at + 1 < len(self.lesson.steps):
            self._remember()
            self.open_step(self.place.at + 1)
        else:
            self.finished.emit()

    def back(self) -> None:
        if self._history:
            place, captured = self._history.pop()
            self._pages.go_back_to(captured)
            self.page = captured.page
            self._arrive(place)
        elif self.place.at:  # the lesson was taken up part-way through
            self.open_step(self.lesson.opening_of(self.place.at - 1))

    def choose(self, choice: int) -> None:
        if self.place.phase == "asking":
            self._remember()
            self.place = self.place._replace(choice=choice)
            self._act()

    def stop(self) -> None:
        self._timer.stop()

    def watch(self) -> None:
        """Notice a goal that has been reached or a run that has ended, and keep numbers live."""
        step, phase, playback = self.step, self.place.phase, self.page.playback
        self.facts = self.page.facts()
        if phase == "asking" and step.goal and all_hold(step.reached, self.facts):
            self._tell()
        elif phase == "asking" and playback.running and self._action.is_only_play:
            self._history.append((self.place, self._as_opened))  # the user pressed Play
            self._arrive(self.place._replace(phase="acting", before=self.facts))
        elif phase == "acting" and self._is_over():
            playback.pause()
            if not playback.busy:
                self._tell()
        self.changed.emit()

    def _is_over(self) -> bool:
        far_enough = bool(self._action.until) and all_hold(self._action.until, self.facts)
        # In a comparison, one run has ended for a moment before the next begins.
        has_ended = bool(self.facts.get("ended")) and not self.page.playback.running
        return not self._action.runs or far_enough or has_ended

    def _act(self) -> None:
        self.place = self.place._replace(before=self.facts)
        if self.page is not self._window.page:
            self._window.show_page(self.page.name)
        self._pages.perform(self.page, self.lesson, self.place.at)
        self._arrive(self.place._replace(phase="acting"))

    def _speed_up(self) -> None:
        """The first press speeds the run up, or resumes it. Later ones give up on it, but only
        if it would never end: an eager clicker must not cost the class its result."""
        playback = self.page.playback
        if not self._action.runs:
            playback.pause()  # or a run that the user began would be waited for, to its end
            playback.settle()
            self.watch()
        elif self._sped_up and self._will_end():
            return
        elif self._sped_up:
            playback.pause()
            playback.settle()
            self.facts = self.page.facts()
            self._tell()
        else:
            self._sped_up = playback.running
            playback.set_pace(FLAT_OUT if playback.running else playback.pace)
            if not playback.running:
                self._window.show_page(self.page.name).playback.play()
                self._sped_up = not playback.running
            self.changed.emit()

    def _will_end(self) -> bool:
        page = self.page
        endless = isinstance(page, NetworkPage) and page.session.state.experiment.epochs is None
        return page.playback.running and not endless

    def _needs_transport(self) -> bool:
        """Not while the step is about a network that was set by hand."""
        hand_set = isinstance(self.page, NetworkPage) and self.page.session.state.given
        return not hand_set or self._action.runs

    def _tell(self) -> None:
        self._arrive(self.place._replace(phase="told", outcome=self.facts))

    def _remember(self) -> None:
        self._history.append((self.place, self.page.capture()))

    def _arrive(self, place: Place) -> None:
        self.place, self._sped_up, step = place, False, self.lesson.steps[place.at]
        if place.phase == "asking":
            self._as_opened = self.page.capture()
        self._presenter.conceal(step.conceal and (place.phase == "asking" or not step.has_outcome))
        self.page.transport.offer(self._needs_transport())
        self.page.stress(step.point_at)
        self.facts = self.page.facts()
        needs_watching = place.phase != "told" or fact_names(step.text)
        (self._timer.start if needs_watching else self._timer.stop)()
        self.changed.emit()
