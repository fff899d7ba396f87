"""Play, step, reset and speed, with the figures that the back row follows."""

import math

from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from nnviz.ui.model.pace import FASTEST, SLOWEST, Pace
from nnviz.ui.model.playback import Playback
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import STRETCH, Button, Figure, holder, row
from nnviz.ui.widgets.value_slider import ValueSlider

SPEEDS = {at: float(f"{SLOWEST * (FASTEST / SLOWEST) ** (at / 40):.2g}") for at in range(41)}
EPOCH_TIP = "Go on to the end of this pass through the data (E)"
NEW_START_TIP = "Start again from another random place (Shift+R)"


class Transport(QWidget):
    """A page adds its numbers to `figures`, and its settings to `tools`."""

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._playback = playback
        self.play = Button("Play", "Start or pause (Space)", playback.toggle, "play", "primary")
        self.step, self.epoch, self.reset, self.new_start = self._buttons = (
            Button("Step", "Make one update, from one mini-batch (.)", playback.step, "step"),
            Button("Epoch", EPOCH_TIP, playback.step_epoch, "epoch"),
            Button("Reset", "Go back to the start of this run (R)", playback.reset, "reset"),
            Button("New start", NEW_START_TIP, playback.new_start, "dice"),
        )
        self.speed = ValueSlider("Speed", "From one update a second to flat out", SPEEDS)
        self.speed.chosen.connect(lambda rate: playback.set_pace(Pace(rate)))
        self.auto = Button(
            "Auto", "Start slowly enough to watch, then speed up", self._set_auto, kind="quiet"
        )
        self.auto.setCheckable(True)
        self._rate = Figure("Updates a second", "8,000 steps/s", "caption")
        self.pace = holder(row(self.auto, self.speed, self._rate, spacing=6, margins=(8, 0, 0, 0)))
        self.figures = row(spacing=6)
        self.tools = holder(row(spacing=6))
        self._extras = holder(row(*self._buttons, spacing=6))
        parts = (self.play, self._extras, self.pace, STRETCH, self.figures, STRETCH, self.tools)
        self.setLayout(row(*parts, spacing=6))
        playback.changed.connect(self._show)
        look.changed.connect(self.fit)
        self._show()

    def fit(self) -> None:
        """When room is short, the buttons' words go, then the speed, the tools and the buttons."""
        self.tools.setVisible(not look.presenting)
        self.play.setFixedWidth(look.px(92))
        self.speed.setFixedWidth(look.px(80))
        self.pace.show()
        self._extras.show()
        for button in self._buttons:
            button.show_text(True)
        for button in reversed(self._buttons):
            if self._overflows():
                button.show_text(False)
        for part in (self.pace, self.tools, self._extras):
            if self._overflows():
                part.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def _overflows(self) -> bool:
        self._extras.layout().invalidate()
        self._extras.updateGeometry()
        self.layout().invalidate()
        return self.layout().sizeHint().width() > self.width()

    def _set_auto(self) -> None:
        self._playback.set_pace(Pace(None if self.auto.isChecked() else self._playback.rate))

    def _show(self) -> None:
        playback = self._playback
        self.play.set_face(*(("Pause", "pause") if playback.moving else ("Play", "play")))
        self.auto.setChecked(playback.pace.rate is None)
        rate = playback.rate
        self.speed.show_nearest(min(rate, FASTEST))
        self._rate.setText("flat out" if rate == math.inf else f"{float(f'{rate:.2g}'):,g} steps/s")
