"""The Digits page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from numpy import ndarray
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QCheckBox, QFileDialog

from nnviz.analysis.decoder import digits_of
from nnviz.analysis.scene import Example
from nnviz.data.images.pictures import is_handwriting
from nnviz.data.transform import Transform
from nnviz.pages.network_page import Situation
from nnviz.training.state import State
from nnviz.ui.page_frame.network_page import NetworkPage
from nnviz.ui.page_frame.prediction_tabs import PredictionTabs
from nnviz.ui.pages.digits.binary import Binary
from nnviz.ui.pages.digits.distorter import Distorter
from nnviz.ui.pages.digits.drawing import Drawing, Point
from nnviz.ui.pages.digits.pad import Pad
from nnviz.ui.pages.digits.picture import InputPicture, Preview
from nnviz.ui.theme import look
from nnviz.ui.theme.icons import icon
from nnviz.ui.views.examples.answer import Answer
from nnviz.ui.views.examples.example_picker import ExamplePicker
from nnviz.ui.widgets.controls import Button, column, explain, holder, row

ROOMY_INPUT = 247  # the width of a panel that has room for its buttons' words
PICTURE_FILES = (
    "Pictures (*.png *.jpg *.jpeg *.bmp *.gif *.tif *.tiff *.webp *.pgm *.ppm);;All files (*)"
)


class DigitsPage(NetworkPage):
    name = "digits"

    def __init__(self) -> None:
        super().__init__(shares=(20, 60, 20))
        self._classes = self.session.state.dataset.class_names
        self.picker = ExamplePicker(self.view_model)
        self.drawing = Drawing(self)
        self._fill_input()
        self.prediction_tabs = PredictionTabs(self, self.picker.pick)
        self.binary = Binary(self.view_model, self.prediction_tabs.predictions)
        self.output.add_tab("answer", "Answer", "What the network says", Answer(self.view_model))
        self.output.add_tab(
            "binary", "Binary", "One more layer writes the answer as four bits", self.binary
        )
        self.input.keep_width(208)
        self.output.keep_width(196)
        self._bind_digits()
        self.view_model.choose_example = self._example
        self.picker.picked.connect(lambda: self.input.show_tab("test"))
        self.session.restarted.connect(self._fit_data)
        self.drawing.changed.connect(lambda: self.view_model.set(walk=None))
        for signal in (self.distorter.changed, self.centring.toggled, self.input.tab_changed):
            signal.connect(lambda *_: self.view_model.set())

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
        self.pad, self.preview = Pad(self.drawing), Preview(self.view_model)
        self.centring = QCheckBox("Size and centre")
        self.centring.setChecked(True)
        self.centring.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tip = "Prepare the drawing as the training digits were. Switch off to see why it matters"
        explain(self.centring, "Size and centre", tip)
        self._clear = Button("Clear", "Wipe the pad (Delete)", self.drawing.clear)
        buttons = row(self._clear, spacing=4)
        for verb, source, action, icon_name in (
            ("Open", "a photo or a scan", self._choose_picture, "picture"),
            ("Paste", "the picture you copied", self.paste_wanted.emit, "paste"),
        ):
            name, tip = f"{verb} a picture", f"Read a digit from {source}"
            buttons.addWidget(Button(name, tip, action, icon_name, show_text=False))
        tools = row(self.preview, column(self.centring, buttons, spacing=4))
        browser = holder(column(InputPicture(self.view_model, "Picture on show"), self.picker))
        self.input.add_tab("test", "Test", "Pictures that the network never trains on", browser)
        self.input.add_tab("draw", "Draw", "Your own handwriting", holder(column(self.pad, tools)))
        self.distorter = Distorter(self.input)
        self.input.layout().addWidget(self.distorter)
        self.input.tools.addWidget(self.distorter.button)
        self.input.resized.connect(self._fit_input)
        look.changed.connect(self._fit_input)

    def _fit_input(self) -> None:
        roomy = self.input.width() >= look.px(ROOMY_INPUT - 24) + 24  # margins do not scale
        self._clear.setIcon(QIcon() if roomy else icon("close"))
        self._clear.show_text(roomy)
        self.distorter.button.show_text(roomy)
        self.centring.setText("Size and centre" if roomy else "Centre")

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
            paper_is_255 = data.examples.inputs[:100, 0].mean() > 200  # judged by a corner
            example = Example(255 - pixels if paper_is_255 else pixels)
        else:
            example = self.picker.example()
        return Example(self.distorter.distortion.apply(example.raw, shape), example.label)

    def _choose_picture(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "Open a picture", "", PICTURE_FILES)
        if path:
            self.file_chosen.emit(Path(path))
