"""The Digits page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from numpy import ndarray
from PyQt6.QtWidgets import QFileDialog, QMenu, QWidget

from nnviz.analysis.decoder import digits_of
from nnviz.analysis.scene import Example
from nnviz.data.builtin.mnist import Mnist
from nnviz.data.images.pictures import is_handwriting
from nnviz.data.transform import Transform
from nnviz.pages.network_page import Situation
from nnviz.training.state import State
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.prediction_tabs import PredictionTabs
from nnviz.ui.page_frame.stage import Arrangement
from nnviz.ui.pages.digits.binary import Binary
from nnviz.ui.pages.digits.drawing import Drawing, Point
from nnviz.ui.pages.digits.input_column import InputColumn
from nnviz.ui.theme import look
from nnviz.ui.views.examples.answer import Answer
from nnviz.ui.views.network.answer_area import AnswerArea
from nnviz.ui.widgets.controls import stand_in_for
from nnviz.ui.widgets.panel import Panel
from nnviz.ui.widgets.popup import add_tick

PICTURE_FILES = (
    "Pictures (*.png *.jpg *.jpeg *.bmp *.gif *.tif *.tiff *.webp *.pgm *.ppm);;All files (*)"
)


class DigitsPage(NetworkPage):
    name = "digits"
    hint = "Point at an output to see what speaks for it, and what against."

    def __init__(self) -> None:
        super().__init__()
        self._classes = self.session.state.dataset.class_names
        self.drawing = Drawing(self)
        self._fill_input()
        self.prediction_tabs = PredictionTabs(self, self.picker.pick)
        self.binary = Binary(self.view_model, self.prediction_tabs.predictions, self.network_view)
        self.output.add_tab("answer", "Answer", "What the network says", Answer(self.view_model))
        self.output.add_tab(
            "binary", "Binary", "One more layer writes the answer as four bits", self.binary
        )
        self.binary.closed.connect(lambda: self.output.show_tab("answer"))
        self.output.list_tabs(())
        self.input.share, self.network.share = 16, 58
        self.input.least_width, self.output.least_width = 176, 196
        self.network_view.inlet = lambda: self.pad if self.pad.isVisibleTo(self) else None
        AnswerArea(self.network_view)
        self.network.menu_opening.connect(self._offer_binary)
        stand_in_for(self.menu_button, "layer colouring time-axis binary")
        self._bind_digits()
        self.view_model.choose_example = self._example
        self.picker.picked.connect(lambda: self.input.show_tab("test"))
        self.session.restarted.connect(self._fit_data)
        self._left_on_mnist = self.first_state
        self.session.changed.connect(self._note_mnist_run)
        self.drawing.changed.connect(lambda: self.view_model.set(walk=None))
        for signal in (self.distorter.changed, self.centring.toggled, self.input.tab_changed):
            signal.connect(lambda *_: self.view_model.set())

    def usual_arrangement(self) -> Arrangement:
        """The outputs carry the answer, unless something else has the network's place."""
        picture, hidden = (("input",), ("network",)), self.hidden_panels
        if "network" in hidden:
            return Arrangement(
                (("input",), ("output",)), ("details",), ("output",), {"input": 30, "output": 43}
            )
        if self.network.tab != "network":
            return Arrangement(
                (("input", "output"), ("network",)), ("details",), ("network",), {"output": 16}
            )
        if self.output.tab == "answer" or "output" in hidden:
            return Arrangement(picture, ("details",), ("input", "network"), {})
        subject = ("input", "network", "output")
        if self.session.running or self.details.tab != "curves":
            return Arrangement(
                (*picture, ("output",)), ("details",), subject, {"network": 40, "output": 17}
            )
        return Arrangement((*picture, ("output",)), (), subject, {"network": 46, "output": 38})

    def fit_to_arrangement(self) -> None:
        beside_others = self.network.tab != "network" and self.network.isVisibleTo(self)
        self.column.is_alone = not (beside_others and self.output.isVisibleTo(self))
        self.column.is_joined = self.network_view.isVisibleTo(self)
        self.output.layout().setContentsMargins(
            0 if self.column.is_joined or beside_others else look.px(20), 0, 0, 0
        )
        has_answer = self.output.tab == "answer" and "output" not in self.hidden_panels
        self.network_view.has_bars = has_answer and self.details.tab != "matrix"
        self.view_model.set()

    def figure_of(self, panel: Panel) -> QWidget | None:
        is_picture = panel is self.network and panel.tab == "network"
        return self.stage.picture if is_picture else super().figure_of(panel)

    def back_to_mnist(self) -> None:
        """To the run that was left there, which then need not stand among the earlier ones."""
        session, left = self.session, self._left_on_mnist
        session.restart("return to MNIST", left)
        session.runs = tuple(run for run in session.runs if run.history is not left.history)
        self.picker.pick(0)

    def preset_state(self, name: str) -> State:
        """Presets apply to whatever pictures are open, and expect the book's pixels from 0 to 1."""
        state = self.session.state
        dataset, usual = state.dataset, state.dataset.transform
        if any(usual.offset) or max(usual.scale) > 1 / 255:  # as an imported network took them
            plain = Transform(scale=(1 / 256,), image_shape=usual.image_shape)
            dataset = replace(dataset, transform=plain)
        preset = self.spec.presets[name].but(seed=state.experiment.seed, data=state.experiment.data)
        return State.begin(preset.fitted_to(dataset), dataset)

    def step_example(self, by: int) -> None:
        self.picker.step(by)

    def show_ink(self, ink: ndarray) -> None:
        """Put a picture that has been read already on the pad."""
        self.drawing.set_picture(ink)
        self.input.show_tab("draw")
        self.session.refuse("")

    def situation(self) -> Situation:
        return replace(super().situation(), predictions=self.prediction_tabs.predictions.current())

    def _bind_digits(self) -> None:
        drawing = self.drawing
        self.bind("example", lambda: self.picker.index, self.picker.pick)
        self.bind("drawing", lambda: tuple(map(tuple, drawing.strokes)), self._show_strokes)
        self.bind("picture", drawing.saved_picture, drawing.set_saved_picture)
        self.bind("centring", self.centring.isChecked, self.centring.setChecked)
        self.bind("distortion", self.distorter.amounts, self.distorter.set_amounts)
        self.bind("decoder_weight", lambda: self.binary.weight, self.binary.set_weight)

    def _show_strokes(self, strokes: Sequence[Sequence[Point]]) -> None:
        self.drawing.set_strokes(strokes)
        if strokes:
            self.input.show_tab("draw")

    def _fill_input(self) -> None:
        commands = (self._choose_picture, self.paste_wanted.emit, self.back_to_mnist)
        self.column = parts = InputColumn(self.view_model, self.drawing, *commands)
        self.pad, self.picker, self.distorter, self.centring = (
            parts.pad,
            parts.picker,
            parts.distorter,
            parts.centring,
        )
        self.input.add_tab("test", "Test", "Pictures that the network never trains on", parts)
        self.input.add_tab("draw", "Draw", "Your own handwriting", parts)
        self.input.list_tabs(())
        self.input.tab_changed.connect(lambda tab: setattr(self.pad, "is_drawn_on", tab == "draw"))
        self.pad.wanted.connect(lambda: self.input.show_tab("draw"))

    def _note_mnist_run(self) -> None:
        if isinstance(self.session.tip.experiment.data, Mnist):
            self._left_on_mnist = self.session.tip

    def _offer_binary(self, menu: QMenu) -> None:
        if self.output.offers("binary"):
            is_on = self.output.tab == "binary"
            choose = partial(self.output.show_tab, "answer" if is_on else "binary")
            add_tick(menu, "Binary: write the answer as four bits", is_on, choose)

    def _fit_data(self) -> None:
        """Only handwriting is sized and centred, and only digits can be written as bits."""
        data = self.session.state.dataset
        if data.class_names != self._classes:
            self.centring.setChecked(is_handwriting(data.class_names))
        self._classes, has_digits = data.class_names, bool(digits_of(data))
        self.pad.invitation = "Draw a digit here" if has_digits else "Draw here"
        self.output.offer_tab("binary", has_digits)

    def _example(self) -> Example:
        data = self.session.state.dataset
        shape = data.transform.image_shape
        assert shape is not None
        if self.input.tab == "draw":
            pixels = self.drawing.pixels(shape, self.centring.isChecked())
            example = Example(255 - pixels if data.paper_is_white else pixels)
        else:
            example = self.picker.example()
        return Example(self.distorter.distortion.apply(example.raw, shape), example.label)

    def _choose_picture(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "Open a picture", "", PICTURE_FILES)
        if path:
            self.file_chosen.emit(Path(path))
