"""Typing a name for an input or an output, on the network's picture."""

from functools import partial

from PyQt6.QtCore import QEvent, QObject, QRectF
from PyQt6.QtGui import QMouseEvent
from PyQt6.QtWidgets import QMenu

from nnviz.analysis.selection import Neuron
from nnviz.data.builtin.truth_table import LONGEST_NAME, given_name, renamed
from nnviz.errors import UserError
from nnviz.ui.model import notation
from nnviz.ui.pages.gates.circuit import Circuit
from nnviz.ui.theme import look
from nnviz.ui.views.network.view import NetworkView
from nnviz.ui.widgets.controls import Field
from nnviz.ui.widgets.popup import submenu


class NameEditor(Field):
    """A double click on a name opens it."""

    def __init__(self, view: NetworkView) -> None:
        super().__init__("Name", "Type a name and press Enter")
        self._view, self._session = view, view.view_model.session
        self._neuron = Neuron(0, 0)
        self.setParent(view)
        self.setMaxLength(LONGEST_NAME)
        self.hide()
        self.entered.connect(self._rename)
        self.left.connect(self.hide)
        view.installEventFilter(self)

    def offer(self, menu: QMenu) -> None:
        state, names = self._session.state, submenu(menu, "Give a name to")
        for layer in (0, state.network.last):
            for unit in range(state.network.sizes[layer]):
                title = notation.activation(state, layer, unit).replace("&", "&&")
                title = f"{'Output' if layer else 'Input'} {title}"
                names.addAction(title, partial(self.open_on, Neuron(layer, unit)))

    def open_on(self, neuron: Neuron) -> None:
        self._neuron, view = neuron, self._view
        frame = QRectF(0, 0, look.px(130), look.px(30))
        frame.moveCenter(view.from_drawing(self._circuit.name_place(neuron).center()) * look.scale)
        frame.moveLeft(min(max(frame.left(), 0), view.width() - frame.width()))
        self.setText(given_name(self._session.state.dataset, neuron.layer > 0, neuron.unit))
        self.setGeometry(frame.toRect())
        self.show()
        self.raise_()
        self.selectAll()
        self.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonDblClick:
            neuron = self._circuit.name_at(self._view.to_drawing(self._view.at(event)))
            if neuron:
                self.open_on(neuron)
            return neuron is not None
        return False

    @property
    def _circuit(self) -> Circuit:
        assert isinstance(self._view.drawing, Circuit)
        return self._view.drawing

    def _rename(self, name: str) -> None:
        """Does nothing if the neuron has gone while the user typed."""
        state, is_output, unit = self._session.state, self._neuron.layer > 0, self._neuron.unit
        if unit < state.network.sizes[-is_output]:
            try:
                self._session.rename(renamed(state.dataset, is_output, unit, name))
            except UserError as mistake:
                self._session.refuse(str(mistake))
