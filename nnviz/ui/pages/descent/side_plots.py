"""The plots beside the landscape. Each shows the same moment from another side."""

import numpy as np
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QPainter

from nnviz.descent import measurements as measured
from nnviz.descent.landscapes import examples, neurons
from nnviz.descent.run import Descent
from nnviz.ui.drawing import paint
from nnviz.ui.drawing.canvas import Canvas
from nnviz.ui.model import notation
from nnviz.ui.model.numbers import fixed, number
from nnviz.ui.pages.descent.base_views import DescentPlot, legend_entry, racer_ink
from nnviz.ui.pages.descent.descent_session import DescentSession
from nnviz.ui.pages.descent.explanations import variable_names
from nnviz.ui.theme import colour
from nnviz.ui.widgets.controls import column
from nnviz.ui.widgets.plot import Plot, Series

LINE = 22


class Legend(Canvas):
    lines: tuple[list[paint.Span], ...] = ()

    def show_lines(self, *lines: list[paint.Span]) -> None:
        if lines != self.lines:
            self.lines = lines
            self.set_height(LINE * len(lines))
            self.update()

    def draw(self, painter: QPainter) -> None:
        for index, line in enumerate(self.lines):
            paint.spans(painter, QRectF(2, index * LINE, self.area.width() - 2, LINE), line, 14)


class SidePlot(DescentPlot):
    def __init__(self, session: DescentSession, name: str) -> None:
        super().__init__(session)
        self.plot = Plot(name)
        self.legend = Legend(f"Legend of {name}", height=LINE)
        self.setLayout(column(self.legend, self.plot, spacing=2))


class Fit(SidePlot):
    """The examples, and the curve of the neuron that each ball stands for."""

    def __init__(self, session: DescentSession) -> None:
        super().__init__(session, "The neuron's fit")
        self._x = np.linspace(examples()[0].min() - 0.4, examples()[0].max() + 0.4, 61)
        self.plot.setRange(xRange=self._x[[0, -1]], yRange=(-0.1, 1.1), padding=0)
        session.moved.connect(self.refresh)

    def fill(self, shown: Descent) -> None:
        session, (inputs, targets) = self.session, examples()
        if shown.settings.landscape != "neuron":
            return
        series = {
            "examples": Series(inputs[:, 0], targets[:, 0], colour("outline", 0.5), 9, "dots")
        }
        racers = zip(shown.racers, session.descent.racers, strict=True)
        for at, (before, after) in enumerate(racers):
            neuron = neurons(session.between(before.position, after.position))
            outputs = neuron.outputs(self._x[:, None])
            series[f"curve {at}"] = Series(self._x, outputs[:, 0], racer_ink(at), 3)
        lines = [legend_entry("Examples", "outline")]
        if len(shown.racers) == 1:
            w, b = shown.ball.position
            formula = f"{fixed(w)}x {'−' if b < 0 else '+'} {fixed(abs(b))}"
            lines.append(legend_entry(f"{notation.function('sigmoid')}({formula})", racer_ink(0)))
        self.legend.show_lines(*lines)
        self.plot.set_titles("Input x", f"Output {notation.output()}")
        self.plot.show_series(series)


class CirclePlot(SidePlot):
    """The estimated and the true change in cost, for a step in each direction."""

    def __init__(self, session: DescentSession) -> None:
        super().__init__(session, "Change in cost")
        self.plot.axes["bottom"].setTicks([[(angle, str(angle)) for angle in range(0, 361, 90)]])
        self.plot.dragged.connect(lambda angle: session.turn(round(min(max(angle, 0), 360))))

    def fill(self, shown: Descent) -> None:
        if shown.settings.mode != "circle":
            return
        change, chosen = measured.round_the_circle(shown), measured.coming_change(shown)
        cost, angle, concealed = notation.cost(), shown.settings.angle, self.session.concealed
        series = {"zero": Series([0, 360], [0, 0], "outline", 1)}
        series["cursor"], lines = Series([angle], [0], style="cursor"), []
        for name, ink, width, values, value in [
            (f"∇{cost}·Δv", "gradient", 5, change.estimated, chosen.estimated),
            (f"True Δ{cost}", "ball", 2.5, change.true, chosen.true),
        ]:
            curve = Series(measured.ANGLES[::4], values[::4], ink, width)
            series[ink] = curve._replace(style="unseen") if concealed else curve
            if not concealed:
                series[f"{ink} dot"] = Series([angle], [value], ink, 6 + 2 * width, "dots")
                if np.ptp(values) > 1e-12:
                    name += f", lowest at {measured.ANGLES[values.argmin()]:g}°"
            lines.append(legend_entry(name, ink))
        self.legend.show_lines(*lines)
        self.plot.set_titles(f"Angle θ from ∇{cost} (°)", f"Δ{cost}")
        self.plot.show_series(series)


class Cloud(SidePlot):
    """Mini-batch gradients round the true one, all taken where the full-batch ball stands."""

    def __init__(self, session: DescentSession) -> None:
        super().__init__(session, "Gradients")
        self.plot.setAspectLocked()  # so that angles are true
        self.plot.item.showGrid(x=True)

    def fill(self, shown: Descent) -> None:
        if shown.settings.mode != "batches":
            return
        (*noisy, full), cost, concealed = shown.racers, notation.cost(), self.session.concealed
        series, lines = {}, []
        for index, racer in enumerate(noisy):
            ink, size = racer_ink(index), racer.batch or 1
            x, y = measured.gradient_cloud(full.position, size).T
            series[racer.key] = Series(x, y, colour(ink, 0.6), 7, "unseen" if concealed else "dots")
            spread = f": spread {number(measured.spread(full.position, size), 2)}"
            lines.append(legend_entry(racer.title + spread * (not concealed), ink))
        x, y = shown.surface.gradient(full.position)
        series["true"] = Series([0, x], [0, y], "gradient", 4, "arrow")
        series["tip"] = Series([x], [y], "gradient", 6, "dots")
        true = legend_entry(f"True ∇{cost}: length {number(np.hypot(x, y), 2)}", "gradient")
        self.legend.show_lines(*lines, true)
        w, b = variable_names(shown.settings)
        self.plot.set_titles(f"∂{cost}/∂{w}", f"∂{cost}/∂{b}")
        self.plot.show_series(series)
