"""How the plane is being looked at and worked on: the page's settings, apart from any widget."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace
from numpy import ndarray
from PyQt6.QtGui import QColor

from nnviz.analysis.scene import Example, Scene
from nnviz.analysis.selection import Neuron
from nnviz.data.builtin import plane_painting
from nnviz.data.builtin.plane import CLASS_NAMES, columns_of, has_one_input
from nnviz.data.dataset import Dataset
from nnviz.data.sources import OwnData
from nnviz.pages.plane import PlaneView
from nnviz.training import edits
from nnviz.training.plane_presets import suited
from nnviz.training.state import State
from nnviz.ui.drawing.extent import Extent
from nnviz.ui.model.view_model import ViewModel
from nnviz.ui.pages.plane.colours import label_inks, label_range
from nnviz.ui.pages.plane.points import HOME, MARGIN, extent_of
from nnviz.ui.theme import colour

HEIGHTS = 5  # the numbers that a regression can be painted with
SETTINGS = ("tool", "brush", "sharp", "held_out", "region", "probe")
FURTHEST_GUESS = 1e6  # widths of the plane
PROBE_START = np.array([0.125, 0.1875])  # as a share of the extent


class PlaneModel:
    def __init__(self, view_model: ViewModel) -> None:
        self._view_model = view_model
        self.view = PlaneView()  # only the fields in SETTINGS are kept up to date
        self.pointed: Example | None = None  # where the mouse has the probe for the moment
        self._label: tuple[Dataset, float] | None = None  # of the point that the probe is on
        self._row: int | None = None  # of that point, if it was chosen from the examples
        self._framed: Dataset | None = None
        self._extent = HOME

    def set(self, **settings: object) -> None:
        if "probe" in settings:
            self._label = None
        self.view = replace(self.view, **settings)
        self._view_model.set()

    def point_at(self, example: Example | None) -> None:
        if example or self.pointed:
            self.pointed = example
            self._view_model.set()

    @property
    def dataset(self) -> Dataset:
        return self._view_model.session.state.dataset

    @property
    def extent(self) -> Extent:
        """It holds still while points are painted and erased."""
        dataset, before = self.dataset, self._framed
        if dataset is not before:
            wanted = extent_of(dataset)
            names = (dataset.name, dataset.column_names)
            same = before and (before.name, before.column_names) == names
            corners = self._extent.share(np.array(wanted).reshape(2, 2).T)
            if not (same and np.abs(corners).max() < 0.501 + MARGIN):
                self._extent, self.pointed = wanted, None
            self._framed = dataset
        return self._extent

    def example(self) -> Example:
        """The probe. One that lies outside the plane goes back to its start."""
        extent, probe = self.extent, self.view.probe
        if self.pointed:
            return self.pointed
        raw = np.array(probe or ())[: len(columns_of(self.dataset))]
        low, high = extent.point(np.array([[-0.501], [0.501]]))[:, : len(raw)]
        if has_one_input(self.dataset):  # a what-if may go beyond the data
            low, high = (
                low - FURTHEST_GUESS * extent.span[0],
                high + FURTHEST_GUESS * extent.span[0],
            )
        if probe is None or not ((low <= raw) & (raw <= high)).all():
            return self.example_at(PROBE_START)
        return Example(raw, self._label[1] if self._is_on_point else None)  # type: ignore[index]

    def example_at(self, share: ndarray) -> Example:
        return Example(self.extent.point(share)[: len(columns_of(self.dataset))])

    def put_probe(self, example: Example, row: int | None = None) -> None:
        across, up = np.append(example.raw, 0)[:2]
        self.view = replace(self.view, probe=(float(across), float(up)))
        self.pointed, self._row = None, row
        self._label = None if example.label is None else (self.dataset, example.label)
        self._view_model.set()

    @property
    def row(self) -> int | None:
        """Which of the examples the probe was put on."""
        return self._row if self._is_on_point else None

    def probe_row(self, row: int | None) -> None:
        if row is not None:
            row %= len(self.dataset.examples)
            self.put_probe(Example.of(self.dataset.examples, row), row)

    def step_row(self, by: int) -> None:
        self.probe_row(min(by, 0) if self.row is None else self.row + by)

    @property
    def _is_on_point(self) -> bool:
        return self._label is not None and self._label[0] is self.dataset

    def shown_neuron(self, scene: Scene) -> Neuron | None:
        """The neuron whose own function fills the plane, if the network's answer does not."""
        last, outputs = scene.last, scene.network.output_size
        part = scene.selection
        is_own_axis = part and not part.layer and scene.sizes[0] == 1  # and so shows nothing new
        if isinstance(part, Neuron) and (part.layer < last or outputs > 1) and not is_own_axis:
            return part
        if (region := self.view.region) is not None and outputs > 1 and 0 <= region < outputs:
            return Neuron(last, region)
        return None

    def brushes(self) -> list[float]:
        """The labels to paint with. A built-in set offers one class more than it has."""
        dataset = self.dataset
        if dataset.is_regression and has_one_input(dataset):
            return [0.0]  # a point's height is its label
        if dataset.is_regression:
            return np.linspace(*label_range(dataset), HEIGHTS).tolist()
        count = len(dataset.class_names)
        grows = plane_painting.is_home_made(dataset) and count < len(CLASS_NAMES)
        return list(range(count + grows))

    @property
    def current_brush(self) -> int:
        return self.view.brush if 0 <= self.view.brush < len(self.brushes()) else 0

    def brush_colour(self, brush: int) -> QColor:
        if self.dataset.is_regression and has_one_input(self.dataset):
            return colour("outline")
        return QColor(int(label_inks(self.dataset, np.array([self.brushes()[brush]]))[0]))

    def paint(self, points: ndarray, gesture: object = None) -> None:
        label = self.brushes()[self.current_brush]
        self.change("painting", lambda data: plane_painting.paint(data, points, label), gesture)

    def erase(self, centres: ndarray, radii: ndarray, gesture: object = None) -> None:
        self.change("erasing", lambda data: plane_painting.erase(data, centres, radii), gesture)

    def change(
        self, label: str, change: Callable[[Dataset], Dataset], gesture: object = None
    ) -> None:
        """Change the points by hand. The weights stay, unless the outputs no longer fit."""
        session = self._view_model.session
        dataset, state = change(self.dataset), session.state
        if dataset is state.dataset:
            return
        experiment = state.experiment.but(data=OwnData(dataset.name))
        if dataset.class_names == state.dataset.class_names:
            changed = edits.swap_data(state, experiment, dataset)
        else:
            changed = State.begin(suited(experiment, dataset), dataset)
        session.edit(label, lambda _: changed, gesture)
