"""Examples in a grid. A click sends one through the network."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from nnviz.analysis.predictions import Predictions
from nnviz.analysis.scene import Scene
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import ARROWS, ENTER, Canvas
from nnviz.ui.drawing.paint import Span
from nnviz.ui.model.background_result import BackgroundResult
from nnviz.ui.model.numbers import number
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.views.examples.example import example_image, example_values, label_text
from nnviz.ui.widgets.controls import STRETCH, Figure, Label, column, icon_button, row

LINE = 19
GAP = 8
TEXT_CARD = 330  # the least width of an example that is not a picture
CAPTIONED_CARD = 100
WHEEL_NOTCH = 120

Send = Callable[[int], None]  # takes a row of `dataset.examples`


class Heading(Label):
    """Text that wraps, rather than push its neighbours aside."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind=kind, wrap=True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)


class Cards(Canvas):
    """One page of examples. `captioned` ones say what the network made of them."""

    def __init__(self, name: str, send: Send, captioned: bool) -> None:
        super().__init__(name)
        self.setAccessibleDescription("Choose with the arrow keys. Enter sends it to the network")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._send, self._captioned = send, captioned
        self.predictions: Predictions | None = None
        self.places: ndarray = np.zeros(0, int)
        self.cursor_at = 0
        self.moved: Callable[[], None] = self.update
        self._on_show, self._concealed, self._wheel = b"", False, 0

    @property
    def shown(self) -> range:
        """The positions in `places` that are on this page."""
        first = self.cursor_at - self.cursor_at % self.per_page
        return range(first, min(first + self.per_page, len(self.places)))

    @property
    def per_page(self) -> int:
        columns, lines, _, _ = self._grid()
        return columns * lines

    def show_examples(self, predictions: Predictions | None, places: ndarray) -> None:
        self.predictions, self.places = predictions, places
        self.move_to(self.cursor_at)

    def show_scene(self, scene: Scene) -> None:
        seen = scene.example.raw.tobytes(), scene.concealed
        if seen != (self._on_show, self._concealed):
            self._on_show, self._concealed = seen
            self.update()

    def move_to(self, position: int) -> None:
        self.cursor_at = max(0, min(position, len(self.places) - 1))
        self.update()
        self.moved()

    def turn_page(self, by: int) -> None:
        self.move_to(self.shown.start + by * self.per_page)

    def place_of(self, position: int) -> QRectF:
        columns, lines, width, height = self._grid()
        line, across = divmod(position % (columns * lines), columns)
        return paint.grown(QRectF(across * width, line * height, width, height), -GAP / 2)

    def draw(self, painter: QPainter) -> None:
        if not self.predictions:
            return
        data = self.predictions.dataset
        for position in self.shown:
            place, card = int(self.places[position]), self.place_of(position)
            at = self.predictions.rows[place]
            raw, lines, frame = data.examples.inputs[at], self._caption(place), card
            if data.transform.image_shape:
                frame = paint.square(card.center(), card.height() - LINE * len(lines))
                frame.moveTop(card.top())
                paint.picture(painter, frame, example_image(data, raw))
                self._write(painter, card.adjusted(0, frame.height() + 1, 0, 0), lines, "centre")
            else:
                paint.box(painter, card, "sunken", radius=6)
                values = ", ".join(example_values(data, raw))
                lines.append([Span(f"No. {at + 1:,}: {values}", "muted")])
                self._write(painter, card.adjusted(8, 4, -8, 0), lines, "left")
            if raw.tobytes() == self._on_show:
                paint.box(painter, paint.grown(frame, 1), None, "accent", 4, 3)
            elif position == self.cursor_at and self.hasFocus():
                paint.box(painter, paint.grown(frame, 1), None, "accent", 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for position in self.shown:
            if self.place_of(position).contains(self.at(event)):
                self.move_to(position)
                self._send_chosen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            across, down = ARROWS[Qt.Key(event.key())]
            self.move_to(self.cursor_at + across + down * self._grid()[0])
        elif event.key() in ENTER:
            self._send_chosen()
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel -= event.angleDelta().y()
        if pages := int(self._wheel / WHEEL_NOTCH):
            self._wheel = 0
            self.turn_page(pages)

    def resizeEvent(self, event: object) -> None:
        self.moved()

    def _send_chosen(self) -> None:
        if self.predictions and len(self.places):
            self._send(int(self.predictions.rows[self.places[self.cursor_at]]))

    def _grid(self) -> tuple[int, int, float, float]:
        """Columns and lines, and the width and height of each."""
        area, data = self.area, self.predictions.dataset if self.predictions else None
        text = LINE * len(self._caption(0))
        if not (data and data.transform.image_shape):
            longest = max(map(len, data.class_names), default=0) if data else 0
            card = max(TEXT_CARD, 19 * longest + 60)  # two names and a word
            columns, height = max(1, int(area.width() / card)), text + LINE + 8 + GAP
            return columns, max(1, int(area.height() / height)), area.width() / columns, height
        least_side = max(area.height() / 6.5, 60 if text else 46)
        lines = max(1, int(area.height() / (least_side + text + GAP)))
        side = max(area.height() / lines - text - GAP, 1)
        columns = max(1, round(area.width() / (max(side, CAPTIONED_CARD if text else 0) + GAP)))
        width = area.width() / columns
        return columns, lines, width, min(side + GAP, width) + text

    def _caption(self, place: int) -> list[list[Span]]:
        predictions = self.predictions
        if not self._captioned or not predictions:
            return []
        data = predictions.dataset
        answer, label = predictions.answers[place], data.examples.labels[predictions.rows[place]]
        said = Span("?" if self._concealed else label_text(data, answer), "bad", True)
        true = Span("?" if self._concealed else label_text(data, label), bold=True)
        if data.is_regression:
            detail = Span(f"off by {number(abs(answer - label))}", "muted")
        else:
            output = predictions.confidence(place)
            is_near_one = 0.9995 <= output <= 1
            detail = Span("output ≈1" if is_near_one else f"output {output:.3f}", "muted")
        if not data.transform.image_shape:
            short = len(said.text + true.text) < 12
            return [[said, Span(" not ", "muted"), true, *[Span("  ·  ", "muted"), detail] * short]]
        if data.class_names and max(map(len, data.class_names)) <= 2:
            return [[said, Span(" not ", "muted"), true], [detail]]
        return [[said], [Span("not ", "muted"), true], [detail]]

    def _write(
        self, painter: QPainter, rect: QRectF, lines: list[list[Span]], align: paint.Align
    ) -> None:
        for index, line in enumerate(lines):
            size = 16 if any(span.bold for span in line) else 14
            # Names and values give way; the few words between them do not.
            loose = [span for span in line if span.bold] or line
            room = rect.width() - paint.spans_width([s for s in line if s not in loose], size)
            if paint.spans_width(loose, size) > room:
                line = [
                    s._replace(text=paint.elided(s.text, room / len(loose), size, s.bold))
                    if s in loose
                    else s
                    for s in line
                ]
            strip = QRectF(rect.left(), rect.top() + index * LINE, rect.width(), LINE)
            paint.spans(painter, strip, line, size, align)


class Gallery(QWidget):
    """Cards under a heading, with buttons to turn the page."""

    def __init__(self, view_model: ViewModel, name: str, send: Send, captioned: bool) -> None:
        super().__init__()
        self.heading = Heading("title")
        self.cards = cards = Cards(name, send, captioned)
        self.count = Figure("Examples on this page", "000–000 ", "caption")
        self.count.setAlignment(Qt.AlignmentFlag.AlignRight)
        back, on = partial(cards.turn_page, -1), partial(cards.turn_page, 1)
        tip = "The examples before these"
        self.back = icon_button("Previous page", tip, back, "previous", "quiet")
        self.forward = icon_button("Next page", "More examples", on, "next", "quiet")
        for button in (self.back, self.forward):
            # The cards' room decides whether these show, so they must not decide the cards' room.
            policy = button.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            button.setSizePolicy(policy)
        cards.moved = self._show_page
        self.setFocusProxy(cards)  # so that the arrow keys carry on after a click on a button
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        cards.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        paging = self.count, self.back, self.forward
        if captioned:
            top = row(self.heading, *paging, spacing=0, margins=(4, 0, 0, 0), stretch=(1,))
            self.setLayout(column(top, cards, spacing=2))
        else:  # too narrow for all that on one line
            self.setLayout(column(self.heading, cards, row(STRETCH, *paging, spacing=0), spacing=2))
        view_model.watch(self, cards.show_scene)

    def _show_page(self) -> None:
        shown, total = self.cards.shown, len(self.cards.places)
        self.count.reserve("0,000–0,000 " if shown.stop > 999 else "000–000 ")
        self.count.setText(f"{shown.start + 1:,}–{shown.stop:,} " if len(shown) < total else "")
        self.back.setVisible(len(shown) < total)
        self.forward.setVisible(len(shown) < total)
        self.back.setEnabled(shown.start > 0)
        self.forward.setEnabled(shown.stop < total)


class Mistakes(Gallery):
    def __init__(
        self, view_model: ViewModel, predictions: BackgroundResult[Predictions], send: Send
    ) -> None:
        super().__init__(view_model, "Mistakes", send, captioned=True)
        predictions.feed(view_model, self, self._show)

    def _show(self, predictions: Predictions | None) -> None:
        self.cards.show_examples(predictions, predictions.mistakes if predictions else np.arange(0))
        self.heading.setText(_about_mistakes(predictions) if predictions else "")


def _about_mistakes(predictions: Predictions) -> str:
    count, among = len(predictions.mistakes), predictions.description
    if count and predictions.dataset.is_regression:
        return f"The largest errors in {among}"
    if count > 1:
        return f"{count:,} mistakes in {among}, the most confident first"
    return f"{'1 mistake' if count else 'No mistakes'} in {among}"
