"""The run in a few words, on the bar. It is the way into the settings."""

from collections.abc import Callable

from nnviz.errors import UserError
from nnviz.training.state import State
from nnviz.ui.model.session import Session
from nnviz.ui.page_frame.transport import Transport
from nnviz.ui.theme import look
from nnviz.ui.widgets.controls import Button, stand_in_for
from nnviz.ui.widgets.value_slider import ValueSlider, powers_of_ten

LONGEST_SHAPE = 14  # characters
TIP = "Settings: ready-made networks, layers, the learning rate and the rest"


class RunSummary:
    """A presentation also has the learning rate as a slider."""

    def __init__(self, session: Session, transport: Transport, open_settings: Callable) -> None:
        self._session, self._transport = session, transport
        self.button = Button("Settings", TIP, open_settings, "settings", "quiet")
        stand_in_for(self.button, "preset")
        self.button.setProperty("target", "settings")
        tip = "How far each step goes downhill"
        self.rate = ValueSlider("Learning rate", tip, powers_of_ten(0.001, 100, 4))
        self.rate.chosen.connect(self._set_rate)
        self.rate.setTracking(False)  # or each notch on the way would mark the run
        self.rate.hide()
        transport.tools.addWidget(self.button)
        transport.tools.addWidget(self.rate)
        self._shown: object = None

    def show_state(self, state: State) -> None:
        settings = state.experiment
        if (wanted := (settings, look.presenting, look.scale)) == self._shown:
            return
        self._shown, shape = wanted, settings.shape
        shape = shape if len(shape) <= LONGEST_SHAPE else f"{len(settings.layers)} layers"
        self.button.set_face(f"{shape}, rate {settings.learning_rate:.3g}", "settings")
        self.button.setAccessibleName("Settings")
        self.rate.setVisible(look.presenting)
        self.rate.setFixedWidth(look.px(110))
        self.rate.show_nearest(settings.learning_rate)
        self._transport.fit()

    def _set_rate(self, rate: float) -> None:
        try:
            settings = self._session.state.experiment.but(learning_rate=rate)
            self._session.configure(settings, gesture="rate")
        except UserError as mistake:
            self._session.refuse(str(mistake))
