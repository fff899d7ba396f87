"""How large the gradient is in each layer, on a scale of powers of ten."""

import math

import numpy as np
from numpy import ndarray
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter
from PyQt6.QtWidgets import QWidget

from nnviz.analysis.diagnosis.findings import gradient_sizes
from nnviz.analysis.scene import Scene
from nnviz.nn.layers import with_weights
from nnviz.ui.drawing import paint
from nnviz.ui.model import notation
from nnviz.ui.model.latest_task import LatestTask
from nnviz.ui.model.numbers import number
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.widgets.controls import Label, column
from nnviz.ui.widgets.plot import Plot, Series, Trace

FEWEST_PLACES = 2  # for bars, so that one or two are not as wide as the plot
ABOUT = (
    "The size of the gradient in each layer. A layer with a far shorter bar learns far more slowly."
)


class Bars(Trace):
    def draw(self, painter: QPainter, points: ndarray, view: QRectF) -> None:
        pitch = view.width() / max(len(points), FEWEST_PLACES)
        tops = np.nan_to_num(points[:, 1], nan=view.bottom())
        for x, top, size in zip(points[:, 0], tops, np.asarray(self.series.y), strict=True):
            bar = QRectF(x - pitch * 0.3, top, pitch * 0.6, view.bottom() - top)
            paint.box(painter, bar, self.series.ink, radius=3)
            figure = [paint.Span(number(size, 2), bold=True)]
            paint.spans(painter, QRectF(x - pitch / 2, top - 19, pitch, 18), figure, 14, "centre")


class GradientSizes(QWidget):
    def __init__(self, view_model: ViewModel) -> None:
        super().__init__()
        self.sizes: list[float] = []
        self._about = Label(ABOUT, "muted", wrap=True)
        self.plot = Plot("Gradient size in each layer")
        self.plot.item.setLogMode(y=True)
        self.setLayout(column(self._about, self.plot, stretch=(0, 1)))
        self._measured: object = None
        self._work = LatestTask(self, self._take)
        view_model.watch(self, self._show, every_ms=200)

    def _show(self, scene: Scene) -> None:
        trainable = scene.state.experiment.is_trainable
        self._about.setText(ABOUT if trainable else "Step units have no gradient.")
        self.names = [notation.matrix(at) for at in with_weights(scene.network.layers)]
        self._take(self.sizes)  # the notation may have changed
        if scene.network is not self._measured:
            self._measured = scene.network
            self._work.request(lambda _: gradient_sizes(scene.state) if trainable else [])

    def _take(self, sizes: list[float]) -> None:
        self.sizes, places = sizes, range(1, len(sizes) + 1)
        self.plot.setVisible(bool(sizes))
        self.plot.setAccessibleDescription(", ".join(number(size, 2) for size in sizes))
        powers = [math.log10(size) for size in sizes if 0 < size < math.inf] or [-2]
        low, high = min(-4, math.floor(min(powers) - 0.4)), max(0, math.ceil(max(powers)) + 1)
        self.plot.setYRange(low, high + 0.06 * (high - low), padding=0)
        self.plot.setXRange(0.5, max(len(sizes), FEWEST_PLACES) + 0.5, padding=0)
        self.plot.axes["bottom"].setTicks([list(zip(places, self.names, strict=False))])
        self.plot.show_series({"sizes": Series(places, sizes, "accent")}, Bars)
