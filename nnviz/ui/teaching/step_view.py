"""One step of a lesson: its words, its question or goal, and what came of it."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QFrame, QLayout, QSizePolicy, QWidget

from nnviz.lessons.text import pieces
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import Canvas
from nnviz.ui.teaching.player import LessonPlayer
from nnviz.ui.teaching.prose import Prose
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import (
    STRETCH,
    Button,
    Label,
    column,
    holder,
    row,
    scrolling,
    set_kind,
)

MOST_CHOICES = 5
# The sizes of the text to try in turn, in design units. When presenting, 23 is 26 pixels at 720p.
SIZES, PRESENTED_SIZES = (21, 19, 17), (35, 32, 29, 26, 23)
DIFFERENT = (
    "This run was changed or cut short, so it does not show what the step is about. "
    "Press **Back** to try it again."
)


class StepProgress(Canvas):
    """A dash for each step."""

    background = "window"

    def __init__(self) -> None:
        super().__init__("Progress through the lesson", height=5)
        self._reached = (0, 1)

    def show_progress(self, index: int, count: int) -> None:
        if (index, count) != self._reached:
            self._reached = (index, count)
            self.setAccessibleDescription(f"Step {index + 1} of {count}")
            self.update()

    def draw(self, painter: QPainter) -> None:
        index, count = self._reached
        pitch = (self.area.width() + 4) / count
        for at in range(count):
            dash = QRectF(at * pitch, 0, max(pitch - 4, 1), 4)
            paint.box(painter, dash, "accent" if at <= index else "border", radius=2)


class StepView(QWidget):
    def __init__(self, leave: Callable[[], None]) -> None:
        super().__init__()
        self.player: LessonPlayer | None = None
        self._hinted: object = None  # the step whose hint has been asked for
        self.lesson_title = Label(kind="caption")
        self.lesson_title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        close = Button(
            "Leave the lesson", "Go back to your own work", leave, "close", "quiet", False
        )
        self._progress = StepProgress()
        self._fitted: object = None
        self.title = Label(kind="heading", wrap=True)
        self.text, self.goal, self.hint, self.then = Prose(), Prose(), Prose("muted"), Prose()
        self.choices = [
            Button(f"Answer {at}", "Choose this answer", partial(self._choose, at), kind="option")
            for at in range(1, MOST_CHOICES + 1)
        ]
        goal_title = Label("Your turn", "title")
        self.hint_button = Button(
            "Hint", "A nudge, without the answer", self._give_hint, kind="link"
        )
        heading = row(goal_title, STRETCH, self.hint_button)
        self._goal_card = _card("task", heading, self.goal, self.hint)
        self._outcome_card = _card("outcome", self.then)
        choices = column(*self.choices, spacing=5)
        parts = (self.title, self.text, choices, self._goal_card, self._outcome_card)
        self.scroll_area = scrolling(*parts, spacing=9)
        self.back = Button(
            "Back", "Go back to how things were (Page Up)", lambda: self.player.back(), "previous"
        )
        self.forward = Button(
            "Next", "Carry on (Page Down)", lambda: self.player.forward(), kind="primary"
        )
        self._source = Label(kind="caption", wrap=True)
        buttons = row(self.back, self.forward)
        buttons.setStretch(1, 1)
        top = row(self.lesson_title, close)
        top.setStretch(0, 1)
        self._top = holder(top)
        self.setLayout(column(self._top, self._progress, self.scroll_area, self._source, buttons))
        bar = self.scroll_area.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, end: bar.setValue(end * self._outcome_card.isVisible()))

    def show_player(self, player: LessonPlayer) -> None:
        self.player, lesson, step, place = player, player.lesson, player.step, player.place
        told = place.phase == "told"
        self.lesson_title.setText(lesson.title)
        self._top.setVisible(not look.presenting)
        self._source.setText(lesson.source)
        self._source.setVisible(
            bool(lesson.source) and place.at == 0 and not (told or look.presenting)
        )
        self._progress.show_progress(place.at, len(lesson.steps))
        self.title.setText(step.title)
        self.text.show_words(step.text, player.text_facts)
        self._show_choices(player)
        self._goal_card.setVisible(bool(step.goal) and not told)
        self.goal.show_words(step.goal, player.facts)
        self.hint.show_words(step.hint, player.facts)
        self.hint.setVisible(self._hinted is step)
        self.hint_button.setVisible(self._hinted is not step)
        outcome = step.then or ("That does it." if step.goal else "")
        self._outcome_card.setVisible(told and bool(outcome))
        if told and outcome:
            words = "✓ " * bool(step.goal) + outcome.strip() if player.went_as_told else DIFFERENT
            self.then.show_words(words, place.outcome)
        self.forward.set_face(player.next_move)
        self.back.setEnabled(place.at > 0 or (step.has_outcome and place.phase != "asking"))
        self._fill_column()

    def resizeEvent(self, event: object) -> None:
        self._fill_column()

    def _fill_column(self) -> None:
        """With the largest text that fits. Failing that, an outcome has the column to itself."""
        self.layout().activate()
        room, player = self.scroll_area.size(), self.player
        wanted = (
            player and (player.lesson, player.place[:3]),
            self._hinted,
            room,
            look.scale,
            look.presenting,
        )
        if not player or wanted == self._fitted:
            return
        self._fitted, sizes = wanted, PRESENTED_SIZES if look.presenting else SIZES
        content, has_outcome = self.scroll_area.widget().layout(), not self._outcome_card.isHidden()
        has_sequel = has_outcome or self._hinted is player.step
        for left_out in range(3 if has_sequel else 1):
            self.text.setVisible(left_out < 1)
            self.title.setVisible(left_out < 2)
            for size in sizes:
                self._set_size(look.px(size))
                for card in (self._goal_card, self._outcome_card):
                    card.updateGeometry()
                content.invalidate()
                content.activate()  # which also makes its parts forget their sizes
                if content.totalHeightForWidth(room.width()) <= room.height():
                    return

    def _set_size(self, size: int) -> None:
        for prose in (self.text, self.goal, self.hint, self.then):
            prose.set_pixel_size(size)
        self.title.setStyleSheet(f"font-size: {min(size + look.px(2), look.px(32))}px")
        widest = max(
            paint.text_width(one.text(), 100, True)
            for one in self.choices
            if one is self.choices[0] or not one.isHidden()
        )
        fitting = int((self.scroll_area.width() - look.px(28)) * 100 / max(widest, 1))
        padding = f"padding: {size // 10}px {look.px(10)}px"
        for choice in self.choices:
            choice.setStyleSheet(f"font-size: {min(size - look.px(2), fitting)}px; {padding}")

    def _show_choices(self, player: LessonPlayer) -> None:
        """Once told, only the right answer and the user's own stay, to make room."""
        step, place = player.step, player.place
        told = place.phase == "told"
        for number, button in enumerate(self.choices, start=1):
            is_right = told and number == step.answer and player.went_as_told
            button.setVisible(
                number <= len(step.choices) and (not told or is_right or number == place.choice)
            )
            if number <= len(step.choices):
                is_wrong = told and player.went_as_told and not is_right
                kind = "right" if is_right else "wrong" if is_wrong else "option"
                words = "".join(text for _, text in pieces(step.choices[number - 1], look.notation))
                button.set_face({"right": "✓  ", "wrong": "✗  "}.get(kind, "") + words)
                set_kind(button, "picked" if kind == "option" and number == place.choice else kind)

    def _choose(self, number: int) -> None:
        self.player.choose(number)

    def _give_hint(self) -> None:
        if self.player:
            self._hinted = self.player.step
            self.show_player(self.player)


def _card(kind: str, *parts: QWidget | QLayout) -> QFrame:
    card = QFrame()
    card.setProperty("kind", kind)
    card.setLayout(column(*parts, spacing=4, margins=(12, 10, 12, 8)))
    return card
