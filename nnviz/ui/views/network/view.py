"""The network view: point at, select, drag, type and reshape."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import QEvent, QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PyQt6.QtWidgets import QMenu

from nnviz.analysis.scene import LIMIT_ROWS, robust_limit
from nnviz.analysis.selection import Edge, Neuron, Selection
from nnviz.ui.drawing.canvas import ARROWS, ENTER, Key
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.theme import look
from nnviz.ui.views.network import editing, navigation
from nnviz.ui.views.network.captions import Hotspot
from nnviz.ui.views.network.ends import value_place
from nnviz.ui.views.network.picture import NetworkPicture
from nnviz.ui.widgets.controls import Field
from nnviz.ui.widgets.popup import new_menu

EDIT_KEYS = {
    Key.Key_Delete: "remove",
    Key.Key_Backspace: "remove",
    Key.Key_O: "switch",
    Key.Key_N: "add",
}
ZOOM_KEYS = {Key.Key_Plus: 1.4, Key.Key_Equal: 1.4, Key.Key_Minus: 1 / 1.4, Key.Key_0: 0.0}
DRAG_THRESHOLD = 4
EDGE_REACH = 5


class NetworkView(NetworkPicture):
    input_clicked = pyqtSignal(int)
    value_clicked = pyqtSignal(int)  # that of an input, where those are written
    menu_opening = pyqtSignal(QMenu)  # for the page to add its options

    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model)
        self.setObjectName("network-view")
        self.setAccessibleDescription("Arrow keys select a neuron; with Shift, one of its weights.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.inputs_are_switches = False  # a click on an input then flips it, not selects it
        self._pressed: tuple[QPointF, Selection] | None = None
        self._dragging = False
        self._drag_from = (0.0, 1.0)  # the weight, and the scale of its layer
        self._enter: Callable[[str], None] | None = None
        self.editor = Field("Weight", "Type a number and press Enter")
        self.editor.setParent(self)
        self.editor.hide()
        self.editor.entered.connect(self._finish_typing)
        self.editor.left.connect(self._close_editor)

    def part_at(self, point: QPointF) -> Selection:
        return self.drawing.part_at(self.to_drawing(point), EDGE_REACH / self.magnification)

    def place_of(self, part: Neuron | Edge) -> QPointF:
        """The middle of a neuron or of an edge's number, in pixels of this widget."""
        rect = self.drawing.labels.get(part) if isinstance(part, Edge) else None
        rect = rect or self.drawing.layout.columns[part.layer].rect(part.unit) or self.area
        return self.from_drawing(rect.center()) * look.scale

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.at(event)
        if self._pressed is None or not event.buttons():
            part = self.part_at(point)
            self.view_model.hover(part)
            self.setCursor(self._cursor_for(part, point))
            return
        start, part = self._pressed
        self._dragging |= (point - start).manhattanLength() > DRAG_THRESHOLD
        if self._dragging and isinstance(part, Edge) and self._can_drag(part):
            distance = (point.x() - start.x()) - (point.y() - start.y())
            value, limit = self._drag_from
            self.view_model.set_weight(part, editing.dragged_weight(value, distance, limit), True)
        elif self._dragging:
            self.pan_by(point - start)
            self._pressed = (point, None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        point = self.at(event)
        if spot := self.captions.hotspot_at(self.to_drawing(point)):
            self._press(spot)
            return
        part = self.part_at(point)
        self._pressed, self._dragging = (point, part), False
        if isinstance(part, Edge):
            weights = self.scene.theta(part.layer, LIMIT_ROWS, "weight")
            self._drag_from = (self.scene.value(part), robust_limit(weights))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and not self._dragging:
            part = pressed[1]
            if isinstance(part, Neuron) and part.layer == 0 and self.inputs_are_switches:
                self.input_clicked.emit(part.unit)
            elif isinstance(part, Neuron) and self._is_on_value(part, pressed[0]):
                self.value_clicked.emit(part.unit)
            else:
                self.view_model.set(pinned=None if part == self.view_model.pinned else part)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        part = self.part_at(self.at(event))
        if isinstance(part, Edge):
            self.type_into(part)
        else:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.0015 ** event.angleDelta().y(), self.at(event))

    def enterEvent(self, event: QEvent) -> None:
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.view_model.hover(None)
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        pointed = self.part_at(QPointF(event.pos()) / look.scale)
        part = pointed if by_mouse else self.view_model.pinned
        menu = new_menu(self)
        if isinstance(part, Edge):
            menu.addAction("Type a value", lambda: self.type_into(part))
        is_off = part and (part.layer, part.unit) in self.scene.network.off
        for name, command in editing.neuron_commands(self.view_model, part).items():
            menu.addAction(editing.TITLES[name].format("on" if is_off else "off"), command)
        self.menu_opening.emit(menu)
        if self.zoom > 1:
            menu.addAction("Zoom out", lambda: self.zoom_by(0, QPointF()))
        menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, pinned = event.key(), self.view_model.pinned
        network = self.view_model.session.state.network
        commands = editing.neuron_commands(self.view_model, pinned)
        if self.editor.isVisible():  # keys that the editor passed up
            event.accept()
        elif key in ARROWS:
            across, down = ARROWS[Key(key)]
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._select(navigation.next_edge(pinned, network, across + down))
            else:
                first_layer = 1 if self.scene.image_shape else 0
                self._select(navigation.moved(pinned, network.sizes, across, down, first_layer))
        elif key in ZOOM_KEYS:
            centre = self.place_of(pinned) / look.scale if pinned else self.area.center()
            self.zoom_by(ZOOM_KEYS[Key(key)], centre)
        elif key in ENTER and isinstance(pinned, Edge):
            self.type_into(pinned)
        elif key in ENTER and pinned and not pinned.layer and self.input_values:
            self.value_clicked.emit(pinned.unit)
        elif key == Key.Key_Escape and pinned:
            self._select(None)
        elif key in EDIT_KEYS and commands:
            commands[EDIT_KEYS[Key(key)]]()
        else:
            event.ignore()

    def type_into(self, edge: Edge) -> None:
        if not edge.exists_in(self.scene.network):
            return
        self.view_model.set(pinned=edge)
        enter = partial(editing.type_weight, self.view_model, edge)
        self._open_editor(self.place_of(edge), f"{self.scene.value(edge):.6g}", enter)

    def type_at_input(self, unit: int, text: str, enter: Callable[[str], None]) -> None:
        if rect := self.drawing.layout.columns[0].rect(unit):
            self._open_editor(
                self.from_drawing(value_place(rect).center()) * look.scale, text, enter
            )

    def _is_on_value(self, part: Neuron, point: QPointF) -> bool:
        rect = (
            self.input_values and not part.layer and self.drawing.layout.columns[0].rect(part.unit)
        )
        return bool(rect and value_place(rect).contains(self.to_drawing(point)))

    def _open_editor(self, centre: QPointF, text: str, enter: Callable[[str], None]) -> None:
        self._enter = enter
        self.editor.setText(text)
        frame = QRectF(0, 0, look.px(92), look.px(30))
        frame.moveCenter(centre)
        frame.moveRight(min(frame.right(), self.width()))
        self.editor.setGeometry(frame.toRect())
        self.editor.show()
        self.editor.raise_()
        self.editor.selectAll()
        self.editor.setFocus()

    def _finish_typing(self, text: str) -> None:
        if self._enter:
            self._enter(text)

    def _close_editor(self) -> None:
        self._enter = None
        self.editor.hide()

    def _select(self, part: Selection) -> None:
        self.view_model.set(pinned=part, hovered=None)
        if part and not self.area.contains(place := self.place_of(part) / look.scale):
            self.pan_by(self.area.center() - place)

    def _press(self, spot: Hotspot) -> None:
        if spot.command == "+":
            editing.add_neuron(self.view_model, spot.layer)
        elif spot.command == "−":
            editing.remove_neuron(self.view_model, spot.layer, self.scene.sizes[spot.layer] - 1)
        else:
            self.turn_page(spot.layer, 1 if spot.command == "›" else -1)

    def _can_drag(self, edge: Edge) -> bool:
        """Among many edges a drag means panning, unless that edge was selected first."""
        exists = edge.exists_in(self.view_model.session.state.network)
        return exists and (edge in self.drawing.labels or edge == self.view_model.pinned)

    def _cursor_for(self, part: Selection, point: QPointF) -> Qt.CursorShape:
        if isinstance(part, Edge) and self._can_drag(part):
            return Qt.CursorShape.SizeVerCursor
        if part or self.captions.hotspot_at(self.to_drawing(point)):
            return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.OpenHandCursor if self.zoom > 1 else Qt.CursorShape.ArrowCursor
