"""How the plane is being looked at and worked on: the page's settings, apart from any widget."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace
from numpy import ndarray
from PyQt6.QtGui import QColor

from nnviz.analysis.scene import Example
from nnviz.data.builtin import plane_painting
from nnviz.data.builtin.plane import CLASS_NAMES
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

HEIGHTS = 5  # the numbers that a regression can be painted with
SETTINGS = ("tool", "brush", "sharp", "held_out", "region", "probe")
PROBE_START = np.array([0.125, 0.1875])  # as a share of the extent


class PlaneModel:
    def __init__(self, view_model: ViewModel) -> None:
        self._view_model = view_model
        self.view = PlaneView()  # only the fields in SETTINGS are kept up to date
        self.pointed: Example | None = None  # where the mouse has the probe for the moment
        self._label: tuple[Dataset, float] | None = None  # of the point that the probe is on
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
        if probe is None or not np.abs(extent.share(np.array(probe))).max() <= 0.501:
            return Example(extent.point(PROBE_START))
        on_point = self._label and self._label[0] is self.dataset
        return Example(np.array(probe), self._label[1] if on_point else None)  # type: ignore[index]

    def put_probe(self, example: Example) -> None:
        self.view = replace(self.view, probe=(float(example.raw[0]), float(example.raw[1])))
        self.pointed = None
        self._label = None if example.label is None else (self.dataset, example.label)
        self._view_model.set()

    def brushes(self) -> list[float]:
        """The labels to paint with. A built-in set offers one class more than it has."""
        dataset = self.dataset
        if dataset.is_regression:
            return np.linspace(*label_range(dataset), HEIGHTS).tolist()
        count = len(dataset.class_names)
        grows = plane_painting.is_home_made(dataset) and count < len(CLASS_NAMES)
        return list(range(count + grows))

    @property
    def current_brush(self) -> int:
        return self.view.brush if 0 <= self.view.brush < len(self.brushes()) else 0

    def brush_colour(self, brush: int) -> QColor:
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
