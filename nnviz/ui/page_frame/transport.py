"""A page's part of the bar: play, step, reset and speed."""

import math

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from nnviz.ui.model.pace import FASTEST, SLOWEST, Pace
from nnviz.ui.model.playback import Playback
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import STRETCH, Button, Figure, holder, row, stand_in_for
from nnviz.ui.widgets.value_slider import ValueSlider

SPEEDS = {at: float(f"{SLOWEST * (FASTEST / SLOWEST) ** (at / 40):.2g}") for at in range(41)}
STEP_TIP = "Make one update, from one mini-batch (.). E goes on to the end of the epoch"
RESET_TIP = "Go back to the start of this run (R). Shift+R takes a new random start"


class Transport(QWidget):
    """A page adds its own controls to `tools`."""

    offered_changed = pyqtSignal()

    def __init__(self, playback: Playback, parent: QWidget) -> None:
        super().__init__(parent)
        self.hide()  # until the bar takes it
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._playback, self.offered = playback, True
        self._shown: object = None
        self.play = Button("Play", "Start or pause (Space)", playback.toggle, "play", "primary")
        self.step = Button("Step", STEP_TIP, playback.step, kind="bar")
        self.reset = Button("Reset", RESET_TIP, playback.reset, kind="bar")
        self.speed = ValueSlider("Speed", "From one update a second to flat out", SPEEDS)
        self.speed.chosen.connect(lambda rate: playback.set_pace(Pace(rate)))
        self._rate = Figure("Updates a second", "8,000 steps/s", "caption")
        stand_in_for(self.step, "epoch")
        stand_in_for(self.reset, "new-start")
        stand_in_for(self.speed, "auto updates-a-second")
        self.tools = row(spacing=6)
        buttons = row(self.play, self.step, self.reset, spacing=2)
        self._controls = holder(row(buttons, self.speed, self._rate, self.tools))
        self.setLayout(row(STRETCH, self._controls, STRETCH, spacing=0))
        playback.changed.connect(self._show)
        look.changed.connect(self.fit)
        self._show()

    def offer(self, offered: bool) -> None:
        """A lesson takes it away where there is nothing to play."""
        self.offered = offered
        self._controls.setVisible(offered)
        self.offered_changed.emit()

    def fit(self) -> None:
        """When room is short, the speed's words go, then its slider, then the tools' words."""
        self.play.setFixedWidth(look.px(96))
        self.speed.setFixedWidth(look.px(76))
        buttons = self._controls.findChildren(Button)
        tools = [one for one in buttons if self.tools.indexOf(one) >= 0 and not one.icon().isNull()]
        steps = [self._rate.setVisible, self.speed.setVisible, *(one.show_text for one in tools)]
        for keep in steps:
            keep(True)
        for keep in steps:
            self.tools.invalidate()
            self._controls.layout().invalidate()
            keep(self._controls.layout().sizeHint().width() <= self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def _show(self) -> None:
        moving, rate = self._playback.moving, float(f"{self._playback.rate:.2g}")
        if (moving, rate) == self._shown:
            return
        self._shown = (moving, rate)
        self.play.set_face(*(("Pause", "pause") if moving else ("Play", "play")))
        self.speed.show_nearest(min(rate, FASTEST))
        self._rate.setText("flat out" if rate == math.inf else f"{rate:,g} steps/s")
