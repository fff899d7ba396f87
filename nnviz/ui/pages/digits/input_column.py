"""The input of Digits: one square that shows a test image or takes a drawing, and its controls."""

from collections.abc import Callable

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter, QResizeEvent
from PyQt6.QtWidgets import QCheckBox, QFrame, QWidget

from nnviz.analysis.scene import Scene
from nnviz.data.builtin.mnist import Mnist
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import SceneView
from nnviz.ui.model.numbers import cut
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.pages.digits.distorter import Distorter
from nnviz.ui.pages.digits.drawing import Drawing
from nnviz.ui.pages.digits.pad import Pad
from nnviz.ui.theme import look
from nnviz.ui.views.examples.example import example_image
from nnviz.ui.views.examples.example_picker import ExamplePicker
from nnviz.ui.widgets.controls import (
    STRETCH,
    Button,
    Label,
    column,
    explain,
    holder,
    row,
    set_kind,
    stand_in_for,
)

PREVIEW = 58
UNTRAINED = "This network is untrained. It can only guess."
Command = Callable[[], object]


class Preview(SceneView):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__(view_model, "What the network receives", PREVIEW, PREVIEW, every_ms=100)
        explain(self, self.accessibleName(), "The pixels that the network receives")

    def draw(self, painter: QPainter) -> None:
        rect = paint.grown(self.area, -1)
        paint.picture(painter, rect, example_image(self.scene.dataset, self.scene.example.raw))
        paint.box(painter, rect, outline="border")


class Invitation(QFrame):
    """A click on it plays, too."""

    def __init__(self, play: Command) -> None:
        super().__init__()
        self._play = play
        self.setProperty("kind", "invitation")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        words = Label(UNTRAINED, wrap=True), Label("Press Play to teach it", "changed", wrap=True)
        for label in words:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(*words, spacing=6, margins=(8, 10, 8, 10)))

    def mousePressEvent(self, event: object) -> None:
        self._play()


class InputColumn(QWidget):
    def __init__(
        self,
        view_model: ViewModel,
        drawing: Drawing,
        open_picture: Command,
        paste: Command,
        back_to_mnist: Command,
    ) -> None:
        super().__init__()
        self._view_model = view_model
        self.is_joined = True  # to the network, on its right
        self.is_alone = True  # with nothing below it, the pad stands halfway up
        self.pad, self.picker = Pad(view_model, drawing), ExamplePicker(view_model, "image")
        self.invitation = Invitation(view_model.session.play)
        self._caption, self._hint = Label(kind="muted", wrap=True), Label("or draw on it", "muted")
        self.distorter = Distorter()
        self._fill_card(open_picture, paste)
        self._drawing_tools = self._tools_for(drawing)
        self.to_mnist = Button(
            "Back to MNIST",
            "Back to the run that you left there. Undo brings these pictures back",
            back_to_mnist,
            kind="link",
        )
        for advice in (self.invitation, self._hint):
            advice.setProperty("is_control", True)  # left out of a figure
        for label in (self._caption, self._hint):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._above = holder(column(STRETCH, self.invitation, STRETCH, self._caption, spacing=4))
        parts = (self.picker, self._hint, self._drawing_tools, self.distorter, self.to_mnist)
        self._below = holder(column(*parts, STRETCH, spacing=2))
        for part in (self._above, self.pad, self._below):
            part.setParent(self)
        self._shown: object = None
        self._invites = False
        view_model.watch(self, self._show, every_ms=100)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """The pad holds still, whatever comes and goes around it, unless that would not fit."""
        width, height, gap = self.width(), self.height(), look.px(4)
        above = look.px(40) if self.is_alone else look.px(22)
        below = self._below.layout().sizeHint().height() + gap
        side = max(min(width, look.px(330), height - above - below - gap), look.px(56))
        top = (
            min((height - side) // 2 + look.px(4), height - side - below)
            if self.is_alone
            else above
        )
        self.pad.setGeometry((width - side) // (1 if self.is_joined else 2), top, side, side)
        left = max(min(self.pad.x(), width - look.px(190)), 0) if self.is_joined else 0
        needed = self.invitation.heightForWidth(width - left) + look.px(44)
        self.invitation.setVisible(self._invites and needed <= top)
        self._above.setGeometry(left, 0, width - left, top - gap)
        self._below.setGeometry(left, top + side + gap, width - left, height - top - side - gap)

    def _fill_card(self, open_picture: Command, paste: Command) -> None:
        card = self.picker.card
        for button in (
            Button(
                "Open a picture", "Read a digit from a photo or a scan", open_picture, "picture"
            ),
            Button("Paste a picture", "Read a digit from the picture you copied", paste, "paste"),
            self.distorter.button,
        ):
            card.layout().addWidget(button)
            button.clicked.connect(card.close)
        stand_in_for(
            self.picker.name,
            "example-number random-example open-a-picture paste-a-picture distort test",
        )
        stand_in_for(self.pad, "picture-on-show draw")

    def _tools_for(self, drawing: Drawing) -> QWidget:
        self.preview = Preview(self._view_model)
        self.centring = QCheckBox("Size and centre")
        self.centring.setChecked(True)
        self.centring.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tip = "Prepare the drawing as the training digits were. Switch off to see why it matters"
        explain(self.centring, "Size and centre", tip)
        clear = Button("Clear", "Wipe the pad (Delete)", drawing.clear)
        top, bottom = (
            row(STRETCH, self.preview, clear, STRETCH),
            row(STRETCH, self.centring, STRETCH),
        )
        return holder(column(top, bottom, spacing=4))

    def _show(self, scene: Scene) -> None:
        state, is_drawn = scene.state, self.pad.is_drawn_on
        is_untrained = not (state.updates or state.given or state.edited or scene.running)
        self._invites = is_untrained and self.is_alone and not self._view_model.in_lesson
        wanted = {
            self._hint: not is_drawn and not look.presenting and self.is_alone,
            self._drawing_tools: is_drawn and not scene.walk,
            self.to_mnist: not isinstance(state.experiment.data, Mnist) and not look.presenting,
        }
        self._caption.setText(_caption(scene))
        set_kind(self._caption, "title" if scene.explained else "muted")
        self.picker.stand_aside("your drawing" if is_drawn else "")
        placing = (
            self._invites,
            self.distorter.isHidden(),
            self.is_alone,
            self.is_joined,
            look.scale,
        )
        if (shown := (*wanted.values(), *placing)) != self._shown:
            self._shown = shown
            for widget, is_visible in wanted.items():
                widget.setVisible(is_visible)
            self.resizeEvent(None)


def _caption(scene: Scene) -> str:
    if neuron := scene.explained:
        names, is_output = scene.dataset.class_names, neuron.layer == scene.last
        whom = f"“{cut(names[neuron.unit + (scene.sizes[-1] == 1)], 12)}”" if is_output else "it"
        return f"Blue speaks for {whom},\norange against"
    return f"{scene.sizes[0]:,} pixels"
